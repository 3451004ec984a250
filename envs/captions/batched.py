"""Captioners that describe a whole batch of steps at once, as kernels need."""

from abc import ABC, abstractmethod
from typing import Any

import numpy as np

from ...core.tree import Tree, tree_index
from .words import Captioner, checked_captions


class BatchCaptioner(ABC):
    """Also a captioner of one environment's steps, for a wrapper's `extras=`.

    Attributes:
        vocabulary: Every caption of an event that it can give.
    """

    vocabulary: tuple[str, ...]

    @abstractmethod
    def describe(
        self, obs: np.ndarray, actions: np.ndarray, next_obs: np.ndarray, /
    ) -> dict[str, np.ndarray]:
        """Observations [N, ...] and actions [N] to an array [N] of text for each caption key."""

    @abstractmethod
    def describe_states(self, obs: np.ndarray, /) -> np.ndarray:
        """Observations [N, ...] to their state captions [N].

        :meta private:
        """

    @abstractmethod
    def _as_array(self, obs: Any) -> np.ndarray:
        """One environment's observation, or a ValueError if it is not of this task."""

    def __call__(self, obs: Any, action: Any, next_obs: Any, info: Any = None) -> dict[str, str]:
        """The captions of one environment's step."""
        before, after = (self._as_array(each)[None] for each in (obs, next_obs))
        captions = self.describe(before, np.array([int(action)]), after)
        return {key: texts[0] for key, texts in captions.items()}

    def first_state(self, obs: Any) -> str:
        """The state caption of the observation that starts an episode."""
        return self.describe_states(self._as_array(obs)[None])[0]


def describe_batch(
    captioner: Captioner, obs: Tree, actions: np.ndarray, next_obs: Tree
) -> dict[str, np.ndarray]:
    """N steps to an array [N] for each caption key. It holds None where a step lacks that key."""
    if isinstance(captioner, BatchCaptioner) and isinstance(obs, np.ndarray):
        return captioner.describe(obs, actions.ravel(), next_obs)
    steps = (tree_index((obs, actions, next_obs), row) for row in range(len(actions)))
    rows = [
        checked_captions(captioner(before, action, after, {})) for before, action, after in steps
    ]
    keys = dict.fromkeys(key for row in rows for key in row)
    return {key: np.array([row.get(key) for row in rows], dtype=object) for key in keys}
