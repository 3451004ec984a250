"""Actions of any space as network inputs and as prediction targets."""

import math
from collections.abc import Callable

import numpy as np
import torch
from gymnasium import spaces
from torch import Tensor, nn
from torch.nn import functional as F

from ..leaves import ActionLayout, Leaf
from ..tree import Tree
from .whitening import LARGEST_REAL_BOUND


class ActionCoder(nn.Module):
    """Turns actions [..., *shape], nested like their space, into floats [..., width].

    Discrete elements come first, as one-hot vectors. Of the numeric ones that follow, binary
    elements stay, and bounded continuous ones are clipped to their bounds and scaled to [-1, 1].

    Attributes:
        splits: The number of choices of each discrete element.
        bases: The number of values that each of `digits` can take.
    """

    low: Tensor
    offsets: Tensor
    sizes: Tensor
    center: Tensor
    scale: Tensor
    limit: Tensor
    is_binary: Tensor

    def __init__(self, space: spaces.Space) -> None:
        super().__init__()
        self.layout = ActionLayout(space)
        self.discrete = [leaf for leaf in self.layout.leaves if leaf.is_symbolic]
        self.numeric = [leaf for leaf in self.layout.leaves if not leaf.is_symbolic]
        self.splits: list[int] = [int(size) for leaf in self.discrete for size in leaf.sizes]
        numeric_width = sum(leaf.low.size for leaf in self.numeric)
        self.one_hot_width = sum(self.splits)
        self.width = self.one_hot_width + numeric_width
        self.bases = self.splits + [2] * numeric_width
        if self.discrete:
            self._register_discrete_tables()
        if self.numeric:
            self._register_numeric_tables()

    @property
    def leaf(self) -> Leaf:
        """The action space, if it is no Dict or Tuple."""
        return self.layout.only_leaf

    def forward(self, action: Tree) -> Tensor:
        parts = []
        if self.discrete:
            parts.append(self._one_hot(action))
        if self.numeric:
            parts.append(self._scaled(action))
        return _side_by_side(parts)

    def indices(self, action: Tree) -> Tensor:
        """The discrete elements counted from 0, [..., len(splits)]."""
        return (_elements(self.discrete, action, torch.int64) - self.low) % self.sizes

    def digits(self, action: Tree) -> Tensor:
        """Actions as whole numbers, [..., len(bases)]. A numeric element counts by its sign."""
        parts = []
        if self.discrete:
            parts.append(self.indices(action))
        if self.numeric:
            parts.append((self._scaled(action) > 0).long())
        return _side_by_side(parts)

    def per_element(self, function: Callable[[Tensor], Tensor], logits: Tensor) -> Tensor:
        """`function` of each discrete element's share of [..., one_hot_width], side by side."""
        if len(self.splits) == 1:
            return function(logits)
        return torch.cat([function(part) for part in logits.split(self.splits, -1)], -1)

    def log_probs(self, logits: Tensor) -> Tensor:
        """Of each discrete element's choices, [..., one_hot_width]."""
        return self.per_element(lambda part: part.log_softmax(-1), logits)

    def loss(self, prediction: Tensor, action: Tree) -> Tensor:
        """How badly `prediction` [..., width] names the action, averaged over its elements: [...].

        It is the cross-entropy for discrete and binary elements, else the squared error.
        """
        if not self.numeric:
            total = self._discrete_loss(prediction, action)
        elif not self.discrete:
            total = self._numeric_loss(prediction, action)
        else:
            logits, values = prediction.tensor_split([self.one_hot_width], -1)
            total = self._discrete_loss(logits, action) + self._numeric_loss(values, action)
        return total / len(self.bases)

    def _one_hot(self, action: Tree) -> Tensor:
        columns = self.indices(action) + self.offsets
        one_hot = columns.new_zeros(*columns.shape[:-1], self.one_hot_width, dtype=torch.float32)
        return one_hot.scatter_(-1, columns, 1.0)

    def _scaled(self, action: Tree) -> Tensor:
        scaled = (_elements(self.numeric, action, torch.float32) - self.center) / self.scale
        return scaled.clamp(-self.limit, self.limit)

    def _discrete_loss(self, logits: Tensor, action: Tree) -> Tensor:
        return -(self.log_probs(logits) * self._one_hot(action)).sum(-1)

    def _numeric_loss(self, prediction: Tensor, action: Tree) -> Tensor:
        target = self._scaled(action)
        errors = (prediction - target).square()
        if self.has_binary:
            entropies = F.binary_cross_entropy_with_logits(prediction, target, reduction="none")
            errors = torch.where(self.is_binary, entropies, errors)
        return errors.sum(-1)

    def _register_discrete_tables(self) -> None:
        sizes = np.array(self.splits)
        low = np.concatenate([leaf.low.ravel() for leaf in self.discrete])
        self._register(torch.int64, low=low, sizes=sizes, offsets=np.cumsum(sizes) - sizes)

    def _register_numeric_tables(self) -> None:
        leaves, entries = self.numeric, self.layout.entries
        low = np.concatenate([leaf.low.ravel() for leaf in leaves], dtype=np.float64)
        high = np.concatenate([leaf.high.ravel() for leaf in leaves], dtype=np.float64)
        binary_leaves = [isinstance(entries[leaf.path], spaces.MultiBinary) for leaf in leaves]
        is_binary = np.repeat(binary_leaves, [leaf.low.size for leaf in leaves])
        bounded = (np.maximum(-low, high) < LARGEST_REAL_BOUND) & (high > low) & ~is_binary
        low, high = np.where(bounded, low, -1), np.where(bounded, high, 1)
        limit = np.where(bounded, 1, math.inf)
        self._register(torch.float32, center=(low + high) / 2, scale=(high - low) / 2, limit=limit)
        self._register(torch.bool, is_binary=is_binary)
        self.has_binary = any(binary_leaves)

    def _register(self, dtype: torch.dtype, **tables: np.ndarray) -> None:
        for name, table in tables.items():
            self.register_buffer(name, torch.tensor(table, dtype=dtype), persistent=False)


def _elements(leaves: list[Leaf], action: Tree, dtype: torch.dtype) -> Tensor:
    """The arrays [..., *shape] of these leaves, flattened and joined: [..., elements]."""
    parts = []
    for leaf in leaves:
        array = leaf.read(action)
        leading = array.shape[: array.ndim - len(leaf.shape)]
        parts.append(array.reshape(*leading, leaf.low.size).to(dtype))
    return _side_by_side(parts)


def _side_by_side(parts: list[Tensor]) -> Tensor:
    return parts[0] if len(parts) == 1 else torch.cat(parts, -1)
