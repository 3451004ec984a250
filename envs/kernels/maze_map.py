"""The point maze as seen from above, to measure where an agent has been."""

import numpy as np

from .point_maze import carve, tile_centre
from .task import Array


class MazeMap:
    """The maze that `PointMaze-v0` builds from these options. Room (0, 0) is the start.

    Attributes:
        walls: [side, side], True at each tile [y, x] that is a wall.
        rooms: [size * size, 2], the (column, row) of each room, row by row.
        centres: [size * size, 2], the observation in the middle of each room.
    """

    def __init__(self, size: int = 4, layout_seed: int = 0) -> None:
        self.size = size
        self.walls = carve(size, layout_seed)[0].astype(bool)
        self.rooms = np.array([(column, row) for row in range(size) for column in range(size)])
        self.centres = tile_centre(2 * self.rooms + 1, len(self.walls))

    def in_tiles(self, obs: Array) -> Array:
        """Observations [..., 2] to positions (x, y) that count tiles from the outer corner."""
        tiles = (np.asarray(obs, np.float64) + 1) / 2 * len(self.walls)
        return tiles.round(5)  # or a point that touches a wall could fall inside it

    def room_of(self, obs: Array) -> Array:
        """Observations [..., 2] to places in `rooms`, [...]. A doorway gives -1."""
        x, y = np.moveaxis(self.in_tiles(obs).astype(np.int64), -1, 0)
        return np.where((x % 2 == 1) & (y % 2 == 1), y // 2 * self.size + x // 2, -1)

    def nearest_room(self, obs: Array) -> Array:
        """As `room_of`, but each half of a doorway belongs to its room."""
        column, row = np.moveaxis(((self.in_tiles(obs) - 0.5) // 2).astype(np.int64), -1, 0)
        return row * self.size + column

    def random_points(self, count: int, rng: np.random.Generator) -> Array:
        """[count, 2] observations, uniform over all floor."""
        tiles = rng.choice(np.argwhere(~self.walls)[:, ::-1], count)
        return tile_centre(tiles + rng.uniform(-0.5, 0.5, tiles.shape), len(self.walls))
