"""Grid levels from both back ends in one form, and what tests measure on them."""

from typing import NamedTuple

import numpy as np

from wanderlust.envs import GridEnvs, make_envs

EMPTY, WALL, DOOR, KEY, BALL, BOX, GOAL, LAVA = 1, 2, 4, 5, 6, 7, 8, 9
LOCKED, TARGET = 2, 1 << 9


class Level(NamedTuple):
    cells: np.ndarray  # packed, [y, x]
    x: int
    y: int
    direction: int

    @property
    def kinds(self):
        return self.cells & 15

    @property
    def colours(self):
        return self.cells >> 4 & 7


def make_minigrid(env_id, seed=0, **options):
    """The unwrapped original, after a reset."""
    env = make_envs(env_id, backend="reference", **options).unwrapped.envs[0].unwrapped
    env.reset(seed=seed)
    return env


def levels_of(envs):
    state = envs.state_dict()
    width, height = state["params"][:2]
    rows = zip(state["world"].numpy(), state["status"].tolist(), strict=True)
    return [Level(world.reshape(height, width), *status[:3]) for world, status in rows]


def kernel_levels(env_id, count, **options):
    envs = make_envs(env_id, count, **options)
    envs.reset()
    return levels_of(envs)


def original_levels(env_id, count):
    env = make_minigrid(env_id)
    env.gen_obs = lambda: None  # most of the cost of a reset
    levels = []
    for _ in range(count):
        env.reset()
        levels += levels_of(GridEnvs.from_minigrid([env]))
    return levels


def is_solvable(level):
    """Flood the level, taking every key that is met; other loose things can be moved aside."""
    cells = level.cells.tolist()
    keys, waiting, seen, frontier = set(), [], set(), [(level.x, level.y)]
    while frontier:
        x, y = frontier.pop()
        cell = cells[y][x]
        kind, colour = cell & 15, cell >> 4 & 7
        if (x, y) in seen or kind in (WALL, LAVA):
            continue
        if kind == DOOR and cell >> 7 & 3 == LOCKED and colour not in keys:
            waiting.append((x, y))
            continue
        if kind == GOAL or cell & TARGET:
            return True
        if kind == KEY or cell >> 10:
            keys.add(colour if kind == KEY else (cell >> 10) - 1)
            frontier, waiting = frontier + waiting, []
        seen.add((x, y))
        frontier += [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
    return False


def layout_statistics(level):
    """Numbers that describe a level: where the agent is, and per kind of thing, much the same."""
    kinds, colours = level.kinds, level.colours
    dx, dy = [(1, 0), (0, 1), (-1, 0), (0, -1)][level.direction]
    numbers = {
        "agent x": level.x,
        "agent y": level.y,
        "agent direction": level.direction,
        "faced kind": kinds[level.y + dy, level.x + dx],
    }
    things = {f"kind {kind}": kinds == kind for kind in (WALL, DOOR, KEY, BALL, BOX, GOAL, LAVA)}
    things |= {"locked": level.cells >> 7 & 3 == LOCKED, "target": level.cells & TARGET != 0}
    for name, where in things.items():
        y, x = np.nonzero(where)
        values = [0] * 9
        if len(x):
            distance = (abs(x - level.x) + abs(y - level.y)).min()
            shades = colours[where]
            values = [x.mean(), y.mean(), np.ptp(x), np.ptp(y), distance, shades[0], shades.mean()]
            values += [len(set(shades)), (level.cells[where] >> 10).mean()]
        labels = ["x", "y", "width", "height", "distance", "first colour", "colour", "colours"]
        numbers |= {f"{name} {k}": v for k, v in zip([*labels, "content"], values, strict=True)}
        numbers[f"{name} count"] = len(x)
    return numbers
