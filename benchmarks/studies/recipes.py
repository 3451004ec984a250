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
    """A row of the table.

    Attributes:
        published: What others have published for the task.
        starts_from: The recipe whose run with the same seed is this one's `init_from`.
    """

    seeds: int
    published: str = ABSENT
    starts_from: str | None = None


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
    "key_corridor_s10r7_from_s6r3": Report(2, starts_from="key_corridor_s6r3"),
}


def overrides_of(recipe: str, seed: int, has_bonus: bool = True) -> str:
    return f"recipe={recipe}{'' if has_bonus else ' reward=none'} seed={seed}"


def seeds_of(recipe: str) -> range:
    return range(FIRST_SEED, FIRST_SEED + RECIPES[recipe].seeds)


def fill_row(kept: KeptRuns, recipe: str) -> None:
    """Every seed with the bonus, and the first one without."""
    earlier = RECIPES[recipe].starts_from
    for seed, has_bonus in [*((seed, True) for seed in seeds_of(recipe)), (FIRST_SEED, False)]:
        kept.run(overrides_of(recipe, seed, has_bonus), earlier and overrides_of(earlier, seed))


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser("python -m wanderlust.benchmarks.studies.recipes")
    parser.add_argument("--recipe", action="append", choices=RECIPES, help="by default, all")
    add_folder_flags(parser)
    args = parser.parse_args(arguments)
    kept = KeptRuns(args.results / FILE, args.out / "recipes")
    for recipe in args.recipe or RECIPES:
        fill_row(kept, recipe)


if __name__ == "__main__":
    main()
