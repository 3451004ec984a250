"""Limits on the size of settings. Past them, Hydra would take minutes or exhaust the stack."""

import itertools
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Any

MAX_BYTES = 256_000  # of one YAML file, and of all overrides together
MAX_DEPTH = 32
MAX_VALUES = 100_000
MAX_JOBS = 10_000
# ${a.b}, or ${..b} with a dot for each level that it goes up
REFERENCE = re.compile(r"(?<!\\)\$\{\s*(\.*)([\w.-]+)\s*\}")


def check_extent(what: str, root: Any, children: Callable[[Any], Iterable[Any]]) -> None:
    """Refuse a tree that is too deep or too large. A part that is shared counts each time."""
    level, room = [root], MAX_VALUES
    for _ in range(MAX_DEPTH + 1):
        below = itertools.chain.from_iterable(map(children, level))
        level = list(itertools.islice(below, room + 1))
        room -= len(level)
        if room < 0:
            raise ValueError(f"{what} must have at most {MAX_VALUES:,} values.")
        if not level:
            return
    raise ValueError(f"{what} must be nested at most {MAX_DEPTH} deep.")


def check_interpolations(config: Any) -> None:
    """Refuse ${...} that refer to each other so often that filling them in would not end."""
    links: dict[str, list[str]] = defaultdict(list)
    for key, value in flattened(config):
        links[key.rpartition(".")[0]].append(key)
        for dots, name in REFERENCE.findall(value) if isinstance(value, str) else []:
            start = key.split(".")[: -len(dots)] if dots else []
            links[key].append(".".join([*start, name]))
    check_extent("A config, with its interpolations filled in,", "", links.__getitem__)


def flattened(config: Any, prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Each dotted key of nested dictionaries and lists, with its value."""
    for key, value in config.items() if isinstance(config, dict) else enumerate(config):
        yield f"{prefix}{key}", value
        if isinstance(value, dict | list):
            yield from flattened(value, f"{prefix}{key}.")
