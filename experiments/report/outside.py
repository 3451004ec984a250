"""Tables that join a leaderboard from elsewhere: scores, and the range of each task."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from ..tables.decimals import parse_number, read_numbers
from ..tables.spreadsheets import Row, read_table
from .records import OutsideScore, one_line

TASK = {"task": ("env", "env id", "environment", "game", "task name")}
SCORE_COLUMNS = {
    "method": ("algorithm", "algo", "method name"),
    **TASK,
    "seed": ("run", "trial"),
    "score": ("final score", "return", "final return", "result"),
}
RANGE_COLUMNS = {**TASK, "low": ("min", "random"), "high": ("max", "human")}


def read_scores(path: Path, decimal: str | None) -> list[OutsideScore]:
    """A row for each method, task and seed. A row with an empty score is kept, to be flagged."""
    rows = read_table(path, SCORE_COLUMNS)
    if not rows:
        raise ValueError(f"{path} has a header but no scores.")
    scored = [row for row in rows if row.cells["score"]]
    numbers = read_numbers(path, scored, "score", decimal)
    by_line = {row.line: number for row, number in zip(scored, numbers, strict=True)}
    return [
        OutsideScore(
            one_line(f"{path.name}, line {row.line}"),
            _name(path, row, "method"),
            _name(path, row, "task"),
            _seed(_name(path, row, "seed")),
            by_line.get(row.line),
        )
        for row in rows
    ]


def read_ranges(
    path: Path, tasks: Sequence[str], names: "TaskNames", decimal: str | None
) -> dict[str, tuple[float, float]]:
    """The scores that count as 0 and as 1, for each of `tasks`."""
    rows = read_table(path, RANGE_COLUMNS)
    # Both columns have one decimal mark, so either may show it.
    ends = [
        Row(x.line, {"end": x.cells[end]}, x.separator) for x in rows for end in ("low", "high")
    ]
    numbers = read_numbers(path, ends, "end", decimal)
    ranges = {}
    for row, low, high in zip(rows, numbers[::2], numbers[1::2], strict=True):
        place = f"{path}, line {row.line}"
        task = names.resolve(_name(path, row, "task"), place)
        if task in ranges:
            raise ValueError(f"{place}: {task} has a range already.")
        if low >= high:
            raise ValueError(f"{place}: low must be below high, but they are {low:g} and {high:g}.")
        ranges[task] = low, high
    if missing := [task for task in tasks if task not in ranges]:
        raise ValueError(f"{path} has no row for {', '.join(missing)}.")
    return ranges


class TaskNames:
    """Matches a task as a table spells it, in any letter case, to a task on the board.

    Args:
        known: Each task's other names, such as its bare ID.
    """

    def __init__(self, known: Mapping[str, Iterable[str]]) -> None:
        self._known = set(known)
        self._matches: dict[str, set[str]] = {}
        for task, others in known.items():
            for name in (task, *others):
                self._matches.setdefault(name.casefold(), set()).add(task)

    def resolve(self, name: str, place: str) -> str:
        """The task that `name` means. An unknown name starts a new one."""
        if name in self._known:
            return name
        first, *others = sorted(self._matches.setdefault(name.casefold(), {name}))
        if others:
            choices = " or ".join(map(repr, [first, *others]))
            raise ValueError(f"{place}: the task {name!r} could be {choices}. Write one of these.")
        return first


def _name(path: Path, row: Row, column: str) -> str:
    if name := one_line(row.cells[column]):
        return name
    raise ValueError(f"{path}, line {row.line}: the {column} is empty. Fill it in on every row.")


def _seed(text: str) -> str:
    """A spreadsheet may have saved the seed 3 as 3.0 or 3,00."""
    readings = {parse_number(text, mark) for mark in ".,"} - {None}
    number = readings.pop() if len(readings) == 1 else None
    is_whole = number is not None and number.is_integer() and abs(number) < 2**53
    return f"{number:.0f}" if is_whole else text
