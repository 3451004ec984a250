"""What MiniGrid's seven actions do."""

from ..task import Array, Outcome
from . import cells as c

LEFT, RIGHT, FORWARD, PICK_UP, DROP, TOGGLE, DONE = range(7)
NUM_ACTIONS = 7


def advance(params: Array, world: Array, status: Array, rng: Array, actions: Array) -> Outcome:
    action = actions[0]
    status[c.STEPS] += 1
    x, y = c.front_of_agent(status)
    front = c.cell_at(params, world, x, y)
    kind, carried = c.kind_of(front), status[c.CARRYING]
    won = died = False

    if action == LEFT:
        status[c.DIRECTION] = (status[c.DIRECTION] + 3) & 3
    elif action == RIGHT:
        status[c.DIRECTION] = (status[c.DIRECTION] + 1) & 3
    elif action == FORWARD:
        won, died = kind == c.GOAL, kind == c.LAVA
        open_door = kind == c.DOOR and c.state_of(front) == c.OPEN
        if kind == c.EMPTY or kind == c.FLOOR or open_door or won or died:
            status[c.AGENT_X], status[c.AGENT_Y] = x, y
    elif action == PICK_UP:
        if c.KEY <= kind <= c.BOX and carried == c.EMPTY:
            status[c.CARRYING] = front
            c.put(params, world, x, y, c.EMPTY)
        won = status[c.CARRYING] & c.TARGET != 0
    elif action == DROP:
        if kind == c.EMPTY:
            status[c.CARRYING] = c.EMPTY
            c.put(params, world, x, y, carried)
    elif action == TOGGLE:
        if kind == c.BOX:
            c.put(params, world, x, y, c.content_of(front))
        elif kind == c.DOOR:
            door = _toggled(front, carried)
            c.put(params, world, x, y, door)
            won = door & c.TARGET != 0 and c.state_of(door) == c.OPEN

    steps, max_steps = status[c.STEPS], params[c.MAX_STEPS]
    # abs() keeps CUDA from fusing the product into the subtraction, which rounds differently.
    reward = 1.0 - abs(0.9 * (steps / max_steps)) if won else 0.0
    return reward, won or died, steps >= max_steps


def _toggled(door: int, carried: int) -> int:
    state = c.state_of(door)
    has_key = c.kind_of(carried) == c.KEY and c.colour_of(carried) == c.colour_of(door)
    if state == c.OPEN:
        state = c.CLOSED
    elif state == c.CLOSED or has_key:
        state = c.OPEN
    return door & ~c.STATE_MASK | state << c.STATE_SHIFT
