"""How a grid environment's state is laid out.

`world` holds the cells row by row, each in 16 bits:

    bits 0-3 kind | 4-6 colour | 7-8 door state | 9 target | 10-12 colour of a boxed key, plus 1

Kinds, colours and door states have MiniGrid's numbers, so the view needs no look-up.
"""

from ..task import Array

UNSEEN, EMPTY, WALL, FLOOR, DOOR, KEY, BALL, BOX, GOAL, LAVA = range(10)
RED, GREEN, BLUE, PURPLE, YELLOW, GREY = range(6)
NUM_COLOURS = 6
OPEN, CLOSED, LOCKED = range(3)
EAST, SOUTH, WEST, NORTH = range(4)

KIND_MASK, COLOUR_SHIFT, STATE_SHIFT, CONTENT_SHIFT = 15, 4, 7, 10
STATE_MASK = 3 << STATE_SHIFT
TARGET = 1 << 9  # picking this object up, or opening this door, wins the episode

GREY_WALL = WALL | GREY << COLOUR_SHIFT
GREEN_GOAL = GOAL | GREEN << COLOUR_SHIFT
RED_LAVA = LAVA | RED << COLOUR_SHIFT

# Slots of `params`; each family's own settings start at OPTIONS.
WIDTH, HEIGHT, MAX_STEPS, SEE_THROUGH_WALLS, OPTIONS = range(5)
# Slots of `status`; each family's own space starts at SPARE. Empty hands carry EMPTY.
AGENT_X, AGENT_Y, DIRECTION, CARRYING, STEPS, SPARE = range(6)


def make_cell(kind: int, colour: int) -> int:
    return kind | colour << COLOUR_SHIFT


def make_door(colour: int, state: int) -> int:
    return DOOR | colour << COLOUR_SHIFT | state << STATE_SHIFT


def box_with_key(box_colour: int, key_colour: int) -> int:
    return BOX | box_colour << COLOUR_SHIFT | (key_colour + 1) << CONTENT_SHIFT


def kind_of(cell: int) -> int:
    return cell & KIND_MASK


def colour_of(cell: int) -> int:
    return cell >> COLOUR_SHIFT & 7


def state_of(cell: int) -> int:
    return cell >> STATE_SHIFT & 3


def content_of(box: int) -> int:
    code = box >> CONTENT_SHIFT & 7
    return make_cell(KEY, code - 1) if code else EMPTY


def heading(direction: int) -> tuple[int, int]:
    """The step (dx, dy) of a direction; y grows southwards."""
    sign = 1 - (direction & 2)
    return sign * (1 - (direction & 1)), sign * (direction & 1)


def cell_at(params: Array, world: Array, x: int, y: int) -> int:
    """Beyond the grid everything is wall."""
    if 0 <= x < params[WIDTH] and 0 <= y < params[HEIGHT]:
        return int(world[y * params[WIDTH] + x])
    return GREY_WALL


def put(params: Array, world: Array, x: int, y: int, cell: int) -> None:
    world[y * params[WIDTH] + x] = cell


def front_of_agent(status: Array) -> tuple[int, int]:
    dx, dy = heading(status[DIRECTION])
    return status[AGENT_X] + dx, status[AGENT_Y] + dy
