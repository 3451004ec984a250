"""Aggregates over tasks with stratified bootstrap intervals (Agarwal et al., 2021).

Every task weighs the same, however many runs it has. With equal numbers of runs, these are the
usual statistics of a runs x tasks matrix. A resample is a new weight for each run: the number of
times that it was drawn, over its task's number of runs, over the number of tasks.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

AGGREGATE_RESAMPLES, OTHER_RESAMPLES = 10_000, 2_000
PERCENTILES = (2.5, 97.5)
DRAWS_AT_ONCE = 1 << 18

Scores = Sequence[Sequence[float]]  # [task][run]


@dataclass(frozen=True)
class Estimate:
    """A value and its 95% interval. With one run per task, there is none."""

    value: float
    low: float | None
    high: float | None

    def complement(self) -> "Estimate":
        if self.low is None or self.high is None:
            return Estimate(1 - self.value, None, None)
        return Estimate(1 - self.value, 1 - self.high, 1 - self.low)


class _Sample:
    """One method's N scores, task after task, and ascending within each."""

    def __init__(self, scores: Scores) -> None:
        self.tasks = [np.sort(np.asarray(task, dtype=float)) for task in scores]
        self.values = np.concatenate(self.tasks)
        self.sizes = np.array([len(task) for task in self.tasks])
        self.starts = np.cumsum(self.sizes) - self.sizes
        self.weights = 1 / np.repeat(self.sizes * len(self.tasks), self.sizes)

    def resample(self, count: int, generator: np.random.Generator) -> np.ndarray:
        """[count, N] weights, from drawing each task's runs with replacement."""
        total = len(self.values)
        offsets = generator.random((count, total)) * np.repeat(self.sizes, self.sizes)
        drawn = np.repeat(self.starts, self.sizes) + offsets.astype(int)
        drawn += total * np.arange(count)[:, None]
        return np.bincount(drawn.ravel(), minlength=drawn.size).reshape(drawn.shape) * self.weights


def aggregates(scores: Scores) -> dict[str, Estimate]:
    """The interquartile mean of all runs, and the median and mean of the tasks' means."""
    sample = _Sample(scores)
    order = np.argsort(sample.values, kind="stable")
    cut = (len(order) // 4) / len(order)  # whole runs are cut, as scipy's trim_mean does

    def statistic(weights: np.ndarray) -> np.ndarray:
        kept = np.diff(weights[:, order].cumsum(1).clip(cut, 1 - cut), prepend=cut)
        iqm = kept @ sample.values[order] / (1 - 2 * cut)
        means = np.add.reduceat(weights * sample.values, sample.starts, 1) * len(sample.tasks)
        return np.stack([iqm, np.median(means, 1), means.mean(1)], 1)

    estimates = _bootstrap(statistic, AGGREGATE_RESAMPLES, sample)
    return dict(zip(("iqm", "median", "mean"), estimates, strict=True))


def probability_of_improvement(scores: Scores, rival_scores: Scores) -> Estimate:
    """The chance that a run beats a rival's run on a random task. A tie counts half."""
    own, rival = _Sample(scores), _Sample(rival_scores)
    pairs = list(zip(own.tasks, rival.tasks, rival.starts, strict=True))
    first = np.repeat(rival.starts, own.sizes)
    below = np.concatenate([start + np.searchsorted(y, x, "left") for x, y, start in pairs])
    not_above = np.concatenate([start + np.searchsorted(y, x, "right") for x, y, start in pairs])

    def statistic(weights: np.ndarray, rival_weights: np.ndarray) -> np.ndarray:
        before: np.ndarray = np.pad(rival_weights.cumsum(1), ((0, 0), (1, 0)))
        beaten = (before[:, below] + before[:, not_above]) / 2 - before[:, first]
        return (weights * beaten).sum(1, keepdims=True) * len(pairs)

    return _bootstrap(statistic, OTHER_RESAMPLES, own, rival)[0]


def performance_profile(scores: Scores, thresholds: np.ndarray) -> list[Estimate]:
    """The share of runs that score above each threshold."""
    sample = _Sample(scores)
    is_above = (sample.values[:, None] > thresholds).astype(float)
    return _bootstrap(lambda weights: weights @ is_above, OTHER_RESAMPLES, sample)


def censored_median(
    solved_at: Sequence[float | None], ended_at: Sequence[float]
) -> tuple[float, bool]:
    """The median time to solve, and whether it is exact rather than a lower bound.

    A run that never solved its task needs longer than it ran, by an unknown amount.
    """
    pairs = list(zip(solved_at, ended_at, strict=True))
    at_least = float(np.median([end if x is None else x for x, end in pairs]))
    at_most = float(np.median([np.inf if x is None else x for x, _ in pairs]))
    return at_least, at_least == at_most


def standard_error(values: np.ndarray) -> np.ndarray:
    """Of the mean along the first axis, which needs two entries."""
    return values.std(0, ddof=1) / np.sqrt(len(values))


def _bootstrap(
    statistic: Callable[..., np.ndarray], resamples: int, *samples: _Sample
) -> list[Estimate]:
    """Percentile intervals of a function from each sample's [R, N] weights to [R, K] values."""
    values = _denoised(statistic(*(sample.weights[None] for sample in samples))[0])
    if any(sample.sizes.max() == 1 for sample in samples):
        return [Estimate(value, None, None) for value in values]
    generator = np.random.default_rng(0)  # the same scores give the same intervals
    block = max(1, DRAWS_AT_ONCE // max(len(sample.values) for sample in samples))
    results = [
        statistic(*(x.resample(min(block, resamples - done), generator) for x in samples))
        for done in range(0, resamples, block)
    ]
    lows, highs = map(_denoised, np.percentile(np.concatenate(results), PERCENTILES, axis=0))
    return [Estimate(*three) for three in zip(values, lows, highs, strict=True)]


def _denoised(values: np.ndarray) -> list[float]:
    """Sums of weights are off in their last digits, which must not break a tie."""
    return [float(f"{value:.12g}") for value in values]
