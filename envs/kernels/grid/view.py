"""The agent's 7 x 7 view, with MiniGrid's rule for what walls and doors hide.

The agent stands in column 3 of row 6 and faces row 0. Sight is worked out a row at a time, away
from the agent, on 7-bit masks in which bit i stands for column i.
"""

from ..task import Array, portable
from . import cells as c

VIEW = 7
CENTRE = VIEW // 2
_WHOLE_ROW = (1 << VIEW) - 1
_SHOWN_BITS = 9  # a cell's kind, colour and state; a row's seven fit in an int64


@portable
def observe(params: Array, world: Array, status: Array, obs: Array) -> None:
    """Fill `obs`, a flattened [column, row, (kind, colour, state)]."""
    for index in range(VIEW * VIEW * 3):
        obs[index] = c.UNSEEN
    forward_x, forward_y = c.heading(status[c.DIRECTION])
    right_x, right_y = -forward_y, forward_x
    x = status[c.AGENT_X] - CENTRE * right_x
    y = status[c.AGENT_Y] - CENTRE * right_y
    width, height = params[c.WIDTH], params[c.HEIGHT]
    always_clear = _WHOLE_ROW if params[c.SEE_THROUGH_WALLS] else 0
    # Columns and rows are checked against the grid's edges once each, rather than cell by cell.
    across, breadth = (x, width) if right_x else (y, height)
    along, depth = (x, width) if forward_x else (y, height)
    inside = 0
    for column in range(VIEW):
        inside |= int(0 <= across + column * (right_x + right_y) < breadth) << column
    start, stride = y * width + x, right_y * width + right_x

    seen = 1 << CENTRE
    for row in range(VIEW - 1, -1, -1):
        cells, clear = _read_row(world, start, stride, inside if 0 <= along < depth else 0)
        clear |= always_clear
        lit = _flood(seen & clear, clear)
        beyond = (lit | lit << 1 | lit >> 1) & _WHOLE_ROW
        seen |= beyond
        for column in range(VIEW):
            _show(obs, column, row, (cells >> column * _SHOWN_BITS) * (seen >> column & 1))
        if not beyond:
            break
        seen = beyond
        start += forward_y * width + forward_x
        along += forward_x + forward_y
    _show(obs, CENTRE, VIEW - 1, status[c.CARRYING])


@portable
def _read_row(world: Array, start: int, stride: int, inside: int) -> tuple[int, int]:
    """The shown bits of seven cells side by side, and the mask of those that let light pass."""
    cells = clear = 0
    for column in range(VIEW):
        cell = int(world[start + column * stride]) if inside >> column & 1 else c.GREY_WALL
        cells |= (cell & (1 << _SHOWN_BITS) - 1) << column * _SHOWN_BITS
        clear |= _is_clear(cell) << column
    return cells, clear


@portable
def _is_clear(cell: int) -> int:
    # Only a door has a state, and it is zero when the door is open.
    return int((c.kind_of(cell) != c.WALL) & (c.state_of(cell) == c.OPEN))


@portable
def _flood(lit: int, clear: int) -> int:
    """Spread the `lit` bits both ways along their runs of `clear` bits, in strides of 1, 2, 4."""
    rightwards = leftwards = clear
    for stride in (1, 2, 4):
        lit |= (lit << stride & rightwards) | (lit >> stride & leftwards)
        rightwards &= rightwards << stride
        leftwards &= leftwards >> stride
    return lit


@portable
def _show(obs: Array, column: int, row: int, cell: int) -> None:
    start = (column * VIEW + row) * 3
    obs[start] = c.kind_of(cell)
    obs[start + 1] = c.colour_of(cell)
    obs[start + 2] = c.state_of(cell)
