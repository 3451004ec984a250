"""What a leaderboard is made from: runs, and scores from elsewhere."""

import re
import sys
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..tables.text import check_depth

MAX_RECORDS = 100_000
JOINERS = "\u200c\u200d"  # invisible, but part of Persian words and of emoji
TYPOGRAPHY = str.maketrans("\u2018\u2019\u201c\u201d\u2010\u2013\u2014", "''\"\"---")
STATUSES = ("finished", "unfinished", "failed", "damaged")
# The top-level settings that change what a run learns or scores. No other splits a group.
DECISIVE = (
    "env",
    "agent",
    "reward",
    "eval",
    "total_steps",
    "stop_at_success",
    "init_from",
    "pretrain",
    "device",
)
RESULT_NUMBERS = (
    "env_steps",
    "train_seconds",
    "final_return",
    "final_success",
    "solved_at_steps",
    "solved_at_seconds",
)


@dataclass(frozen=True)
class Run:
    """A run folder in brief.

    Attributes:
        config: Empty where the run has none that can be read.
        result: Empty unless the run is finished.
        curve: Thinned columns of metrics.csv, all of one length.
        error: Why the run failed, or what is damaged.
        path: The folder, unless the run comes from a runs.json.
    """

    name: str
    status: str
    config: dict[str, Any] = field(default_factory=dict)
    result: dict[str, Any] = field(default_factory=dict)
    curve: dict[str, list[float | None]] = field(default_factory=dict)
    error: str = ""
    path: Path | None = field(default=None, compare=False)

    @property
    def seed(self) -> int:
        return self.config["seed"]

    def score(self, metric: str) -> float | None:
        if metric in ("return", "success"):
            return self.result.get(f"final_{metric}")
        return self.result.get("env_metrics", {}).get(metric)


@dataclass(frozen=True)
class OutsideScore:
    """One run's score from a user's file.

    Attributes:
        place: Its file and line.
        score: None if the run has none. `note` then says what the file has in its place.
        step: Where the run's curve ends, if it has one.
    """

    place: str
    method: str
    task: str
    seed: str
    score: float | None
    step: float | None = None
    note: str = ""


@dataclass(frozen=True)
class Flag:
    """Something that a reader of the figures should know."""

    kind: str
    text: str


def checked_config(config: Any) -> dict[str, Any]:
    """The part of a config that a leaderboard keeps."""
    check_depth(config)
    for group, key in (("env", "id"), ("agent", "name"), ("reward", "name")):
        if not isinstance(_mapping(_mapping(config, "the config").get(group), group).get(key), str):
            raise ValueError(f"the config has no {group}.{key}")
    for key in ("seed", "total_steps"):
        if not is_number(config.get(key)):
            raise ValueError(f"the config has no {key}")
    for key in ("kwargs", "eval_kwargs"):
        _mapping(config["env"].get(key, {}), f"env.{key}")
    _mapping(config.get("eval", {}), "eval")
    kept = (*DECISIVE, "imports", "seed", *["env_file"] * bool(config.get("env_file")))
    return {key: config[key] for key in kept if key in config}


def checked_result(result: Any) -> dict[str, Any]:
    """The part of a result that a leaderboard keeps."""
    check_depth(result)
    kept: dict[str, Any] = {key: _mapping(result, "the result").get(key) for key in RESULT_NUMBERS}
    for key in ("env_metrics", "versions", "hardware"):
        kept[key] = _mapping(result.get(key, {}), key)
    numbers = {key: kept[key] for key in RESULT_NUMBERS} | kept["env_metrics"]
    for key, value in numbers.items():
        if not is_number(value) and (value is not None or key in ("env_steps", "train_seconds")):
            raise ValueError(f"the result's {key} is {value!r}, not a finite number")
    return kept


def is_number(value: Any) -> bool:
    return type(value) in (int, float) and abs(value) <= sys.float_info.max


def one_line(text: object) -> str:
    """A user's text without line breaks, or the control codes that a terminal would obey."""
    text = re.sub(r"\x1b\[[0-9;]*m", "", unicodedata.normalize("NFC", str(text)))  # colours
    return " ".join("".join(c if c.isprintable() or c in JOINERS else " " for c in text).split())


def name_key(name: str) -> str:
    """Equal for names that differ only in case, typography or a final full stop."""
    return unicodedata.normalize("NFKC", name).translate(TYPOGRAPHY).casefold().removesuffix(".")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _mapping(value: Any, name: str) -> Mapping[str, Any]:
    if not isinstance(value, Mapping):
        raise ValueError(f"{name} is missing or no mapping")
    return value
