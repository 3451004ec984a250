"""Captioners that describe a whole batch of steps at once, as kernels need."""

from abc import ABC, abstractmethod
from typing import Any

import numpy as np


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
