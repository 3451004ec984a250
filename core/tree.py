"""Nested mappings and tuples of arrays, the form in which Gymnasium batches observations."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
import torch

Tree = Any
ARRAYS = (np.ndarray, torch.Tensor)


def tree_map(function: Callable[..., Any], tree: Tree, *others: Tree) -> Tree:
    """Apply `function` to the matching leaves of equally shaped trees. None stays None."""
    if tree is None:
        return None
    if isinstance(tree, ARRAYS):  # first, since asking for a Mapping is slow
        return function(tree, *others)
    if isinstance(tree, Mapping):
        return {key: tree_map(function, tree[key], *(o[key] for o in others)) for key in tree}
    if isinstance(tree, tuple):
        return tuple(tree_map(function, *parts) for parts in zip(tree, *others, strict=True))
    return function(tree, *others)


def tree_leaves(tree: Tree) -> list[Any]:
    """The arrays of a tree, in order."""
    leaves: list[Any] = []
    tree_map(leaves.append, tree)
    return leaves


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


def flatten_steps(tree: Tree) -> Tree:
    """[T, N, ...] to [T * N, ...], for `take_rows`."""
    return tree_map(lambda x: x.reshape(x.shape[0] * x.shape[1], *x.shape[2:]), tree)


def take_rows(tree: Tree, rows: torch.Tensor) -> Tree:
    """`tree_index(tree, rows)`, several times as fast because it copies whole rows."""
    flat = rows.flatten()

    def take(leaf: Any) -> Any:
        if isinstance(leaf, torch.Tensor):
            return leaf.index_select(0, flat).view(*rows.shape, *leaf.shape[1:])
        return tree_index(leaf, rows)

    return tree_map(take, tree)


def replace_rows(
    target: torch.Tensor, mask: torch.Tensor, function: Callable[..., torch.Tensor], *inputs: Tree
) -> torch.Tensor:
    """Where `mask` holds, write `function(*inputs)` into `target`, and return that.

    `function` must work row by row. The CPU gives it only the masked rows. Picking them would make
    any other device wait for the host, so there it gets all.
    """
    if not mask.is_cpu:
        return target.copy_(torch.where(expand_mask(mask, target), function(*inputs), target))
    if np.count_nonzero(mask.numpy()):
        rows = mask.nonzero(as_tuple=True)
        target[rows] = function(*tree_index(inputs, rows)).to(target.dtype)
    return target


def copy_array(value: Any) -> Any:
    """A copy that a later `env.step` cannot overwrite. Tensors stay on their device."""
    if type(value) is np.ndarray:
        return value.copy()
    return value.detach().clone() if isinstance(value, torch.Tensor) else np.array(value)


def expand_mask(mask: Any, like: Any) -> Any:
    """Give `mask` trailing axes of length one, so that it broadcasts against `like`."""
    return mask.reshape(*mask.shape, *[1] * (like.ndim - mask.ndim))


def any_in_step(flags: torch.Tensor) -> torch.Tensor:
    """[T, N, ...] flags to [T, N]. The maximum of bytes is several times faster than any()."""
    return flags.flatten(2).view(torch.uint8).amax(2).bool() if flags.ndim > 2 else flags


def true_positions(mask: torch.Tensor) -> torch.Tensor:
    """Where a flat mask is True. A meta tensor has no values, so there it is everywhere."""
    return torch.arange(len(mask), device=mask.device) if mask.is_meta else mask.nonzero()[:, 0]
