"""A user's file as text or as JSON, within limits that are checked first."""

import io
import json
import warnings
from pathlib import Path
from typing import Any

from bs4.dammit import UnicodeDammit

MAX_MEGABYTES = 128
MAX_LINES = 10_000_000
MAX_LINE_LENGTH = 4_000_000
MAX_JSON_VALUES = 4_000_000
MAX_DEPTH = 100
ARCHIVES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x1f\x8b")


def check_megabytes(path: Path, size: int, limit: int | None = None) -> None:
    limit = limit or MAX_MEGABYTES
    if size > limit * 2**20:
        raise ValueError(f"{path} is larger than the limit of {limit} MB.")


def read_text(path: Path, megabytes: int | None = None) -> str:
    check_megabytes(path, path.stat().st_size, megabytes)
    with open(path, "rb") as file:
        data = file.read((megabytes or MAX_MEGABYTES) * 2**20 + 1)
    check_megabytes(path, len(data), megabytes)  # a pipe states no size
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
    text = text.replace("\ufeff", "").removesuffix("\x1a")
    if not text or text.isspace():
        raise ValueError(f"{path} is empty.")
    return text


def read_lines(path: Path, max_lines: int = MAX_LINES) -> list[str]:
    text = read_text(path)
    if max(text.count("\n"), text.count("\r")) > max_lines:
        raise ValueError(f"{path} is longer than the limit of {max_lines:,} lines.")
    lines = io.StringIO(text, newline=None).readlines()
    if len(longest := max(lines, key=len)) > MAX_LINE_LENGTH:
        place = f"{path}, line {lines.index(longest) + 1}"
        raise ValueError(f"{place} is longer than the limit of {MAX_LINE_LENGTH:,} characters.")
    return lines


def read_json(path: Path, megabytes: int | None = None) -> Any:
    text = read_text(path, megabytes)
    # Our own formats state their version, and have limits of their own.
    if text.count(",") > MAX_JSON_VALUES and '"format_version"' not in text:
        raise ValueError(f"{path} holds more than the limit of {MAX_JSON_VALUES:,} values.")
    try:
        return parse_json(text)
    except ValueError as error:
        advice = " A file with one object per line must end in .jsonl." * ("Extra" in str(error))
        raise ValueError(f"{path} cannot be read as JSON: {error}.{advice}") from error


def parse_json(text: str) -> Any:
    try:
        value = json.loads(text, object_pairs_hook=_keeping_repeats)
    except RecursionError:
        raise _too_deep() from None
    if text.count("[") + text.count("{") > MAX_DEPTH:
        check_depth(value)
    return value


def check_depth(value: Any) -> None:
    """Refuse lists and mappings that are nested so deep that recursion over them could fail."""
    level = [value] if isinstance(value, dict | list) else []
    for _ in range(MAX_DEPTH):
        items = (x for each in level for x in (each.values() if isinstance(each, dict) else each))
        level = list({id(x): x for x in items if type(x) in (dict, list)}.values())
    if level:
        raise _too_deep()


def _too_deep() -> ValueError:
    return ValueError(f"it is nested deeper than the limit of {MAX_DEPTH} levels")


def _keeping_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A repeated key gets a space after it, so that its value replaces no other unnoticed."""
    values: dict[str, Any] = {}
    for key, value in pairs:
        while key in values:
            key += " "
        values[key] = value
    return values
