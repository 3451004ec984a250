"""Levels that divide one walled square: Empty, DoorKey, FourRooms, LockedRoom, the crossings."""

from ..rng import random_int
from ..task import Array
from . import building as build
from . import cells as c

RANDOM_START = c.OPTIONS  # Empty
NUM_RIVERS, RIVER_CELL = c.OPTIONS, c.OPTIONS + 1  # crossings


def empty(params: Array, world: Array, status: Array, rng: Array) -> None:
    level = build.walled_level(params, world, status)
    _goal_in_far_corner(params, world)
    if params[RANDOM_START]:
        build.scatter_agent(params, world, status, rng, level)
    else:
        build.set_agent(status, 1, 1, c.EAST)


def door_key(params: Array, world: Array, status: Array, rng: Array) -> None:
    _, _, width, height = build.walled_level(params, world, status)
    _goal_in_far_corner(params, world)
    wall_x = random_int(rng, 2, width - 2)
    build.fill(params, world, (wall_x, 0, 1, height), c.GREY_WALL)
    c.put(params, world, wall_x, random_int(rng, 1, height - 2), c.make_door(c.YELLOW, c.LOCKED))
    near_side = (0, 0, wall_x, height)
    build.scatter_agent(params, world, status, rng, near_side)
    build.scatter(params, world, status, rng, near_side, c.make_cell(c.KEY, c.YELLOW))


def four_rooms(params: Array, world: Array, status: Array, rng: Array) -> None:
    level = build.walled_level(params, world, status)
    size = params[c.WIDTH]
    middle = size // 2
    build.fill(params, world, (middle, 0, 1, size), c.GREY_WALL)
    build.fill(params, world, (0, middle, size, 1), c.GREY_WALL)
    for start in (0, middle):
        c.put(params, world, middle, random_int(rng, start + 1, start + middle), c.EMPTY)
        c.put(params, world, random_int(rng, start + 1, start + middle), middle, c.EMPTY)
    build.scatter_agent(params, world, status, rng, level)
    build.scatter(params, world, status, rng, level, c.GREEN_GOAL)


def locked_room(params: Array, world: Array, status: Array, rng: Array) -> None:
    """Six rooms along a hall. The locked one holds the goal, and another its key."""
    _, _, size, _ = build.walled_level(params, world, status)
    west_wall, east_wall, pitch = size // 2 - 2, size // 2 + 2, size // 3
    colours = build.shuffled_colours(rng)
    goal_room = random_int(rng, 0, 6)
    key_room = (goal_room + random_int(rng, 1, 6)) % 6
    key = c.make_cell(c.KEY, build.nth_colour(colours, goal_room))
    for room in range(6):
        on_east, top = room % 2, room // 2 * pitch
        area = (on_east * east_wall, top, west_wall + 1, pitch + 1)
        build.wall_in(params, world, area)
        state = c.LOCKED if room == goal_room else c.CLOSED
        door = c.make_door(build.nth_colour(colours, room), state)
        if room in (goal_room, key_room):
            content = c.GREEN_GOAL if room == goal_room else key
            build.scatter(params, world, status, rng, area, content)
        c.put(params, world, east_wall if on_east else west_wall, top + 3, door)
    build.scatter_agent(params, world, status, rng, (west_wall, 0, east_wall - west_wall, size))


def crossing(params: Array, world: Array, status: Array, rng: Array) -> None:
    """Rivers on even rows and columns, with gaps along one random path to the goal."""
    _, _, size, _ = build.walled_level(params, world, status)
    _goal_in_far_corner(params, world)
    build.set_agent(status, 1, 1, c.EAST)
    # Row 1 meets only the rivers that run down and column 1 only those that run across, so
    # these two lines serve as the record of where the rivers are.
    down = across = 0
    while down + across < params[NUM_RIVERS]:
        line = 2 * random_int(rng, 1, size // 2)
        if random_int(rng, 0, 2):
            down += c.cell_at(params, world, line, 1) == c.EMPTY
            build.fill(params, world, (line, 1, 1, size - 2), params[RIVER_CELL])
        else:
            across += c.cell_at(params, world, 1, line) == c.EMPTY
            build.fill(params, world, (1, line, size - 2, 1), params[RIVER_CELL])

    left = top = 0
    while down + across:
        right, bottom = left + 1, top + 1
        while c.cell_at(params, world, right, 1) == c.EMPTY:
            right += 1
        while c.cell_at(params, world, 1, bottom) == c.EMPTY:
            bottom += 1
        if random_int(rng, 0, down + across) < down:
            c.put(params, world, right, random_int(rng, top + 1, bottom), c.EMPTY)
            left, down = right, down - 1
        else:
            c.put(params, world, random_int(rng, left + 1, right), bottom, c.EMPTY)
            top, across = bottom, across - 1


def _goal_in_far_corner(params: Array, world: Array) -> None:
    c.put(params, world, params[c.WIDTH] - 2, params[c.HEIGHT] - 2, c.GREEN_GOAL)
