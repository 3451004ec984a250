"""An encoder for every observation space, and the adapter for a user's own network."""

import math

import torch
from torch import Tensor, nn

from ..observations import Leaf, ObservationLayout
from ..tree import Tree
from .images import CNNS, CnnName
from .layers import linear
from .one_hot import OneHotLinear
from .symbols import ByteText, SymbolMap
from .whitening import Whitener

CHUNK_ELEMENTS = 1 << 23


class Encoder(nn.Module):
    """Observations with any leading axes, [..., *obs], to features [..., width]."""

    width: int

    def __init__(self, layout: ObservationLayout) -> None:
        super().__init__()
        self.layout = layout
        self.chunk = max(1, CHUNK_ELEMENTS // sum(leaf.low.size for leaf in layout.leaves))

    def forward(self, obs: Tree) -> Tensor:
        leaves = self.layout.leaves
        first = leaves[0].read(obs)
        leading = first.shape[: first.ndim - len(leaves[0].shape)]
        rows = math.prod(leading)
        arrays = [leaf.read(obs).reshape(rows, *leaf.shape) for leaf in leaves]
        if rows <= self.chunk or torch.is_grad_enabled():
            features = self.encode(arrays)
        else:  # a whole rollout of pixels, as floats, would not fit in memory
            chunks = zip(*(array.split(self.chunk) for array in arrays), strict=True)
            features = torch.cat([self.encode(list(chunk)) for chunk in chunks])
        return features.reshape(*leading, features.shape[-1])

    def encode(self, arrays: list[Tensor]) -> Tensor:
        """One [B, *shape] tensor per leaf to [B, width]."""
        raise NotImplementedError


class SpaceEncoder(Encoder):
    """One input layer per leaf, summed, then `head`.

    Args:
        whitener: Shared by all encoders of a method, and saved by its owner.
        hidden: The width of the input layers.
        head: [B, hidden] to [B, width].
        cnn: The network for images. None flattens them, and leaves such input layers linear.
    """

    def __init__(
        self,
        layout: ObservationLayout,
        whitener: Whitener,
        hidden: int,
        head: nn.Module,
        width: int,
        cnn: CnnName | None,
    ) -> None:
        super().__init__(layout)
        self.width = width
        self.whiten = whitener.forward  # not a submodule: its statistics are saved once
        self.stems = nn.ModuleList(_stem(leaf, hidden, cnn) for leaf in layout.leaves)
        self.head = head

    def encode(self, arrays: list[Tensor]) -> Tensor:
        parts = [stem(x) for stem, x in zip(self.stems, self.whiten(arrays), strict=True)]
        return self.head(sum(parts[1:], start=parts[0]))


class UserEncoder(Encoder):
    """Runs a user's network on raw observations: float32, or int64 for discrete symbols."""

    def __init__(self, layout: ObservationLayout, network: nn.Module) -> None:
        super().__init__(layout)
        self.network = network
        device = next(network.parameters(), torch.empty(0)).device
        sample = [torch.zeros(2, *leaf.shape, device=device) for leaf in layout.leaves]
        try:
            with torch.no_grad():
                self.width = self.encode(sample).shape[1]
        except (RuntimeError, TypeError, AttributeError, KeyError, IndexError) as error:
            raise ValueError(
                f"encoder= must turn a batch of observations of {layout.space} into one tensor "
                f"[batch, features], but it failed on a batch of 2: {error}"
            ) from error

    def encode(self, arrays: list[Tensor]) -> Tensor:
        # Dropout and batch norm would make a bonus depend on chance and on the rest of the batch.
        learning = torch.is_grad_enabled() and any(p.requires_grad for p in self.parameters())
        self.network.train(learning)
        inputs = [
            x.long() if leaf.is_symbolic and leaf.dtype == "int64" else x.float()
            for leaf, x in zip(self.layout.leaves, arrays, strict=True)
        ]
        return self.network(self.layout.assemble(inputs)).reshape(len(inputs[0]), -1).float()


class _Flatten(nn.Module):
    def forward(self, x: Tensor) -> Tensor:
        return x.reshape(len(x), math.prod(x.shape[1:]))


class _ChannelsFirst(nn.Module):
    """Any image leaf as [B, C, H, W], with stacked frames among the channels."""

    def __init__(self, leaf: Leaf) -> None:
        super().__init__()
        self.channels_last = leaf.kind == "channels_last"
        height, width = leaf.shape[-3:-1] if self.channels_last else leaf.shape[-2:]
        self.shape = (leaf.low.size // (height * width), height, width)

    def forward(self, x: Tensor) -> Tensor:
        return (x.movedim(-1, -3) if self.channels_last else x).reshape(len(x), *self.shape)


def _stem(leaf: Leaf, hidden: int, cnn: CnnName | None) -> nn.Module:
    if leaf.kind == "symbols":
        return SymbolMap(leaf, hidden)
    if leaf.kind == "text":
        return ByteText(hidden)
    if leaf.is_symbolic:
        return OneHotLinear(leaf, hidden)
    if leaf.is_image and cnn:
        arrange = _ChannelsFirst(leaf)
        return nn.Sequential(arrange, CNNS[cnn](*arrange.shape, hidden))
    # An orthogonal layer keeps the norm, which would leave few inputs too faint in many units.
    layer = linear(leaf.low.size, hidden, gain=math.sqrt(max(1, hidden / leaf.low.size)))
    if cnn:  # with no bias, a ReLU network is linear along every ray from the origin
        nn.init.uniform_(layer.bias, -1, 1)
    return nn.Sequential(_Flatten(), layer)
