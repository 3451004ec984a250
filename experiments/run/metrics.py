"""Reads a run's metrics.csv back in order to write it anew, which must lose nothing."""

import csv
import itertools
from pathlib import Path

# Curves and reports read these, so they must still be numbers.
NUMBERS = ("env_steps", "train_seconds", "return", "success", "eval_return", "eval_success")
UNDECODED = "\ufffd"


def read_intact_rows(path: Path, count: int | None = None) -> list[dict[str, str]]:
    """The first `count` rows, or all. A file that is no longer as a run writes it is refused.

    What follows those rows is not read, since a crash may have left anything there.
    """
    if not path.exists():
        return []
    rows: list[dict[str, str]] = []
    with open(path, encoding="utf-8-sig", errors="replace", newline="") as file:
        reader = csv.reader(file)
        try:
            header = next(reader, [])
            for cells in itertools.islice(filter(None, reader), count):
                rows.append(_checked_row(header, cells, rows[-1] if rows else None))
        except (ValueError, csv.Error) as error:
            raise ValueError(
                f"{path} cannot be continued, and is left as it is. Line {reader.line_num}: "
                f"{error}. Save it as UTF-8 with commas between cells and decimal points, in the "
                "order of env_steps, or move it away to go on without those rows."
            ) from error
    return rows


def _checked_row(
    header: list[str], cells: list[str], previous: dict[str, str] | None
) -> dict[str, str]:
    if any(UNDECODED in cell for cell in (*header, *cells)):
        raise ValueError("the text is not UTF-8")
    if "env_steps" not in header:
        raise ValueError("the first line names no column env_steps")
    row = dict(zip(header, cells, strict=False))
    if not len(row) == len(header) == len(cells):
        raise ValueError(f"there are {len(cells)} cells for {len(set(header))} distinct columns")
    numbers = {name: float(row[name]) for name in NUMBERS if row.get(name)}
    if not numbers.get("env_steps", -1) >= (float(previous["env_steps"]) if previous else 0):
        raise ValueError("env_steps is missing or out of order")
    return row
