"""Levels on a lattice of rooms: KeyCorridor, the Unlock tasks and ObstructedMaze."""

from ..rng import random_int
from ..task import Array
from . import building as build
from . import cells as c
from . import rooms

# KeyCorridor's slots in `status`, per room: its connected group, and a bit per side with a door.
SLOTS_PER_ROOM = 2
# Settings of Unlock and ObstructedMaze.
BLOCKED = rooms.ROOM_SIZE + 1
WITH_BOX = BLOCKED + 1  # Unlock: a box is the target. ObstructedMaze: keys are in boxes.
NUM_QUARTERS, AGENT_COLUMN, AGENT_ROW = range(WITH_BOX + 1, WITH_BOX + 4)
_BLUE_TARGET = c.BALL | c.BLUE << c.COLOUR_SHIFT | c.TARGET


def key_corridor(params: Array, world: Array, status: Array, rng: Array) -> None:
    """A corridor with the key somewhere to its west and the ball locked in to its east."""
    rooms.lay_out(params, world, status)
    _, rows = rooms.lattice_shape(params)
    size = params[rooms.ROOM_SIZE]
    build.fill(params, world, (size, 1, size - 2, params[c.HEIGHT] - 2), c.EMPTY)

    locked_row, colour = random_int(rng, 0, rows), build.random_colour(rng)
    rooms.add_door(params, world, rng, (2, locked_row), c.WEST, c.make_door(colour, c.LOCKED))
    ball = c.make_cell(c.BALL, build.random_colour(rng)) | c.TARGET
    rooms.add_object(params, world, status, rng, (2, locked_row), ball)
    key_room = (0, random_int(rng, 0, rows))
    rooms.add_object(params, world, status, rng, key_room, c.make_cell(c.KEY, colour))
    rooms.add_agent(params, world, status, rng, (1, rows // 2))
    _connect_rooms(params, world, status, rng, rows, locked_row)


def _connect_rooms(
    params: Array, world: Array, status: Array, rng: Array, rows: int, locked_row: int
) -> None:
    """Add doors at random, needed or not, until every room can be reached."""
    groups, doors = c.SPARE, c.SPARE + 3 * rows
    locked = 3 * locked_row + 2
    for room in range(3 * rows):
        status[groups + room] = 1 if room % 3 == 1 or room == locked else room
        status[doors + room] = 1 << c.SOUTH if room % 3 == 1 else 0  # the corridor is open

    unconnected = 2 * rows - 1
    while unconnected:
        # Each wall is named once, as the east or south side of a room.
        room, side = random_int(rng, 0, 3 * rows), random_int(rng, 0, 2)
        neighbour = room + 3 if side == c.SOUTH else room + 1
        outer = neighbour >= 3 * rows or (side == c.EAST and room % 3 == 2)
        if outer or status[doors + room] >> side & 1 or locked in (room, neighbour):
            continue
        door = c.make_door(build.random_colour(rng), c.CLOSED)
        rooms.add_door(params, world, rng, (room % 3, room // 3), side, door)
        status[doors + room] |= 1 << side
        kept, merged = status[groups + room], status[groups + neighbour]
        unconnected -= kept != merged
        for slot in range(groups, doors):
            if status[slot] == merged:
                status[slot] = kept


def unlock(params: Array, world: Array, status: Array, rng: Array) -> None:
    """Two rooms and a locked door. The target is that door, or else a box behind it."""
    rooms.lay_out(params, world, status)
    colour = build.random_colour(rng)
    door = c.make_door(colour, c.LOCKED)
    if params[WITH_BOX]:
        box = c.make_cell(c.BOX, build.random_colour(rng)) | c.TARGET
        rooms.add_object(params, world, status, rng, (1, 0), box)
    else:
        door |= c.TARGET
    x, y = rooms.add_door(params, world, rng, (0, 0), c.EAST, door)
    if params[BLOCKED]:
        c.put(params, world, x, y, c.make_cell(c.BALL, build.random_colour(rng)))
    rooms.add_object(params, world, status, rng, (0, 0), c.make_cell(c.KEY, colour))
    rooms.add_agent(params, world, status, rng, (0, 0))


def obstructed_maze(params: Array, world: Array, status: Array, rng: Array) -> None:
    """With no quarters, two rooms. Else 3 x 3, with the ball locked into a corner room."""
    rooms.lay_out(params, world, status)
    colours = build.shuffled_colours(rng)
    ball_room = (1, 0)
    if params[NUM_QUARTERS] == 0:
        _add_locked_door(params, world, rng, (0, 0), c.EAST, build.nth_colour(colours, 0))
        _add_key(params, world, status, rng, (0, 0), build.nth_colour(colours, 0))
    else:
        for side in range(params[NUM_QUARTERS]):
            _add_quarter(params, world, status, rng, side, colours)
        dx, dy = c.heading(random_int(rng, 0, params[NUM_QUARTERS]))
        ball_room = (1 + dx + dy, 1 + dy - dx)  # the corner to the left of that side's room
    rooms.add_object(params, world, status, rng, ball_room, _BLUE_TARGET)
    rooms.add_agent(params, world, status, rng, (params[AGENT_COLUMN], params[AGENT_ROW]))


def _add_quarter(
    params: Array, world: Array, status: Array, rng: Array, side: int, colours: int
) -> None:
    """The room on one side of the middle, with locked doors to both corners and their keys."""
    dx, dy = c.heading(side)
    room = (1 + dx, 1 + dy)
    door = c.make_door(build.nth_colour(colours, side), c.CLOSED)
    rooms.add_door(params, world, rng, (1, 1), side, door)
    left_colour = build.nth_colour(colours, (side + 5) % 6)
    right_colour = build.nth_colour(colours, side + 1)
    # Both doors come before the keys, so that no blocking ball lands on a key.
    _add_locked_door(params, world, rng, room, (side + 3) & 3, left_colour)
    _add_locked_door(params, world, rng, room, (side + 1) & 3, right_colour)
    _add_key(params, world, status, rng, room, left_colour)
    _add_key(params, world, status, rng, room, right_colour)


def _add_locked_door(
    params: Array, world: Array, rng: Array, room: rooms.Room, side: int, colour: int
) -> None:
    x, y = rooms.add_door(params, world, rng, room, side, c.make_door(colour, c.LOCKED))
    if params[BLOCKED]:
        c.put(params, world, x, y, c.make_cell(c.BALL, c.GREEN))


def _add_key(
    params: Array, world: Array, status: Array, rng: Array, room: rooms.Room, colour: int
) -> None:
    key = c.box_with_key(c.GREY, colour) if params[WITH_BOX] else c.make_cell(c.KEY, colour)
    rooms.add_object(params, world, status, rng, room, key)
