"""Line drawings for the control tasks' pictures."""

import numpy as np

from .. import palette
from ..task import Array

Point = tuple[float, float]
Colour = tuple[int, int, int]
_WIDTH = 320  # pixels


class Sketch:
    """A frame that shows the rectangle between two corners, with y pointing up.

    Attributes:
        frame: uint8 [height, width, 3].
        x, y: [height, width], where each pixel lies.
    """

    def __init__(self, lower_left: Point, upper_right: Point) -> None:
        (left, bottom), (right, top) = lower_left, upper_right
        height = 2 * round(_WIDTH / 2 * (top - bottom) / (right - left))
        self.x, self.y = np.meshgrid(
            np.linspace(left, right, _WIDTH), np.linspace(top, bottom, height)
        )
        self.frame: Array = np.full((height, _WIDTH, 3), palette.BACKGROUND, np.uint8)

    def disc(self, centre: Point, radius: float, colour: Colour) -> None:
        self.frame[np.hypot(self.x - centre[0], self.y - centre[1]) < radius] = colour

    def rod(self, start: Point, end: Point, radius: float, colour: Colour) -> None:
        x, y = self.x - start[0], self.y - start[1]
        dx, dy = end[0] - start[0], end[1] - start[1]
        along = np.clip((x * dx + y * dy) / (dx * dx + dy * dy), 0, 1)
        self.frame[np.hypot(x - along * dx, y - along * dy) < radius] = colour
