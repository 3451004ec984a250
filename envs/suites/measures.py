"""Crafter's score, and the measures of exploration of Lidayan et al. (arXiv 2503.23631)."""

import math
from collections import Counter, defaultdict

import numpy as np
from scipy.special import entr, rel_entr

_CAPACITY_TOLERANCE = 1e-4  # nats
_MAX_ITERATIONS = 10_000


def crafter_score(percentages: np.ndarray) -> float:
    """The geometric mean, offset by 1, of the achievements' success rates from 0 to 100."""
    return float(np.expm1(np.log1p(percentages).mean()))


class TransitionCounts:
    """The table n(s, a, s'), and what it says about how an agent explores."""

    def __init__(self) -> None:
        self._outcomes: dict[int, dict[int, Counter[int]]] = defaultdict(dict)
        self._capacities: dict[int, float] = {}  # of the states that have no newer transitions

    def add(self, state: int, action: int, next_state: int) -> None:
        self._outcomes[state].setdefault(action, Counter())[next_state] += 1
        self._capacities.pop(state, None)

    def entropy(self) -> float:
        """Of the states that were acted in, in nats."""
        visits = np.array([sum(tries) for tries in self._tries()])
        return float(entr(visits / max(visits.sum(), 1)).sum())

    def information_gain(self) -> float:
        """The sum over states and actions of ln(1 + n(s, a)), per transition."""
        counts = [count for tries in self._tries() for count in tries]
        return sum(map(math.log1p, counts)) / max(sum(counts), 1)

    def empowerment(self) -> float:
        """The sum over states of max I(A; S' | s), in bits, among the actions tried there."""
        for state in self._outcomes.keys() - self._capacities.keys():
            rows = self._outcomes[state].values()
            successors = sorted({successor for row in rows for successor in row})
            counts = np.array([[row[successor] for successor in successors] for row in rows])
            self._capacities[state] = channel_capacity(counts / counts.sum(axis=1, keepdims=True))
        return math.fsum(self._capacities.values())

    def _tries(self) -> list[list[int]]:
        """n(s, a), as one list per state."""
        return [[row.total() for row in actions.values()] for actions in self._outcomes.values()]


def channel_capacity(channel: np.ndarray) -> float:
    """In bits, by the Blahut-Arimoto iteration, for P(outcome | action) [actions, outcomes]."""
    policy, information = np.full(len(channel), 1 / len(channel)), 0.0
    for _ in range(_MAX_ITERATIONS):
        divergences = rel_entr(channel, policy @ channel).sum(axis=1)
        information = policy @ divergences
        if divergences.max() - information < _CAPACITY_TOLERANCE:  # the capacity lies between them
            break
        policy = policy * np.exp(divergences)
        policy /= policy.sum()
    return max(float(information), 0.0) / math.log(2)
