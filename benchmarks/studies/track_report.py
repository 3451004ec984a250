"""The leaderboard's table and figure, from the kept runs of its tracks."""

from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path
from statistics import mean

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ...experiments.report.figures import COLOURS, OTHERS
from ...experiments.report.layout import Entry, Table, short_count
from ...experiments.report.records import Run
from .kept_runs import median_steps, read_kept, steps_to_solve
from .tracks import FAMILIES, REWARDS, TRACKS, Task, runs_in, track_file

Columns = dict[Task, dict[str, list[Run]]]  # the runs of each task, by their reward's label

# In budgets: runs that never solved the task stand to the right of the axis's end.
UNSOLVED_AT, UNSOLVED_GAP, PANEL_END = 1.22, 0.07, 1.42
FAMILY_COLOURS = dict(zip(FAMILIES, ("#333333", *COLOURS), strict=False))


def read_tracks(results: Path) -> Columns:
    """Tracks without any runs are left out."""
    return {
        task: {label: runs_in(kept, task, label) for label in REWARDS}
        for track, tasks in TRACKS.items()
        if (kept := read_kept(track_file(results, track)))
        for task in tasks
    }


def track_table(columns: Columns) -> Table:
    rows = [
        (label, [Entry(family), *(_entry(task, runs[label]) for task, runs in columns.items())])
        for family, labels in FAMILIES.items()
        for label in labels
    ]
    return Table("tracks", "", "", "Reward", ["Family", *(task.name for task in columns)], rows)


def _entry(task: Task, runs: Sequence[Run]) -> Entry:
    """The mean score, or the median steps if most seeds solved the task and how many did."""
    if not runs:
        return Entry("not run")
    if task.score:
        return Entry(f"{mean(_scores(task, runs)):.1f}", f"({len(runs)})")
    steps, share = median_steps(runs), f"({len(steps_to_solve(runs))}/{len(runs)})"
    return Entry(detail=share) if steps is None else Entry(short_count(steps), share)


def _scores(task: Task, runs: Sequence[Run]) -> list[float]:
    return [run.result["env_metrics"][task.score] for run in runs]


def track_figure(columns: Columns) -> Figure:
    """A panel for each task, a row for each reward, and a mark for each run."""
    figure = Figure((2 + 1.45 * len(columns), 1 + 0.19 * len(REWARDS)), layout="constrained")
    panels = figure.subplots(1, len(columns), sharey=True, squeeze=False)[0]
    colours = [FAMILY_COLOURS[family] for family, labels in FAMILIES.items() for _ in labels]
    family_ends = list(accumulate(map(len, FAMILIES.values())))
    for axes, (task, runs) in zip(panels, columns.items(), strict=True):
        draw = _draw_scores if task.score else _draw_steps
        draw(axes, task, list(runs.values()), colours)
        axes.set_title(task.name, size=8.5)
        axes.hlines([x - 0.5 for x in family_ends[:-1]], *axes.get_xlim(), colors=OTHERS, lw=0.6)
    panels[0].set_yticks(range(len(REWARDS)), list(REWARDS))
    panels[0].set_ylim(len(REWARDS) - 0.4, -0.6)
    for (family, labels), end in list(zip(FAMILIES.items(), family_ends, strict=True))[1:]:
        place = (1.06, end - (len(labels) + 1) / 2)
        style = {"color": FAMILY_COLOURS[family], "rotation": -90, "va": "center"}
        panels[-1].text(*place, family, transform=panels[-1].get_yaxis_transform(), **style)
    figure.supxlabel("Steps to 90% success. Each mark is a seed, and a cross is unsolved.", size=9)
    return figure


def _draw_steps(axes: Axes, task: Task, rows: list[list[Run]], colours: list[str]) -> None:
    budget = max(run.config["total_steps"] for runs in rows for run in runs)
    for row, (runs, colour) in enumerate(zip(rows, colours, strict=True)):
        steps = steps_to_solve(runs)
        unsolved = len(runs) - len(steps)
        aside = [UNSOLVED_AT + UNSOLVED_GAP * (i - (unsolved - 1) / 2) for i in range(unsolved)]
        _draw_dots(axes, [x / budget for x in steps], row, colour)
        axes.plot(aside, [row] * unsolved, "x", c=OTHERS, ms=3.5)
    axes.set_xlim(0, PANEL_END)
    axes.set_xticks([0, 0.5, 1], ["0", short_count(budget / 2), short_count(budget)], size=8)


def _draw_scores(axes: Axes, task: Task, rows: list[list[Run]], colours: list[str]) -> None:
    for row, (runs, colour) in enumerate(zip(rows, colours, strict=True)):
        _draw_dots(axes, _scores(task, runs), row, colour)
    axes.set_xlim(left=0)
    axes.tick_params("x", labelsize=8)
    axes.set_xlabel(f"{task.score}, higher is better", size=8)


def _draw_dots(axes: Axes, values: list[float], row: int, colour: str) -> None:
    axes.plot(values, [row] * len(values), "o", c=colour, ms=4.5, alpha=0.7, mew=0)
