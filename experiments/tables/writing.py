"""Rows of results as a CSV file."""

import csv
import io
import math
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from ...core.files import write_atomically

# Text that already begins with the guard gets another, so that reading it back is exact.
FORMULA = re.compile(r"'*[=+\-@\t\r]")


def write_rows(rows: Sequence[Mapping[str, Any]], path: Path) -> list[str]:
    """Write all columns that any row has, and return them. Missing values stay empty."""
    write_atomically(path, csv_text(rows).encode())
    return _columns(rows)


def csv_text(rows: Sequence[Mapping[str, Any]]) -> str:
    text = io.StringIO()
    writer = csv.DictWriter(text, _columns(rows), lineterminator="\n")
    if rows:
        writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def write_table(rows: Sequence[Mapping[str, Any]], path: Path) -> None:
    """`write_rows`, rounded for reading."""
    write_rows([{name: _cell(value) for name, value in row.items()} for row in rows], path)


def _columns(rows: Sequence[Mapping[str, Any]]) -> list[str]:
    return list(dict.fromkeys(name for row in rows for name in row))


def _cell(value: Any) -> Any:
    if isinstance(value, float):
        return "" if math.isnan(value) else f"{value:.4g}" if abs(value) < 1000 else round(value)
    return guard_text(value)


def guard_text(value: Any) -> Any:
    """Put ' before text that a spreadsheet would run as a formula."""
    return f"'{value}" if isinstance(value, str) and FORMULA.match(value) else value
