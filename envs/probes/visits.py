"""Unrelated states that turn up at very different rates, to see a bonus fade with visits."""

import numpy as np

from .base import Probe

STATES, SIZE, EPISODE_STEPS = 2048, 32, 16


class VisitsProbe(Probe):
    """Each step shows a random state, whatever the action. The k-th has a chance of about 1 / k.

    So rare states still have their first visit late in a run, when the common ones are well known.

    Attributes:
        visit_numbers: For each step so far, [N]: the how-manieth visit of its state it was.
    """

    def __init__(self, num_envs: int, seed: int) -> None:
        super().__init__(num_envs, seed, SIZE, 2, EPISODE_STEPS)
        self.states = self.rng.uniform(-1, 1, (STATES, SIZE)).astype(np.float32)
        weights = 1 / np.arange(1, STATES + 1)
        self.chances = weights / weights.sum()
        self.visit_numbers: list[np.ndarray] = []
        self._counts = np.zeros(STATES, np.int64)

    def begin(self) -> np.ndarray:
        return self.states[np.zeros(self.num_envs, np.int64)]

    def move(self, actions: np.ndarray) -> np.ndarray:
        drawn = self.rng.choice(STATES, self.num_envs, p=self.chances)
        self.visit_numbers.append(self._counts[drawn] + 1)
        np.add.at(self._counts, drawn, 1)
        return self.states[drawn]
