"""What a leaderboard is made from: runs, and scores from elsewhere."""

import math
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

MAX_RECORDS = 100_000
JOINERS = "\u200c\u200d"  # invisible, but part of Persian words and of emoji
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
    """A row of a user's table. `place` names its file and line. An empty score is None."""

    place: str
    method: str
    task: str
    seed: str
    score: float | None


@dataclass(frozen=True)
class Flag:
    """Something that a reader of the figures should know."""

    kind: str
    text: str


def checked_config(config: Any) -> dict[str, Any]:
    """The part of a config that a leaderboard keeps."""
    for group, key in (("env", "id"), ("agent", "name"), ("reward", "name")):
        if not isinstance(_mapping(_mapping(config, "the config").get(group), group).get(key), str):
            raise ValueError(f"the config has no {group}.{key}")
    for key in ("seed", "total_steps"):
        if not is_number(config.get(key)):
            raise ValueError(f"the config has no {key}")
    for key in ("kwargs", "eval_kwargs"):
        _mapping(config["env"].get(key, {}), f"env.{key}")
    _mapping(config.get("eval", {}), "eval")
    return {key: config[key] for key in (*DECISIVE, "imports", "seed") if key in config}


def checked_result(result: Any) -> dict[str, Any]:
    """The part of a result that a leaderboard keeps."""
    kept: dict[str, Any] = {key: _mapping(result, "the result").get(key) for key in RESULT_NUMBERS}
    for key in ("env_metrics", "versions", "hardware"):
        kept[key] = _mapping(result.get(key, {}), key)
    numbers = {key: kept[key] for key in RESULT_NUMBERS} | kept["env_metrics"]
    for key, value in numbers.items():
        if not is_number(value) and (value is not None or key in ("env_steps", "train_seconds")):
            raise ValueError(f"the result's {key} is {value!r}, not a finite number")
    return kept


def is_number(value: Any) -> bool:
    return type(value) in (int, float) and math.isfinite(value)


def one_line(text: object) -> str:
    """A user's text without line breaks, or the control codes that a terminal would obey."""
    text = re.sub(r"\x1b\[[0-9;]*m", "", unicodedata.normalize("NFC", str(text)))  # colours
    return " ".join("".join(c if c.isprintable() or c in JOINERS else " " for c in text).split())


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _mapping(value: Any, name: str) -> Mapping[str, Any]:
    if not isinstance(value, Mapping):
        raise ValueError(f"{name} is missing or no mapping")
    return value
