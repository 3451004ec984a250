"""Crafter with Gymnasium's interface, reproducible from a seed, and with its measures."""

from functools import partial
from typing import Any

import gymnasium as gym
import numpy as np
from gymnasium.vector import VectorWrapper

from ...core.extras import import_extra
from ...core.options import checked
from ..arguments import MAX_EPISODE_STEPS, RenderMode, check_int, check_known, check_options
from ..batching import Batch, Envs, reported
from ..kernels.crafter import codes
from ..measures import TransitionCounts, achievement_metrics

IDS = ("CrafterReward-v1", "CrafterNoReward-v1")


def make(env_id: str, batch: Batch, options: dict[str, Any]) -> Envs:
    check_known(env_id, IDS)
    check_options(env_id, options, ("max_episode_steps", "render_mode"))
    names = import_extra("crafter", "crafter", env_id).constants.achievements
    make_env = partial(Crafter, reward=env_id == IDS[0], **options)
    return CrafterMeasures(batch.of(make_env, slow=True), names)


class Crafter(gym.Env[np.ndarray, Any]):
    """Observations are uint8 [64, 64, 3].

    Each step's info has the episode's `achievements` [22] and the `inventory` [16], as counts.
    The last step's also has `unlocked` [22]. A step that is neither a move nor the no-op has
    `interaction` [3]: the abstract state, the action and the next abstract state.
    """

    def __init__(
        self, reward: bool = True, max_episode_steps: int = 10_000, render_mode: str | None = None
    ) -> None:
        checked("render_mode", render_mode, RenderMode)
        self._max_steps = check_int("max_episode_steps", max_episode_steps, 1, MAX_EPISODE_STEPS)
        self._game = import_extra("crafter", "crafter", "Crafter").Env(
            reward=reward, length=self._max_steps, seed=0
        )
        # Crafter picks the creature to remove from a set, whose order follows memory addresses.
        balance = self._game._balance_chunk
        self._game._balance_chunk = lambda chunk, things: balance(
            chunk, sorted(things, key=lambda thing: tuple(thing.pos))
        )
        self.observation_space = gym.spaces.Box(0, 255, (64, 64, 3), np.uint8)
        self.action_space = gym.spaces.Discrete(len(self._game.action_names))
        self.metadata = {"render_modes": ["rgb_array"], "render_fps": 5}
        self.render_mode = render_mode

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[np.ndarray, dict[str, Any]]:
        super().reset(seed=seed)
        self._game._seed, self._game._episode = int(self.np_random.integers(2**31)), 0
        self._frame = self._game.reset()
        self._inventory = dict(self._game._player.inventory)
        self._state = self._abstract_state(self._game._sem_view(), self._inventory)
        return self._frame, {}

    def step(self, action: int) -> tuple[np.ndarray, float, bool, bool, dict[str, Any]]:
        if action not in self.action_space:
            raise ValueError(f"Actions must be in {self.action_space}, got {action}.")
        self._frame, reward, done, details = self._game.step(action)
        info = {
            key: np.fromiter(details[key].values(), int) for key in ("achievements", "inventory")
        }
        state = self._abstract_state(details["semantic"], details["inventory"])
        if action >= codes.DO:  # the actions before it are the no-op and the four moves
            info["interaction"] = np.array([self._state, action, state])
        if done:
            info["unlocked"] = info["achievements"] > 0
        self._state, self._inventory = state, details["inventory"]
        died, timed_out = details["discount"] == 0, self._game._step >= self._max_steps
        return self._frame, float(reward), died, timed_out, info

    def render(self) -> Any:
        # Crafter's own renderer draws night noise from the game's random stream.
        return self._frame.repeat(8, axis=0).repeat(8, axis=1)

    def _abstract_state(self, semantic: np.ndarray, inventory: dict[str, int]) -> int:
        """The faced tile, the items held and which status bars just rose, as one number."""
        x, y = self._game._player.pos + self._game._player.facing
        state = int(semantic[x, y]) if 0 <= x < len(semantic) and 0 <= y < len(semantic) else 0
        for name, count in inventory.items():
            if name in codes.VITALS:
                state = 2 * state + (count > self._inventory[name])
            else:
                state = 10 * state + count
        return state


class CrafterMeasures(VectorWrapper):
    """Keeps the official score and three measures of exploration, over all steps so far."""

    def __init__(self, envs: Envs, achievement_names: list[str]) -> None:
        super().__init__(envs)
        self.metadata = {**envs.metadata, "achievements": tuple(achievement_names)}
        self._episodes, self._unlocked = 0, np.zeros(len(achievement_names), int)
        self._counts = TransitionCounts()

    def step(self, actions: Any) -> Any:
        results = self.env.step(actions)
        for unlocked in reported(results[-1], "unlocked"):
            self._episodes += 1
            self._unlocked += unlocked
        for interaction in reported(results[-1], "interaction"):
            self._counts.add(*interaction.tolist())
        return results

    def metrics(self) -> dict[str, float]:
        names = self.metadata["achievements"]
        return achievement_metrics(names, self._unlocked, self._episodes) | self._counts.metrics()
