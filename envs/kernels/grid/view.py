"""The agent's 7 x 7 view, with MiniGrid's rule for what walls and doors hide.

The agent stands in column 3 of row 6 and faces row 0. Sight is worked out a row at a time, away
from the agent, on 7-bit masks in which bit i stands for column i.
"""

from ..task import Array, portable
from . import cells as c

VIEW = 7
CENTRE = VIEW // 2
_WHOLE_ROW = (1 << VIEW) - 1


@portable
def observe(params: Array, world: Array, status: Array, obs: Array) -> None:
    """Fill `obs`, a flattened [column, row, (kind, colour, state)]."""
    for index in range(VIEW * VIEW * 3):
        obs[index] = c.UNSEEN
    forward_x, forward_y = c.heading(status[c.DIRECTION])
    right_x, right_y = -forward_y, forward_x
    x = status[c.AGENT_X] - CENTRE * right_x
    y = status[c.AGENT_Y] - CENTRE * right_y
    always_clear = _WHOLE_ROW if params[c.SEE_THROUGH_WALLS] else 0

    seen = 1 << CENTRE
    for row in range(VIEW - 1, -1, -1):
        clear = always_clear
        for column in range(VIEW):
            cell = c.cell_at(params, world, x + column * right_x, y + column * right_y)
            clear |= _is_clear(cell) << column
        lit = _flood(seen & clear, clear)
        beyond = (lit | lit << 1 | lit >> 1) & _WHOLE_ROW
        seen |= beyond
        for column in range(VIEW):
            cell = c.cell_at(params, world, x + column * right_x, y + column * right_y)
            _show(obs, column, row, cell * (seen >> column & 1))
        if not beyond:
            break
        seen, x, y = beyond, x + forward_x, y + forward_y
    _show(obs, CENTRE, VIEW - 1, status[c.CARRYING])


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
