"""Actions in the forms that environments accept, as arrays nested like their space."""

from collections.abc import Callable
from typing import Any, TypeGuard

import numpy as np
import torch
from gymnasium import spaces
from torch import Tensor

from ...core.tree import Tree, copy_array


def copy_actions(space: spaces.Space, actions: Tree, num_envs: int) -> Tree:
    """A vector environment's actions as new arrays or tensors [N, ...].

    Args:
        space: Of one environment. It decides what nests, since a Box takes a tuple of numbers and
            a Tuple takes a list of parts.
    """
    return _map_parts(lambda part, x: _shaped(copy_array(x), part, num_envs), space, actions)


def stack_actions(space: spaces.Space, actions: Any) -> Tree:
    """One action for each of N environments, as new arrays or tensors [N, ...]."""
    if isinstance(actions, np.ndarray) and not _is_nested(space):
        return copy_actions(space, actions, len(actions))

    def stack(part: spaces.Space, *values: Any) -> Any:
        if isinstance(values[0], Tensor):
            return _shaped(torch.stack(values).detach(), part, len(values))
        return _shaped(np.array(values), part, len(values))

    return _map_parts(stack, space, *actions)


def _map_parts(function: Callable[..., Any], space: spaces.Space, *actions: Tree) -> Tree:
    """`function(part, *values)` for each innermost part of `space`."""
    if not _is_nested(space):
        return function(space, *actions)
    keys = space.spaces.keys() if isinstance(space, spaces.Dict) else range(len(space))
    parts = {}
    for key in keys:
        try:
            values = [action[key] for action in actions]
        except (LookupError, TypeError) as error:
            raise ValueError(f"The action lacks the entry {key!r} of {space}.") from error
        parts[key] = _map_parts(function, space[key], *values)  # pyright: ignore[reportArgumentType]
    return parts if isinstance(space, spaces.Dict) else tuple(parts.values())


def _is_nested(space: spaces.Space) -> TypeGuard[spaces.Dict | spaces.Tuple]:
    # An array's space has a shape, which is much quicker to ask for than its class.
    return space.shape is None and isinstance(space, spaces.Dict | spaces.Tuple)


def _shaped(array: Any, space: spaces.Space, num_envs: int) -> Any:
    """Environments accept such slack as a scalar for a Box(1), so the reward must too."""
    shape = (num_envs, *(space.shape or ()))
    if array.shape == shape:
        return array
    fits = array.squeeze().shape == tuple(size for size in shape if size != 1)
    return array.reshape(shape) if fits else array
