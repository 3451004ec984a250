"""Options are checked against their annotations, so each limit is written where it is declared."""

import difflib
import functools
import inspect
import math
import sys
import types
import typing
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Annotated, Any, Literal

import numpy as np

MAX_STATE_BYTES = 16 << 30
SHARED = "shared_"


@dataclass(frozen=True)
class Range:
    """The numbers that an option may take."""

    low: float
    high: float = math.inf
    exclude_low: bool = False

    def __contains__(self, value: float) -> bool:
        return self.low <= value <= self.high and not (self.exclude_low and value == self.low)

    def __str__(self) -> str:
        low = f"above {self.low}" if self.exclude_low else f"at least {self.low}"
        return low if self.high == math.inf else f"{low} and at most {self.high}"


Positive = Annotated[float, Range(0, exclude_low=True)]
NonNegative = Annotated[float, Range(0)]
Fraction = Annotated[float, Range(0, 1)]
PositiveFraction = Annotated[float, Range(0, 1, exclude_low=True)]
Count = Annotated[int, Range(1, 1 << 26)]
Width = Annotated[int, Range(1, 8192)]
Several = Annotated[int, Range(2, 1024)]
Horizon = Annotated[int, Range(1, 64)]
Seed = Annotated[int, Range(0, (1 << 63) - 1)]


def unknown(kind: str, name: object, choices: Iterable[str], list_all: bool = True) -> ValueError:
    """The error for a name that is not among `choices`, with the near matches."""
    choices = sorted(set(choices))
    near = [choice for choice in choices if choice.endswith(f".{name}")]
    near = near or difflib.get_close_matches(str(name).lower(), choices, n=3)
    hint = f" Did you mean {' or '.join(map(repr, near))}?" if near else ""
    if list_all or not near:
        hint += f" Valid choices: {', '.join(choices)}."
    return ValueError(f"Unknown {kind} {name!r}.{hint}")


def parameters_of(target: Callable[..., Any]) -> dict[str, inspect.Parameter]:
    """The options that a class or function takes by keyword, with evaluated annotations.

    A class that takes `**options` also takes those of its parent.
    """
    parameters = {}
    for name, parameter in inspect.signature(target).parameters.items():
        if parameter.kind is parameter.VAR_KEYWORD and isinstance(target, type):
            parents = [kind for kind in target.__mro__[:-1] if "__init__" in vars(kind)][1:]
            parameters = (parameters_of(parents[0]) if parents else {}) | parameters
        elif parameter.kind in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY):
            parameters[name] = parameter.replace(annotation=_evaluated(parameter, target))
    parameters.pop("spec", None)
    return parameters


def _evaluated(parameter: inspect.Parameter, target: Any) -> Any:
    """The annotation of `parameter`, which `from __future__ import annotations` leaves as text."""
    if not isinstance(parameter.annotation, str):
        return parameter.annotation
    # The text means what it does where it was written, which may be in a parent's module.
    target = inspect.unwrap(target.func if isinstance(target, functools.partial) else target)
    source = target
    if parameter.name in getattr(target, "__dataclass_fields__", ()):
        source = next(x for x in target.__mro__ if parameter.name in inspect.get_annotations(x))
    elif isinstance(target, type):
        source = inspect.unwrap(target.__init__)
    names = getattr(source, "__globals__", None) or vars(sys.modules[source.__module__])
    try:
        return eval(parameter.annotation, dict(names))
    except (NameError, AttributeError, SyntaxError, TypeError):
        return parameter.empty  # such as a name that only type checkers import


def pick_options(target: Callable[..., Any], options: Mapping[str, Any]) -> dict[str, Any]:
    """Those of `options` that `target` takes, each checked against its annotation.

    An entry `shared_NAME` wins over `NAME`, which then belongs to someone else.
    """
    picked = {}
    for name, parameter in parameters_of(target).items():
        key = SHARED + name if SHARED + name in options else name
        if key in options:
            is_unset = options[key] is None and parameter.default is None
            picked[name] = None if is_unset else checked(key, options[key], parameter.annotation)
    return picked


def refuse_unknown(kind: str, options: Iterable[str], *targets: Callable[..., Any]) -> None:
    """Raise for the first option that none of `targets` takes."""
    known = {name for target in targets for name in parameters_of(target)}
    for name in options:
        if name not in known:
            raise unknown(kind, name, known)


def checked(name: str, value: Any, annotation: Any) -> Any:
    """`value` as a plain Python value, if it fits a number, flag or choice annotation."""
    origin, arguments = typing.get_origin(annotation), typing.get_args(annotation)
    if origin in (typing.Union, types.UnionType):
        kinds = [kind for kind in arguments if kind is not types.NoneType]
        if len(kinds) > 1 or (value is None and len(kinds) < len(arguments)):
            return value
        return checked(name, value, kinds[0])
    if origin is Annotated:
        value = checked(name, value, arguments[0])
        if isinstance(arguments[1], Range) and value not in arguments[1]:
            raise ValueError(f"{name} must be {arguments[1]}, not {value!r}.")
    elif origin is Literal:
        if value not in arguments:
            raise unknown(f"{name} value", value, map(str, arguments))
    elif annotation is bool:
        if not isinstance(value, bool | np.bool_):
            raise ValueError(f"{name} must be True or False, not {value!r}.")
        return bool(value)
    elif annotation in (int, float):
        return _checked_number(name, value, annotation)
    return value


def _checked_number(name: str, value: Any, kind: Any) -> Any:
    if isinstance(value, bool) or not isinstance(value, Real) or not math.isfinite(value):
        raise ValueError(f"{name} must be a finite number, not {value!r}.")
    if kind is int and not isinstance(value, Integral) and not float(value).is_integer():
        raise ValueError(f"{name} must be a whole number, not {value!r}.")
    return kind(typing.cast(Any, value))


def check_size(what: str, size_in_bytes: int) -> None:
    """Refuse an allocation past the limit before it is tried."""
    if size_in_bytes > MAX_STATE_BYTES:
        raise ValueError(
            f"{what} would take {size_in_bytes / 2**30:,.0f} GiB; the limit is "
            f"{MAX_STATE_BYTES >> 30} GiB. Lower its size or the number of environments."
        )
