"""Dynamic-Obstacles: an empty room in which balls wander, and any collision loses."""

from ..rng import random_int
from ..task import Array, Outcome
from . import building as build
from . import cells as c
from . import open_levels, rules

NUM_OBSTACLES = open_levels.RANDOM_START + 1
POSITIONS = c.SPARE  # x and y of each obstacle, in the order in which they move
_OBSTACLE = c.BALL | c.BLUE << c.COLOUR_SHIFT
_MOVE_ATTEMPTS = 101  # as in MiniGrid, after which a hemmed-in obstacle stays


def dynamic_obstacles(params: Array, world: Array, status: Array, rng: Array) -> None:
    open_levels.empty(params, world, status, rng)
    level = (0, 0, params[c.WIDTH], params[c.HEIGHT])
    for slot in range(POSITIONS, POSITIONS + 2 * params[NUM_OBSTACLES], 2):
        x, y = build.free_cell(params, world, status, rng, level, 1)
        c.put(params, world, x, y, _OBSTACLE)
        status[slot], status[slot + 1] = x, y


def advance(params: Array, world: Array, status: Array, rng: Array, actions: Array) -> Outcome:
    # The collision is judged on what the agent saw, before the obstacles move.
    x, y = c.front_of_agent(status)
    front = c.kind_of(c.cell_at(params, world, x, y))
    collided = actions[0] == rules.FORWARD and front != c.EMPTY and front != c.GOAL
    for slot in range(POSITIONS, POSITIONS + 2 * params[NUM_OBSTACLES], 2):
        _wander(params, world, status, rng, slot)
    reward, terminated, truncated = rules.advance(params, world, status, rng, actions)
    return -1.0 if collided else reward, terminated or collided, truncated


def _wander(params: Array, world: Array, status: Array, rng: Array, slot: int) -> None:
    old_x, old_y = status[slot], status[slot + 1]
    for _ in range(_MOVE_ATTEMPTS):
        x, y = old_x + random_int(rng, -1, 2), old_y + random_int(rng, -1, 2)
        on_agent = x == status[c.AGENT_X] and y == status[c.AGENT_Y]
        if c.cell_at(params, world, x, y) == c.EMPTY and not on_agent:
            c.put(params, world, x, y, _OBSTACLE)
            c.put(params, world, old_x, old_y, c.EMPTY)
            status[slot], status[slot + 1] = x, y
            return
