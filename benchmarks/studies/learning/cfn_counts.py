"""CFN's bonus times the root of the exact count, which should be 1, by how much it trains."""

from collections.abc import Iterator
from pathlib import Path

from ..commands import Row
from ..known_counts import bonus_by_visits

EPOCHS = (2, 20, 200)


def study(folder: Path) -> Iterator[Row]:
    for epochs in EPOCHS:
        for seed in range(3):
            bonuses = bonus_by_visits("cfn", seed, epochs=epochs)
            yield {
                "epochs": epochs,
                "seed": seed,
                **{f"n={n}": x * n**0.5 for n, x in bonuses.items()},
            }
