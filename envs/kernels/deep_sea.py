"""DeepSea (Osband et al., 2019): one of 2**size action sequences finds the treasure.

The diver sinks one row per step and moves left or right. Moving right costs 0.01 / size, and
doing so on every step earns 1. Which action means "right" differs from cell to cell.
"""

import numpy as np
from gymnasium import spaces

from ..arguments import MAX_SEED, check_int
from . import palette
from .rng import random_table
from .task import Array, Outcome, Rules, Task

SIZE, RIGHT_ACTIONS = range(2)  # params; the last starts a [size, size] table
ROW, COLUMN = range(2)  # world
_CELL_PIXELS = 12


def deep_sea(size: int = 10, layout_seed: int = 0) -> Task:
    """Observations are the diver's cell, one-hot float32 [size, size], and zeros at the end."""
    size = check_int("size", size, 1, 256)
    right_actions = random_table(check_int("layout_seed", layout_seed, 0, MAX_SEED), size**2) & 1
    return Task(
        family="deep_sea",
        rules=Rules(dive, advance, observe),
        params=(size, *right_actions),
        world_size=2,
        status_size=1,
        observation_space=spaces.Box(0.0, 1.0, (size, size), np.float32),
        action_space=spaces.Discrete(2),
        success="positive_reward",
        draw=draw,
    )


def dive(params: Array, world: Array, status: Array, rng: Array) -> None:
    world[ROW] = world[COLUMN] = 0


def advance(params: Array, world: Array, status: Array, rng: Array, actions: Array) -> Outcome:
    size, row, column = params[SIZE], int(world[ROW]), int(world[COLUMN])
    reward = 0.0
    if actions[0] == params[RIGHT_ACTIONS + row * size + column]:
        reward = (1.0 if column == size - 1 else 0.0) - 0.01 / size
        world[COLUMN] = min(column + 1, size - 1)
    else:
        world[COLUMN] = max(column - 1, 0)
    world[ROW] = row + 1
    return reward, row + 1 == size, False


def observe(params: Array, world: Array, status: Array, obs: Array) -> None:
    if world[ROW] < params[SIZE]:
        obs[world[ROW] * params[SIZE] + world[COLUMN]] = 1.0


def draw(params: Array, world: Array, status: Array) -> Array:
    size = int(params[SIZE])
    depth = np.linspace((70, 150, 215), (10, 25, 70), size)
    cells = np.repeat(depth[:, None], size, axis=1).astype(np.uint8)
    cells[-1, -1] = (247, 208, 56)
    cells[min(world[ROW], size - 1), world[COLUMN]] = palette.AGENT
    return cells.repeat(_CELL_PIXELS, axis=0).repeat(_CELL_PIXELS, axis=1)
