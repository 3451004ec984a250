"""A point that is steered through a fixed maze, and paid only on reaching one of its rooms.

The maze is a square of tiles: rooms at odd coordinates, walls and openings between them.
Positions are whole numbers of 1/256 tile, so that every device computes the same ones.
"""

import math
from collections.abc import Sequence

import numpy as np
from gymnasium import spaces

from ..arguments import MAX_EPISODE_STEPS, MAX_SEED, check_int
from . import palette
from .rng import random_int, random_table
from .task import Array, Outcome, Rules, Task

SIDE, MAX_STEPS, GOAL_X, GOAL_Y, WALLS = range(5)  # params; the last starts a [side, side] table
X, Y = range(2)  # world
STEPS = 0  # status
NOWHERE = (-1, -1)  # the goal's tile in a maze without one
TILE = 256
TOP_SPEED = TILE // 2  # per axis and step; below a tile, so that no wall can be jumped


def point_maze(
    size: int = 4,
    layout_seed: int = 0,
    max_steps: int | None = None,
    goal: str | Sequence[int] | None = "farthest",
) -> Task:
    """A maze of size x size rooms. Observations are (x, y) and actions a velocity, in [-1, 1].

    Args:
        goal: The room that pays: the "farthest" from the start, or [column, row] counted from the
            start. With "none", nothing pays and no episode ends early.
    """
    size = check_int("size", size, 2, 63)
    steps = (
        10 * size**2
        if max_steps is None
        else check_int("max_steps", max_steps, 1, MAX_EPISODE_STEPS)
    )
    walls, farthest = carve(size, check_int("layout_seed", layout_seed, 0, MAX_SEED))
    tile = farthest if isinstance(goal, str) and goal == "farthest" else _goal_tile(goal, size)
    return Task(
        family="point_maze",
        rules=Rules(enter_maze, advance, observe),
        params=(len(walls), steps, *tile, *walls.ravel()),
        world_size=2,
        status_size=1,
        observation_space=spaces.Box(-1.0, 1.0, (2,), np.float32),
        action_space=spaces.Box(-1.0, 1.0, (2,), np.float32),
        success=None if tile == NOWHERE else "positive_reward",
        goal=None if tile == NOWHERE else tile_centre(np.array(tile), len(walls)),
        draw=draw,
    )


def tile_centre(tiles: Array, side: int) -> Array:
    """Tiles (x, y), [..., 2], to the observations in their middles."""
    return ((2 * tiles + 1) / side - 1).astype(np.float32)


def _goal_tile(goal: str | Sequence[int] | None, size: int) -> tuple[int, int]:
    if goal is None or (isinstance(goal, str) and goal == "none"):
        return NOWHERE
    if not isinstance(goal, list | tuple | np.ndarray) or len(goal) != 2:
        raise ValueError(f"goal must be 'farthest', 'none' or [column, row], not {goal!r}.")
    column, row = (check_int("The goal's column and row", x, 0, size - 1) for x in goal)
    return 2 * column + 1, 2 * row + 1


def carve(size: int, seed: int) -> tuple[Array, tuple[int, int]]:
    """A maze without loops, by depth-first search: walls [y, x], and the deepest room (x, y)."""
    side = 2 * size + 1
    walls = np.ones((side, side), np.int64)
    walls[1, 1] = 0
    draws = iter(random_table(seed, size**2))
    path, goal, goal_depth = [(1, 1)], (1, 1), 1
    while path:
        x, y = path[-1]
        nearby = [(x + 2, y), (x, y + 2), (x - 2, y), (x, y - 2)]
        new = [(i, j) for i, j in nearby if 0 < i < side and 0 < j < side and walls[j, i]]
        if not new:
            path.pop()
            continue
        i, j = new[next(draws) % len(new)]
        walls[j, i] = walls[(y + j) // 2, (x + i) // 2] = 0
        path.append((i, j))
        if len(path) > goal_depth:
            goal, goal_depth = (i, j), len(path)
    return walls, goal


def enter_maze(params: Array, world: Array, status: Array, rng: Array) -> None:
    world[X] = TILE + random_int(rng, TILE // 4, 3 * TILE // 4)
    world[Y] = TILE + random_int(rng, TILE // 4, 3 * TILE // 4)
    status[STEPS] = 0


def advance(params: Array, world: Array, status: Array, rng: Array, actions: Array) -> Outcome:
    """Moves along x and then along y, so that the point slides along walls."""
    side, x, y = params[SIDE], int(world[X]), int(world[Y])
    x = _slide(params, x, actions[0], WALLS + y // TILE * side, 1)
    y = _slide(params, y, actions[1], WALLS + x // TILE, side)
    world[X], world[Y] = x, y
    status[STEPS] += 1
    arrived = x // TILE == params[GOAL_X] and y // TILE == params[GOAL_Y]
    return 1.0 if arrived else 0.0, arrived, status[STEPS] >= params[MAX_STEPS]


def _slide(params: Array, position: int, velocity: float, line: int, stride: int) -> int:
    """Move along the line of tiles that starts at params[line], as far as its walls allow."""
    if math.isnan(velocity):  # actions on a GPU are not checked
        return position
    target = position + int(min(max(velocity, -1.0), 1.0) * TOP_SPEED)
    if params[line + target // TILE * stride]:
        tile_start = position // TILE * TILE
        return min(max(target, tile_start), tile_start + TILE - 1)
    return target


def observe(params: Array, world: Array, status: Array, obs: Array) -> None:
    half = params[SIDE] * (TILE // 2)
    obs[0], obs[1] = (world[X] - half) / half, (world[Y] - half) / half


def draw(params: Array, world: Array, status: Array) -> Array:
    side = int(params[SIDE])
    pixels = min(32, 640 // side // 2 * 2)  # per tile
    tiles = np.where(params[WALLS:].reshape(side, side, 1), palette.WALL, palette.BACKGROUND)
    if (params[GOAL_X], params[GOAL_Y]) != NOWHERE:
        tiles[params[GOAL_Y], params[GOAL_X]] = palette.GOAL
    frame = tiles.astype(np.uint8).repeat(pixels, axis=0).repeat(pixels, axis=1)
    y, x = (np.mgrid[: side * pixels, : side * pixels] + 0.5) / pixels
    frame[np.hypot(x - world[X] / TILE, y - world[Y] / TILE) < 0.25] = palette.AGENT
    return frame
