"""Pictures of a grid level, assembled from cached tiles."""

import functools

import numpy as np

from .. import palette
from ..task import Array
from . import cells as c
from . import view

_MAX_TILE, _MIN_TILE, _FRAME_SIZE = 32, 8, 640  # pixels
_SUPERSAMPLING = 4
_COLOURS = np.array(
    [(235, 77, 75), (62, 201, 110), (66, 135, 245), (162, 98, 230), (247, 208, 56), (150, 156, 168)]
)
_GRID_LINE, _LAVA = (38, 42, 54), (250, 120, 30)
_NO_AGENT = -1


def draw(params: Array, world: Array, status: Array) -> Array:
    """The whole level from above, uint8 [height, width, 3], with the cells in view lit."""
    width, height = int(params[c.WIDTH]), int(params[c.HEIGHT])
    size = min(_MAX_TILE, max(_MIN_TILE, _FRAME_SIZE // max(width, height) // 2 * 2))
    lit = _cells_in_view(params, world, status)
    tiles = [_tile(cell, index in lit, size) for index, cell in enumerate(world.tolist())]
    x, y, direction, carried = status[: c.STEPS].tolist()
    tiles[y * width + x] = _tile(int(world[y * width + x]), True, size, direction, carried)
    mosaic = np.array(tiles).reshape(height, width, size, size, 3).swapaxes(1, 2)
    return mosaic.reshape(height * size, width * size, 3)


def _cells_in_view(params: Array, world: Array, status: Array) -> set[int]:
    """Indices into `world`."""
    obs = np.zeros((view.VIEW, view.VIEW, 3), np.uint8)
    view.observe(params, world, status, obs.reshape(-1))
    column, row = np.nonzero(obs[..., 0] != c.UNSEEN)
    ahead, aside = view.VIEW - 1 - row, column - view.CENTRE
    dx, dy = c.heading(status[c.DIRECTION])
    x = status[c.AGENT_X] + ahead * dx - aside * dy
    y = status[c.AGENT_Y] + ahead * dy + aside * dx
    inside = (x >= 0) & (x < params[c.WIDTH]) & (y >= 0) & (y < params[c.HEIGHT])
    return set((y * params[c.WIDTH] + x)[inside].tolist())


@functools.lru_cache(maxsize=4096)
def _tile(
    cell: int, lit: bool, size: int, direction: int = _NO_AGENT, carried: int = c.EMPTY
) -> Array:
    fine = size * _SUPERSAMPLING
    y, x = (np.mgrid[:fine, :fine] + 0.5) / fine - 0.5  # both from -0.5 to 0.5
    image = np.full((fine, fine, 3), palette.BACKGROUND, np.float64)
    image[np.minimum(x, y) < 1 / size - 0.5] = _GRID_LINE
    if c.kind_of(cell) == c.WALL:
        image[:] = palette.WALL
    if lit:
        image += 0.2 * (palette.LIGHT - image)
    _paint(image, cell, x, y)
    if direction != _NO_AGENT:
        dx, dy = c.heading(direction)
        ahead, aside = x * dx + y * dy, abs(y * dx - x * dy)
        image[(aside < 0.45 * (0.42 - ahead)) & (ahead > -0.2 - 0.5 * aside)] = palette.AGENT
        if carried != c.EMPTY:  # as a badge in the corner
            image[np.hypot(x - 0.24, y - 0.24) < 0.26] = palette.BACKGROUND
            _paint(image, carried, (x - 0.24) / 0.55, (y - 0.24) / 0.55)
    blocks = image.reshape(size, _SUPERSAMPLING, size, _SUPERSAMPLING, 3)
    return blocks.mean(axis=(1, 3)).round().astype(np.uint8)


def _paint(image: Array, cell: int, x: Array, y: Array) -> None:
    kind, colour = c.kind_of(cell), _COLOURS[c.colour_of(cell)]
    square, dark = np.maximum(abs(x), abs(y)), 0.35 * colour
    if kind == c.FLOOR:
        image[square < 0.47] = dark
    elif kind == c.GOAL:
        image[square < 0.45] = colour
        image[abs(np.hypot(x, y) - 0.2) < 0.05] = palette.LIGHT
    elif kind == c.LAVA:
        image[:] = _LAVA
        image[(y + 0.05 * np.sin(4 * np.pi * x)) % (1 / 3) < 0.07] = _COLOURS[c.YELLOW]
    elif kind == c.BALL:
        image[np.hypot(x, y) < 0.32] = colour
        image[np.hypot(x + 0.11, y + 0.11) < 0.07] = palette.LIGHT
    elif kind == c.BOX:
        image[square < 0.36] = colour
        image[(square < 0.28) & (abs(y + 0.08) > 0.035)] = dark
    elif kind == c.KEY:
        bow = abs(np.hypot(x, y + 0.2) - 0.14) < 0.055
        shaft = (abs(x) < 0.05) & (abs(y - 0.16) < 0.24)
        teeth = (abs(x - 0.1) < 0.1) & (abs(abs(y - 0.27) - 0.085) < 0.045)
        image[bow | shaft | teeth] = colour
    elif kind == c.DOOR:
        _paint_door(image, c.state_of(cell), colour, x, y)


def _paint_door(image: Array, state: int, colour: Array, x: Array, y: Array) -> None:
    square = np.maximum(abs(x), abs(y))
    if state == c.OPEN:
        image[(square > 0.42) & (np.minimum(abs(x), abs(y)) > 0.2)] = colour
        return
    image[:] = colour
    if state == c.CLOSED:
        image[square < 0.38] = 0.35 * colour
        image[np.hypot(x - 0.2, y) < 0.08] = colour
    else:
        keyhole = (np.hypot(x, y + 0.1) < 0.13) | ((abs(x) < 0.06) & (abs(y - 0.1) < 0.16))
        image[keyhole] = palette.BACKGROUND
