"""The agent's 7 x 7 view, with MiniGrid's rule for what walls and doors hide.

The agent stands in column 3 of row 6 and faces row 0. Sight is worked out a row at a time, away
from the agent, for all seven columns at once: a row is one integer with a lane of 9 bits for each
column. A lane holds a cell's kind, colour and state, or in a mask just a flag in its lowest bit.
"""

from ..task import Array
from . import cells as c

VIEW = 7
CENTRE = VIEW // 2
_LANE = 9
_WHOLE_LANE = (1 << _LANE) - 1
_EVERY = sum(1 << column * _LANE for column in range(VIEW))  # times a value: that in every lane


def observe(params: Array, world: Array, status: Array, obs: Array) -> None:
    """Write what is seen into `obs`, a flat [column, row, (kind, colour, state)] of zeros."""
    forward_x, forward_y = c.heading(status[c.DIRECTION])
    right_x, right_y = -forward_y, forward_x
    x, y = status[c.AGENT_X], status[c.AGENT_Y]
    width, height = params[c.WIDTH], params[c.HEIGHT]
    see_through = params[c.SEE_THROUGH_WALLS]
    # Columns and rows are checked against the grid's edges once each, rather than cell by cell.
    across, breadth = (x, width) if right_x else (y, height)
    along, depth = (x, width) if forward_x else (y, height)
    inside = 0
    for column in range(VIEW):
        position = across + (column - CENTRE) * (right_x + right_y)
        inside |= int((position >= 0) & (position < breadth)) << column * _LANE
    centre, stride = y * width + x, right_y * width + right_x

    seen = _EVERY if see_through else 1 << CENTRE * _LANE
    for row in range(VIEW - 1, -1, -1):
        cells = c.GREY_WALL * _EVERY
        if 0 <= along < depth:
            cells = _read_row(world, centre, stride, inside)
        beyond = _EVERY if see_through else _spread(seen, _clear(cells))
        cells &= (seen | beyond) * _WHOLE_LANE
        for column in range(VIEW):
            _show(obs, column, row, cells >> column * _LANE)
        if not beyond:
            break
        seen = beyond
        centre += forward_y * width + forward_x
        along += forward_x + forward_y
    _show(obs, CENTRE, VIEW - 1, status[c.CARRYING])


def _read_row(world: Array, centre: int, stride: int, inside: int) -> int:
    """Seven cells side by side, with walls in the columns that are not `inside` the grid."""
    cells = 0
    for column in range(VIEW):
        # Outside columns read the centre: a branch here would be mispredicted too often.
        offset = (column - CENTRE) * stride * (inside >> column * _LANE & 1)
        cells |= (int(world[max(0, centre + offset)]) & _WHOLE_LANE) << column * _LANE
    return cells & inside * _WHOLE_LANE | (inside ^ _EVERY) * c.GREY_WALL


def _clear(cells: int) -> int:
    """The mask of the cells that let light pass."""
    # Adding 15 to a kind's four bits carries into the fifth unless they are all zero.
    unlike_wall = (cells ^ c.WALL * _EVERY) & c.KIND_MASK * _EVERY
    no_wall = (unlike_wall + c.KIND_MASK * _EVERY) >> c.COLOUR_SHIFT
    # Only a door has a state, and it is zero when the door is open.
    shut = (cells | cells >> 1) >> c.STATE_SHIFT
    return no_wall & ~shut & _EVERY


def _spread(seen: int, clear: int) -> int:
    """Light runs from the `seen` cells along `clear` ones. Returns those and their neighbours."""
    lit = seen & clear
    passable = clear & clear >> _LANE  # from this column to the one a `shift` further right
    for shift in (_LANE, 2 * _LANE, 4 * _LANE):
        lit |= (lit & passable) << shift | (lit >> shift & passable)
        passable &= passable >> shift
    return lit | (lit & _EVERY >> _LANE) << _LANE | lit >> _LANE


def _show(obs: Array, column: int, row: int, cell: int) -> None:
    start = (column * VIEW + row) * 3
    obs[start] = c.kind_of(cell)
    obs[start + 1] = c.colour_of(cell)
    obs[start + 2] = c.state_of(cell)
