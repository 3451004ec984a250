"""Numbers as people write them in tables: with either decimal mark, grouping and percentages."""

import functools
import math
import os
import re
from collections.abc import Sequence

from .columns import Row

DECIMAL_MARKS = {".": "point", ",": "comma"}


def read_numbers(
    path: os.PathLike[str] | str,
    rows: Sequence[Row],
    column: str,
    decimal: str | None = None,
    *,
    whole: bool = False,
) -> list[float]:
    """One column as finite numbers. Unless it is given, the column must show its decimal mark.

    Args:
        whole: Only whole numbers are expected, so 1,200 shows that the comma is no decimal mark.
    """
    if decimal is not None and decimal not in DECIMAL_MARKS:
        raise ValueError(f"The decimal mark must be '.' or ',', not {decimal!r}.")
    marks, undecided, deciding = {decimal} if decimal else set(DECIMAL_MARKS), None, None
    readings = [{m: parse_number(row.cells[column], m) for m in DECIMAL_MARKS} for row in rows]
    for row, reading in zip(rows, readings, strict=True):
        fitting = {mark for mark, number in reading.items() if number is not None}
        subject = f"{path}, {row.place}: the {column} {row.cells[column]!r}"
        if not fitting:
            raise ValueError(f"{subject} is not a finite number.")
        if not fitting & marks:
            source = f"{deciding.place} has" if deciding else "you chose"
            raise ValueError(
                f"{subject} does not fit the decimal {DECIMAL_MARKS[marks.pop()]} that {source}."
            )
        if marks - fitting:
            marks, deciding = fitting, row
        # Where a point groups thousands, spreadsheets separate by semicolons or tabs.
        is_plain = "," not in row.cells[column] and row.separator not in (";", "\t")
        if reading["."] != reading[","] and not is_plain and undecided is None:
            undecided = subject, reading
    if len(marks) > 1 and undecided and whole:
        marks = {m for m in marks if not any((x[m] or 0) % 1 for x in readings)} or marks
    if len(marks) > 1 and undecided:
        subject, reading = undecided
        raise ValueError(
            f"{subject} may mean {reading['.']:.12g} or {reading[',']:.12g}. State the decimal "
            "mark, or save the numbers without separators of thousands and with four decimals."
        )
    return [reading["." if "." in marks else ","] or 0.0 for reading in readings]


@functools.lru_cache(maxsize=1 << 14)
def parse_number(text: str, decimal: str = ".") -> float | None:
    """`text` as a finite number with this decimal mark, or None. 50% is 0.5."""
    text = " ".join(text.replace("\N{MINUS SIGN}", "-").split())
    grouping = "[ '\N{RIGHT SINGLE QUOTATION MARK}" + ("," if decimal == "." else ".") + "]"
    match = re.fullmatch(
        rf"([-+]?)([0-9]*|[1-9][0-9]{{0,2}}(?:{grouping}[0-9]{{3}})+)"
        rf"(?:[{decimal}]([0-9]*))?([eE][-+]?[0-9]+)? ?(%?)",
        text,
    )
    if match is None or not (match[2] or match[3]):
        return None
    sign, whole, fraction, exponent, percent = match.groups("")
    number = float(f"{sign}0{re.sub(grouping, '', whole)}.{fraction}{exponent}")
    return None if math.isinf(number) else number / 100 if percent else number
