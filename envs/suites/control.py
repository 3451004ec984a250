"""The DeepMind Control Suite from state, as IDs like "dm_control/cartpole-swingup_sparse-v0"."""

import warnings
from functools import partial
from typing import Any

import gymnasium as gym
import numpy as np

from ...core.extras import import_extra
from ..arguments import MAX_EPISODE_STEPS, check_int, check_known, check_options
from ..batching import Batch, Envs


def ids() -> dict[str, tuple[str, str]]:
    """Each ID's domain and task."""
    return {f"dm_control/{pair[0]}-{pair[1]}-v0": pair for pair in _import_suite().ALL_TASKS}


def make(env_id: str, batch: Batch, options: dict[str, Any]) -> Envs:
    tasks = ids()
    check_known(env_id, tasks)
    check_options(env_id, options, ("action_repeat", "max_episode_steps"))
    return batch.of(partial(Control, *tasks[env_id], **options), slow=True)


def _import_suite() -> Any:
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".*DISPLAY")  # nothing here is rendered
        return import_extra("dm_control.suite", "control", "DeepMind Control")


class Control(gym.Env[np.ndarray, np.ndarray]):
    """Observations are the task's own, joined into one float32 vector.

    Args:
        action_repeat: Steps for which each action is held; their rewards are summed.
        max_episode_steps: Truncate before the task's own limit of 1,000 / action_repeat steps.
    """

    def __init__(
        self,
        domain: str,
        task: str,
        action_repeat: int = 1,
        max_episode_steps: int = MAX_EPISODE_STEPS,
    ) -> None:
        self._repeat = check_int("action_repeat", action_repeat, 1, 1000)
        self._max_steps = check_int("max_episode_steps", max_episode_steps, 1, MAX_EPISODE_STEPS)
        self._steps = 0
        # The seed fixes the few models that are drawn at random; `reset` seeds the episodes.
        self._task = _import_suite().load(domain, task, task_kwargs={"random": 0})
        # quadruped-escape asks for the GL context at reset, and dm_control would then make one.
        self._task.physics._make_rendering_contexts = lambda: None
        size = sum(int(np.prod(spec.shape)) for spec in self._task.observation_spec().values())
        self.observation_space = gym.spaces.Box(-np.inf, np.inf, (size,), np.float32)
        actions = self._task.action_spec()
        low, high = (
            np.broadcast_to(bound, actions.shape).astype(np.float32)
            for bound in (actions.minimum, actions.maximum)
        )
        self.action_space = gym.spaces.Box(low, high)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[np.ndarray, dict[str, Any]]:
        super().reset(seed=seed)
        self._task.task.random.seed(self.np_random.integers(2**32))
        self._steps = 0
        return _flatten(self._task.reset()), {}

    def step(self, action: np.ndarray) -> tuple[np.ndarray, float, bool, bool, dict[str, Any]]:
        moments = [self._task.step(action)]
        while len(moments) < self._repeat and not moments[-1].last():
            moments.append(self._task.step(action))
        self._steps += 1
        last, reward = moments[-1], float(sum(moment.reward for moment in moments))
        terminated = bool(last.last() and last.discount == 0)
        truncated = (last.last() and not terminated) or self._steps >= self._max_steps
        return _flatten(last), reward, terminated, truncated, {}

    def close(self) -> None:
        self._task.close()


def _flatten(moment: Any) -> np.ndarray:
    return np.concatenate(
        [np.ravel(part) for part in moment.observation.values()], dtype=np.float32
    )
