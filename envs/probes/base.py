"""What the probes share: no task reward, and episodes of one fixed length."""

from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space


class Probe(VectorEnv):
    """N environments that observe a vector of floats and are all truncated together."""

    def __init__(
        self, num_envs: int, seed: int, observation_size: int, actions: int, episode_steps: int
    ) -> None:
        self.num_envs = num_envs
        self.metadata = {"autoreset_mode": AutoresetMode.SAME_STEP, "success": None}
        self.single_observation_space = spaces.Box(-1, 1, (observation_size,), np.float32)
        self.single_action_space = spaces.Discrete(actions)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.episode_steps = episode_steps
        self.rng = np.random.default_rng(seed)
        self._steps = 0

    def begin(self) -> np.ndarray:
        """Start an episode everywhere. Returns observations [N, size]."""
        raise NotImplementedError

    def move(self, actions: np.ndarray) -> np.ndarray:
        """Take actions [N]. Returns observations [N, size]."""
        raise NotImplementedError

    def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[Any, dict[str, Any]]:
        if seed is not None:
            self.rng = np.random.default_rng(seed)
        self._steps = 0
        return self.begin(), {}

    def step(self, actions: Any) -> tuple[Any, Any, Any, Any, dict[str, Any]]:
        obs, info = self.move(np.asarray(actions)), {}
        self._steps += 1
        truncated = np.full(self.num_envs, self._steps == self.episode_steps)
        if truncated[0]:
            info = {"final_obs": obs, "_final_obs": truncated}
            obs, _ = self.reset()
        return obs, np.zeros(self.num_envs), np.zeros(self.num_envs, bool), truncated, info
