"""Each family of grid tasks: its options, their limits, and the task they describe.

Options have the names and defaults that they have in `minigrid`, so both back ends take them.
"""

from collections.abc import Callable
from typing import Any, Literal

import numpy as np
from gymnasium import spaces

from ....core.options import checked, unknown
from ...arguments import MAX_EPISODE_STEPS, check_int
from ..task import Rules, Task
from . import cells as c
from . import multi_room as chain
from . import obstacles, open_levels, room_levels, rules, view
from .drawing import draw

MAX_SIDE = 255


def empty(size: int = 8, agent_start_pos: Any = (1, 1), max_steps: int | None = None) -> Task:
    size = check_int("size", size, 4, MAX_SIDE)
    options = [_starts_at_random(agent_start_pos)]
    return _task(open_levels.empty, (size, size), max_steps, 4 * size**2, options, see_through=True)


def door_key(size: int = 8, max_steps: int | None = None) -> Task:
    size = check_int("size", size, 5, MAX_SIDE)
    return _task(open_levels.door_key, (size, size), max_steps, 10 * size**2, [])


def four_rooms(max_steps: int | None = None) -> Task:
    return _task(open_levels.four_rooms, (19, 19), max_steps, 100, [])


def locked_room(max_steps: int | None = None) -> Task:
    return _task(open_levels.locked_room, (19, 19), max_steps, 190, [])


def crossing(
    size: int = 9, num_crossings: int = 1, obstacle_type: str = "lava", max_steps: int | None = None
) -> Task:
    size = check_int("size", size, 5, MAX_SIDE)
    if size % 2 == 0:
        raise ValueError(f"size must be odd, got {size}.")
    checked("obstacle_type", obstacle_type, Literal["lava", "wall"])
    river = c.RED_LAVA if obstacle_type == "lava" else c.GREY_WALL
    options = [check_int("num_crossings", num_crossings, 0, size - 3), river]
    return _task(open_levels.crossing, (size, size), max_steps, 4 * size**2, options)


def dynamic_obstacles(
    size: int = 8, agent_start_pos: Any = (1, 1), n_obstacles: int = 4, max_steps: int | None = None
) -> Task:
    size = check_int("size", size, 5, MAX_SIDE)
    count = check_int("n_obstacles", n_obstacles, 0, size // 2 + 1)
    return _task(
        obstacles.dynamic_obstacles,
        (size, size),
        max_steps,
        4 * size**2,
        [_starts_at_random(agent_start_pos), count],
        spare=2 * count,
        see_through=True,
        advance=obstacles.advance,
        num_actions=rules.FORWARD + 1,
    )


def multi_room(
    minNumRooms: int, maxNumRooms: int, maxRoomSize: int = 10, max_steps: int | None = None
) -> Task:
    fewest = check_int("minNumRooms", minNumRooms, 1, chain.LONGEST_CHAIN)
    most = check_int("maxNumRooms", maxNumRooms, fewest, chain.LONGEST_CHAIN)
    options = [fewest, most, check_int("maxRoomSize", maxRoomSize, chain.MIN_ROOM_SIZE, 10)]
    spare = most * chain.SLOTS_PER_ROOM
    return _task(chain.multi_room, (25, 25), max_steps, 20 * most, options, spare=spare)


def key_corridor(room_size: int = 6, num_rows: int = 3, max_steps: int | None = None) -> Task:
    size = check_int("room_size", room_size, 3, 16)
    rows = check_int("num_rows", num_rows, 1, 16)
    shape, spare = _lattice(size, 3, rows), 3 * rows * room_levels.SLOTS_PER_ROOM
    return _task(room_levels.key_corridor, shape, max_steps, 30 * size**2, [size], spare=spare)


def unlock(max_steps: int | None = None) -> Task:
    return _task(room_levels.unlock, _lattice(6, 2, 1), max_steps, 288, [6, False, False])


def unlock_pickup(max_steps: int | None = None) -> Task:
    return _task(room_levels.unlock, _lattice(6, 2, 1), max_steps, 288, [6, False, True])


def blocked_unlock_pickup(max_steps: int | None = None) -> Task:
    return _task(room_levels.unlock, _lattice(6, 2, 1), max_steps, 576, [6, True, True])


def obstructed_door(
    key_in_box: bool = True, blocked: bool = True, max_steps: int | None = None
) -> Task:
    flags = [checked("blocked", blocked, bool), checked("key_in_box", key_in_box, bool)]
    options = [6, *flags, 0, 0, 0]  # no quarters, and the agent in the first room
    return _task(room_levels.obstructed_maze, _lattice(6, 2, 1), max_steps, 288, options)


def obstructed_maze(
    agent_room: Any = (1, 1),
    key_in_box: bool = True,
    blocked: bool = True,
    num_quarters: int = 4,
    num_rooms_visited: int = 25,
    max_steps: int | None = None,
) -> Task:
    quarters = check_int("num_quarters", num_quarters, 1, 4)
    connected_rooms = [(1, 1), (2, 1), (1, 2), (0, 1), (1, 0)][: quarters + 1]
    _check_position("agent_room", agent_room, connected_rooms)
    flags = [checked("blocked", blocked, bool), checked("key_in_box", key_in_box, bool)]
    default_steps = 144 * check_int("num_rooms_visited", num_rooms_visited, 1, 10**6)
    options = [6, *flags, quarters, *agent_room]
    return _task(room_levels.obstructed_maze, _lattice(6, 3, 3), max_steps, default_steps, options)


def _lattice(room_size: int, columns: int, rows: int) -> tuple[int, int]:
    return (room_size - 1) * columns + 1, (room_size - 1) * rows + 1


def _check_position(name: str, value: Any, choices: list[Any]) -> None:
    if (tuple(value) if np.iterable(value) else value) not in choices:
        raise unknown(name, value, map(str, choices))


def _starts_at_random(agent_start_pos: Any) -> bool:
    _check_position("agent_start_pos", agent_start_pos, [(1, 1), None])
    return agent_start_pos is None


def _task(
    generate: Callable[..., None],
    shape: tuple[int, int],
    max_steps: int | None,
    default_steps: int,
    options: list[int] | list[bool],
    *,
    spare: int = 0,
    see_through: bool = False,
    advance: Callable[..., Any] = rules.advance,
    num_actions: int = rules.NUM_ACTIONS,
) -> Task:
    steps = (
        default_steps
        if max_steps is None
        else check_int("max_steps", max_steps, 1, MAX_EPISODE_STEPS)
    )
    return Task(
        family=generate.__name__,
        rules=Rules(generate, advance, view.observe),
        params=(*shape, steps, see_through, *options),
        world_size=shape[0] * shape[1],
        status_size=c.SPARE + spare,
        observation_space=spaces.Box(0, 255, (view.VIEW, view.VIEW, 3), np.uint8),
        action_space=spaces.Discrete(num_actions),
        success="positive_reward",
        draw=draw,
    )
