import itertools

import numpy as np
import pytest
from pytest import approx
from scipy import stats

from wanderlust.experiments.report.statistics import (
    Estimate,
    aggregates,
    censored_median,
    performance_profile,
    probability_of_improvement,
)

X = [[0.0, 0.1, 0.4, 0.9, 2.5], [0.2, 0.2, 0.7, 1.0, 1.3], [0.0, 0.05, 0.3, 3.0, 6.0]]
Y = [[0.0, 0.3, 0.35, 0.6], [0.1, 0.2, 0.5, 0.8], [0.0, 0.0, 0.2, 4.0]]
# What rliable 1.2.0 gives for these scores: the value, and the ends of its interval.
RLIABLE = {
    "iqm": (0.56666667, 0.22222222, 1.38888889),
    "median": (0.78, 0.36, 1.58),
    "mean": (1.11, 0.44, 1.90333333),
    "improvement": (0.65833333, 0.43333333, 0.85),
    "above 0": (0.86666667, 0.66666667, 1.0),
    "above 0.2": (0.6, 0.33333333, 0.86666667),
    "above 1": (0.26666667, 0.06666667, 0.53333333),
}


def test_figures_from_rliable():
    profile = performance_profile(X, np.array([0, 0.2, 1]))
    ours = [*aggregates(X).values(), probability_of_improvement(X, Y), *profile]
    for (name, (value, low, high)), estimate in zip(RLIABLE.items(), ours, strict=True):
        assert estimate.value == approx(value), name
        # Resampling is random, and a profile of 15 runs moves in steps of 1/15.
        tolerance = 0.067 if "above" in name else 0.04 * (high - low)
        assert (estimate.low, estimate.high) == approx((low, high), abs=tolerance), name


@pytest.mark.parametrize(("tasks", "runs"), [(1, 1), (1, 3), (3, 3), (2, 5), (4, 7), (5, 8)])
def test_values_equal_scipys(tasks, runs):
    generator = np.random.default_rng(runs)
    x, y = (generator.normal(0, 2, (tasks, count)).round() for count in (runs, runs + 2))
    assert {name: estimate.value for name, estimate in aggregates(x).items()} == approx(
        {"iqm": stats.trim_mean(x.ravel(), 0.25), "median": np.median(x.mean(1)), "mean": x.mean()}
    )
    wins = stats.mannwhitneyu(x, y, axis=1, method="asymptotic").statistic
    assert probability_of_improvement(x, y).value == approx(wins.mean() / runs / (runs + 2))
    thresholds = np.array([-1, 0, 0.5])
    shares = [estimate.value for estimate in performance_profile(x, thresholds)]
    assert shares == approx([(x > threshold).mean() for threshold in thresholds])


def test_intervals_equal_those_of_all_possible_resamples():
    scores = [[0.0, 1.0, 3.0, 7.0], [10.0, 12.0, 21.0]]
    means = [np.mean(list(itertools.product(x, repeat=len(x))), axis=1) for x in scores]
    expected = np.percentile(np.add.outer(*means) / 2, [2.5, 97.5])
    estimate = aggregates(scores)["mean"]
    assert (estimate.low, estimate.high) == approx(expected, abs=0.13)


def test_resampling_stays_within_tasks():
    assert aggregates([[0, 0, 0], [8, 8, 8]])["iqm"] == Estimate(4, 4, 4)


def test_a_task_with_more_seeds_weighs_no_more():
    few, many = [0.0, 1.0], [2.0, 3.0, 4.0, 5.0, 6.0, 20.0]
    estimates = aggregates([few, many])
    assert estimates["iqm"].value == approx(stats.trim_mean(few * 3 + many, 0.25))
    assert estimates["mean"].value == approx((0.5 + 40 / 6) / 2)
    assert performance_profile([few, many], np.array([1.5]))[0].value == 0.5
    assert probability_of_improvement([few, many], [[9, 9, 9], [0]]).value == 0.5


def test_single_runs_give_no_interval_and_order_changes_nothing():
    assert aggregates([[1.0], [2.0]])["iqm"] == Estimate(1.5, None, None)
    assert probability_of_improvement(X, [[1], [1], [1]]).low is None
    assert aggregates([task[::-1] for task in X]) == aggregates(X)


@pytest.mark.parametrize(
    ("solved_at", "expected"),
    [
        ([10, 30, None], (30, True)),  # 20 if the run that never solved were dropped
        ([10, None, None], (100, False)),
        ([10, 20, None, None], (60, False)),
        ([None], (100, False)),
    ],
)
def test_runs_that_never_solve_count(solved_at, expected):
    assert censored_median(solved_at, [100] * len(solved_at)) == expected
