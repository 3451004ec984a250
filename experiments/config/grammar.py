"""Reads and writes Hydra's KEY=VALUE overrides."""

import itertools
import os
import re
from collections.abc import Mapping
from typing import Any

from hydra.core.override_parser.overrides_parser import OverridesParser
from hydra.core.override_parser.types import Override, Quote, QuotedString

from .limits import MAX_BYTES, MAX_DEPTH, MAX_JOBS

# A path, or a list or a mapping that holds paths.
DATASET_KEYS = ("agent.dataset", "agent.contrastive_data", "reward.demonstrations")
MOTIF_KEYS = ("reward.fitted", "reward.captions", "reward.preferences")
SWEPT_PATH_KEYS = ("init_from", *MOTIF_KEYS, *DATASET_KEYS)
COMMAND_PATH_KEYS = ("out", "video", "collect_from", "baseline")
PATH_KEYS = ("run_dir", "reward.collect_from", "reward.cache", *COMMAND_PATH_KEYS, *SWEPT_PATH_KEYS)
SENTENCE_KEYS = ("objective", "reward.objective", "reward.prompt", "reward.code", "reward.factors")
SENTENCES_KEYS = ("reward.goal", "reward.baseline", "reward.negatives")  # one, or a list
ESCAPED_OR_QUOTED = re.compile(r"""\\.|'(?:\\.|[^'\\])*+'|"(?:\\.|[^"\\])*+\"""", re.DOTALL)
NOT_TEXT = ("null", "true", "false", "inf", "nan")


def parse(lines: list[str]) -> list[Override]:
    if sum(map(len, lines)) > MAX_BYTES:
        raise ValueError(f"The overrides must have at most {MAX_BYTES:,} characters in all.")
    lines = [with_quoted_text(line) for line in lines]
    for line in lines:
        _check_extent(line)
    return OverridesParser.create().parse_overrides(lines)


def key_of(line: str) -> str:
    return line.partition("=")[0].lstrip("+~")


def top_key(line: str) -> str:
    """The top-level key that an override sets."""
    return key_of(line).replace("/", ".").partition(".")[0]


def with_quoted_text(line: str) -> str:
    """The grammar would refuse a path's accents and brackets, and split a sentence at commas."""
    key, _, value = line.partition("=")
    is_sweep = key in SWEPT_PATH_KEYS and "," in value and not os.path.exists(value)
    if value == "null" or re.fullmatch(r"""(['"]).*['"]""", value, re.DOTALL) or is_sweep:
        return line
    if key in DATASET_KEYS and value.startswith(("[", "{")):
        return line
    if key in SENTENCE_KEYS or (key in SENTENCES_KEYS and not value.startswith("[")):
        return f"{key}={quoted(uninterpolated(value))}"
    return f"{key}={quoted(value)}" if key in PATH_KEYS else line


def as_override(value: Any, keep_floats: bool = False) -> str:
    """`value` in Hydra's override grammar."""
    if value is None or isinstance(value, bool):
        return "null" if value is None else str(value).lower()
    if isinstance(value, int | float):
        is_whole = isinstance(value, float) and value.is_integer() and abs(value) < 1e15
        return repr(int(value) if is_whole and not keep_floats else value)
    if isinstance(value, list | tuple):
        return "[" + ",".join(as_override(x, keep_floats) for x in value) + "]"
    if isinstance(value, Mapping):
        entries = (f"{_dict_key(key)}:{as_override(x, keep_floats)}" for key, x in value.items())
        return "{" + ",".join(sorted(entries)) + "}"
    text = str(value)
    if re.fullmatch(r"[A-Za-z_/][\w/.-]*", text, re.ASCII) and text.lower() not in NOT_TEXT:
        return text
    return quoted(uninterpolated(text))


def quoted(text: object) -> str:
    """`text` as a string in Hydra's override grammar."""
    return QuotedString(str(text), Quote.single).with_quotes()


def uninterpolated(text: str) -> str:
    """`text` with each ${ escaped, so that OmegaConf leaves it as it is."""
    return re.sub(r"(\\*)\$\{", r"\1\1\\${", text)


def _check_extent(line: str) -> None:
    key, _, value = line.partition("=")
    value = ESCAPED_OR_QUOTED.sub("", value)
    steps = (1 if mark in "([{" else -1 for mark in re.findall(r"[][(){}]", value))
    if key.count(".") + max(itertools.accumulate(steps, initial=0)) > MAX_DEPTH:
        raise ValueError(f"{key[:80]} must be nested at most {MAX_DEPTH} deep.")
    if value.count(",") >= MAX_JOBS:
        raise ValueError(f"{key[:80]} can list at most {MAX_JOBS:,} values on the command line.")


def _dict_key(key: object) -> str:
    # The grammar has no quoted keys, only escaped characters.
    return re.sub(r"([\\()\[\]{}:=, \t])", r"\\\1", str(key))
