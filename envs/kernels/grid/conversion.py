"""Reads the task and the state out of live `minigrid` environments."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ..task import Array, Task
from . import cells as c
from . import families, obstacles, view


def _maze(env: Any) -> dict[str, Any]:
    names = ("agent_room", "key_in_box", "blocked", "num_quarters")
    return {name: getattr(env, name) for name in names}


def _open_room(env: Any) -> dict[str, Any]:
    return {"size": env.width, "agent_start_pos": env.agent_start_pos}


# By the name of the exact class, since a subclass may have other rules.
_READERS: dict[str, tuple[Callable[..., Task], Callable[[Any], dict[str, Any]]]] = {
    "EmptyEnv": (families.empty, _open_room),
    "DoorKeyEnv": (families.door_key, lambda env: {"size": env.width}),
    "FourRoomsEnv": (families.four_rooms, lambda env: {}),
    "LockedRoomEnv": (families.locked_room, lambda env: {}),
    "UnlockEnv": (families.unlock, lambda env: {}),
    "UnlockPickupEnv": (families.unlock_pickup, lambda env: {}),
    "BlockedUnlockPickupEnv": (families.blocked_unlock_pickup, lambda env: {}),
    "ObstructedMaze_Full": (families.obstructed_maze, _maze),
    "ObstructedMaze_Full_V1": (families.obstructed_maze, _maze),
    "ObstructedMaze_1Dlhb": (
        families.obstructed_door,
        lambda env: {"key_in_box": env.key_in_box, "blocked": env.blocked},
    ),
    "DynamicObstaclesEnv": (
        families.dynamic_obstacles,
        lambda env: {**_open_room(env), "n_obstacles": env.n_obstacles},
    ),
    "CrossingEnv": (
        families.crossing,
        lambda env: {
            "size": env.width,
            "num_crossings": env.num_crossings,
            "obstacle_type": env.obstacle_type.__name__.lower(),
        },
    ),
    "MultiRoomEnv": (
        families.multi_room,
        lambda env: {n: getattr(env, n) for n in ("minNumRooms", "maxNumRooms", "maxRoomSize")},
    ),
    "KeyCorridorEnv": (
        families.key_corridor,
        lambda env: {"room_size": env.room_size, "num_rows": env.num_rows},
    ),
}
# Settings of the originals for which the kernels have only one value.
_FIXED = {
    "agent_view_size": view.VIEW,
    "agent_start_dir": c.EAST,
    "obj_type": "ball",
    "_agent_default_pos": None,
    "_goal_default_pos": None,
}


def read_task(envs: Sequence[Any]) -> Task:
    """The one task that all of `envs` run."""
    if not isinstance(envs, Sequence) or not envs:
        raise ValueError(f"from_minigrid takes a list of one or more environments, got {envs!r}.")
    first, *others = (_task_of(getattr(env, "unwrapped", env)) for env in envs)
    for index, task in enumerate(others, start=1):
        if task.family != first.family or not np.array_equal(task.params, first.params):
            raise ValueError(f"Environments 0 and {index} differ in their task or its options.")
    return first


def read_state(envs: Sequence[Any], task: Task) -> dict[str, Array]:
    """`world` [N, cells] and `status` [N, slots]."""
    world = np.zeros((len(envs), task.world_size), np.int16)
    status = np.zeros((len(envs), task.status_size), np.int64)
    for index, env in enumerate(each.unwrapped for each in envs):
        if env.agent_pos is None:
            raise ValueError(f"Environment {index} has no state yet: reset it first.")
        target = getattr(env, "obj", None) or getattr(env, "door", None)
        world[index] = [_encode(thing, target) for thing in env.grid.grid]
        carried = _encode(env.carrying, target)
        status[index, : c.SPARE] = (*env.agent_pos, env.agent_dir, carried, env.step_count)
        if balls := getattr(env, "obstacles", None):
            status[index, obstacles.POSITIONS :] = np.ravel([ball.cur_pos for ball in balls])
    return {"world": world, "status": status}


def _task_of(env: Any) -> Task:
    name = type(env).__name__
    if name not in _READERS or not type(env).__module__.startswith("minigrid."):
        raise ValueError(f"{name} has no kernel. These do: {', '.join(sorted(_READERS))}.")
    if name == "ObstructedMaze_Full" and env.blocked:
        raise ValueError("The v0 mazes with blocked doors have no kernel: use their v1 IDs.")
    family, read_options = _READERS[name]
    task = family(**read_options(env), max_steps=env.max_steps)
    supported = _FIXED | {
        "width": task.params[c.WIDTH],
        "height": task.params[c.HEIGHT],
        "see_through_walls": bool(task.params[c.SEE_THROUGH_WALLS]),
    }
    for setting, value in supported.items():
        if (actual := getattr(env, setting, value)) != value:
            raise ValueError(f"The kernel of {name} needs {setting}={value}, got {actual}.")
    return task


def _encode(thing: Any, target: Any) -> int:
    if thing is None:
        return c.EMPTY
    kind, colour, state = thing.encode()
    cell = c.make_door(colour, state) if kind == c.DOOR else c.make_cell(kind, colour)
    if thing.contains is not None:
        if thing.contains.type != "key" or thing.contains is target:
            raise ValueError(f"In a kernel a box can hold only a key, got a {thing.contains.type}.")
        cell = c.box_with_key(colour, thing.contains.encode()[1])
    return cell | c.TARGET if thing is target else cell
