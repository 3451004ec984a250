"""Fresh episodes under the sampling policy."""

import itertools
import warnings
from collections.abc import Iterator
from contextlib import closing
from typing import NamedTuple

import numpy as np
import torch
from gymnasium.vector import VectorEnv

from ...agents import PPO
from ...agents.runner import EnvRunner
from ...intrinsic import Transitions
from ...intrinsic.randomness import private_generator
from .assembly import build_evaluation_envs
from .episodes import EpisodeLog
from .settings import RunSettings

KERNEL_EPISODES, SLOW_EPISODES = 300, 20
MAX_SLOW_ENVS = 20


class Evaluation(NamedTuple):
    """Means over the episodes. Success is None where the task defines none."""

    episodes: int
    mean_return: float
    success: float | None


def play(agent: PPO, envs: VectorEnv, seed: int) -> Iterator[Transitions]:
    """Reset `envs`, then step them for as long as asked, without touching the agent."""
    reward = agent.reward if agent.runner.has_context else None
    runner = EnvRunner(envs, reward and reward.frozen_copy(envs.num_envs), agent.device)

    def steps() -> Iterator[Transitions]:
        for step in itertools.count():
            with torch.no_grad(), private_generator(seed, step, agent.device):
                action = agent.policy.act(runner.obs)
            yield runner.step(action, keep=False)

    return steps()


def evaluate(agent: PPO, settings: RunSettings, seed: int) -> Evaluation:
    """Run the configured number of episodes, each to its end, on new environments."""
    on_kernel = agent.runner.envs.metadata.get("backend") == "kernel"
    episodes = settings.eval.episodes or (KERNEL_EPISODES if on_kernel else SLOW_EPISODES)
    group = episodes if on_kernel else MAX_SLOW_ENVS
    returns, successes, rule = [], [], None
    for first in range(0, episodes, group):
        with closing(
            build_evaluation_envs(settings, min(group, episodes - first), seed + first)
        ) as envs:
            log = _first_episodes(agent, envs, seed + first, settings.eval.max_steps)
        returns.extend(log.returns)
        successes.extend(log.successes)
        rule = log.success_rule
    return Evaluation(
        episodes, float(np.mean(returns)), float(np.mean(successes)) if rule else None
    )


def _first_episodes(agent: PPO, envs: VectorEnv, seed: int, max_steps: int) -> EpisodeLog:
    """Only each environment's first episode counts, or short episodes would count more often."""
    log = EpisodeLog(envs)
    for _, step in zip(range(max_steps), play(agent, envs, seed), strict=False):
        running = log.finished == 0
        flags = (step.terminated, step.truncated, step.valid)
        terminated, truncated, valid = (np.array(flag.tolist()) & running for flag in flags)
        log.record(Transitions(None, None, None, step.reward, terminated, truncated, valid))
        if log.finished.all():
            return log
    unfinished = log.finished == 0
    log.returns[unfinished] = log.running_returns[unfinished]
    warnings.warn(f"Evaluation cut episodes at eval.max_steps={max_steps}.", stacklevel=2)
    return log
