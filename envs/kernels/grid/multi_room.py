"""MultiRoom: a chain of rooms, each entered by a door from the one before.

MiniGrid grows the chain greedily and starts again whenever eight tries fail to add a room. Any
cleverer search would change which layouts are likely, so this is the same process made cheap.
"""

from ..rng import random_bits, random_int, split_bits
from ..task import Array, portable
from . import building as build
from . import cells as c

MIN_ROOMS, MAX_ROOMS, MAX_ROOM_SIZE = range(c.OPTIONS, c.OPTIONS + 3)
MIN_ROOM_SIZE = 4
SLOTS_PER_ROOM = 6  # in `status`: its area, then x and y of the door that leads into it
_TRIES_PER_ROOM = 8


@portable
def multi_room(params: Array, world: Array, status: Array, rng: Array) -> None:
    num_rooms = random_int(rng, params[MIN_ROOMS], params[MAX_ROOMS] + 1)
    while not _grow_chain(params, status, rng, num_rooms):
        pass

    build.clear_level(world, status)
    colour = build.random_colour(rng)
    for room in range(num_rooms):
        build.wall_in(params, world, _area(status, room))
        if room > 0:
            colour = (colour + random_int(rng, 1, c.NUM_COLOURS)) % c.NUM_COLOURS  # never repeats
            slot = c.SPARE + room * SLOTS_PER_ROOM
            c.put(params, world, status[slot + 4], status[slot + 5], c.make_door(colour, c.CLOSED))
    build.scatter_agent(params, world, status, rng, _area(status, 0))
    build.scatter(params, world, status, rng, _area(status, num_rooms - 1), c.GREEN_GOAL)


@portable
def _grow_chain(params: Array, status: Array, rng: Array, num_rooms: int) -> bool:
    """One attempt at a chain. Long chains take thousands, so each try uses one random word."""
    width, height, bits = _random_size(params, random_bits(rng))
    left, bits = split_bits(bits, params[c.WIDTH] - 2)
    top, bits = split_bits(bits, params[c.WIDTH] - 2)
    last = (left, top, width, height)
    if not _fits(params, status, last, 0):
        return False
    _store(status, 0, last, 0, 0)

    entry_side, placed, tries = c.WEST, 1, 0
    while placed < num_rooms and tries < _TRIES_PER_ROOM:
        width, height, bits = _random_size(params, random_bits(rng))
        turn, bits = split_bits(bits, 3)
        side = (entry_side + 1 + turn) & 3
        area, door_x, door_y = _attach(last, side, width, height, bits)
        tries += 1
        # A room shares a wall with the last one, so only those before that can be in the way.
        if _fits(params, status, area, placed - 1):
            _store(status, placed, area, door_x, door_y)
            last, entry_side, placed, tries = area, side ^ 2, placed + 1, 0
    return placed == num_rooms


@portable
def _random_size(params: Array, bits: int) -> tuple[int, int, int]:
    choices = params[MAX_ROOM_SIZE] - MIN_ROOM_SIZE + 1
    width, bits = split_bits(bits, choices)
    height, bits = split_bits(bits, choices)
    return MIN_ROOM_SIZE + width, MIN_ROOM_SIZE + height, bits


@portable
def _attach(
    last: build.Area, side: int, width: int, height: int, bits: int
) -> tuple[build.Area, int, int]:
    """A new room against one side of `last`, and a door between them that is in no corner."""
    last_left, last_top, last_width, last_height = last
    sideways = side & 1 == 0
    along_last, bits = split_bits(bits, (last_height if sideways else last_width) - 2)
    along_new, bits = split_bits(bits, (height if sideways else width) - 2)
    if sideways:
        door_x = last_left + last_width - 1 if side == c.EAST else last_left
        door_y = last_top + 1 + along_last
        left = door_x if side == c.EAST else door_x - width + 1
        top = door_y - 1 - along_new
    else:
        door_x = last_left + 1 + along_last
        door_y = last_top + last_height - 1 if side == c.SOUTH else last_top
        left = door_x - 1 - along_new
        top = door_y if side == c.SOUTH else door_y - height + 1
    return (left, top, width, height), door_x, door_y


@portable
def _fits(params: Array, status: Array, area: build.Area, num_earlier: int) -> bool:
    """MiniGrid's test, lopsided as it is: a room keeps a gap to its south and east only."""
    left, top, width, height = area
    right, bottom = left + width, top + height
    fits = (left >= 0) & (top >= 0) & (right <= params[c.WIDTH]) & (bottom < params[c.HEIGHT])
    if fits:
        for room in range(num_earlier):
            x, y, other_width, other_height = _area(status, room)
            # `|` rather than `or`: these outcomes are too random for branch prediction.
            fits &= (
                (right < x) | (x + other_width <= left) | (bottom < y) | (y + other_height <= top)
            )
    return fits


@portable
def _area(status: Array, room: int) -> build.Area:
    slot = c.SPARE + room * SLOTS_PER_ROOM
    return status[slot], status[slot + 1], status[slot + 2], status[slot + 3]


@portable
def _store(status: Array, room: int, area: build.Area, door_x: int, door_y: int) -> None:
    slot = c.SPARE + room * SLOTS_PER_ROOM
    status[slot], status[slot + 1], status[slot + 2], status[slot + 3] = area
    status[slot + 4], status[slot + 5] = door_x, door_y
