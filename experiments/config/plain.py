"""Values that a checkpoint can hold without pickling code."""

import itertools
import os
from collections.abc import Mapping, MutableSequence
from typing import Any

import numpy as np

from ...core.options import parameters_of

PLAIN = (type(None), bool, int, float, str)
MAX_DEPTH, MAX_VALUES = 32, 250_000


def plain_entries(values: Mapping[str, Any]) -> dict[str, Any]:
    """Those of `values` that can be saved."""
    return {name: as_plain(x) for name, x in values.items() if _is_plain(x)}


def plain_defaults(kind: type) -> dict[str, Any]:
    """Those defaults of a class's options that can be saved."""
    return plain_entries({name: x.default for name, x in parameters_of(kind).items()})


def _is_plain(value: Any) -> bool:
    if isinstance(value, Mapping):
        return _is_plain([*value, *value.values()])
    return all(map(_is_plain, value)) if isinstance(value, list | tuple) else type(value) in PLAIN


def as_plain(value: Any, name: str = "") -> Any:
    """`value` in the types that a checkpoint can hold without pickling code."""
    counter = itertools.count(1)

    def convert(value: Any, name: str, depth: int) -> Any:
        if depth > MAX_DEPTH:
            raise ValueError(f"The setting {name[:80]} is nested more than {MAX_DEPTH} deep.")
        if next(counter) > MAX_VALUES:
            raise ValueError(f"The settings pass the limit of {MAX_VALUES:,} values in {name}.")
        if isinstance(value, Mapping):
            return {
                convert(key, name, depth): convert(x, f"{name}.{key}".lstrip("."), depth + 1)
                for key, x in value.items()
            }
        if isinstance(value, MutableSequence | tuple):  # Hydra's lists too
            return [convert(x, name, depth + 1) for x in value]
        return _plain_scalar(value, name)

    return convert(value, name, 0)


def _plain_scalar(value: Any, name: str) -> Any:
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, np.generic):
        value = value.item()
    if type(value) not in PLAIN:
        raise ValueError(
            f"A run's settings are saved, so they must be numbers, text, lists and mappings, but "
            f"{name} is {value!r}. For other objects, use wanderlust.agents directly."
        )
    return value
