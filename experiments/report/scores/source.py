"""A file of scores, with the options that name what the file itself does not."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ....core.options import unknown
from ...tables.decimals import parse_number
from ..records import OutsideScore, one_line

NAMES = ("method", "task", "seed")
COLUMNS = (*NAMES, "step", "score")
# What people, spreadsheets and loggers write for a run without a score.
_NO_SCORE = re.compile(
    r"[-+]?(?:nan|inf(?:inity)?)|[-\u2010-\u2015\u2212?x]+|n[./]?a\.?|<na>|null|none|missing|#\S+"
    r"|crash(?:ed)?|fail(?:ed)?|error|killed|diverged|time(?:d )?out|oom|dnf|running|tbd",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class ScoreOptions:
    """docs/leaderboard.md explains each."""

    metric: str = "return"
    decimal: str | None = None
    method: str | None = None
    tasks: Sequence[str] = ()
    columns: Mapping[str, str] = field(default_factory=dict)
    name_pattern: str | None = None

    def __post_init__(self) -> None:
        if strange := [name for name in self.columns if name not in COLUMNS]:
            raise unknown("kind of column", strange[0], COLUMNS)
        if self.name_pattern is not None:
            used = re.findall(r"\{(.*?)\}", self.name_pattern)
            if not used or len(used) > len(set(used)) or not set(used) <= set(NAMES):
                raise ValueError(
                    "The name pattern must hold {method}, {task} or {seed}, each at most once, "
                    f"and no other braces. It is {self.name_pattern!r}."
                )


@dataclass(frozen=True)
class Source:
    """`label` tells the file apart from the others that are read with it."""

    path: Path
    label: str
    options: ScoreOptions

    def names(self, run_name: str = "") -> dict[str, str]:
        """The method, task and seed, as far as the options give them. The pattern goes first."""
        options, names = self.options, {}
        if options.method:
            names["method"] = options.method
        if len(options.tasks) == 1:
            names["task"] = options.tasks[0]
        if options.name_pattern:
            in_path = rf"(?:^|/){_expression(options.name_pattern, '[^/]')}$"
            match = re.fullmatch(_expression(options.name_pattern, "."), run_name)
            if match := match or re.search(in_path, self.path.absolute().as_posix()):
                names |= match.groupdict()
        return names

    def score(
        self,
        where: str,
        names: Mapping[str, str],
        score: float | None,
        step: float | None = None,
        note: str = "",
    ) -> OutsideScore:
        """The score at `where` in this file. Without a seed, the file is one run."""
        place = one_line(f"{self.label}, {where}" if where else self.label)
        for name in ("method", "task"):
            if name not in names:
                raise ValueError(f"{place} names no {name}. {self.advice(name)}")
        method, task, seed = (one_line(names.get(name, self.label)) for name in NAMES)
        for name, text in zip(NAMES, (method, task, seed), strict=True):
            if not text:
                raise ValueError(f"{place}: the {name} is empty. Fill it in on every row.")
        return OutsideScore(place, method, task, plain_seed(seed), score, step, one_line(note))

    def advice(self, name: str) -> str:
        pattern = self.options.name_pattern
        missed = f" The pattern {pattern!r} gives none here." if pattern else ""
        return f"Give it with --{name} NAME or --name-pattern.{missed}"


def means_no_score(text: str) -> bool:
    return not text or _NO_SCORE.fullmatch(text) is not None


def _expression(pattern: str, character: str) -> str:
    """A name pattern as a regular expression, whose names are made of `character`."""
    parts = {"*": f"{character}*", "{seed}": r"(?P<seed>\d+)"}
    parts |= {f"{{{name}}}": f"(?P<{name}>{character}+?)" for name in ("method", "task")}
    return "".join(parts.get(x, re.escape(x)) for x in re.split(r"(\*|\{\w+\})", pattern))


def plain_seed(text: str) -> str:
    """A spreadsheet may have saved the seed 3 as 3.0 or 3,00."""
    readings = {parse_number(text, mark) for mark in ".,"} - {None}
    number = readings.pop() if len(readings) == 1 else None
    is_whole = number is not None and number.is_integer() and abs(number) < 2**53
    return f"{number:.0f}" if is_whole else text
