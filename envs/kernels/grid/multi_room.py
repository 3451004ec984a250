"""MultiRoom: a chain of rooms, each entered by a door from the one before.

MiniGrid grows the chain greedily and starts again whenever eight tries fail to add a room. Any
cleverer search would change which layouts are likely, so this is the same process made cheap.
"""

from ..rng import random_bits, random_int, split_bits
from ..task import Array
from . import building as build
from . import cells as c

MIN_ROOMS, MAX_ROOMS, MAX_ROOM_SIZE = range(c.OPTIONS, c.OPTIONS + 3)
MIN_ROOM_SIZE = 4
SLOTS_PER_ROOM = 6  # in `status`: its area, then x and y of the door that leads into it
_TRIES_PER_ROOM = 8

# A new room is compared with all earlier ones at once. Their left, top, right and bottom edges
# are packed into four integers with a 6-bit lane per room, which is enough for a 25 x 25 level.
Edges = tuple[int, int, int, int]
_LANE_BITS, _LANES = 6, 10
_ONES = sum(1 << lane * _LANE_BITS for lane in range(_LANES))
_TOP_BITS = _ONES << _LANE_BITS - 1
LONGEST_CHAIN = _LANES + 2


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


def _grow_chain(params: Array, status: Array, rng: Array, num_rooms: int) -> bool:
    """One attempt at a chain. Long chains take thousands, so each try uses one random word."""
    width, height, bits = _random_size(params, random_bits(rng))
    left, bits = split_bits(bits, params[c.WIDTH] - 2)
    top, bits = split_bits(bits, params[c.WIDTH] - 2)
    last = (left, top, width, height)
    if not _within_level(params, last):
        return False
    _store(status, 0, last, 0, 0)

    entry_side, placed, tries = c.WEST, 1, 0
    before_last = (0, 0, 0, 0)  # the last room shares a wall with the new one, so is left out
    while placed < num_rooms and tries < _TRIES_PER_ROOM:
        width, height, bits = _random_size(params, random_bits(rng))
        turn, bits = split_bits(bits, 3)
        side = (entry_side + 1 + turn) & 3
        area, door_x, door_y = _attach(last, side, width, height, bits)
        tries += 1
        if _within_level(params, area) & _is_apart(before_last, area):
            _store(status, placed, area, door_x, door_y)
            if placed <= _LANES:
                before_last = _with_room(before_last, last)
            last, entry_side, placed, tries = area, side ^ 2, placed + 1, 0
    return placed == num_rooms


def _random_size(params: Array, bits: int) -> tuple[int, int, int]:
    choices = params[MAX_ROOM_SIZE] - MIN_ROOM_SIZE + 1
    width, bits = split_bits(bits, choices)
    height, bits = split_bits(bits, choices)
    return MIN_ROOM_SIZE + width, MIN_ROOM_SIZE + height, bits


def _attach(
    last: build.Area, side: int, width: int, height: int, bits: int
) -> tuple[build.Area, int, int]:
    """A new room against one side of `last`, and a door between them that is in no corner."""
    last_left, last_top, last_width, last_height = last
    sideways = side & 1 == 0
    along_last, bits = split_bits(bits, (last_height if sideways else last_width) - 2)
    along_new, bits = split_bits(bits, (height if sideways else width) - 2)
    # Products rather than branches, since the side is too random for branch prediction.
    east, south, west, north = side == c.EAST, side == c.SOUTH, side == c.WEST, side == c.NORTH
    door_x = last_left + east * (last_width - 1) + (south | north) * (1 + along_last)
    door_y = last_top + south * (last_height - 1) + (east | west) * (1 + along_last)
    left = door_x - west * (width - 1) - (south | north) * (1 + along_new)
    top = door_y - north * (height - 1) - (east | west) * (1 + along_new)
    return (left, top, width, height), door_x, door_y


def _within_level(params: Array, area: build.Area) -> bool:
    left, top, width, height = area
    east, south = left + width <= params[c.WIDTH], top + height < params[c.HEIGHT]
    return (left >= 0) & (top >= 0) & east & south  # the last row stays unused, as in MiniGrid


def _with_room(edges: Edges, area: build.Area) -> Edges:
    left, top, width, height = area
    return (
        edges[0] << _LANE_BITS | left,
        edges[1] << _LANE_BITS | top,
        edges[2] << _LANE_BITS | left + width,
        edges[3] << _LANE_BITS | top + height,
    )


def _is_apart(edges: Edges, area: build.Area) -> bool:
    """MiniGrid's test, lopsided as it is: a new room keeps a gap to its south and east only."""
    lefts, tops, rights, bottoms = edges
    left, top, width, height = area
    overlaps = (
        _at_least((left + width) * _ONES, lefts)
        & _at_least((top + height) * _ONES, tops)
        & _at_least(rights, (left + 1) * _ONES)
        & _at_least(bottoms, (top + 1) * _ONES)
    )
    return overlaps == 0


def _at_least(a: int, b: int) -> int:
    """The top bit of each lane in which a >= b: only there does the subtraction not borrow it."""
    return ((a | _TOP_BITS) - b) & _TOP_BITS


def _area(status: Array, room: int) -> build.Area:
    slot = c.SPARE + room * SLOTS_PER_ROOM
    return status[slot], status[slot + 1], status[slot + 2], status[slot + 3]


def _store(status: Array, room: int, area: build.Area, door_x: int, door_y: int) -> None:
    slot = c.SPARE + room * SLOTS_PER_ROOM
    status[slot], status[slot + 1], status[slot + 2], status[slot + 3] = area
    status[slot + 4], status[slot + 5] = door_x, door_y
