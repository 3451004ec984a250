"""Input layers for maps of many different symbols and for short texts, as NetHack shows them."""

import torch
from torch import Tensor, nn

from ..leaves import Leaf
from .images import conv_net
from .layers import linear, normal_table

MAX_FLAT_CELLS = 256
TEXT_BUCKETS = 1021  # a prime


class SymbolMap(nn.Module):
    """[B, *shape] symbols to [B, outputs], through one embedding that all cells share.

    A small map, such as a crop around the agent, goes into a linear layer, and a large one is
    convolved.
    """

    def __init__(self, leaf: Leaf, outputs: int) -> None:
        super().__init__()
        self.lowest = int(leaf.low.min())
        self.is_flat = leaf.low.size <= MAX_FLAT_CELLS or len(leaf.shape) != 2
        width = 16 if self.is_flat else 8
        symbols = int(leaf.high.max()) - self.lowest + 1
        self.embedding = nn.Embedding.from_pretrained(normal_table(symbols, width), freeze=False)
        if self.is_flat:
            self.network: nn.Module = linear(leaf.low.size * width, outputs, gain=0.5)
        else:
            self.network = conv_net(width, leaf.shape[0], leaf.shape[1], outputs)

    def forward(self, symbols: Tensor) -> Tensor:
        cells = self.embedding((symbols.long() - self.lowest) % self.embedding.num_embeddings)
        return self.network(cells.flatten(1) if self.is_flat else cells.movedim(-1, 1))


class ByteText(nn.Module):
    """[B, length] bytes that end at the first zero to [B, outputs], by their hashed trigrams."""

    def __init__(self, outputs: int) -> None:
        super().__init__()
        self.network = linear(TEXT_BUCKETS, outputs, gain=4.0)

    def forward(self, text: Tensor) -> Tensor:
        is_text = (text == 0).cumsum(1) == 0
        padded = nn.functional.pad(text.long(), (2, 0))
        trigrams = (padded[:, :-2] << 16 | padded[:, 1:-1] << 8 | padded[:, 2:]) % TEXT_BUCKETS
        counts = torch.zeros(len(text), TEXT_BUCKETS, device=text.device)
        counts.scatter_add_(1, trigrams, is_text.float())
        return self.network(counts / is_text.sum(1, keepdim=True).clamp(min=1).sqrt())
