"""Environments whose every step a test can predict."""

import gymnasium as gym
import numpy as np
import torch
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, SyncVectorEnv


class Counter(gym.Env):
    """Shows 0, 1, ..., length and ends. Like some real environments it reuses its buffer."""

    def __init__(self, length=3, truncate=False, reuse=False):
        self.metadata = {}
        self.observation_space = spaces.Box(-np.inf, np.inf, (1,))
        self.action_space = spaces.Discrete(3)
        self.length, self.truncate, self.reuse = length, truncate, reuse
        self.buffer = np.zeros(1, np.float32)

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.buffer[:] = 0
        return self._obs(), {}

    def step(self, action):
        self.buffer += 1
        over = bool(self.buffer[0] == self.length)
        info = {"count": int(self.buffer[0])}
        return self._obs(), 0.5, over and not self.truncate, over and self.truncate, info

    def _obs(self):
        return self.buffer if self.reuse else self.buffer.copy()


class Noise(gym.Env):
    """Samples any observation space, and insists on actions from its action space."""

    def __init__(self, observation_space, action_space):
        self.metadata = {}
        self.observation_space, self.action_space = observation_space, action_space

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.steps = 0
        return self._obs(self.observation_space), {}

    def step(self, action):
        assert self.action_space.contains(np.asarray(action, self.action_space.dtype))
        self.steps += 1
        return self._obs(self.observation_space), 1.0, self.steps == 5, False, {}

    def _obs(self, space):
        if isinstance(space, spaces.Dict):
            return {key: self._obs(part) for key, part in space.items()}
        if isinstance(space, spaces.Tuple):
            return tuple(map(self._obs, space))
        return space.sample() % 3 if space.shape == (7, 7, 3) else space.sample()


class MetaEnvs(gym.vector.VectorEnv):
    """Its tensors have no values, so any copy to the host fails."""

    device = "meta"

    def __init__(self):
        self.num_envs, self.metadata = 2, {"autoreset_mode": AutoresetMode.SAME_STEP}
        self.single_observation_space, self.single_action_space = (
            Counter().observation_space,
            Counter().action_space,
        )

    def reset(self, *, seed=None, options=None):
        return torch.zeros(2, 1, device="meta"), {}

    def step(self, actions):
        obs = self.reset()[0]
        return obs, obs[:, 0], obs[:, 0].bool(), obs[:, 0].bool(), {"final_obs": obs}


def counters(*lengths, mode=AutoresetMode.SAME_STEP, kind=SyncVectorEnv, truncate=False, **kwargs):
    builders = [lambda length=length: Counter(length, truncate) for length in lengths]
    return kind(builders, autoreset_mode=mode, **kwargs)
