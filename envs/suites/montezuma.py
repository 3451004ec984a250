"""Montezuma's Revenge with the rooms that were visited.

The room number is a byte of the console's memory, which ale-py's vector environment does not
show. So this game runs as single emulators in worker processes, with the same preprocessing.
"""

from functools import partial
from typing import Any

import gymnasium as gym
import numpy as np
from gymnasium.vector import VectorWrapper
from scipy.sparse import csr_array

from ...core.extras import import_extra
from ..batching import Batch, Envs, reported

GAME = "montezuma_revenge"
OPTIONS = ("repeat_action_probability", "max_num_frames_per_episode")
_ROOM_ADDRESS = 3
_FRAME_SKIP, _STACK, _SIDE = 4, 4, 84


def make(batch: Batch, options: dict[str, Any]) -> Envs:
    envs = batch.of(partial(Montezuma, **options), slow=True)
    envs.metadata["stacked_frames"] = True
    return RoomsVisited(envs)


class Montezuma(gym.Env[np.ndarray, int]):
    """Each step's info has `lives`, `room`, and `rooms_visited` in this episode."""

    def __init__(self, **options: Any) -> None:
        self._game = import_extra("ale_py", "atari", GAME).AtariEnv(
            GAME, obs_type="ram", frameskip=1, **options
        )
        self._actions = self._game.ale.getMinimalActionSet()
        self.action_space = self._game.action_space
        self.observation_space = gym.spaces.Box(0, 255, (_STACK, _SIDE, _SIDE), np.uint8)
        self._frames = np.zeros((_STACK, _SIDE, _SIDE), np.uint8)
        self._rooms: set[int] = set()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[np.ndarray, dict[str, Any]]:
        super().reset(seed=seed)
        memory, _ = self._game.reset(seed=seed)
        self._rooms = {int(memory[_ROOM_ADDRESS])}
        self._frames[:] = 0
        return self._push(self._game.ale.getScreenGrayscale()), {}

    def step(self, action: int) -> tuple[np.ndarray, float, bool, bool, dict[str, Any]]:
        if not 0 <= action < len(self._actions):
            raise ValueError(f"Actions run from 0 to {len(self._actions) - 1}, got {action}.")
        ale, reward, screens = self._game.ale, 0.0, []
        for frame in range(_FRAME_SKIP):
            reward += ale.act(self._actions[action])
            if frame >= _FRAME_SKIP - 2:  # sprites flicker, so the last two frames are pooled
                screens.append(ale.getScreenGrayscale())
        room = int(ale.getRAM()[_ROOM_ADDRESS])
        self._rooms.add(room)
        info = {"lives": ale.lives(), "room": room, "rooms_visited": len(self._rooms)}
        terminated = ale.game_over(with_truncation=False)
        return self._push(np.maximum(*screens)), reward, terminated, ale.game_truncated(), info

    def _push(self, screen: np.ndarray) -> np.ndarray:
        self._frames[:-1] = self._frames[1:]
        self._frames[-1] = (_COLUMNS @ (_ROWS @ screen).T).T.round()
        return self._frames.copy()


def _area_weights(pixels: int) -> Any:
    """[84, pixels]: the share that each screen line has in each line of the observation."""
    edges, line = np.linspace(0, pixels, _SIDE + 1)[:, None], np.arange(pixels)
    overlap = (np.minimum(edges[1:], line + 1) - np.maximum(edges[:-1], line)).clip(0)
    return csr_array(overlap * _SIDE / pixels, dtype=np.float32)  # sparse: no BLAS threads


_ROWS, _COLUMNS = _area_weights(210), _area_weights(160)


class RoomsVisited(VectorWrapper):
    """Counts the distinct rooms that any environment has been in."""

    def __init__(self, envs: Envs) -> None:
        super().__init__(envs)
        self._rooms: set[int] = set()

    def step(self, actions: Any) -> Any:
        results = self.env.step(actions)
        self._rooms.update(map(int, reported(results[-1], "room")))
        return results

    def metrics(self) -> dict[str, float]:
        return {"rooms_visited": float(len(self._rooms))}
