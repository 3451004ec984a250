"""A bonus on states whose numbers of visits are known."""

from typing import Any

import numpy as np
from gymnasium import spaces

from ...intrinsic import Transitions, make_reward

VISITS = (1, 2, 5, 10, 20, 50, 100)
STATES_PER_COUNT, STATE_WIDTH, UPDATES = 8, 8, 8


def bonus_by_visits(name: str, seed: int, **options: Any) -> dict[int, float]:
    """By n, the mean raw bonus of the states with n visits.

    The visits to all states come in one random order, with an update after each eighth.
    """
    rng = np.random.default_rng(seed)
    counts = np.repeat(VISITS, STATES_PER_COUNT)
    states = rng.uniform(-1, 1, (len(counts), STATE_WIDTH)).astype(np.float32)
    space = spaces.Box(-1, 1, (STATE_WIDTH,))
    raw = {"weight": 1.0, "normalize": "none"}
    reward = make_reward(name, space, spaces.Discrete(2), seed=seed, **raw, **options)
    for visits in np.split(rng.permutation(states.repeat(counts, axis=0)), UPDATES):
        batch = _arrivals(visits)
        reward.compute(batch)
        reward.update(batch)
    bonus = reward.eval().compute(_arrivals(states)).numpy()[:, 0]
    return {n: float(bonus[counts == n].mean()) for n in VISITS}


def _arrivals(states: np.ndarray) -> Transitions:
    """[T, width] states as the steps of one environment."""
    never = np.zeros((len(states), 1), bool)
    return Transitions(
        obs=np.roll(states, 1, axis=0)[:, None],
        action=never.astype(int),
        next_obs=states[:, None],
        reward=never.astype(np.float32),
        terminated=never,
        truncated=never,
    )
