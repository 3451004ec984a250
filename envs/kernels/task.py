"""What a task gives the launchers.

A task's rules are plain functions over one environment's rows of the batch. To run on CUDA and
in its simulator as well, they allocate nothing, raise nothing and keep integers below 2**63.
"""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypeVar

import numpy as np
from gymnasium import spaces
from numba.extending import is_jitted, register_jitable
from numpy.typing import DTypeLike, NDArray

from ...core.options import checked
from ..arguments import check_int

Array = NDArray[Any]
Outcome = tuple[float, bool, bool]  # reward, terminated, truncated
ObservationSpace = spaces.Box | spaces.Discrete | spaces.MultiDiscrete | spaces.MultiBinary
Success = Literal["positive_reward", "terminated"] | None
_Function = TypeVar("_Function", bound=Callable[..., Any])

MAX_SIZE = 2**24  # of `params`, `world` and `status`
_DTYPES = ("bool", "uint8", "int8", "int16", "int32", "int64", "float32", "float64")
_ARGUMENTS = {
    "begin": ("params", "world", "status", "rng"),
    "advance": ("params", "world", "status", "rng", "action"),
    "observe": ("params", "world", "status", "obs"),
}


def portable(function: _Function) -> _Function:
    """Let Numba code for any device call `function`, which also stays callable from Python.

    A task's own kernel finds its rules and their helpers with or without this mark.
    """
    register_jitable(forceinline=True)(function)
    return function


def plain_function(value: Any) -> Any:
    """The Python function inside one that Numba has wrapped. Other values stay as they are."""
    return value.py_func if is_jitted(value) else value


class Rules(NamedTuple):
    """Three functions over the flat arrays of one environment.

    begin(params, world, status, rng): start an episode.
    advance(params, world, status, rng, action): return (reward, terminated, truncated).
    observe(params, world, status, obs): write into `obs`, which arrives full of zeros.
    """

    begin: Callable[[Array, Array, Array, Array], None]
    advance: Callable[[Array, Array, Array, Array, Array], Outcome]
    observe: Callable[[Array, Array, Array, Array], None]


@dataclass(frozen=True, kw_only=True, eq=False)
class Task:
    """Rules, with the settings and sizes that they run on.

    Attributes:
        params: Numbers that all environments share and none changes. The rules get them as
            int64 if all are integers, and otherwise as float64.
        world_size: Length of each environment's `world`, the bulk of its state.
        world_dtype: The type of the numbers in `world`.
        status_size: Length of each environment's int64 `status`: counters and working space.
        success: "positive_reward" if an episode succeeds by ending on a reward above zero,
            "terminated" if it succeeds by terminating, and None if the task defines no success.
        draw: Maps (params, world, status) to an RGB frame, uint8 [height, width, 3]. It is
            ordinary Python, and is not compiled.
        family: Names the rules in saved state. By default it is the registered ID.
        objective: The task's aim in a sentence. A run gives it to a language reward by default.
        goal: An observation at the task's goal. Agents that take a goal head for it by default.
    """

    rules: Rules
    observation_space: ObservationSpace
    action_space: spaces.Discrete | spaces.Box
    params: Array | Sequence[float] = ()
    world_size: int = 0
    world_dtype: DTypeLike = np.int16
    status_size: int = 0
    success: Success = None
    draw: Callable[[Array, Array, Array], Array] | None = None
    family: str = ""
    objective: str | None = None
    goal: Array | Sequence[float] | None = None

    def __post_init__(self) -> None:
        _check_rules(self.rules)
        _check_spaces(self.observation_space, self.action_space)
        _check_dtype("world_dtype", self.world_dtype)
        checked("success", self.success, Success)
        object.__setattr__(self, "params", _as_params(self.params))
        for name in ("world_size", "status_size"):
            object.__setattr__(self, name, check_int(name, getattr(self, name), 0, MAX_SIZE))


def _check_rules(rules: Rules) -> None:
    if not isinstance(rules, Rules):
        raise ValueError(f"rules must be Rules(begin, advance, observe), not {rules!r}.")
    for role, arguments in _ARGUMENTS.items():
        function = plain_function(getattr(rules, role))
        expected = f"{role} must be a plain function of ({', '.join(arguments)})"
        if not inspect.isfunction(function):
            raise ValueError(f"{expected}, not {function!r}.")
        signature = inspect.signature(function)
        try:
            signature.bind(*arguments)
        except TypeError:
            found = ", ".join(signature.parameters)
            raise ValueError(f"{expected}, but {function.__name__} takes ({found}).") from None


def _check_spaces(observations: Any, actions: Any) -> None:
    if not isinstance(observations, ObservationSpace):
        raise ValueError(
            "A kernel's observation_space is a Box, Discrete, MultiDiscrete or MultiBinary, "
            f"not {observations!r}."
        )
    _check_dtype("The observations' dtype", observations.dtype)
    is_discrete = isinstance(actions, spaces.Discrete) and actions.start == 0
    is_continuous = isinstance(actions, spaces.Box) and np.issubdtype(actions.dtype, np.floating)
    if not (is_discrete or is_continuous):
        raise ValueError(
            "A kernel's action_space is a Discrete that starts at 0, or a Box of floats, "
            f"not {actions!r}."
        )


def _check_dtype(name: str, dtype: Any) -> None:
    if np.dtype(dtype).name not in _DTYPES:
        raise ValueError(f"{name} must be one of {', '.join(_DTYPES)}, not {np.dtype(dtype)}.")


def _as_params(values: Any) -> Array:
    params = np.asarray(values)
    if params.ndim != 1 or params.dtype.kind not in "biuf" or np.isnan(params).any():
        raise ValueError(f"params must be a flat sequence of numbers, not {values!r:.200}.")
    check_int("The length of params", len(params), 0, MAX_SIZE)
    return params.astype(np.float64 if params.dtype.kind == "f" else np.int64)
