"""The Crafter kernel as text, in the same words as the original."""

import functools
from typing import Any

import numpy as np

from ...core.captions import CAPTION_KEYS
from ..kernels.crafter import codes as c
from ..kernels.crafter import view
from ..kernels.crafter.envs import CrafterEnvs
from .batched import BatchCaptioner
from .crafter import LOW, crafter_vocabulary, event_caption, state_caption

_TILE_BITS = 1 << np.arange(len(c.TILES))
_ITEM_BITS = 1 << len(c.TILES) + np.arange(c.NUM_ITEMS)
_LEVELS = np.where(np.arange(c.NUM_ITEMS) < c.NUM_VITALS, LOW, 0)  # all that a caption tells apart


class CrafterKernelCaptioner(BatchCaptioner):
    """Describes the latest step of `envs`, since observations do not show every event."""

    vocabulary = crafter_vocabulary()

    def __init__(self, envs: CrafterEnvs) -> None:
        self._envs = envs

    def describe(
        self, obs: np.ndarray, actions: np.ndarray, next_obs: np.ndarray, /
    ) -> dict[str, np.ndarray]:
        events = np.array([_event_text(bits) for bits in self._envs.events().tolist()], object)
        texts = events, self.describe_states(obs), self.describe_states(next_obs)
        return dict(zip(CAPTION_KEYS, texts, strict=True))

    def describe_states(self, obs: np.ndarray, /) -> np.ndarray:
        in_view = np.bitwise_or.reduce(_TILE_BITS.take(obs[:, : view.FACED]), axis=1)
        above_level = (obs[:, view.ITEMS : view.FACING] > _LEVELS) @ _ITEM_BITS
        return np.array([_state_text(bits) for bits in (in_view | above_level).tolist()], object)

    def _as_array(self, obs: Any) -> np.ndarray:
        return np.asarray(obs)


@functools.cache
def _event_text(bits: int) -> str:
    achievements = (name for bit, name in enumerate(c.ACHIEVEMENTS) if bits >> bit & 1)
    return event_caption(achievements, bits & c.HURT != 0)


@functools.lru_cache(1 << 17)
def _state_text(bits: int) -> str:
    in_view = (name for code, name in enumerate(c.TILES) if bits >> code & 1)
    items = {name: c.MOST * (bits >> len(c.TILES) + item & 1) for item, name in enumerate(c.ITEMS)}
    return state_caption(in_view, items)
