"""Rows such as Total and Mean, which sum up a table and are not part of its data."""

import functools
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from .columns import Row

SHOWN = 5
_TOTALS = (
    r"(?:grand |sub ?-?)?totals?|sum|mean|average|avg|median|iqm|total g[ée]n[ée]ral|totale|totaal"
    r"|gesamt(?:ergebnis|summe)?|summe|mittelwert|somme|moyenne|suma|итого|合计|合計|总计|平均"
)
_SPREADS = (
    r"std|st(?:d|andard)?[ ._]*(?:dev(?:iation)?|err(?:or)?)|sd|sem?|min(?:imum)?|max(?:imum)?"
)
_AFTER = r"(?: (?:counts?|visits|rows|captions|scores?|hns))?(?: ?\(.*\))?[ :.*]*"
_TOTAL = re.compile(rf"\**(?:{_TOTALS}){_AFTER}")
_SPREAD = re.compile(rf"\**(?:{_SPREADS}){_AFTER}")
_LABEL = re.compile(rf"\**(?:{_TOTALS}|{_SPREADS}|overall|all(?: \w+)?){_AFTER}")
_MENTION = re.compile(rf"\b(?:{_TOTALS}|{_SPREADS}|overall|all)\b")


def without_summaries(
    path: Path, rows: Iterable[Row], names: Sequence[str], *, nested: bool = False
) -> Iterator[Row]:
    """The rows that hold data. One warning names the others.

    Args:
        names: The columns that say what a row is about. Those that the table lacks are skipped.
        nested: Each of them subdivides the one before, as seeds do a task. Then "mean" for a seed
            sums up that task's other seeds, and is data only where there are none.
    """
    summaries, undecided, groups = [], [], set()
    for row in rows:
        cells = tuple(row.cells[name].casefold() for name in names if name in row.cells)
        labelled = [i for i, cell in enumerate(cells) if is_summary_label(cell)]
        if _is_plainly_summary(cells) or (nested and len(labelled) > 1):
            summaries.append(row)
        elif nested and labelled and labelled[0] > 0:
            undecided.append((row, cells[: labelled[0]], cells[labelled[0]]))
        else:
            if nested:
                groups.update(cells[:end] for end in range(1, len(cells)))
            yield row
    kept: dict[tuple[str, ...], str] = {}
    for row, group, label in undecided:
        if group in groups or _SPREAD.fullmatch(label) or kept.setdefault(group, label) != label:
            summaries.append(row)
        else:
            yield row
    _warn(path, sorted(summaries, key=lambda row: row.line), names)


@functools.lru_cache(maxsize=1 << 12)
def is_summary_label(text: str) -> bool:
    return _LABEL.fullmatch(text.casefold()) is not None


def _is_plainly_summary(cells: tuple[str, ...]) -> bool:
    """Beside other names, a word such as "sum" may be a method's. Beside a gap it is not."""
    if len(cells) == 1:
        return is_summary_label(cells[0]) and _TOTAL.fullmatch(cells[0]) is not None
    return not all(cells) and any(map(_MENTION.search, cells))


def _warn(path: Path, summaries: list[Row], names: Sequence[str]) -> None:
    if not summaries:
        return
    shown = []
    for row in summaries[:SHOWN]:
        label = " ".join(filter(None, map(row.cells.get, names)))
        shown.append(f"{row.place} ({label[:60]!r})")
    more = f" and {len(summaries) - SHOWN:,} more" * (len(summaries) > SHOWN)
    warnings.warn(
        f"{path}, {', '.join(shown)}{more}: left out as a summary of other rows. "
        "If such a row is data, give it another name.",
        stacklevel=2,
    )
