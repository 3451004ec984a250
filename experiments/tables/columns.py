"""The columns that a reader wants, and where they stand among a table's headers."""

import functools
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

Spellings = Mapping[str, Sequence[str]]


@dataclass(frozen=True, slots=True)
class Row:
    """The wanted cells of one row.

    Attributes:
        line: Where the row begins, from 1. In a JSON file, `unit` says that it counts entries.
        separator: Empty where the file has none.
    """

    line: int
    cells: dict[str, str]
    separator: str = ""
    unit: str = "line"

    @property
    def place(self) -> str:
        return f"{self.unit} {self.line}"


class ColumnError(ValueError):
    """No header, or more than one, fits the column `name`."""

    def __init__(self, message: str, name: str = "") -> None:
        super().__init__(message)
        self.name = name


@dataclass(frozen=True)
class Columns:
    """Headers match whatever their case, spacing and punctuation.

    Attributes:
        required: From a column's name to its other spellings. Its own name goes before them.
        optional: Likewise.
        last_resorts: Spellings that count only for a column that is not found yet, in turn.
        chosen: The header or the position of a column, in place of all its spellings.
    """

    required: Spellings
    optional: Spellings = field(default_factory=dict)
    last_resorts: Sequence[Spellings] = ()
    chosen: Mapping[str, str | int] = field(default_factory=dict)

    def find(self, headers: Sequence[str]) -> dict[str, list[int]]:
        """All positions that fit each column. A column without any is left out."""
        by_spelling: dict[str, list[int]] = {}
        for position, header in enumerate(headers):
            by_spelling.setdefault(_plain(header), []).append(position)

        def positions(*spellings: str) -> list[int]:
            wanted = set(map(_plain, spellings))
            return sorted(i for spelling in wanted for i in by_spelling.get(spelling, ()))

        found = {}
        for name, spellings in {**self.required, **self.optional}.items():
            found[name] = positions(name) or positions(*spellings)
        for resort in self.last_resorts:
            for name, spellings in resort.items():
                found[name] = found.get(name) or positions(*spellings)[: _rivals_kept(spellings)]
        for name, choice in self.chosen.items():
            if isinstance(choice, int):
                found[name] = [choice] if choice < len(headers) else []
            else:
                exact = [i for i, header in enumerate(headers) if header.strip() == choice]
                found[name] = exact or positions(choice)
        return {name: places for name, places in found.items() if places}

    def match(self, place: str, headers: Sequence[str]) -> dict[str, int]:
        """The one position of each column that is there."""
        found = self.find(headers)
        accepted = {name: [name, *spellings] for name, spellings in self.required.items()}
        for name, spellings in (accepted | {x: [y] for x, y in self.chosen.items()}).items():
            if name not in found:
                wanted = " or ".join(map(repr, spellings))
                seen = ", ".join(repr(header.strip()[:40]) for header in headers[:12])
                raise ColumnError(f"{place}: there is no column {wanted}, only {seen}.", name)
        for name, positions in found.items():
            if len(positions) > 1:
                rivals = " and ".join(repr(headers[i].strip()) for i in positions)
                message = f"{place}: {rivals} could each be the {name}. Rename all but one."
                raise ColumnError(message, name)
        return {name: positions[0] for name, positions in found.items()}


def _rivals_kept(spellings: Sequence[str]) -> int | None:
    """Of headers with one and the same spelling, such as Name and name, the first counts."""
    return 1 if len(spellings) == 1 else None


@functools.lru_cache(maxsize=1 << 12)
def _plain(header: str) -> str:
    return re.sub(r"[\W_]+", "", header.casefold())
