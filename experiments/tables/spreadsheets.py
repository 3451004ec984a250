"""Tables that people write: CSV as spreadsheets save it, and JSON Lines."""

import csv
import io
import json
import os
import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from types import MappingProxyType

from bs4.dammit import UnicodeDammit

from .writing import FORMULA

MAX_MEGABYTES = 128
MAX_TITLE_LINES = 100
SEPARATORS = ",;\t|"
ARCHIVES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x1f\x8b")

Columns = Mapping[str, Sequence[str]]


@dataclass(frozen=True)
class Row:
    """`line` is where the row begins, from 1. `separator` is empty where the file has none."""

    line: int
    cells: dict[str, str]
    separator: str = ""


def read_table(
    path: os.PathLike[str] | str, required: Columns, optional: Columns = MappingProxyType({})
) -> list[Row]:
    """The rows of a CSV, TSV or JSON Lines file of up to 128 MB, without the empty ones.

    Both mappings go from a column's name to its other spellings. Headers match whatever their
    case, spacing and punctuation. Other columns are left out. Cells may be empty.
    """
    path = Path(path).expanduser()
    lines = io.StringIO(_read_text(path), newline=None).readlines()
    if not any(line.strip() for line in lines):
        raise ValueError(f"{path} is empty.")
    read = _json_rows if path.suffix.lower() in (".jsonl", ".ndjson") else _csv_rows
    return [row for row in read(path, lines, required, optional) if any(row.cells.values())]


def _read_text(path: Path) -> str:
    with open(path, "rb") as file:
        data = file.read(MAX_MEGABYTES * 2**20 + 1)
    if len(data) > MAX_MEGABYTES * 2**20:
        raise ValueError(f"{path} is larger than the limit of {MAX_MEGABYTES} MB.")
    if data.startswith(ARCHIVES):
        raise ValueError(f"{path} is a workbook or an archive. Save the table as CSV.")
    decoded = UnicodeDammit(data, user_encodings=[json.detect_encoding(data), "windows-1252"])
    text, encoding = decoded.unicode_markup or "", decoded.original_encoding or "utf-8"
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise ValueError(f"{path}, line {line}: a NUL byte. This is damaged or not a text file.")
    if not encoding.startswith("utf") or decoded.contains_replacement_characters:
        message = f"{path} is not valid UTF-8, so it was read as {encoding}. Check its accents."
        warnings.warn(message, stacklevel=2)
    # Joined files have a byte order mark each, and DOS ended a file with Ctrl-Z.
    return text.replace("\ufeff", "").removesuffix("\x1a")


def _plain(header: str) -> str:
    return re.sub(r"[\W_]+", "", header.casefold())


def _positions(headers: Sequence[str], columns: Columns) -> dict[str, list[int]]:
    """Where each column stands. Its own name goes before its other spellings."""
    plain, found = [_plain(header) for header in headers], {}
    for name, spellings in columns.items():
        wanted = {_plain(name)} if _plain(name) in plain else set(map(_plain, spellings))
        if positions := [i for i, header in enumerate(plain) if header in wanted]:
            found[name] = positions
    return found


def _match(
    place: str, headers: Sequence[str], required: Columns, optional: Columns
) -> dict[str, int]:
    found = _positions(headers, {**required, **optional})
    for name, spellings in required.items():
        if name not in found:
            accepted = " or ".join(map(repr, [name, *spellings]))
            seen = ", ".join(repr(header.strip()[:40]) for header in headers[:12])
            raise ValueError(f"{place}: there is no column {accepted}, only {seen}.")
    for name, positions in found.items():
        if len(positions) > 1:
            rivals = " and ".join(repr(headers[i].strip()) for i in positions)
            raise ValueError(f"{place}: {rivals} could each be the {name}. Rename all but one.")
    return {name: positions[0] for name, positions in found.items()}


def _json_rows(path: Path, lines: list[str], required: Columns, optional: Columns) -> list[Row]:
    rows = []
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        place = f"{path}, line {number}"
        try:
            pairs = json.loads(line, object_pairs_hook=tuple)  # keeps repeated keys visible
        except (ValueError, RecursionError) as error:
            raise ValueError(f"{place}: this is not JSON: {error}") from error
        if not isinstance(pairs, tuple):
            raise ValueError(f"{place}: each line must hold one JSON object.")
        cells = {}
        for name, i in _match(place, [key for key, _ in pairs], required, optional).items():
            value = pairs[i][1]
            if isinstance(value, list | tuple):
                raise ValueError(f"{place}: the {name} must be text or a number.")
            is_text = isinstance(value, str)
            cells[name] = value.strip() if is_text else "" if value is None else json.dumps(value)
        rows.append(Row(number, cells))
    empty = {name: "" for row in rows for name in row.cells}
    return [Row(row.line, empty | row.cells) for row in rows]


def _csv_rows(path: Path, lines: list[str], required: Columns, optional: Columns) -> Iterator[Row]:
    start, separator = _find_header(lines, required, optional)
    records = _records(path, lines, start, separator)
    header_line, headers = next(records)
    positions = _match(f"{path}, line {header_line}", headers, required, optional)
    if len(headers) == 1:
        separator, records = "", _single_cells(path, lines, start + 1)
    needed = max((positions[name] + 1 for name in required), default=1)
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
        yield Row(line, {name: _unguarded(cells[i]) for name, i in positions.items()}, separator)


def _find_header(lines: list[str], required: Columns, optional: Columns) -> tuple[int, str]:
    """The first line with all required columns, or else the nearest miss, and its separator."""
    stated = re.fullmatch(r'"?sep=(.)"?[\s,;]*', lines[0], re.IGNORECASE)
    best, best_merit = (0, ","), (-1, 0, 0)
    for start in range(min(len(lines), MAX_TITLE_LINES + 1)):
        for separator in stated[1] if stated else SEPARATORS:
            nearby = [line[: csv.field_size_limit() // 4] for line in lines[start : start + 4]]
            headers = next(csv.reader(nearby, delimiter=separator, skipinitialspace=True))
            found = _positions(headers, required), _positions(headers, optional)
            merit = len(found[0]), len(found[1]), len(headers)
            if merit > best_merit:
                best, best_merit = (start, separator), merit
        if best_merit[0] == len(required) and any(best_merit[:2]):
            break
    return best


def _records(
    path: Path, lines: list[str], start: int, separator: str
) -> Iterator[tuple[int, list[str]]]:
    # Spaces between a closing quote and the line's end are no reason to refuse a file.
    rest = (re.sub(r'" +$', '"', lines[i]) for i in range(start, len(lines)))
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
    return is_comment or cells == headers or all(re.fullmatch(":?-{3,}:?", x) for x in filled)


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell
