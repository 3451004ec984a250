"""Tasks as outside tables name them, and the range of each task's scores."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from ..tables.decimals import read_numbers
from ..tables.spreadsheets import read_table
from ..tables.summaries import without_summaries
from .records import MAX_RECORDS, name_key, one_line
from .scores.table import TASK

RANGE_COLUMNS = {"task": TASK, "low": ("min", "random"), "high": ("max", "human")}


def read_ranges(
    path: Path, tasks: Sequence[str], names: "TaskNames", decimal: str | None
) -> dict[str, tuple[float, float]]:
    """The scores that count as 0 and as 1, for each of `tasks`."""
    rows = read_table(path, RANGE_COLUMNS, max_lines=MAX_RECORDS)
    rows = list(without_summaries(path, rows, ["task"]))
    # Both columns have one decimal mark, so either may show it.
    ends = [replace(row, cells={"end": row.cells[end]}) for row in rows for end in ("low", "high")]
    numbers = read_numbers(path, ends, "end", decimal)
    ranges = {}
    for row, low, high in zip(rows, numbers[::2], numbers[1::2], strict=True):
        place = f"{path}, {row.place}"
        if not (name := one_line(row.cells["task"])):
            raise ValueError(f"{place}: the task is empty. Fill it in on every row.")
        task = names.resolve(name, place)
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
                self._matches.setdefault(name_key(name), set()).add(task)

    def resolve(self, name: str, place: str) -> str:
        """The task that `name` means. An unknown name starts a new one."""
        if name in self._known:
            return name
        first, *others = sorted(self._matches.setdefault(name_key(name), {name}))
        if others:
            choices = " or ".join(map(repr, [first, *others]))
            raise ValueError(f"{place}: the task {name!r} could be {choices}. Write one of these.")
        return first
