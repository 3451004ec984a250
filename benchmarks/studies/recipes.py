"""python -m wanderlust.benchmarks.studies.recipes [--recipe NAME]

Trains the runs that the table of hard tasks lacks, and adds them to recipes.json.
"""

import argparse
from typing import NamedTuple

from ...experiments.report.layout import ABSENT
from .kept_runs import KeptRuns, add_folder_flags

FILE = "recipes.json"
FIRST_SEED = 10  # the recipes were tuned on seeds from 100


class Report(NamedTuple):
    """How many seeds a recipe is reported on, and what others have published for its task."""

    seeds: int
    published: str = ABSENT


RECIPES = {
    "key_corridor_s3r3": Report(10, "RIDE: 12M"),
    "door_key_16x16_tuned": Report(10),
    "multi_room_n12_s10": Report(10, "RIDE: 20M"),
    "obstructed_maze_2dlh": Report(10, "RIDE: 30M"),
    "key_corridor_s6r3": Report(10),
    "obstructed_maze_2dlhb": Report(10),
    "obstructed_maze_1q": Report(10, "ETD's budget: 10M"),
    "obstructed_maze_2q": Report(3),
    "obstructed_maze_full_tuned": Report(2, "DEIR: 50M"),
}


def with_bonus(recipe: str) -> list[str]:
    """The overrides of each reported run."""
    return [f"recipe={recipe} seed={FIRST_SEED + i}" for i in range(RECIPES[recipe].seeds)]


def without_bonus(recipe: str) -> str:
    return f"recipe={recipe} reward=none seed={FIRST_SEED}"


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser("python -m wanderlust.benchmarks.studies.recipes")
    parser.add_argument("--recipe", action="append", choices=RECIPES, help="by default, all")
    add_folder_flags(parser)
    args = parser.parse_args(arguments)
    kept = KeptRuns(args.results / FILE, args.out / "recipes")
    for recipe in args.recipe or RECIPES:
        for overrides in (*with_bonus(recipe), without_bonus(recipe)):
            kept.run(overrides)


if __name__ == "__main__":
    main()
