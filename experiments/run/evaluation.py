"""Fresh episodes under the sampling policy."""

import itertools
import warnings
from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from gymnasium.vector import VectorEnv

from ...agents.agent import Agent
from ...core.transitions import Transitions
from ..config.settings import RunSettings
from .assembly import build_evaluation_envs
from .episodes import EpisodeLog

KERNEL_EPISODES, SLOW_EPISODES = 300, 20
MAX_KERNEL_ENVS, MAX_SLOW_ENVS = 1024, 20


class Evaluation(NamedTuple):
    """One entry for each episode. `successes` is None where the task defines none."""

    returns: np.ndarray
    successes: np.ndarray | None

    @property
    def episodes(self) -> int:
        return len(self.returns)

    @property
    def mean_return(self) -> float:
        return float(self.returns.mean())

    @property
    def success(self) -> float | None:
        return None if self.successes is None else float(self.successes.mean())

    @property
    def return_interval(self) -> tuple[float, float] | None:
        """Student's 95% interval of the mean, which one episode does not have."""
        from scipy import stats  # here, so that training does not wait for it

        if self.episodes < 2:
            return None
        half = float(stats.t.ppf(0.975, self.episodes - 1) * stats.sem(self.returns))
        return self.mean_return - half, self.mean_return + half

    @property
    def success_interval(self) -> tuple[float, float] | None:
        """Wilson's 95% interval."""
        from scipy import stats

        if self.successes is None:
            return None
        test = stats.binomtest(int(self.successes.sum()), self.episodes)
        low, high = test.proportion_ci(method="wilson")
        return float(low), float(high)


def evaluate(agent: Agent, settings: RunSettings, seed: int) -> Evaluation:
    """Run the configured number of episodes, each to its end, on new environments."""
    episodes = settings.eval.episodes or (KERNEL_EPISODES if _on_kernel(agent) else SLOW_EPISODES)
    with closing(play_episodes(agent, settings, episodes, seed)) as groups:
        logs = [_logged(envs, steps) for envs, steps in groups]
    has_goal = agent.envs.metadata.get("success") or any(log.success_rule for log in logs)
    successes = np.concatenate([log.successes for log in logs]) if has_goal else None
    return Evaluation(np.concatenate([log.returns for log in logs]), successes)


def play_episodes(
    agent: Agent, settings: RunSettings, count: int, seed: int
) -> Generator[tuple[VectorEnv, Iterator[Transitions]], None, None]:
    """`count` episodes, as groups of new environments with their steps [1, N].

    Take all steps of a group before the next group, which closes its environments.
    """
    group = MAX_KERNEL_ENVS if _on_kernel(agent) else MAX_SLOW_ENVS
    for first in range(0, count, group):
        size = min(group, count - first)
        with closing(build_evaluation_envs(settings, size, seed + first)) as envs:
            yield envs, _first_episodes(agent, envs, seed + first, settings.eval.max_steps)


def _first_episodes(
    agent: Agent, envs: VectorEnv, seed: int, max_steps: int
) -> Iterator[Transitions]:
    """Only each environment's first episode is valid, or short episodes would count more often."""
    running = np.ones(envs.num_envs, bool)
    for step in itertools.islice(agent.play(envs, seed), max_steps):
        flags = (step.terminated, step.truncated, step.valid)
        terminated, truncated, valid = (np.array(flag.tolist()) & running for flag in flags)
        yield replace(step, terminated=terminated, truncated=truncated, valid=valid)
        running &= ~(terminated | truncated)[0]
        if not running.any():
            return
    warnings.warn(f"Evaluation cut episodes at eval.max_steps={max_steps}.", stacklevel=2)


def _logged(envs: VectorEnv, steps: Iterator[Transitions]) -> EpisodeLog:
    """An episode that was cut has the return that it had reached."""
    log = EpisodeLog(envs)
    for step in steps:
        log.record(step)
    unfinished = log.finished == 0
    log.returns[unfinished] = log.running_returns[unfinished]
    return log


def _on_kernel(agent: Agent) -> bool:
    return agent.envs.metadata.get("backend") == "kernel"
