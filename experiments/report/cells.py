"""The scores of each method on each task, with every run counted once."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from .grouping import PlacedRun, group_by
from .outside import TaskNames
from .overrides import flatten, train_command
from .records import Flag, OutsideScore, Run, name_key
from .statistics import censored_median, standard_error

NEARLY_ALL = 0.9  # of a budget; curves that are logged by episode end a little apart


@dataclass(frozen=True)
class Solving:
    """Medians over all runs. They are lower bounds where too few runs solved the task."""

    solved: int
    steps: float
    steps_are_exact: bool
    seconds: float
    seconds_are_exact: bool


@dataclass
class Cell:
    """One method on one task.

    Attributes:
        scores: By seed.
        counted: The runs behind `scores`. Outside scores have none.
        left_out: How many seeds were begun but have no score.
    """

    method: str
    task: str
    scores: dict[str, float] = field(default_factory=dict)
    counted: list[PlacedRun] = field(default_factory=list)
    left_out: int = 0
    commands: list[str] = field(default_factory=list)

    @property
    def runs(self) -> list[Run]:
        return [placed.run for placed in self.counted]

    @property
    def values(self) -> np.ndarray:
        return np.array(list(self.scores.values()), dtype=float)

    @cached_property
    def mean(self) -> float | None:
        return float(self.values.mean()) if self.scores else None

    @cached_property
    def standard_error(self) -> float | None:
        return float(standard_error(self.values)) if len(self.scores) > 1 else None

    @cached_property
    def solving(self) -> Solving | None:
        """None for outside scores, and where the task defines no success."""
        results = [run.result for run in self.runs]
        if all(result["final_success"] is None for result in results):
            return None
        steps, seconds = (
            [x[f"solved_at_{unit}"] for x in results] for unit in ("steps", "seconds")
        )
        return Solving(
            sum(x is not None for x in steps),
            *censored_median(steps, [result["env_steps"] for result in results]),
            *censored_median(seconds, [result["train_seconds"] for result in results]),
        )


def run_cells(placed: Sequence[PlacedRun], metric: str, flags: list[Flag]) -> list[Cell]:
    """Of finished runs with equal settings and seed, the first counts. Adds to `flags`."""
    cells = []
    for (method, task), members in group_by(placed, lambda x: (x.method, x.task)).items():
        cell, firsts = Cell(method, task), {}
        for member in sorted(members, key=lambda x: x.run.seed):
            run, score = member.run, member.run.score(metric)
            if run.status != "finished":
                continue
            if score is None:
                flags.append(Flag("No score", f"{run.name} has no {metric}."))
            elif (first := firsts.setdefault(run.seed, run)) is not run:
                kept = cell.scores[str(run.seed)]
                scores = "same score" if kept == score else f"score {score:g} against {kept:g}"
                flags.append(Flag("Duplicate", f"{run.name} repeats {first.name} ({scores})."))
            else:
                cell.scores[str(run.seed)] = score
                cell.counted.append(member)
        cell.left_out = len({member.run.seed for member in members}) - len(cell.scores)
        cell.commands = _commands(cell.counted or members)
        cells.append(cell)
    return cells


def outside_cells(
    scores: Sequence[OutsideScore], tasks: TaskNames, taken: Iterable[str], flags: list[Flag]
) -> list[Cell]:
    """Outside scores never join a row of runs, whose names are `taken`. Adds to `flags`."""
    cells, taken = [], {name_key(name) for name in taken}
    for folded, rows in group_by(scores, lambda row: name_key(row.method)).items():
        method, *others = dict.fromkeys(row.method for row in rows)
        flags += [Flag("Spelling", f"{other!r} is counted as {method!r}.") for other in others]
        method += " (outside)" * (folded in taken)
        for task, members in group_by(rows, lambda x: tasks.resolve(x.task, x.place)).items():
            cell, firsts = Cell(method, task), {}
            for row in members:
                if row.score is None:
                    lack = f"no score: {row.note}" if row.note else "an empty score"
                    flags.append(Flag("No score", f"{row.place} has {lack}."))
                elif (first := firsts.setdefault(row.seed, row)) is row:
                    cell.scores[row.seed] = row.score
                elif first.score == row.score:
                    flags.append(Flag("Duplicate", f"{row.place} repeats {first.place}."))
                else:
                    raise ValueError(
                        f"{row.place}: {method} on {task} with seed {row.seed} scores "
                        f"{row.score:g}, but {first.score:g} in {first.place}. Remove one, or "
                        "give it another seed or method."
                    )
            cell.left_out = len({row.seed for row in members}) - len(cell.scores)
            cells.append(cell)
    return cells


def short_curve_flags(scores: Sequence[OutsideScore], tasks: TaskNames) -> Iterator[Flag]:
    """A curve that ends well before the others on its task may be a crashed run's."""
    curves = [x for x in scores if x.step is not None and x.score is not None]
    for task, members in group_by(curves, lambda x: tasks.resolve(x.task, x.place)).items():
        ends = [(x.step or 0.0, x.place) for x in members]
        (shortest, place), longest = min(ends), max(ends)[0]
        if short := sum(step < NEARLY_ALL * longest for step, _ in ends if longest > 0):
            text = f"{short} of {len(ends)} outside curves end before step {longest:,.10g}"
            yield Flag(
                "Unequal budgets", f"{task}: {text}, the first at {shortest:,.10g} ({place})."
            )


def short_names(tasks: Iterable[str]) -> dict[str, str]:
    """Tasks without their suite and version, as far as that keeps them apart."""
    short = {
        task: re.sub(r"^(?:MiniGrid-|MiniHack-|ALE/|procgen/|dm_control/)(?=\S)", "", task)
        for task in tasks
    }
    short = {task: re.sub(r"(?<=\S)-v\d+(?= |$)", "", x, count=1) for task, x in short.items()}
    uses = Counter(short.values())
    return {task: name if uses[name] == 1 else task for task, name in short.items()}


def _commands(members: Sequence[PlacedRun]) -> list[str]:
    """One command, unless the user has pooled runs whose settings differ."""
    commands = []
    for same in group_by(members, lambda x: frozenset(flatten(x.run.config).items())).values():
        config, seeds = same[0].run.config, sorted({member.run.seed for member in same})
        commands.append(train_command(config, same[0].group, seeds, config.get("imports", [])))
    return commands
