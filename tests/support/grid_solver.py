"""Plays a `minigrid` environment to success, seeing the whole level."""

from collections import deque

LEFT, RIGHT, FORWARD, PICK_UP, DROP, TOGGLE = range(6)
HEADINGS = [(1, 0), (0, 1), (-1, 0), (0, -1)]


def solve(env, rng):
    """Yields actions for the unwrapped `env`; the caller steps it and stops at the episode's end.

    It makes no plan. It takes the most useful errand within reach, and when there is none it
    moves something at random, which sooner or later clears any blocked door.
    """
    while True:
        routes = _routes(env)
        things = [(thing, cell) for cell in routes if (thing := env.grid.get(*cell))]
        locked = {t.color for t in env.grid.grid if t and t.type == "door" and t.is_locked}
        held_key = env.carrying.color if env.carrying and env.carrying.type == "key" else None
        errands = [(*_errand(env, thing, cell, locked, held_key), cell) for thing, cell in things]
        _, action, cell = min((e for e in errands if e[1]), key=lambda e: e[0] + rng.random())
        if action == PICK_UP and env.carrying:
            spots = [spot for spot in routes if env.grid.get(*spot) is None]
            cell, action = spots[rng.integers(len(spots))], DROP
        yield from routes[cell]
        yield action


def _errand(env, thing, cell, locked, held_key):
    """(priority, action), most urgent first."""
    if thing.type == "goal":
        return 0, FORWARD
    if thing is getattr(env, "obj", None):
        return 0, PICK_UP
    if thing.type == "door":
        opens = not thing.is_open and (not thing.is_locked or thing.color == held_key)
        return 1, TOGGLE if opens else None
    if thing.type == "box":
        return 1, TOGGLE
    if thing.type == "key" and thing.color in locked:
        return 3 if held_key not in locked else 4, PICK_UP
    if thing.type in ("key", "ball"):
        return 2 if _beside_locked_door(env, *cell) else 4, PICK_UP
    return 5, None


def _beside_locked_door(env, x, y):
    nearby = (env.grid.get(x + dx, y + dy) for dx, dy in HEADINGS)
    return any(other and other.type == "door" and other.is_locked for other in nearby)


def _routes(env):
    """The shortest list of actions after which the agent faces each cell that it can face."""
    start = (*map(int, env.agent_pos), int(env.agent_dir))
    paths, queue, routes = {start: []}, deque([start]), {}
    while queue:
        x, y, direction = pose = queue.popleft()
        front = (x + HEADINGS[direction][0], y + HEADINGS[direction][1])
        routes.setdefault(front, paths[pose])
        moves = {LEFT: (x, y, (direction - 1) % 4), RIGHT: (x, y, (direction + 1) % 4)}
        thing = env.grid.get(*front)
        if thing is None or (thing.type == "door" and thing.is_open):
            moves[FORWARD] = (*front, direction)
        for action, following in moves.items():
            if following not in paths:
                paths[following] = [*paths[pose], action]
                queue.append(following)
    return routes
