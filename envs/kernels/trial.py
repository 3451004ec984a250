"""A short run of a user's rules in plain Python, for mistakes that compiled code would hide."""

import copy
import math
from collections.abc import Callable
from numbers import Real
from typing import Any

import numpy as np

from .mistakes import describe_run_error
from .rng import seed_streams
from .task import Array, Task

MAX_STEPS = 200
MAX_ELEMENTS = 50_000  # of state and observations over all steps, so that large tasks take few


class _Watched(np.ndarray):
    """An array that refuses the writes which Numba would round, wrap or allow without a word."""

    name, lock = "an array", ""

    def __array_finalize__(self, source: Any) -> None:
        vars(self).update(getattr(source, "__dict__", {}))

    def __array_wrap__(self, result: Any, context: Any = None, return_scalar: bool = False) -> Any:
        """What is calculated from the array, such as its sum, is not watched."""
        result = np.asarray(result)
        return result if result.ndim else result.item()

    def __getitem__(self, index: Any) -> Any:
        value = super().__getitem__(index)
        # Numba widens small integers before it calculates, and NumPy's scalars do not.
        return value.item() if isinstance(value, np.generic) else value

    def __setitem__(self, index: Any, value: Any) -> None:
        if self.lock:
            raise ValueError(f"{self.name} is written to, but {self.lock}.")
        with np.errstate(invalid="ignore"):
            stored = np.asarray(value).astype(self.dtype)
        if self.dtype.kind != "f" and (stored != value).any():
            raise ValueError(
                f"{self.name} holds {self.dtype}, which would turn {value} into {stored}. "
                "Round with int(), or choose another world_dtype or observation dtype."
            )
        super().__setitem__(index, stored)


def try_out(env_id: str, task: Task) -> None:
    """Play one environment at random, and raise for the first mistake in its rules."""
    obs_size = math.prod(task.observation_space.shape or ())
    steps = max(2, min(MAX_STEPS, MAX_ELEMENTS // (obs_size + task.world_size + task.status_size)))
    params = _watched("params", np.array(task.params), "all environments share it")
    world = np.zeros(task.world_size, task.world_dtype)
    status = np.zeros(task.status_size, np.int64)
    state = params, _watched("world", world), _watched("status", status)
    lock = "looking must not change the state"
    locked_state = params, _watched("world", world, lock), _watched("status", status, lock)
    rng, actions = seed_streams(0, 1)[0], copy.deepcopy(task.action_space)
    actions.seed(0)

    ended = True
    for _ in range(steps):
        if ended:
            _call(env_id, task.rules.begin, *state, rng)
            ended = False
        else:
            action = _watched("action", np.ravel(actions.sample()), "it belongs to the agent")
            ended = _ends(env_id, _call(env_id, task.rules.advance, *state, rng, action))
        obs = np.zeros(obs_size, task.observation_space.dtype)
        returned = _call(env_id, task.rules.observe, *locked_state, _watched("obs", obs))
        if returned is not None:
            raise ValueError(f"{env_id}: observe must write into obs, and return nothing.")
        if obs.reshape(task.observation_space.shape or ()) not in task.observation_space:
            raise ValueError(f"{env_id}: observe gave {obs}, outside {task.observation_space}.")
    if task.draw is not None:
        frame = np.asarray(_call(env_id, task.draw, np.array(task.params), world, status))
        if frame.dtype != np.uint8 or frame.shape[2:] != (3,):
            raise ValueError(
                f"{env_id}: draw must return uint8 [height, width, 3], "
                f"not {frame.dtype} {list(frame.shape)}."
            )


def _watched(name: str, values: Array, lock: str = "") -> _Watched:
    """A view of `values`. `lock` is the reason why it may not be written to, if there is one."""
    view = values.view(_Watched)
    view.name, view.lock = name, lock
    return view


def _call(env_id: str, function: Callable[..., Any], *arguments: Any) -> Any:
    try:
        return function(*arguments)
    except Exception as error:
        raise ValueError(f"{env_id}: {describe_run_error(error)}") from error


def _ends(env_id: str, outcome: Any) -> bool:
    """Whether what `advance` returned ends the episode."""
    match outcome:
        case tuple([Real() | np.bool_() as reward, terminated, truncated]):
            if math.isfinite(reward) and terminated in (False, True) and truncated in (False, True):
                return bool(terminated or truncated)
    raise ValueError(
        f"{env_id}: advance must return (reward, terminated, truncated), a finite number and two "
        f"flags, not {outcome!r}."
    )
