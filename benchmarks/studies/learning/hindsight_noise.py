"""Hindsight, BYOL-Explore and a random policy in the probes' maze, under each kind of noise."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np

from ....experiments.diagnose.probes import coverage, explore
from ..commands import Row, remembered

SEEDS, STEPS = range(5), 200_000
MAZES = {
    "none": {},
    "blocks": {"noise": "blocks"},
    "pixels": {"noise": "pixels"},
    "tv": {"noisy_tv": True},
}
REWARDS = {
    "random": {"name": "none"},
    "byol_explore": {"name": "byol_explore"},
    "hindsight": {"name": "hindsight"},
}


def measure(name: str, noise: str, seed: int) -> Row:
    maze = explore(REWARDS[name], seed, STEPS, **MAZES[noise])
    return {"coverage": coverage(maze), "remote_share": float(np.mean(maze.tv_shares))}


def study(folder: Path) -> Iterator[Row]:
    for seed, noise, name in product(SEEDS, MAZES, REWARDS):
        file = folder / f"{name}_{noise}_{seed}.json"
        figures = remembered(file, partial(measure, name, noise, seed))
        yield {"reward": name, "noise": noise, "seed": seed, **figures}
