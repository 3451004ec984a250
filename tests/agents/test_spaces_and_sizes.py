"""Agents on float64 observations, and what they refuse to build."""

import gymnasium as gym
import numpy as np
import pytest
import torch
from gymnasium import spaces
from gymnasium.vector import SyncVectorEnv

from wanderlust.agents import DQN, PPO, SAC
from wanderlust.intrinsic import make_reward

FAR_OFF = spaces.Box(1e9, 1e9 + 1, (2,), np.float64)
CHOICE, FORCE = spaces.Discrete(2), spaces.Box(-1, 1, (1,))


class Noise(gym.Env):
    def __init__(self, observation_space, action_space):
        self.observation_space, self.action_space = observation_space, action_space

    def reset(self, *, seed=None, options=None):
        self.observation_space.seed(seed)
        return self.observation_space.sample(), {}

    def step(self, action):
        return self.observation_space.sample(), 0.0, False, False, {}


def noise(observation_space, action_space):
    return SyncVectorEnv([lambda: Noise(observation_space, action_space)])


@pytest.mark.parametrize(("kind", "actions"), [(DQN, CHOICE), (SAC, FORCE)])
def test_replay_keeps_float64_also_after_a_checkpoint_with_float32_frames(kind, actions):
    reward = make_reward("rnd", FAR_OFF, actions, hidden=8)
    settings = {"hidden": 8, "buffer_size": 64, "learning_starts": 4, "batch_size": 4}
    agent = kind(noise(FAR_OFF, actions), reward, **settings)
    agent.advance(8)
    state = agent.state_dict()
    state["replay"]["frames"] = tuple(frames.float() for frames in state["replay"]["frames"])
    agent.load_state_dict(state)
    agent.advance(8)
    (frames,) = agent.state_dict()["replay"]["frames"]
    assert frames.dtype == torch.float64 and len(frames[-8:].unique()) == 16


@pytest.mark.parametrize(("kind", "actions"), [(PPO, CHOICE), (DQN, CHOICE), (SAC, FORCE)])
def test_huge_networks_are_refused(kind, actions):
    envs = noise(spaces.Box(0, 1, (100_000,)), actions)
    settings = {"shared_encoder": False} if kind is PPO else {"buffer_size": 64}
    with pytest.raises(ValueError, match="limit of 16 GiB"):
        kind(envs, hidden=8192, **settings)
