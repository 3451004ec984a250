"""What the classic control tasks share: float state, a time limit and a few sums."""

import math
from collections.abc import Callable, Sequence
from typing import Annotated

import numpy as np
from gymnasium import spaces

from ....core.options import Range
from ...arguments import MAX_EPISODE_STEPS
from ..rng import random_uniform
from ..task import Array, Rules, Success, Task

TimeLimit = Annotated[int, Range(1, MAX_EPISODE_STEPS)]
MAX_STEPS, OPTION = range(2)  # params; a task has at most one option of its own
STEPS = 0  # status


def control_task(
    family: str,
    rules: Rules,
    params: Sequence[float],
    *,
    state_size: int,
    observation_space: spaces.Box,
    action_space: spaces.Discrete | spaces.Box,
    draw: Callable[[Array, Array, Array], Array],
    success: Success = None,
) -> Task:
    """A task whose `world` is Gymnasium's `state`, in float64."""
    return Task(
        family=family,
        rules=rules,
        params=np.array(params, np.float64),
        world_size=state_size,
        world_dtype=np.float64,
        status_size=1,
        observation_space=observation_space,
        action_space=action_space,
        success=success,
        draw=draw,
    )


def box(low: Sequence[float], high: Sequence[float]) -> spaces.Box:
    return spaces.Box(np.array(low, np.float32), np.array(high, np.float32))


def symmetric_box(*high: float) -> spaces.Box:
    return box([-bound for bound in high], high)


def start_near_zero(world: Array, status: Array, rng: Array, reach: float) -> None:
    for index in range(len(world)):
        world[index] = random_uniform(rng, -reach, reach)
    status[STEPS] = 0


def observe_state(params: Array, world: Array, status: Array, obs: Array) -> None:
    for index in range(len(world)):
        obs[index] = world[index]


def count_step(params: Array, status: Array) -> bool:
    """Count one step, and tell whether it reaches the time limit."""
    status[STEPS] += 1
    return status[STEPS] >= params[MAX_STEPS]


def clip(value: float, limit: float) -> float:
    return min(max(value, -limit), limit)


def wrap_angle(angle: float) -> float:
    """The same direction, between -pi and pi."""
    return angle - 2 * math.pi * math.floor(angle / (2 * math.pi) + 0.5)
