"""Puts vectors and images on a scale that networks can learn from."""

from typing import Literal

import numpy as np
import torch
from torch import Tensor, nn

from ..observations import Leaf, ObservationLayout
from ..tree import Tree

WhitenMode = Literal["none", "vectors", "all"]
CLIP = 5.0
LARGEST_REAL_BOUND = 1e6  # spaces write "unbounded" as infinity or as the largest float
CHUNK_ELEMENTS = 1 << 22


class LeafScale(nn.Module):
    """Fixed scaling: an image to [0, 1] by its bounds; anything else stays as it is."""

    center: Tensor
    scale: Tensor

    def __init__(self, leaf: Leaf, by_bounds: bool, persistent: bool = False) -> None:
        super().__init__()
        self.by_bounds = by_bounds
        low, high = leaf.low.astype(np.float64), leaf.high.astype(np.float64)
        bounded = by_bounds & (np.maximum(-low, high) < LARGEST_REAL_BOUND) & (high > low)
        low, high = np.where(bounded, low, 0), np.where(bounded, high, 0)
        center = low if leaf.is_image else (low + high) / 2
        for name, value in (("center", center), ("scale", np.where(bounded, high - center, 1))):
            self.register_buffer(name, torch.tensor(value, dtype=torch.float32), persistent)

    def forward(self, x: Tensor) -> Tensor:
        return (x.float() - self.center) / self.scale if self.by_bounds else x.float()


class LeafWhitening(LeafScale):
    """clip((x - mean) / std, ±5) for each element. Until data arrives, scaling by the bounds."""

    count: Tensor
    mean: Tensor
    squares: Tensor

    def __init__(self, leaf: Leaf) -> None:
        super().__init__(leaf, by_bounds=True, persistent=True)
        self.is_image = leaf.is_image
        self.register_buffer("count", torch.zeros((), dtype=torch.float64))
        self.register_buffer("mean", torch.zeros(leaf.shape, dtype=torch.float64))
        self.register_buffer("squares", torch.zeros(leaf.shape, dtype=torch.float64))

    def forward(self, x: Tensor) -> Tensor:
        x = super().forward(x)
        if self.is_image:
            return x.clamp(-CLIP, CLIP)
        # An unbounded value of unknown scale is squashed: clipping could erase it altogether.
        return torch.where(self.count > 1, x.clamp(-CLIP, CLIP), x.asinh())

    def refresh(self, values: Tensor, rows: Tensor, limit: float) -> None:
        """Take in `values[rows]`, [B, *shape], unless `limit` values have been seen."""
        still_open = (self.count < limit).double()
        for chunk in rows.split(max(1, CHUNK_ELEMENTS // self.mean.numel())):
            x = values[chunk].double()
            mean = x.mean(0)
            added, gap = len(x) * still_open, mean - self.mean
            share = added / (self.count + added)
            self.squares += (x - mean).square().sum(0) * still_open + gap**2 * self.count * share
            self.mean += gap * share
            self.count += added
        warm = self.count > 1
        self.center.copy_(torch.where(warm, self.mean, self.center))
        self.scale.copy_(torch.where(warm, (self.squares / self.count).sqrt() + 1e-6, self.scale))


class Whitener(nn.Module):
    """Scales every leaf of an observation. Symbolic leaves pass through.

    Args:
        layout: The leaves.
        mode: Which leaves get running statistics.
        steps: The statistics stay fixed once they have seen this many observations.
    """

    def __init__(
        self, layout: ObservationLayout, mode: WhitenMode, steps: int | None = None
    ) -> None:
        super().__init__()
        self.leaves = layout.leaves
        self.limit = float("inf") if steps is None else steps
        self.scales = nn.ModuleList(self._scale_for(leaf, mode) for leaf in self.leaves)

    @staticmethod
    def _scale_for(leaf: Leaf, mode: WhitenMode) -> nn.Module:
        if leaf.is_symbolic:
            return nn.Identity()
        if mode == "all" or (mode == "vectors" and not leaf.is_image):
            return LeafWhitening(leaf)
        return LeafScale(leaf, by_bounds=leaf.is_image)

    def forward(self, arrays: list[Tensor]) -> list[Tensor]:
        """One [B, *shape] tensor per leaf, in and out."""
        return [scale(array) for scale, array in zip(self.scales, arrays, strict=True)]

    def refresh(self, obs: Tree, rows: Tensor) -> None:
        """Take in the observations at `rows`, which index the flattened [T, N] axes."""
        for leaf, scale in zip(self.leaves, self.scales, strict=True):
            if isinstance(scale, LeafWhitening) and len(rows):
                scale.refresh(leaf.read(obs).flatten(0, 1), rows, self.limit)
