"""An encoder for every observation space."""

import functools
import math
from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np
import torch
from torch import Tensor, nn

from ..compiled import compiles, has_hooks
from ..distinct import distinct_rows
from ..leaves import Leaf
from ..observations import ObservationLayout
from ..registered import Registered
from ..transitions import Transitions
from ..tree import Tree, any_in_step, replace_rows, take_rows, tree_concatenate
from .few_rows import MAX_ROWS, FewRows
from .images import CNNS, CnnName, image_shape
from .layers import in_chunks, linear
from .one_hot import OneHotLinear
from .symbols import ByteText, SymbolMap
from .whitening import Whitener

if TYPE_CHECKING:
    from .stack import Stack

CHUNK_ELEMENTS = 1 << 23  # a whole rollout of pixels, as floats, would not fit in memory
MAX_COMPILED_VECTORS = 128  # more are faster in torch's threads
MIN_ROWS_TO_COMPARE = 128  # among fewer, looking for equal ones costs more than it saves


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
        if self.compares_rows(batch.obs):
            return self.on_both(self, batch)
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

    def compares_rows(self, obs: Tree) -> bool:
        """Whether it pays to look for equal observations in `obs`, and is right to."""
        return False

    def once_each(self, function: Callable[[Tree], Tensor], obs: Tree) -> Tensor:
        """`function(obs)`, for a `function` of these features that works row by row.

        It may be given each distinct observation only once.
        """
        if not self.compares_rows(obs):
            return function(obs)
        (leaf,) = self.layout.leaves
        codes = leaf.read(obs)
        rows = codes.reshape(-1, *leaf.shape)
        first, inverse = map(torch.from_numpy, distinct_rows(rows.detach().numpy()))
        if len(first) == len(rows):
            return function(obs)
        results = function(self.layout.assemble([rows.index_select(0, first)]))
        return take_rows(results, inverse.view(codes.shape[: codes.ndim - len(leaf.shape)]))

    def on_both(
        self, function: Callable[[Tree], Tensor], batch: Transitions
    ) -> tuple[Tensor, Tensor]:
        """Such a `function` of `obs` and of `next_obs`, which have most observations in common."""
        if not self.compares_rows(batch.obs):
            return function(batch.obs), function(batch.next_obs)
        both = tree_concatenate([self.layout.select(x) for x in (batch.obs, batch.next_obs)])
        before, after = function(both).chunk(2)
        return before, after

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

    stems = Registered[nn.ModuleList]()
    head = Registered[nn.Module]()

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
        self._flat_rows = whitener.flat_rows
        self._few_rows = FewRows()

    def forward(self, obs: Tree) -> Tensor:
        leading = self.axes_if_few(obs)
        if leading is not None and (network := self.for_few_rows()) is not None:
            features = network(self.stack_inputs(obs))
            return torch.from_numpy(features.reshape(*leading, features.shape[1]))
        return self.once_each(super().forward, obs)

    def axes_if_few(self, obs: Tree) -> tuple[int, ...] | None:
        """The leading axes of `obs`, if it is a few rows on the CPU that need no gradient."""
        leaf = self.layout.leaves[0]
        x = leaf.read(obs)
        if torch.is_grad_enabled() or not compiles(x):
            return None
        shape, axes = tuple(x.shape), x.ndim - len(leaf.shape)
        is_few = shape[axes:] == leaf.shape and 0 < math.prod(shape[:axes]) <= MAX_ROWS
        return shape[:axes] if is_few else None

    def for_few_rows(self, *further: nn.Module) -> FewRows | None:
        """All layers, then `further`, if this is a small one-leaf network. See `stack_inputs`."""
        stem, *others = self.stems
        if others or type(self) is not SpaceEncoder or (first := _input_layer(stem)) is None:
            return None
        layers = (first, self.head, *further)
        return (
            self._few_rows
            if not any(map(has_hooks, layers)) and self._few_rows.follow(layers)
            else None
        )

    def compares_rows(self, obs: Tree) -> bool:
        leaf, *others = self.layout.leaves
        codes = leaf.read(obs)
        is_many = codes.numel() >= MIN_ROWS_TO_COMPARE * leaf.low.size
        return not others and leaf.is_symbolic and is_many and compiles(codes)

    def stack(self, *further: nn.Module) -> "Stack | None":
        """A small one-leaf network's layers: up to a last layer norm, or all and `further`."""
        stem, *others = self.stems
        if others or type(self) is not SpaceEncoder or type(self.head) is not nn.Sequential:
            return None
        if has_hooks(self.head):
            return None
        *inner, last = self.head
        is_left_out = type(last) is nn.LayerNorm and not further  # `encode` applies it
        return _stack_of(stem, *(inner if is_left_out else self.head), *further)

    def stack_inputs(self, obs: Tree) -> np.ndarray:
        """[..., *obs] to what the `forward` of `stack()` takes, [rows, elements]."""
        return self._flat_rows(self.layout.leaves[0].read(obs))

    def encode(self, arrays: list[Tensor]) -> Tensor:
        arrays = self.whiten(arrays)
        is_compiled = compiles(arrays[0]) and not any(x.requires_grad for x in arrays)
        is_small = self.layout.leaves[0].is_symbolic or len(arrays[0]) <= MAX_COMPILED_VECTORS
        if is_compiled and is_small and (stack := self.stack()) is not None:
            features = stack(_flatten(arrays[0]))
            *_, last = self.head.children()
            return last(features) if type(last) is nn.LayerNorm else features
        parts = []
        for stem, x in zip(self.stems, arrays, strict=True):
            stack = _stack_of(stem) if is_compiled and type(stem) is OneHotLinear else None
            parts.append(stem(x) if stack is None else stack(_flatten(x)))
        return self.head(sum(parts[1:], start=parts[0]))


class _Flatten(nn.Module):
    def forward(self, x: Tensor) -> Tensor:
        return _flatten(x)


def _flatten(x: Tensor) -> Tensor:
    return x.reshape(x.shape[0], math.prod(x.shape[1:]))


def _input_layer(stem: nn.Module) -> nn.Module | None:
    """The only layer of a stem that reads flat rows."""
    if type(stem) is nn.Sequential and len(stem) == 2:
        first, layer = stem
        return layer if type(first) is _Flatten else None
    return stem if type(stem) is OneHotLinear else None


def _stack_of(stem: nn.Module, *further: nn.Module) -> "Stack | None":
    if has_hooks(stem) or (first := _input_layer(stem)) is None:
        return None
    from .stack import Stack  # here, so that other networks never wait for Numba

    return Stack.of([first, *further])


class _ChannelsFirst(nn.Module):
    """Any image leaf as [B, C, H, W], with stacked frames among the channels."""

    def __init__(self, leaf: Leaf) -> None:
        super().__init__()
        self.channels_last = leaf.kind == "channels_last"
        self.shape = image_shape(leaf.shape, self.channels_last)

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
