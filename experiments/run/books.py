"""What a run counts while it trains, over all of its processes."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from ...agents.agent import Agent, Progress
from ...envs.batching import metrics_of
from .coverage import StateCoverage, Visits
from .episodes import EpisodeLog, LatestEpisodes, summarize
from .machine import peak_memory_mb


class Entry(NamedTuple):
    """One process's share of an update."""

    env_steps: int
    episodes: LatestEpisodes
    visits: Visits
    bonus_mean: float
    bonus_variance: float
    figures: dict[str, float]
    env_metrics: dict[str, float]
    peak_memory_mb: float | None

    @property
    def num_envs(self) -> int:
        return len(self.episodes.finished)


class Books:
    """Follows `agent`'s environments.

    Attributes:
        env_metrics: After the latest update: the distinct states, the keys of `env.metrics`, and a
            suite's own measures, such as Crafter's score.
    """

    def __init__(self, agent: Agent) -> None:
        self._agent = agent
        self.episodes = EpisodeLog(agent.envs)
        self.coverage = coverage_of(agent)
        self.env_metrics: dict[str, float] = {}
        self._others_memory_mb = 0.0

    def record(self, update: Progress) -> tuple[int, dict[str, Any], dict[str, float]]:
        """All processes call it together.

        Returns:
            The steps that they took, the figures of their episodes, and those of their learning.
        """
        entries = self._agent.ranks.gather_objects(self._entry(update))
        self.coverage.merge([entry.visits for entry in entries])
        shares = [entry.num_envs for entry in entries]
        self.env_metrics = self.coverage.summary() | _mean([x.env_metrics for x in entries], shares)
        self._others_memory_mb = sum(entry.peak_memory_mb or 0 for entry in entries[1:])

        means = np.array([entry.bonus_mean for entry in entries])
        mean = np.average(means, weights=shares)
        spreads = [entry.bonus_variance for entry in entries] + (means - mean) ** 2
        learning = {
            "bonus_mean": float(mean),
            "bonus_std": float(np.average(spreads, weights=shares) ** 0.5),
            **_mean([entry.figures for entry in entries], shares),
        }
        episodes = summarize([entry.episodes for entry in entries])
        return sum(entry.env_steps for entry in entries), episodes, learning

    def peak_memory_mb(self) -> float | None:
        """The sum over the run's processes, as the first of them knows it."""
        own = peak_memory_mb()
        return own and round(own + self._others_memory_mb, 1)

    def state_dict(self) -> dict[str, Any]:
        return {
            "episodes": self.episodes.state_dict(),
            "coverage": self.coverage.state_dict(),
            "env_metrics": self.env_metrics,
        }

    def load_state_dict(self, state: Mapping[str, Any]) -> None:
        """Load the agent first."""
        same_episodes = self._agent.resumed_episodes
        self.episodes.load_state_dict(state["episodes"], same_episodes)
        if "coverage" in state:
            self.coverage.load_state_dict(state["coverage"], same_episodes)
            self.env_metrics = dict(state["env_metrics"])
        else:  # format version 1
            self.coverage.is_from_start = not self._agent.updates

    def _entry(self, update: Progress) -> Entry:
        agent, (batch, bonus, metrics) = self._agent, update
        self.episodes.record(batch)
        raw_bonuses = agent.reward.take_raw_means() if agent.reward else {}
        env_metrics = metrics_of(agent.envs)
        return Entry(
            env_steps=int(batch.valid.sum()),
            episodes=self.episodes.latest(),
            visits=self.coverage.follow(batch),
            bonus_mean=float(bonus.mean()),
            bonus_variance=float(bonus.double().var(correction=0)),
            figures={f"bonus/{label}": mean for label, mean in raw_bonuses.items()} | metrics,
            env_metrics={name: float(value) for name, value in env_metrics.items()},
            peak_memory_mb=peak_memory_mb(),
        )


def coverage_of(agent: Agent) -> StateCoverage:
    """Of the entries that the policy reads, which the choice of reward does not change."""
    space, settings = agent.envs.single_observation_space, agent.settings
    return StateCoverage(space, agent.envs.num_envs, settings.listed_keys, settings.layout)


def _mean(figures: Sequence[Mapping[str, float]], weights: Sequence[int]) -> dict[str, float]:
    """The weighted mean of each figure, over the processes that have it."""
    if len(figures) == 1:
        return dict(figures[0])
    means = {}
    for name in dict.fromkeys(name for part in figures for name in part):
        pairs = [(x[name], weight) for x, weight in zip(figures, weights, strict=True) if name in x]
        values, shares = zip(*pairs, strict=True)
        means[name] = float(np.average(values, weights=shares))
    return means
