"""Steps for levels on a lattice of equal rooms that share walls. A room is (column, row)."""

from ..rng import random_int
from ..task import Array
from . import building as build
from . import cells as c

Room = tuple[int, int]
ROOM_SIZE = c.OPTIONS  # walls included


def lattice_shape(params: Array) -> tuple[int, int]:
    pitch = params[ROOM_SIZE] - 1
    return params[c.WIDTH] // pitch, params[c.HEIGHT] // pitch


def area_of(params: Array, room: Room) -> build.Area:
    size = params[ROOM_SIZE]
    return room[0] * (size - 1), room[1] * (size - 1), size, size


def lay_out(params: Array, world: Array, status: Array) -> None:
    """Closed rooms. The agent waits in the middle, where it keeps objects away, as in MiniGrid."""
    build.clear_level(world, status)
    columns, rows = lattice_shape(params)
    for row in range(rows):
        for column in range(columns):
            build.wall_in(params, world, area_of(params, (column, row)))
    left, top, size, _ = area_of(params, (columns // 2, rows // 2))
    build.set_agent(status, left + size // 2, top + size // 2, c.EAST)


def add_door(
    params: Array, world: Array, rng: Array, room: Room, side: int, door: int
) -> tuple[int, int]:
    """Put `door` anywhere along one side of the room; returns the room's cell in front of it."""
    left, top, size, _ = area_of(params, room)
    along = random_int(rng, 1, size - 1)
    across = size - 1 if side < c.WEST else 0
    x, y = (left + along, top + across) if side & 1 else (left + across, top + along)
    c.put(params, world, x, y, door)
    dx, dy = c.heading(side)
    return x - dx, y - dy


def add_object(
    params: Array, world: Array, status: Array, rng: Array, room: Room, cell: int
) -> None:
    x, y = build.free_cell(params, world, status, rng, area_of(params, room), 2)
    c.put(params, world, x, y, cell)


def add_agent(params: Array, world: Array, status: Array, rng: Array, room: Room) -> None:
    """Anywhere in the room, but facing no object or door."""
    while True:
        build.scatter_agent(params, world, status, rng, area_of(params, room))
        x, y = c.front_of_agent(status)
        if c.kind_of(c.cell_at(params, world, x, y)) <= c.WALL:
            return
