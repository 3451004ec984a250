"""Tables that people write: CSV as spreadsheets save it, JSON Lines and JSON."""

import csv
import os
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from .columns import Columns, Row, Spellings
from .json_rows import json_lines_rows, json_rows
from .text import MAX_LINES, read_json, read_lines
from .writing import FORMULA

MAX_TITLE_LINES = 100
SEPARATORS = ",;\t|"
JSON_LINES = (".jsonl", ".ndjson")
_SPACES_AFTER_QUOTE = re.compile(r'" +$')
_RULE = re.compile(":?-{3,}:?")


def read_table(
    path: os.PathLike[str] | str,
    required: Spellings,
    optional: Spellings | None = None,
    max_lines: int = MAX_LINES,
) -> list[Row]:
    """The rows of a CSV, TSV, JSON Lines or JSON file of up to 128 MB, without the empty ones.

    Both mappings go from a column's name to its other spellings. Other columns are left out.
    Cells may be empty.
    """
    path, columns = Path(path).expanduser(), Columns(required, optional or {})
    if path.suffix.lower() != ".json":
        rows = list(rows_in(path, read_lines(path, max_lines), columns))
    elif (entries := json_rows(path, read_json(path), columns)) is not None:
        rows = list(entries)
    else:
        raise ValueError(f"{path} must hold a list of objects with {', '.join(required)}.")
    empty = {name: "" for row in rows for name in row.cells}
    return [x if len(x.cells) == len(empty) else replace(x, cells=empty | x.cells) for x in rows]


def rows_in(path: Path, lines: list[str], columns: Columns) -> Iterator[Row]:
    """Row after row, so that a reader can stop at its limit."""
    read = json_lines_rows if path.suffix.lower() in JSON_LINES else _csv_rows
    return read(path, lines, columns)


def _csv_rows(path: Path, lines: list[str], columns: Columns) -> Iterator[Row]:
    start, separator = _find_header(lines, columns)
    records = _records(path, lines, start, separator)
    header_line, headers = next(records)
    positions = columns.match(f"{path}, line {header_line}", headers)
    if len(headers) == 1:
        separator, records = "", _single_cells(path, lines, start + 1)
    needed = max((positions[name] + 1 for name in columns.required), default=1)
    for line, cells in records:
        if separator and _is_decoration(cells, headers):
            continue
        if len(cells) < needed or any(cells[len(headers) :]):
            advice = f" Put a cell that holds {separator!r} in quotes." * (len(cells) > needed)
            raise ValueError(
                f"{path}, line {line}: the header on line {header_line} has {len(headers)} "
                f"cells, but this row has {len(cells)}.{advice}"
            )
        cells += [""] * (len(headers) - len(cells))
        wanted = {name: _unguarded(cells[i]) for name, i in positions.items()}
        if any(wanted.values()):
            yield Row(line, wanted, separator)


def _find_header(lines: list[str], columns: Columns) -> tuple[int, str]:
    """The first line with all required columns, or else the nearest miss, and its separator."""
    stated = re.fullmatch(r'"?sep=(.)"?[\s,;]*', lines[0], re.IGNORECASE)
    best, best_merit = (0, ","), (-1, 0, 0)
    for start in range(min(len(lines), MAX_TITLE_LINES + 1)):
        for separator in stated[1] if stated else SEPARATORS:
            nearby = [line[: csv.field_size_limit() // 4] for line in lines[start : start + 4]]
            headers = next(csv.reader(nearby, delimiter=separator, skipinitialspace=True))
            found = columns.find(headers).keys()
            merit = len(found & columns.required), len(found - columns.required), len(headers)
            if merit > best_merit:
                best, best_merit = (start, separator), merit
        if best_merit[0] == len(columns.required) and any(best_merit[:2]):
            break
    return best


def _records(
    path: Path, lines: list[str], start: int, separator: str
) -> Iterator[tuple[int, list[str]]]:
    # Spaces between a closing quote and the line's end are no reason to refuse a file.
    rest = (_SPACES_AFTER_QUOTE.sub('"', lines[i]) for i in range(start, len(lines)))
    reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
    line = start + 1
    try:
        for cells in reader:
            yield line, [cell.strip() for cell in cells]
            line = start + reader.line_num + 1
    except csv.Error as error:
        raise ValueError(
            f"{path}, line {line}: a quote is misplaced or never closed ({error})."
        ) from error


def _single_cells(path: Path, lines: list[str], start: int) -> Iterator[tuple[int, list[str]]]:
    """A file of one column has no separator, so commas and inner quotes are part of the text."""
    while start < len(lines):
        text = lines[start].strip()
        if re.fullmatch(r'"(?:[^"]|"")*+"?', text):
            yield next(_records(path, lines, start, "\0"))
            while text.count('"') % 2:  # the cell spans several lines
                start += 1
                text += lines[start]
        else:
            yield start + 1, [text]
        start += 1


def _is_decoration(cells: list[str], headers: list[str]) -> bool:
    """An empty row, a comment, Markdown's rule or fence, or the header of a joined file."""
    filled = [cell for cell in cells if cell]
    is_comment = len(cells) < len(headers) and bool(cells) and cells[0].startswith(("#", "```"))
    return is_comment or cells == headers or all(map(_RULE.fullmatch, filled))


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell
