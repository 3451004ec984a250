"""Puts vectors and images on a scale that networks can learn from, whatever their units."""

import math
from typing import Any, Literal

import numpy as np
import torch
from torch import Tensor, nn

from ..compiled import compiles, is_watched, loop
from ..distributed import RankAware
from ..leaves import Leaf
from ..observations import ObservationLayout
from ..registered import Registered
from ..transitions import Transitions
from ..tree import Tree, expand_mask, true_positions
from .frames import count_planes, is_byte_batch, standardize
from .moments import Summary, combine, over_ranks, summarize

WhitenMode = Literal["none", "vectors", "all"]
LINEAR_RANGE = 5.0  # in deviations
LARGEST_REAL_BOUND = 1e6  # spaces write "unbounded" as infinity or as the largest float
CHUNK_ELEMENTS = 1 << 22
OUTGROWN = 10.0  # a scale that grows so much at once said nothing about its element
NO_SCALE = float(np.float32(1e-6))  # marks, in saved state too, an element that has never moved
_LARGEST = {dtype: torch.finfo(dtype).max for dtype in (torch.float32, torch.float64)}


def soft_clip(z: Tensor) -> Tensor:
    """z within ±5, and ±(5 + log(1 + excess)) beyond, so that distinct values stay distinct."""
    inner = z.clamp(-LINEAR_RANGE, LINEAR_RANGE)
    excess = (z - inner).abs_().clamp_(max=torch.finfo(z.dtype).max)
    return inner + excess.log1p_().copysign_(z)


def _scaling_by_bounds(leaf: Leaf) -> tuple[Tensor, Tensor, Tensor]:
    """Each element's center and scale, and whether it has bounds to take them from."""
    low, high = leaf.low.astype(np.float64), leaf.high.astype(np.float64)
    bounded = (np.maximum(-low, high) < LARGEST_REAL_BOUND) & (high > low)
    low, high = np.where(bounded, low, 0), np.where(bounded, high, 0)
    center = low if leaf.is_image else (low + high) / 2
    scale = np.where(bounded, high - center, 1)
    return torch.tensor(center), torch.tensor(scale), torch.tensor(np.asarray(bounded))


class LeafScale(nn.Module):
    """Fixed scaling: an image to [0, 1] by its bounds; anything else stays as it is."""

    center: Tensor
    scale: Tensor

    def __init__(self, leaf: Leaf) -> None:
        super().__init__()
        self.by_bounds = leaf.is_image
        self.planes = count_planes(leaf)
        center, scale, _ = _scaling_by_bounds(leaf)
        self.register_buffer("center", center.float(), persistent=False)
        self.register_buffer("scale", scale.float(), persistent=False)

    def forward(self, x: Tensor) -> Tensor:
        if self.by_bounds and is_byte_batch(x):
            return standardize(x, self.center, self.scale, self.planes)
        return (x.float() - self.center) / self.scale if self.by_bounds else x.float()


class LeafWhitening(RankAware):
    """soft_clip((x - mean) / std) for each element.

    Until there are statistics, the scaling is provisional: by the element's bounds, or else by
    its first move away from its first value. An element that is still in the statistics is also
    scaled by its first move, or as a pixel by its bounds.

    Attributes:
        count: The observations in the statistics. Before any, -1 says that first values are set.
        seen: The same number on the host, which so never has to ask the device.
    """

    untracked = ("seen",)  # or every update would outdate the captured graphs
    center = Registered[Tensor]()
    scale = Registered[Tensor]()
    count: Tensor
    mean: Tensor
    squares: Tensor
    bounded: Tensor
    still_scale: Tensor

    def __init__(self, leaf: Leaf) -> None:
        super().__init__()
        center, scale, bounded = _scaling_by_bounds(leaf)
        self.is_image, self.shape = leaf.is_image, leaf.shape
        self.planes = count_planes(leaf)
        self.all_bounded = bool(bounded.all())
        self._set_seen(0)
        self.register_buffer("center", center)
        self.register_buffer("scale", scale)
        self.register_buffer("count", torch.zeros((), dtype=torch.float64))
        self.register_buffer("mean", torch.zeros(leaf.shape, dtype=torch.float64))
        self.register_buffer("squares", torch.zeros(leaf.shape, dtype=torch.float64))
        still_scale = torch.where(bounded & leaf.is_image, scale / LINEAR_RANGE, NO_SCALE)
        self.register_buffer("bounded", bounded, persistent=False)
        self.register_buffer("still_scale", still_scale, persistent=False)

    def forward(self, x: Tensor) -> Tensor:
        if self.is_image and x.dtype == torch.uint8 and compiles(x):
            planes = self.planes if is_byte_batch(x) else 1  # few are convolved as they lie
            return standardize(x, self.center, self.scale, planes, LINEAR_RANGE)
        if self.can_loop(x):
            return torch.from_numpy(self.in_loop(x).reshape(x.shape))
        dtype = _precision(x)
        z = (x.to(dtype) - self.center.to(dtype)) / self.scale.to(dtype)
        if self.is_provisional and not self.is_image:
            return z.nan_to_num().asinh().float()  # the true spread may be far from this scale
        return soft_clip(z).float()

    def can_loop(self, x: Tensor) -> bool:
        """Whether `in_loop` may stand in for `forward` on [..., *shape] values.

        :meta private:
        """
        is_plain = x.dtype in _LARGEST and not x.requires_grad and not self.is_image
        return is_plain and compiles(x) and x.shape[x.ndim - len(self.shape) :] == self.shape

    def in_loop(self, x: Tensor) -> np.ndarray:
        """[..., *shape] to whitened float32 [rows, elements].

        :meta private:
        """
        center, scale = self.center.numpy().ravel(), self.scale.numpy().ravel()
        rows = x.contiguous().numpy().reshape(-1, len(center))
        whitened = np.empty(rows.shape, np.float32)
        _whiten(rows, center, scale, self.is_provisional, _LARGEST[x.dtype], whitened)
        return whitened

    def scale_by_first_moves(self, obs: Tensor, next_obs: Tensor, valid: Tensor) -> None:
        """Scale the elements that move for the first time in these [T, N, *shape] observations.

        Until that step they sit at their center, which any scale maps to 0. So a bonus does not
        depend on whether the steps come in one call or in many.

        :meta private:
        """
        if self.all_bounded and (self.is_provisional or self.is_image):
            return
        is_cpu = valid.is_cpu  # where looking costs no transfer
        if self.is_provisional and not (is_cpu and self.count.item() != 0):
            self._set_first_values(obs, valid)
        if is_cpu and not self._may_have_first_moves(obs, next_obs):
            return
        steps = max(1, CHUNK_ELEMENTS // obs[0].numel())
        for here, there, real in zip(
            *(x.split(steps) for x in (obs, next_obs, valid)), strict=True
        ):
            moves = torch.maximum(
                (here.double() - self.center).abs(), (there.double() - self.center).abs()
            )
            moves = (moves * expand_mask(real, moves)).amax(1)  # [steps, *shape]
            first = moves.gather(0, (moves > 0).byte().argmax(0, keepdim=True))[0]
            # To statistics that it has never moved in, a move is as far out as is still linear.
            scale = first if self.is_provisional else first / LINEAR_RANGE
            # The nudge keeps a move of just that size from reading as NO_SCALE.
            scale = (scale * (1 + 1e-12)).clamp(min=torch.finfo(_precision(obs)).tiny)
            self.scale.copy_(torch.where((self.scale == NO_SCALE) & (first > 0), scale, self.scale))

    def refresh(self, values: Tensor, rows: Tensor, limit: float) -> None:
        """Take in `values[rows]`, [B, *shape], unless `limit` values have been seen.

        :meta private:
        """
        if self.seen >= limit:
            return
        seen_before = self.seen
        if_still = self.still_scale if self.is_provisional else self.scale
        chunks = rows.split(max(1, CHUNK_ELEMENTS // self.mean.numel()))
        summaries = (summarize(values.index_select(0, x), self.is_image) for x in chunks if len(x))
        if self.ranks.alone:
            for summary in summaries:
                self._take_in(summary)
                if self.seen >= limit:
                    break
        else:
            self._take_in(over_ranks(summaries, self.mean, self.ranks))
        if self.seen == seen_before:
            return
        self.count.fill_(self.seen)
        if not self.is_provisional:
            smallest = torch.finfo(_precision(values)).tiny
            deviation = (self.squares / self.seen).sqrt().clamp(min=smallest)
            self.center.copy_(self.mean)
            self.scale.copy_(torch.where(self.squares > 0, deviation, if_still))

    def merge_ranks(self) -> None:
        """An element that has first moved since the last update gets one scale on all ranks.

        :meta private:
        """
        if not self.is_provisional and not (self.all_bounded and self.is_image):
            scales = self.ranks.stack(self.scale)
            first_scaled = (scales != NO_SCALE).byte().argmax(0, keepdim=True)
            self.scale.copy_(scales.gather(0, first_scaled)[0])

    def _may_have_first_moves(self, *observations: Tensor) -> bool:
        """On the CPU. Some elements never move, and must not make every step search for moves."""
        is_unscaled = self.scale.numpy() == NO_SCALE
        if not np.count_nonzero(is_unscaled):
            return False
        center = self.center.numpy()
        return any(np.count_nonzero((x.numpy() != center) & is_unscaled) for x in observations)

    def upgrade_state(self, state: dict[str, Tensor], prefix: str) -> None:
        """The first release took no first values, and what it stored rests on its own scaling.

        :meta private:
        """
        if (count := state.get(f"{prefix}count")) is not None:
            state[f"{prefix}count"] = count.masked_fill(count == 0, -1)

    def _take_in(self, new: Summary) -> None:
        joined = combine(Summary(self.seen, self.mean, self.squares), new)
        self.mean.copy_(joined.mean)
        self.squares.copy_(joined.squares)
        self._set_seen(joined.size)

    def _set_seen(self, seen: int) -> None:
        self.seen, self.is_provisional = seen, seen < 2

    def _set_first_values(self, obs: Tensor, valid: Tensor) -> None:
        """Center the unbounded elements on the very first observation."""
        is_first = (self.count == 0) & valid.any()
        first = obs.flatten(0, 1).index_select(0, valid.flatten().byte().argmax()[None])[0]
        self.center.copy_(torch.where(is_first & ~self.bounded, first.double(), self.center))
        self.scale.masked_fill_(is_first & ~self.bounded, NO_SCALE)
        self.count.masked_fill_(is_first, -1)

    def _load_from_state_dict(self, *arguments: Any, **keywords: Any) -> None:
        super()._load_from_state_dict(*arguments, **keywords)
        if not self.count.is_meta:
            self._set_seen(max(0, int(self.count)))
        # The first release marked still pixels too.
        self.scale.copy_(torch.where(self.scale == NO_SCALE, self.still_scale, self.scale))


@loop
def _whiten(
    rows: np.ndarray,
    center: np.ndarray,
    scale: np.ndarray,
    is_provisional: bool,
    largest: float,
    out: np.ndarray,
) -> None:
    """`LeafWhitening.forward` on [B, elements], in the precision of `rows`."""
    rounded = rows.dtype.type
    for i in range(len(rows)):
        for j in range(len(center)):
            z = (rows[i, j] - rounded(center[j])) / rounded(scale[j])
            if is_provisional:
                z = 0.0 if math.isnan(z) else math.asinh(rounded(max(-largest, min(z, largest))))
            elif abs(z) > LINEAR_RANGE:
                excess = min(abs(z) - LINEAR_RANGE, largest)
                z = math.copysign(LINEAR_RANGE + math.log1p(excess), z)
            out[i, j] = z


def _precision(x: Tensor) -> torch.dtype:
    """Wide values lose their center first and are rounded afterwards."""
    return torch.float64 if x.dtype in (torch.float64, torch.int64) else torch.float32


class FeatureWhitening(LeafWhitening):
    """Standardises each of a network's `width` outputs, by the statistics of all taken in."""

    def __init__(self, width: int) -> None:
        unbounded = np.full(width, np.inf)
        super().__init__(Leaf((), "vector", -unbounded, unbounded, "float32"))

    def take_in(self, features: Tensor, valid: Tensor) -> None:
        """Add those of the `features` [..., width] that are `valid` [...] to the statistics."""
        self.refresh(features.flatten(0, -2), true_positions(valid.flatten()), math.inf)


class Whitener(nn.Module):
    """Scales every leaf of an observation. Symbolic leaves pass through.

    Args:
        layout: The leaves.
        mode: Which leaves get running statistics.
        steps: The statistics stay fixed once they have seen this many observations.
    """

    scales = Registered[nn.ModuleList]()

    def __init__(
        self, layout: ObservationLayout, mode: WhitenMode, steps: int | None = None
    ) -> None:
        super().__init__()
        self.leaves = layout.leaves
        self.limit = float("inf") if steps is None else steps
        self.scales = nn.ModuleList(self._scale_for(leaf, mode) for leaf in self.leaves)
        self.is_whitened = [isinstance(scale, LeafWhitening) for scale in self.scales]
        pairs = zip(self.leaves, self.scales, strict=True)
        self._whitened = [(leaf, x) for leaf, x in pairs if isinstance(x, LeafWhitening)]

    @staticmethod
    def _scale_for(leaf: Leaf, mode: WhitenMode) -> nn.Module:
        if leaf.is_symbolic:
            return nn.Identity()
        if mode == "all" or (mode == "vectors" and not leaf.is_image):
            return LeafWhitening(leaf)
        return LeafScale(leaf)

    def forward(self, arrays: list[Tensor]) -> list[Tensor]:
        """One [B, *shape] tensor per leaf, in and out."""
        return [scale(array) for scale, array in zip(self.scales, arrays, strict=True)]

    def flat_rows(self, x: Tensor) -> np.ndarray:
        """`forward` of an only leaf on the CPU: [..., *shape] to C-contiguous [rows, elements]."""
        (leaf,), (scale,) = self.leaves, self.scales
        if type(scale) is LeafWhitening and scale.can_loop(x) and not is_watched(scale):
            return scale.in_loop(x)
        if not leaf.is_symbolic:
            x = scale(x.reshape(-1, *leaf.shape))
        return np.ascontiguousarray(x.numpy()).reshape(-1, leaf.low.size)

    @property
    def is_provisional(self) -> bool:
        """Whether some leaf still waits for its first statistics."""
        return any(whitening.is_provisional for _, whitening in self._whitened)

    def scale_by_first_moves(self, batch: Transitions) -> None:
        """Give a scale to the elements that have none and move in these [T, N] transitions."""
        for leaf, whitening in self._whitened:
            whitening.scale_by_first_moves(
                leaf.read(batch.obs), leaf.read(batch.next_obs), batch.valid
            )

    def vector_scales(self) -> list[Tensor]:
        """A copy of the scales of all whitened leaves but images, for `has_outgrown`."""
        return [each.scale.clone() for _, each in self._whitened if not each.is_image]

    def has_outgrown(self, scales: list[Tensor]) -> bool:
        """Whether an element has turned out to move far more than `scales` allowed for."""
        pairs = zip(self.vector_scales(), scales, strict=True)
        return any(not now.is_meta and bool((now > OUTGROWN * then).any()) for now, then in pairs)

    def refresh(self, obs: Tree, rows: Tensor) -> None:
        """Take in the observations at `rows`, which index the flattened [T, N] axes."""
        for leaf, whitening in self._whitened:
            whitening.refresh(leaf.read(obs).flatten(0, 1), rows, self.limit)
