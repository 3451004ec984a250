"""The control of uniformly random actions."""

from collections.abc import Iterator
from contextlib import closing
from typing import Any

import numpy as np

from ...envs import make_envs

EPISODES = 300


def random_episodes(
    env_id: str, count: int, seed: int, **options: Any
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """The observations [count, ...] that each step is taken from, and its rewards [count].

    An environment's rewards are 0 once its first episode has ended.
    """
    with closing(make_envs(env_id, count, seed, **options)) as envs:
        envs.action_space.seed(seed)
        obs, running = envs.reset()[0], np.ones(count, bool)
        while running.any():
            before = np.array(obs)
            obs, reward, terminated, truncated, _ = envs.step(envs.action_space.sample())
            yield before, reward * running
            running &= ~(terminated | truncated)


def random_success(env_id: str, seed: int, **options: Any) -> float:
    """The share of episodes with a positive return."""
    rewards = [reward for _, reward in random_episodes(env_id, EPISODES, seed, **options)]
    return float((np.sum(rewards, 0) > 0).mean())
