"""Pantry: fill a bag with things that serve an aim, such as baking a cake.

The task was built to test whether a language model's knowledge helps an agent. One wrong thing
spoils the bag, so the reward is rare for an agent that does not know the things' names.
A language model wrote the things and said which aim each serves: they are model-labelled.
"""

import functools
from typing import Literal, NamedTuple

import numpy as np
from gymnasium import spaces

from ..arguments import MAX_EPISODE_STEPS, MAX_SEED, check_int
from .rng import random_table
from .task import Array, Outcome, Rules, Task

AimName = Literal["cake", "bicycle", "letter", "snow"]


class Aim(NamedTuple):
    """A sentence that names none of the things that serve it, and those things."""

    objective: str
    things: tuple[str, ...]


AIMS: dict[AimName, Aim] = {
    "cake": Aim("Bake a cake.", ("flour", "sugar", "eggs", "butter", "whisk")),
    "bicycle": Aim(
        "Repair a bicycle.", ("wrench", "air pump", "inner tube", "chain oil", "screwdriver")
    ),
    "letter": Aim("Write and send a letter.", ("pen", "paper", "envelope", "stamp", "ink")),
    "snow": Aim("Stay warm in the snow.", ("coat", "gloves", "scarf", "wool hat", "boots")),
}
_CLUTTER = (
    *("toothbrush", "shampoo", "guitar", "tennis ball", "flowerpot", "fishing rod", "dog leash"),
    *("chessboard", "mousetrap", "doll", "seashell", "remote control", "vase", "snorkel"),
    *("trumpet", "birdcage", "comb", "dice", "watering can", "lipstick"),
)
THINGS = (*(thing for aim in AIMS.values() for thing in aim.things), *_CLUTTER)

SIDE, BAG_SIZE, NUM_THINGS = 7, 4, len(THINGS)
CELLS = SIDE * SIDE
START, EMPTY = CELLS // 2, -1
LEFT, RIGHT, UP, DOWN, PICK_UP = range(5)
# params: then whether each thing serves the aim, and the thing on each cell
MAX_STEPS, SERVES, SHELVES = 0, 1, 1 + NUM_THINGS
CELL, IN_BAG = range(2)  # world; the last starts one flag for each thing
STEPS, PICKED, USEFUL = range(3)  # status
_CELL_PIXELS = 80


def pantry(aim: AimName = "cake", layout_seed: int = 0, max_steps: int = 60) -> Task:
    """Observations are float32 [49 + 40]: the cell one-hot, then a 1 for each thing in the bag."""
    steps = check_int("max_steps", max_steps, 1, MAX_EPISODE_STEPS)
    serves = [thing in AIMS[aim].things for thing in THINGS]
    shelves = _stock(check_int("layout_seed", layout_seed, 0, MAX_SEED))
    return Task(
        family="pantry",
        rules=Rules(enter_pantry, advance, observe),
        params=(steps, *serves, *shelves),
        world_size=IN_BAG + NUM_THINGS,
        status_size=3,
        observation_space=spaces.Box(0.0, 1.0, (CELLS + NUM_THINGS,), np.float32),
        action_space=spaces.Discrete(5),
        success="positive_reward",
        draw=draw,
        objective=AIMS[aim].objective,
    )


def _stock(seed: int) -> Array:
    """The thing on each cell [49]. The aim has no part in it, and the start is always empty."""
    cells = np.delete(np.arange(CELLS), START)
    shuffled = cells[np.argsort(random_table(seed, len(cells)), kind="stable")]
    shelves = np.full(CELLS, EMPTY)
    shelves[shuffled[:NUM_THINGS]] = np.arange(NUM_THINGS)
    return shelves


def enter_pantry(params: Array, world: Array, status: Array, rng: Array) -> None:
    world[CELL] = START
    for thing in range(NUM_THINGS):
        world[IN_BAG + thing] = 0
    status[STEPS] = status[PICKED] = status[USEFUL] = 0


def advance(params: Array, world: Array, status: Array, rng: Array, actions: Array) -> Outcome:
    action, cell = actions[0], int(world[CELL])
    row, column, thing = cell // SIDE, cell % SIDE, params[SHELVES + cell]
    if action == LEFT and column > 0:
        world[CELL] = cell - 1
    elif action == RIGHT and column < SIDE - 1:
        world[CELL] = cell + 1
    elif action == UP and row > 0:
        world[CELL] = cell - SIDE
    elif action == DOWN and row < SIDE - 1:
        world[CELL] = cell + SIDE
    elif action == PICK_UP and thing != EMPTY and world[IN_BAG + thing] == 0:
        world[IN_BAG + thing] = 1
        status[PICKED] += 1
        status[USEFUL] += params[SERVES + thing]
    status[STEPS] += 1
    is_full = status[PICKED] == BAG_SIZE
    is_late = not is_full and status[STEPS] >= params[MAX_STEPS]
    return 1.0 if status[USEFUL] == BAG_SIZE else 0.0, is_full, is_late


def observe(params: Array, world: Array, status: Array, obs: Array) -> None:
    obs[world[CELL]] = 1.0
    for thing in range(NUM_THINGS):
        obs[CELLS + thing] = world[IN_BAG + thing]


def draw(params: Array, world: Array, status: Array) -> Array:
    """The agent's cell is framed. A thing in the bag is green if it serves the aim, else red."""
    colours = np.full((CELLS, 3), (238, 230, 214))
    shelves = params[SHELVES:]
    for cell in np.flatnonzero((shelves != EMPTY) & (world[IN_BAG + shelves] == 1)):
        colours[cell] = (130, 205, 130) if params[SERVES + shelves[cell]] else (240, 130, 120)
    tiles = np.stack([_label(thing) for thing in shelves.tolist()]) * colours[:, None, None]
    here = tiles[world[CELL]]
    here[:6] = here[-6:] = here[:, :6] = here[:, -6:] = (40, 90, 200)
    rows = tiles.reshape(SIDE, SIDE, _CELL_PIXELS, _CELL_PIXELS, 3).swapaxes(1, 2)
    return rows.reshape(SIDE * _CELL_PIXELS, SIDE * _CELL_PIXELS, 3).astype(np.uint8)


@functools.cache
def _label(thing: int) -> Array:
    """A cell's brightness [pixels, pixels, 1], with its outline and its thing's name."""
    from PIL import Image, ImageDraw

    image = Image.new("F", (_CELL_PIXELS, _CELL_PIXELS), 1.0)
    pen, name = ImageDraw.Draw(image), "" if thing == EMPTY else THINGS[thing]
    pen.fontmode = "1"
    pen.rectangle((0, 0, _CELL_PIXELS - 1, _CELL_PIXELS - 1), outline=0.8)
    pen.text((9, 28), name.replace(" ", "\n"), fill=0.1)
    return np.asarray(image)[..., None]
