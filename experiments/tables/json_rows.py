"""Tables in JSON Lines, and in JSON as the json module and pandas write them."""

import json
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from .columns import Columns, Row
from .text import parse_json


def json_lines_rows(path: Path, lines: Sequence[str], columns: Columns) -> Iterator[Row]:
    def records() -> Iterator[tuple[int, Any]]:
        for number, line in enumerate(lines, 1):
            if line.strip():
                try:
                    yield number, parse_json(line)
                except ValueError as error:
                    raise ValueError(f"{path}, line {number}: this is not JSON: {error}") from error

    return _rows(path, records(), "line", columns)


def json_rows(path: Path, value: Any, columns: Columns) -> Iterator[Row] | None:
    """The rows of a parsed JSON file, or None if it holds no table."""
    records = _records(value, columns)
    return None if records is None else _rows(path, enumerate(records, 1), "entry", columns)


def _records(value: Any, columns: Columns) -> Iterable[Any] | None:
    if not isinstance(value, dict):
        return value if _is_records(value) else None
    if len(tables := [x for x in value.values() if _is_records(x)]) == 1:  # {"results": [...]}
        return tables[0]
    headers, rows = value.get("columns"), value.get("data")
    if isinstance(headers, list) and isinstance(rows, list):  # pandas' "split"
        fits = all(isinstance(row, list) and len(row) == len(headers) for row in rows)
        return (dict(zip(map(str, headers), row, strict=True)) for row in rows) if fits else None
    if not value or not all(isinstance(x, dict | list) for x in value.values()):
        return None
    if len(columns.find(list(value))) > 1:  # a list or a mapping for each column
        by_row = {key: dict(enumerate(x)) if isinstance(x, list) else x for key, x in value.items()}
        labels = dict.fromkeys(label for column in by_row.values() for label in column)
        return ({key: column.get(label) for key, column in by_row.items()} for label in labels)
    first = next(iter(value.values()))
    is_by_index = isinstance(first, dict) and len(columns.find(list(first))) > 1
    return value.values() if is_by_index and all(map(str.isdigit, value)) else None


def _is_records(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict)


def _rows(
    path: Path, records: Iterable[tuple[int, Any]], unit: str, columns: Columns
) -> Iterator[Row]:
    keys, positions = None, {}
    for number, record in records:
        place = f"{path}, {unit} {number}"
        if not isinstance(record, dict):
            raise ValueError(f"{place}: each {unit} must hold one JSON object.")
        if list(record) != keys:
            keys = list(record)
            positions = columns.match(place, keys)
        values = list(record.values())
        cells = {name: _cell(place, name, values[i]) for name, i in positions.items()}
        if any(cells.values()):
            yield Row(number, cells, unit=unit)


def _cell(place: str, name: str, value: Any) -> str:
    if isinstance(value, list | dict):
        raise ValueError(f"{place}: the {name} must be text or a number.")
    if isinstance(value, str):
        return value.strip()
    return "" if value is None else json.dumps(value)
