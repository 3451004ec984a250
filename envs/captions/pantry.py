"""Pantry as text: the name of each thing that goes into the bag."""

from typing import Any

import numpy as np

from ...core.captions import CAPTION_KEYS
from ..kernels.pantry import CELLS, NUM_THINGS, THINGS
from .batched import BatchCaptioner

# What serves the aim does not depend on the agent's place or bag, so ELLM asks about each once.
STATE = "You are in a storeroom."


class PantryCaptioner(BatchCaptioner):
    """Captions such as "pick up the flour", for a wrapper's `extras=`. They never tell the aim."""

    vocabulary = tuple(f"pick up the {thing}" for thing in THINGS)
    _events = np.array(vocabulary, object)

    def describe(
        self, obs: np.ndarray, actions: np.ndarray, next_obs: np.ndarray, /
    ) -> dict[str, np.ndarray]:
        gained = next_obs[:, CELLS:] > obs[:, CELLS:]
        events = np.where(gained.any(1), self._events[gained.argmax(1)], "")
        texts = (events, self.describe_states(obs), self.describe_states(next_obs))
        return dict(zip(CAPTION_KEYS, texts, strict=True))

    def describe_states(self, obs: np.ndarray, /) -> np.ndarray:
        return np.full(len(obs), STATE, object)

    def _as_array(self, obs: Any) -> np.ndarray:
        if np.shape(obs) != (CELLS + NUM_THINGS,):
            raise ValueError(
                f"PantryCaptioner reads Pantry's observations, of shape ({CELLS + NUM_THINGS},), "
                f"not one of shape {np.shape(obs)}."
            )
        return np.asarray(obs)
