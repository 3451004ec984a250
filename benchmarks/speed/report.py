"""Measured rows as Markdown tables and as CSV records."""

import math
import statistics
from collections.abc import Sequence
from typing import Any, NamedTuple

from .catalogue import Group, Row
from .jobs import INSTALL
from .timing import Figures

ABSENT = "-"
EXTRAS = {"peak_mb": "Peak MiB", "gpu_peak_mb": "GPU MiB", "first_call": "First call, s"}


class Result(NamedTuple):
    """A row and each side's figures, which are empty if that side did not run."""

    group: Group
    row: Row
    ours: Figures
    peer: Figures

    @property
    def ratio(self) -> float | None:
        """How many times as fast as the peer we are."""
        if not (self.ours and self.peer):
            return None
        ratio = self.ours[self.row.figure] / self.peer[self.row.figure]
        return ratio if self.group.unit.endswith("/s") else 1 / ratio

    def record(self) -> dict[str, Any]:
        record = {"work": self.row.work, "unit": self.group.unit, "peer_name": self.group.peer}
        for side, figures in (("ours", self.ours), ("peer", self.peer)):
            record |= {side: figures.get(self.row.figure)}
            record |= {f"{side}_{name}": figures.get(name) for name in EXTRAS}
        return record | {"ratio": self.ratio, "note": self.row.note}


def markdown(group: Group, results: Sequence[Result], whole: bool) -> str:
    """A group's table and its notes. Only a `whole` group has a geometric mean."""
    extras = [name for name in EXTRAS if any(name in result.ours for result in results)]
    rows = [_cells(result, extras) for result in results]
    ratios = [result.ratio for result in results if result.ratio is not None]
    if group.has_mean and whole and len(ratios) == len(results):
        rows.append({"Work": "Geometric mean", "Ratio": number(statistics.geometric_mean(ratios))})
    columns = [name for name in rows[0] if any(row.get(name) for row in rows)]
    lines = [f"### {group.title}", "", *_table(columns, rows)]
    notes = [f"- {result.row.work}: {result.row.note}" for result in results if result.row.note]
    jobs = [job for result in results for job in (result.row.ours, result.row.peer) if job]
    for package in dict.fromkeys(package for job in jobs for package in job.missing):
        notes.append(f"- {package} is not installed: `{INSTALL[package]}`")
    return "\n".join([*lines, "", *notes] if notes else lines)


def number(value: float | None) -> str:
    """Three significant digits."""
    if value is None:
        return ABSENT
    places = 2 - math.floor(math.log10(value)) if value > 0 else 0
    return f"{round(value, places):,.{min(max(places, 0), 3)}f}"


def _cells(result: Result, extras: Sequence[str]) -> dict[str, str]:
    group, row = result.group, result.row
    sides = [result.ours, result.peer] if row.peer else [result.ours]
    cells = {"Work": row.work, f"Wanderlust, {group.unit}": number(result.ours.get(row.figure))}
    if row.peer:
        cells[f"{group.peer}, {group.unit}"] = number(result.peer.get(row.figure))
        cells["Ratio"] = number(result.ratio)
    return cells | {EXTRAS[x]: " / ".join(number(side.get(x)) for side in sides) for x in extras}


def _table(columns: Sequence[str], rows: Sequence[dict[str, str]]) -> list[str]:
    """Padded, so that it also reads well in a terminal."""
    body = [[row.get(name, "") for name in columns] for row in rows]
    widths = [max(map(len, column)) for column in zip(columns, *body, strict=True)]
    rule = ["-" * widths[0], *(":".rjust(width, "-") for width in widths[1:])]

    def line(cells: Sequence[str]) -> str:
        padded = [cells[0].ljust(widths[0]), *map(str.rjust, cells[1:], widths[1:])]
        return f"| {' | '.join(padded)} |"

    return [line(cells) for cells in (columns, rule, *body)]
