"""The table of hard tasks, from the recipes' kept runs."""

from collections.abc import Sequence
from pathlib import Path
from statistics import mean, median

from ...experiments.config.rewards import reward_label
from ...experiments.report.layout import Entry, Table, short_count
from ...experiments.report.records import Run
from .kept_runs import median_steps, read_kept, steps_to_solve
from .recipes import FILE, FIRST_SEED, RECIPES, overrides_of, seeds_of


def recipe_table(results: Path) -> Table:
    kept, rows = read_kept(results / FILE), []
    for name, report in RECIPES.items():
        runs = [kept[overrides_of(name, seed)] for seed in seeds_of(name)]
        minutes = median(run.result["train_seconds"] for run in runs) / 60
        entries = [
            Entry(reward_label(runs[0].config["reward"])),
            _outcome(runs),
            Entry(f"{len(steps_to_solve(runs))} of {len(runs)}"),
            Entry(f"{minutes:.1f}"),
            _outcome([kept[overrides_of(name, FIRST_SEED, has_bonus=False)]]),
            Entry(report.published),
        ]
        rows.append((name, entries))
    columns = ["Reward", "Steps to solve", "Seeds that solve", "Minutes", "No bonus", "Published"]
    return Table("recipes", "", "", "Recipe", columns, rows)


def _outcome(runs: Sequence[Run]) -> Entry:
    """The median steps and their range, or else how far the runs got."""
    middle, solved = median_steps(runs), steps_to_solve(runs)
    if middle is None:
        success = mean(run.result["final_success"] for run in runs)
        return Entry(f"success {success:.2f} at {short_count(runs[0].config['total_steps'])}")
    longest = short_count(max(solved)) if len(solved) == len(runs) else "never"
    spread = f"({short_count(min(solved))}-{longest})" if len(runs) > 1 else ""
    return Entry(short_count(middle), spread)
