"""What a task gives the launchers.

A task's rules are plain functions over one environment's rows of the batch. To run on CUDA and
in its simulator as well, they allocate nothing, raise nothing and keep integers below 2**63.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

import numpy as np
from gymnasium import spaces
from numba.extending import register_jitable
from numpy.typing import NDArray

Array = NDArray[Any]
Outcome = tuple[float, bool, bool]  # reward, terminated, truncated
_Function = TypeVar("_Function", bound=Callable[..., Any])


def portable(function: _Function) -> _Function:
    """Let kernels for any device call `function`, which also stays callable from Python."""
    register_jitable(forceinline=True)(function)
    return function


class Rules(NamedTuple):
    """Three portable functions.

    begin(params, world, status, rng): start an episode.
    advance(params, world, status, rng, action): take one step; `action` is flat.
    observe(params, world, status, obs): fill all of the flat `obs`.
    """

    begin: Callable[[Array, Array, Array, Array], None]
    advance: Callable[[Array, Array, Array, Array, Array], Outcome]
    observe: Callable[[Array, Array, Array, Array], None]


@dataclass(frozen=True)
class Task:
    """Rules, with the settings and sizes that they run on.

    Attributes:
        family: Names the rules in saved state.
        params: int64 settings that all environments share and none changes.
        world_size: Length of each environment's int16 `world`, the bulk of its state.
        status_size: Length of each environment's int64 `status`: counters and working space.
        draw: Maps (params, world, status) to an RGB frame, uint8 [height, width, 3].
    """

    family: str
    rules: Rules
    params: Array
    world_size: int
    status_size: int
    observation_space: spaces.Box
    action_space: spaces.Discrete | spaces.Box
    draw: Callable[[Array, Array, Array], Array]


def pack(*values: int) -> Array:
    return np.array(values, dtype=np.int64)
