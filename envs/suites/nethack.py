"""NLE and MiniHack, with real seeding, true final observations and time-outs as truncation."""

import math
import warnings
from collections.abc import Sequence
from functools import partial
from typing import Any

import gymnasium as gym
import numpy as np
from gymnasium.envs.registration import EnvSpec

from ...core.extras import import_extra
from ..arguments import MAX_EPISODE_STEPS, check_int, check_known
from ..batching import Batch, Envs
from ..own_success import REPORTED
from .nethack_shortcuts import crop, speed_up_minihack
from .registered import make_registered, standalone

OBSERVATION_KEYS = ("glyphs", "glyphs_crop", "blstats", "message")
_CROP = 9
_ABORTED, _SUCCEEDED = -1, 2  # NLE's `end_status`
_HAVE_A_GOAL = ("MiniHack-", "NetHackStaircase", "NetHackOracle")


def ids(wanted: str = "MiniHack") -> list[str]:
    """NLE's IDs, and MiniHack's too if one of those is `wanted`."""
    _import_games(wanted)
    return [name for name in gym.registry if name.startswith(("NetHack", "MiniHack"))]


def make(env_id: str, batch: Batch, options: dict[str, Any]) -> Envs:
    check_known(env_id, ids(env_id))
    envs = batch.of(partial(NetHack, standalone(gym.spec(env_id)), **options), slow=True)
    if env_id.startswith(_HAVE_A_GOAL):
        envs.metadata["success"] = REPORTED if batch.alters_task else "positive_reward"
    return envs


def _import_games(env_id: str) -> None:
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "pkg_resources is deprecated")  # MiniHack's concern
        import_extra("minihack" if env_id.startswith("MiniHack") else "nle", "nethack", env_id)


class NetHack(gym.Env[Any, int]):
    """One game. Each step's info has NLE's `end_status`, and `is_success`.

    Args:
        observation_keys: NLE's and MiniHack's own. "glyphs_crop" works for NLE's tasks too.
        max_episode_steps: By default the task's own limit.
        seeds: Play only the levels of these seeds.
        **options: Passed on to the task.
    """

    def __init__(
        self,
        spec: EnvSpec,
        observation_keys: Sequence[str] = OBSERVATION_KEYS,
        max_episode_steps: int | None = None,
        seeds: Sequence[int] | None = None,
        **options: Any,
    ) -> None:
        env_id = spec.id
        _import_games(env_id)
        keys = list(observation_keys)
        self._crops = "glyphs_crop" in keys and not env_id.startswith("MiniHack")
        asked = sorted({*keys, "glyphs", "blstats"} - {"glyphs_crop"}) if self._crops else keys
        # Otherwise the real date changes luck and messages.
        options = {"fix_moon_phase": True, "observation_keys": asked, **options}
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", ".*MiniGrid.* is out of date")  # MiniHack's choice
            self._game = make_registered(spec, options).unwrapped
        if env_id.startswith("MiniHack"):
            speed_up_minihack(self._game, keys)
        self._level_seeds = seeds
        self._can_seed = not env_id.startswith("NetHackChallenge")  # it forbids seeding

        limit = self._game._max_episode_steps if max_episode_steps is None else max_episode_steps
        self._max_steps, self._steps = (
            check_int("max_episode_steps", int(limit), 1, MAX_EPISODE_STEPS),
            0,
        )
        # NLE ends an episode by quitting the game, which blanks the last observation. Its time
        # limit does the same, and counts as termination even if that step reached the goal.
        self._game._quit_game = lambda observation, done: None
        self._game._max_episode_steps = math.inf

        spaces = dict(self._game.observation_space)
        if self._crops:
            glyphs = spaces["glyphs"]
            spaces["glyphs_crop"] = gym.spaces.Box(0, glyphs.high.max(), (_CROP,) * 2, glyphs.dtype)
        self._keys = keys
        self.observation_space = gym.spaces.Dict({key: spaces[key] for key in keys})
        self.action_space = self._game.action_space
        self.metadata = {"render_modes": self._game.metadata["render_modes"], "render_fps": 10}
        self.render_mode = self._game.render_mode

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, np.ndarray], dict[str, Any]]:
        super().reset(seed=seed)
        # NLE's reset ignores its seed, and the game's own seeds cover one episode only.
        level = int(self.np_random.choice(self._level_seeds or 2**62))
        if self._can_seed:
            self._game.nethack.set_initial_seeds(level, level, False)
        if hasattr(self._game, "minigrid_env"):  # which lays out MiniHack's MultiRoom levels
            self._game.minigrid_env.reset(seed=level)
        self._steps = 0
        return self._observe(self._game.reset()[0]), {}

    def step(self, action: int) -> tuple[dict[str, np.ndarray], float, bool, bool, dict[str, Any]]:
        if action not in self.action_space:
            raise ValueError(f"Actions must be in {self.action_space}, got {action}.")
        obs, reward, done, _, info = self._game.step(action)
        self._steps += 1
        status = int(info["end_status"])
        gave_up = status == _ABORTED  # NetHackChallenge, after many steps without progress
        truncated = gave_up or self._steps >= self._max_steps
        info = {"end_status": status, "is_success": status == _SUCCEEDED}
        return self._observe(obs), reward, bool(done) and not gave_up, truncated, info

    def render(self) -> Any:
        return self._game.render()

    def close(self) -> None:
        self._game.close()

    def _observe(self, obs: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
        if self._crops:
            obs["glyphs_crop"] = crop(obs["glyphs"], obs["blstats"][:2], _CROP)
        return {key: obs[key].copy() for key in self._keys}  # NLE overwrites its arrays
