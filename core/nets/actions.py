"""Actions of any space as network inputs and as prediction targets."""

import math
from collections.abc import Callable

import numpy as np
import torch
from gymnasium import spaces
from torch import Tensor, nn
from torch.nn import functional as F

from ..observations import numeric_leaf
from .whitening import LARGEST_REAL_BOUND


class ActionCoder(nn.Module):
    """Turns actions [..., *shape] into floats [..., width].

    Discrete actions become one-hot vectors, binary ones stay, and bounded continuous ones are
    clipped to their bounds and scaled to [-1, 1].
    """

    low: Tensor
    offsets: Tensor
    sizes: Tensor
    center: Tensor
    scale: Tensor
    limit: Tensor

    def __init__(self, space: spaces.Space) -> None:
        super().__init__()
        self.leaf = leaf = numeric_leaf((), space, "action space")
        self.is_binary = isinstance(space, spaces.MultiBinary)
        if leaf.is_symbolic:
            self.splits: list[int] = leaf.sizes.tolist()
            self.width = sum(self.splits)
            offsets = np.cumsum(leaf.sizes) - leaf.sizes
            tables = {"low": leaf.low, "sizes": leaf.sizes, "offsets": offsets}
        else:
            self.width = leaf.low.size
            low, high = leaf.low.astype(np.float64), leaf.high.astype(np.float64)
            bounded = (np.maximum(-low, high) < LARGEST_REAL_BOUND) & (high > low)
            bounded &= not self.is_binary
            low, high = np.where(bounded, low, -1), np.where(bounded, high, 1)
            limit = np.where(bounded, 1, math.inf)
            tables = {"center": (low + high) / 2, "scale": (high - low) / 2, "limit": limit}
        dtype = torch.int64 if leaf.is_symbolic else torch.float32
        for name, table in tables.items():
            self.register_buffer(name, torch.tensor(np.reshape(table, -1), dtype=dtype), False)

    def forward(self, action: Tensor) -> Tensor:
        if self.leaf.is_symbolic:
            columns = self.indices(action) + self.offsets
            one_hot = torch.zeros(*columns.shape[:-1], self.width, device=action.device)
            return one_hot.scatter_(-1, columns, 1.0)
        scaled = (self.flatten(action).float() - self.center) / self.scale
        return scaled.clamp(-self.limit, self.limit)

    def flatten(self, action: Tensor) -> Tensor:
        """[..., *shape] to [..., elements]."""
        leading = action.shape[: action.ndim - len(self.leaf.shape)]
        return action.reshape(*leading, self.leaf.low.size)

    def indices(self, action: Tensor) -> Tensor:
        """Discrete actions counted from 0, [..., elements]."""
        return (self.flatten(action).long() - self.low) % self.sizes

    def per_element(self, function: Callable[[Tensor], Tensor], logits: Tensor) -> Tensor:
        """`function` of each discrete element's share of [..., width], side by side."""
        if len(self.splits) == 1:
            return function(logits)
        return torch.cat([function(part) for part in logits.split(self.splits, -1)], -1)

    def log_probs(self, logits: Tensor) -> Tensor:
        """Of each discrete element's choices, [..., width]."""
        return self.per_element(lambda part: part.log_softmax(-1), logits)

    def loss(self, prediction: Tensor, action: Tensor) -> Tensor:
        """How badly `prediction` [..., width] names the action, averaged over its elements: [...].

        It is the cross-entropy for discrete and binary actions, else the squared error.
        """
        target = self(action)
        if self.leaf.is_symbolic:
            return -(self.log_probs(prediction) * target).sum(-1) / len(self.splits)
        if self.is_binary:
            return F.binary_cross_entropy_with_logits(prediction, target, reduction="none").mean(-1)
        return (prediction - target).square().mean(-1)
