"""Nested mappings and tuples of arrays, the form in which Gymnasium batches observations."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
import torch

Tree = Any


def tree_map(function: Callable[..., Any], tree: Tree, *others: Tree) -> Tree:
    """Apply `function` to the matching leaves of equally shaped trees. None stays None."""
    if tree is None:
        return None
    if isinstance(tree, Mapping):
        return {key: tree_map(function, tree[key], *(o[key] for o in others)) for key in tree}
    if isinstance(tree, tuple):
        return tuple(tree_map(function, *parts) for parts in zip(tree, *others, strict=True))
    return function(tree, *others)


def tree_concatenate(trees: Sequence[Tree]) -> Tree:
    """Join trees of arrays or tensors along their first axis."""

    def join(*leaves: Any) -> Any:
        return torch.cat(leaves) if isinstance(leaves[0], torch.Tensor) else np.concatenate(leaves)

    return tree_map(join, *trees)


def tree_index(tree: Tree, index: Any) -> Tree:
    """Index every leaf alike."""

    def select(leaf: Any) -> Any:
        if isinstance(leaf, torch.Tensor):
            return leaf[index]
        # Text stays in NumPy arrays on the host, which cannot take a device's indices.
        return leaf[tree_map(to_numpy_index, index)]

    def to_numpy_index(part: Any) -> Any:
        return part.cpu().numpy() if isinstance(part, torch.Tensor) else part

    return tree_map(select, tree)


def copy_array(value: Any) -> Any:
    """A copy that a later `env.step` cannot overwrite. Tensors stay on their device."""
    return value.detach().clone() if isinstance(value, torch.Tensor) else np.array(value)


def expand_mask(mask: Any, like: Any) -> Any:
    """Give `mask` trailing axes of length one, so that it broadcasts against `like`."""
    return mask.reshape(*mask.shape, *[1] * (like.ndim - mask.ndim))


def true_positions(mask: torch.Tensor) -> torch.Tensor:
    """Where a flat mask is True. A meta tensor has no values, so there it is everywhere."""
    return torch.arange(len(mask), device=mask.device) if mask.is_meta else mask.nonzero()[:, 0]
