"""An encoder for every observation space."""

import functools
import math

import torch
from torch import Tensor, nn

from ..leaves import Leaf
from ..observations import ObservationLayout
from ..transitions import Transitions
from ..tree import Tree, any_in_step, replace_rows, take_rows
from .images import CNNS, CnnName
from .layers import in_chunks, linear
from .one_hot import OneHotLinear
from .symbols import ByteText, SymbolMap
from .whitening import Whitener

CHUNK_ELEMENTS = 1 << 23  # a whole rollout of pixels, as floats, would not fit in memory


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
        if len(leading) == 1:  # as when a policy acts: small steps, where every reshape counts
            return in_chunks(self.encode, [leaf.read(obs) for leaf in leaves], self.chunk)
        rows = math.prod(leading)
        arrays = [leaf.read(obs).reshape(rows, *leaf.shape) for leaf in leaves]
        features = in_chunks(self.encode, arrays, self.chunk)
        return features.reshape(*leading, features.shape[-1])

    def before_and_after(self, batch: Transitions) -> tuple[Tensor, Tensor]:
        """The features of `obs` and of `next_obs`, each [T, B, width].

        In a rollout most observations are the successor of the step before, and are encoded once.
        """
        after = self(batch.next_obs)
        if len(after) == 1 or not after.is_cpu or torch.is_grad_enabled():
            return self(batch.obs), after
        # A step that changes nothing must have exactly equal features, whatever the rounding.
        stays = self._are_equal(batch.obs, batch.next_obs)
        follows = torch.zeros_like(stays)
        follows[1:] = self._are_equal(batch[1:].obs, batch[:-1].next_obs)
        rows = torch.arange(stays.numel()).view_as(stays)
        before = take_rows(after.flatten(0, 1), torch.where(stays, rows, rows.roll(1, 0)))
        return replace_rows(before, ~(stays | follows), self, batch.obs), after

    def encode(self, arrays: list[Tensor]) -> Tensor:
        """One [B, *shape] tensor per leaf to [B, width]."""
        raise NotImplementedError

    def _are_equal(self, obs: Tree, others: Tree) -> Tensor:
        """Two sets of [T, B] observations to [T, B] flags."""
        differ = (any_in_step(leaf.read(obs) != leaf.read(others)) for leaf in self.layout.leaves)
        return ~functools.reduce(torch.logical_or, differ)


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
