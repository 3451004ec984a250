"""python -m wanderlust.benchmarks.studies.publish

Run from the checkout, it rewrites the tables of docs/results.md and its figure from the runs in
benchmarks/results.
"""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

import matplotlib.style
import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter

from ...experiments.config.rewards import reward_label
from ...experiments.report.board import Board, Options, build_board
from ...experiments.report.cells import Cell
from ...experiments.report.export import read_export
from ...experiments.report.figures import COLOURS, OTHERS, STYLE
from ...experiments.report.layout import Entry, Table, short_count, tables
from ...experiments.report.markup import markdown_table
from ...experiments.report.records import Run
from ...experiments.report.statistics import censored_median
from . import recipes, tracks
from .kept_runs import RESULTS, read_kept

PAGE, FIGURE = Path("docs/results.md"), Path("docs/steps_to_solve.png")
# The figure's axis ends at the budget. Runs that never solved the task stand to the right of it.
UNSOLVED_AT = 1.12


def main(checkout: Path) -> None:
    (checkout / PAGE).write_text(updated_page(checkout), encoding="utf-8")
    with matplotlib.style.context(["default", STYLE]):
        figure = leaderboard_figure(read_board(checkout / RESULTS / "leaderboard.json"))
        figure.savefig(checkout / FIGURE, dpi=130)


def updated_page(checkout: Path) -> str:
    """Each table replaces the one that follows the comment `<!-- table: NAME -->`."""
    page, results = (checkout / PAGE).read_text(encoding="utf-8"), checkout / RESULTS
    for table in (
        recipe_table(read_kept(results / recipes.FILE)),
        track_table(results),
        leaderboard_table(read_board(results / "leaderboard.json")),
        shortfall_table(read_board(results / "shortfalls.json")),
    ):
        before, mark, rest = page.partition(f"<!-- table: {table.name} -->\n\n")
        if not mark:
            raise ValueError(f"{PAGE} has no place for the table {table.name!r}.")
        page = before + mark + markdown_table(table) + "\n" + re.sub(r"\A(\|.*\n)*", "", rest)
    return page


def read_board(path: Path) -> Board:
    """The committed runs, scored by their final success."""
    return build_board(*read_export(path), Options("", "success", "none", (), (), 1, None))


def by_speed(board: Board) -> list[str]:
    """Fewest steps first, over the tasks that all ran. An unsolved run counts as its budget."""

    def cost(method: str) -> tuple[float, float]:
        runs = [run for task in board.compared for run in board.cells[method, task].runs]
        steps = sum(run.result["solved_at_steps"] or run.config["total_steps"] for run in runs)
        return steps / len(runs), -board.aggregates[method]["mean"].value

    return sorted(board.ranked, key=cost)


def leaderboard_table(board: Board) -> Table:
    """Steps to solve, and where the median run never did, the mean final success."""
    solving = tables(board)["solving"]
    entries = {method: dict(zip(solving.columns, row, strict=True)) for method, row in solving.rows}

    def entry(method: str, task: str) -> Entry:
        shown, cell = entries[method][board.tasks[task]], board.cells.get((method, task))
        if cell is None or shown.merit is not None:
            return shown
        return Entry(shown.text, f"{shown.detail}, success {cell.mean:.2f}")

    tasks = _easiest_first(board)
    rows = [(method, [entry(method, task) for task in tasks]) for method in by_speed(board)]
    return Table("leaderboard", "", "", "Reward", [board.tasks[task] for task in tasks], rows)


def leaderboard_figure(board: Board) -> Figure:
    """A dot for each run, at the step where it solved the task."""
    methods, tasks = by_speed(board), _easiest_first(board)
    budget = max(run.config["total_steps"] for run in board.runs)
    figure = Figure((9, 0.9 + 0.21 * len(methods)), layout="constrained")
    panels = figure.subplots(1, len(tasks), sharex=True, sharey=True, squeeze=False)[0]
    for axes, task in zip(panels, tasks, strict=True):
        axes.axvspan(1.03 * budget, 1.21 * budget, color="#f3f4f6", zorder=0)
        for row, method in enumerate(methods):
            runs = board.cells.get((method, task), Cell(method, task)).runs
            steps = [x for run in runs if (x := run.result["solved_at_steps"])]
            unsolved = len(runs) - len(steps)
            aside = [
                budget * (UNSOLVED_AT + 0.05 * (i - (unsolved - 1) / 2)) for i in range(unsolved)
            ]
            axes.plot(steps, [row] * len(steps), "o", c=COLOURS[0], ms=5, alpha=0.7, mew=0)
            axes.plot(aside, [row] * unsolved, "x", c=OTHERS, ms=4)
        axes.set(title=board.tasks[task], xlim=(0, 1.21 * budget), ylim=(len(methods) - 0.4, -0.6))
        axes.set_xticks([budget * share for share in (0, 0.25, 0.5, 0.75, UNSOLVED_AT)])
        label = FuncFormatter(lambda x, _: "unsolved" if x > budget else short_count(x))
        axes.xaxis.set_major_formatter(label)
    panels[0].set_yticks(range(len(methods)), methods)
    marks = "Each mark is a seed. Rows without any were not run."
    figure.supxlabel(f"Steps to 90% success, within {short_count(budget)}. {marks}", size=9)
    return figure


def _easiest_first(board: Board) -> list[str]:
    def solved(task: str) -> int:
        cells = [cell for cell in board.cells.values() if cell.task == task]
        return sum(cell.solving.solved for cell in cells if cell.solving)

    return sorted(board.tasks, key=lambda task: (task not in board.compared, -solved(task)))


def recipe_table(kept: Mapping[str, Run]) -> Table:
    rows = []
    for name, report in recipes.RECIPES.items():
        runs = [kept[overrides] for overrides in recipes.with_bonus(name)]
        solved = sum(run.result["solved_at_steps"] is not None for run in runs)
        minutes = np.median([run.result["train_seconds"] for run in runs]) / 60
        entries = [
            Entry(reward_label(runs[0].config["reward"])),
            _outcome(runs),
            Entry(f"{solved} of {len(runs)}"),
            Entry(f"{minutes:.1f}"),
            _outcome([kept[recipes.without_bonus(name)]]),
            Entry(report.published),
        ]
        rows.append((name, entries))
    columns = ["Reward", "Steps to solve", "Seeds that solve", "Minutes", "No bonus", "Published"]
    return Table("recipes", "", "", "Recipe", columns, rows)


def track_table(results: Path) -> Table:
    """A row for each reward, and a column for each task of the tracks that have runs."""
    columns = {}
    for track, tasks in tracks.TRACKS.items():
        kept = read_kept(tracks.track_file(results, track))
        for task in tasks if kept else ():
            columns[task.name] = {
                x: _solving(tracks.runs_in(kept, task, x)) for x in tracks.REWARDS
            }
    rows = [
        (label, [Entry(family), *(column[label] for column in columns.values())])
        for family, labels in tracks.FAMILIES.items()
        for label in labels
    ]
    return Table("tracks", "", "", "Reward", ["Family", *columns], rows)


def _solving(runs: Sequence[Run]) -> Entry:
    """The median steps if most seeds solved the task, and how many did."""
    if not runs:
        return Entry("not run")
    solved = [run.result["solved_at_steps"] for run in runs]
    median, is_exact = censored_median(solved, [run.result["env_steps"] for run in runs])
    share = f"({sum(x is not None for x in solved)}/{len(runs)})"
    return Entry(short_count(median), share) if is_exact else Entry(detail=share)


def shortfall_table(board: Board) -> Table:
    rows = [
        (method, [Entry(board.tasks[task]), Entry(str(len(cell.runs))), _outcome(cell.runs)])
        for (method, task), cell in sorted(board.cells.items(), key=lambda item: item[0][::-1])
    ]
    return Table("shortfalls", "", "", "Reward", ["Task", "Seeds", "Steps to solve"], rows)


def _outcome(runs: Sequence[Run]) -> Entry:
    def mean(name: str) -> float:
        return float(np.mean([run.result[name] for run in runs]))

    solved = [run.result["solved_at_steps"] for run in runs]
    if not any(solved):
        scores = f"success {mean('final_success'):.2f}"
        return Entry(f"not in {short_count(mean('env_steps'))}:", scores)
    median, is_exact = censored_median(solved, [run.result["env_steps"] for run in runs])
    longest = short_count(max(solved)) if all(solved) else "never"
    spread = f"({short_count(min(filter(None, solved)))}-{longest})" if len(runs) > 1 else ""
    return Entry("> " * (not is_exact) + short_count(median), spread)


if __name__ == "__main__":
    main(Path())
