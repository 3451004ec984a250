"""The common part of suites that step a whole batch in C++, on their own threads."""

from abc import ABC, abstractmethod
from numbers import Integral
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from ..batching import Batch

_SEED_RANGE = 2**31 - 2**16  # an int32, even after an environment's index is added


class NativeEnvs(VectorEnv[Any, Any, Any], ABC):
    """Builds all three autoreset modes on a pool that resets in the next step, or on request.

    In same-step mode `info["final_obs"]` is a dense batch, present when an episode has ended.
    Episodes are truncated after `max_steps`, if the pool has not ended them before.
    """

    def __init__(
        self, batch: Batch, observation_space: spaces.Box, num_actions: int, max_steps: int
    ) -> None:
        self.num_envs, self._mode, self._num_actions = batch.num_envs, batch.mode, num_actions
        self.metadata = {"autoreset_mode": batch.mode, "render_modes": []}
        self.single_observation_space = observation_space
        self.single_action_space = spaces.Discrete(num_actions)
        self.observation_space = batch_space(observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._obs: np.ndarray | None = None
        self._ended = np.zeros(self.num_envs, np.bool_)
        self._pool_ended = np.zeros(self.num_envs, np.bool_)
        self._max_steps, self._steps = max_steps, np.zeros(self.num_envs, np.int64)

    @abstractmethod
    def _reset_pool(self, mask: np.ndarray, seed: int | None) -> np.ndarray:
        """The first observations of the chosen environments only. A seed implies all of them."""

    @abstractmethod
    def _step_pool(self, actions: np.ndarray) -> tuple[Any, Any, Any, Any, dict[str, Any]]:
        """A step in next-step mode. Every array is new, and every info value has N rows."""

    def reset(
        self, *, seed: Any = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        mask = (options or {}).get("reset_mask", np.ones(self.num_envs, np.bool_))
        if seed is not None and not (isinstance(seed, Integral) and mask.all()):
            raise ValueError("This suite takes one integer seed, for a reset of the whole batch.")
        if self._obs is None:
            if not mask.all():
                raise ResetNeeded("The first reset must include every environment.")
            self._obs = np.empty(self.observation_space.shape or (), np.uint8)
        if mask.any():
            seed = None if seed is None else int(seed) % _SEED_RANGE
            self._obs[mask] = self._reset_pool(mask, seed)
        self._ended[mask], self._pool_ended[mask], self._steps[mask] = False, False, 0
        return self._obs.copy(), {}

    def step(self, actions: Any) -> tuple[Any, Any, Any, Any, dict[str, Any]]:
        if self._obs is None:
            raise ResetNeeded("Call reset() before step().")
        if self._mode == AutoresetMode.DISABLED and self._ended.any():
            raise ResetNeeded(
                f"Autoreset is disabled and environment {self._ended.argmax()} ended."
            )
        actions = np.asarray(actions)
        if actions not in self.action_space or actions.dtype.kind not in "iu":
            raise ValueError(
                f"Actions must be {self.num_envs} integers from 0 to {self._num_actions - 1}, "
                f"got {actions!r}."
            )
        obs, reward, terminated, truncated, info = self._step_pool(actions.astype(np.int32))
        info |= {f"_{key}": ~self._ended for key in info}  # a step that only resets has none
        restarting, cut_short = self._ended, self._ended & ~self._pool_ended
        self._steps = np.where(restarting, 0, self._steps + 1)
        self._pool_ended = terminated | truncated
        if cut_short.any():  # in next-step mode: the pool does not know that these have ended
            obs[cut_short] = self._reset_pool(cut_short, None)
            for values in (reward, terminated, truncated, self._pool_ended):
                values[cut_short] = 0
        truncated = truncated | (self._steps >= self._max_steps)
        self._obs[:], self._ended = obs, terminated | truncated
        if self._mode == AutoresetMode.SAME_STEP and self._ended.any():
            info |= {"final_obs": obs, "_final_obs": self._ended.copy()}
            obs, _ = self.reset(options={"reset_mask": info["_final_obs"]})
        return obs, reward.astype(np.float64), terminated, truncated, info
