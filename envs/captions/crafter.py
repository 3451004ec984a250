"""Crafter as text: its achievement counters, and what is in view and in the inventory."""

from collections.abc import Iterable, Mapping
from typing import Any

import gymnasium as gym

from ...core.captions import CAPTION_KEYS, FIRST_STATE_CAPTION
from ..kernels.crafter.codes import ACHIEVEMENTS
from ..kernels.crafter.view import COLUMNS, ROWS
from .words import listed

_REWORDED = {"collect_drink": "drink water"}
_HURT = "get hurt"
_NEEDS = {"health": "hurt", "food": "hungry", "drink": "thirsty", "energy": "sleepy"}
LOW = 3  # of 9
_REACH = (COLUMNS // 2, ROWS // 2)  # the cells that the picture shows on each side of the player
_EVERYWHERE = {"grass", "sand", "path", "player", "arrow"}


def crafter_vocabulary() -> tuple[str, ...]:
    """Every caption of a single event."""
    return (*map(_event, ACHIEVEMENTS), _HURT)


def event_caption(achievements: Iterable[str], is_hurt: bool) -> str:
    return " and ".join(map(_event, achievements)) or (_HURT if is_hurt else "")


def state_caption(in_view: Iterable[str | None], items: Mapping[str, int]) -> str:
    seen = sorted({thing for thing in in_view if thing and thing not in _EVERYWHERE})
    held = (name.replace("_", " ") for name in items if items[name] and name not in _NEEDS)
    state = f"You see {listed(seen)}. You have {listed(held)}."
    if needs := [need for name, need in _NEEDS.items() if items[name] <= LOW]:
        state += f" You are {listed(needs)}."
    return state


def _event(achievement: str) -> str:
    return _REWORDED.get(achievement, achievement.replace("_", " "))


class CaptionedCrafter(gym.Wrapper[Any, Any, Any, Any]):
    """Puts captions into the info of the Crafter adapter, whose pictures name nothing."""

    def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[Any, dict[str, Any]]:
        obs, info = self.env.reset(seed=seed, options=options)
        self._before = self._look()
        return obs, {**info, FIRST_STATE_CAPTION: self._before[0]}

    def step(self, action: Any) -> tuple[Any, Any, bool, bool, dict[str, Any]]:
        obs, reward, terminated, truncated, info = self.env.step(action)
        (state, counts, health), self._before = self._before, self._look()
        next_state, next_counts, next_health = self._before
        events = [name for name, count in next_counts.items() if count > counts[name]]
        caption = event_caption(events, next_health < health)
        captions = dict(zip(CAPTION_KEYS, (caption, state, next_state), strict=True))
        return obs, reward, terminated, truncated, {**info, **captions}

    def _look(self) -> tuple[str, dict[str, int], int]:
        """The state's caption, the achievement counts and the health."""
        adapter: Any = self.env.unwrapped
        world, player = adapter._game._world, adapter._game._player
        (x, y), things = player.pos, set()
        for column in range(x - _REACH[0], x + _REACH[0] + 1):
            for row in range(y - _REACH[1], y + _REACH[1] + 1):
                material, creature = world[column, row]
                things |= {material, creature and type(creature).__name__.lower()}
        return state_caption(things, player.inventory), dict(player.achievements), player.health
