"""How closely RDD's neural bonus follows sigma^2 / n, with and without replay."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ..commands import Row
from ..known_counts import VISITS, bonus_by_visits

TRAINING = {"epochs": 200, "hidden": 256, "lr": 2e-3}
SETTINGS = {
    "latest visits": TRAINING,
    "replay": {**TRAINING, "replay_size": 2048},
    "replay, one epoch": {"replay_size": 2048},
}


def study(folder: Path) -> Iterator[Row]:
    for label, options in SETTINGS.items():
        for seed in range(5):
            ratios = ratios_to_the_lemma(seed, **options)
            yield {"training": label, "seed": seed, **{f"n={n}": ratios[n] for n in VISITS}}


def ratios_to_the_lemma(seed: int, **options: Any) -> dict[int, float]:
    """By n, the mean bonus of the states with n visits over sigma^2 / n, where sigma is 1."""
    return {n: n * bonus for n, bonus in bonus_by_visits("rdd", seed, **options).items()}
