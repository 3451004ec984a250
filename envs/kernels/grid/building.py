"""Steps that level generators share. An area is (left, top, width, height), walls included."""

from ..rng import random_int
from ..task import Array
from . import cells as c

Area = tuple[int, int, int, int]
NOWHERE = -2  # an agent here is not next to any cell


def clear_level(world: Array, status: Array) -> None:
    for index in range(len(world)):
        world[index] = c.EMPTY
    set_agent(status, NOWHERE, NOWHERE, c.EAST)
    status[c.CARRYING] = c.EMPTY
    status[c.STEPS] = 0


def walled_level(params: Array, world: Array, status: Array) -> Area:
    """Clear the level, wall it in and return its area."""
    area = (0, 0, params[c.WIDTH], params[c.HEIGHT])
    clear_level(world, status)
    wall_in(params, world, area)
    return area


def set_agent(status: Array, x: int, y: int, direction: int) -> None:
    status[c.AGENT_X], status[c.AGENT_Y], status[c.DIRECTION] = x, y, direction


def fill(params: Array, world: Array, area: Area, cell: int) -> None:
    left, top, width, height = area
    for y in range(top, top + height):
        for x in range(left, left + width):
            c.put(params, world, x, y, cell)


def wall_in(params: Array, world: Array, area: Area) -> None:
    left, top, width, height = area
    for x in range(left, left + width):
        c.put(params, world, x, top, c.GREY_WALL)
        c.put(params, world, x, top + height - 1, c.GREY_WALL)
    for y in range(top, top + height):
        c.put(params, world, left, y, c.GREY_WALL)
        c.put(params, world, left + width - 1, y, c.GREY_WALL)


def free_cell(
    params: Array, world: Array, status: Array, rng: Array, area: Area, distance: int
) -> tuple[int, int]:
    """A uniformly drawn empty cell at least `distance` steps from the agent. One must exist."""
    left, top, width, height = area
    while True:
        x, y = random_int(rng, left, left + width), random_int(rng, top, top + height)
        far_enough = abs(x - status[c.AGENT_X]) + abs(y - status[c.AGENT_Y]) >= distance
        if far_enough and c.cell_at(params, world, x, y) == c.EMPTY:
            return x, y


def scatter(params: Array, world: Array, status: Array, rng: Array, area: Area, cell: int) -> None:
    x, y = free_cell(params, world, status, rng, area, 1)
    c.put(params, world, x, y, cell)


def scatter_agent(params: Array, world: Array, status: Array, rng: Array, area: Area) -> None:
    x, y = free_cell(params, world, status, rng, area, 0)
    set_agent(status, x, y, random_int(rng, 0, 4))


def random_colour(rng: Array) -> int:
    return random_int(rng, 0, c.NUM_COLOURS)


def shuffled_colours(rng: Array) -> int:
    """All six colours in random order, three bits each; `nth_colour` reads them."""
    order = 0
    for colour in range(c.NUM_COLOURS):
        shift = 3 * random_int(rng, 0, colour + 1)
        order = (order >> shift << 3 | colour) << shift | order & ((1 << shift) - 1)
    return order


def nth_colour(order: int, index: int) -> int:
    return order >> 3 * index & 7
