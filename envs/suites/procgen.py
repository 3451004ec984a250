"""Procgen through envpool, which gives the true final frame and tells time-outs apart."""

from typing import Any

import numpy as np
from gymnasium import spaces

from ...core.extras import import_extra
from ...core.options import unknown
from ..arguments import MAX_EPISODE_STEPS, check_int, check_known, check_options
from ..batching import Batch, Envs
from .native import NativeEnvs

PREFIX = "procgen/"
_DIFFICULTIES = ("Easy-v0", "Hard-v0", "Extreme-v0", "Memory-v0", "Exploration-v0")
_NUM_LEVELS, _NUM_ACTIONS = 2**31 - 1, 15
_OPTIONS = (
    *("split", "num_levels", "start_level", "max_episode_steps", "center_agent", "paint_vel_info"),
    *("use_backgrounds", "use_monochrome_assets", "restrict_themes", "use_generated_assets"),
)


def ids() -> list[str]:
    names = import_extra("envpool", "procgen", "Procgen").list_all_envs()
    return [PREFIX + name for name in names if name.endswith(_DIFFICULTIES)]


def make(env_id: str, batch: Batch, options: dict[str, Any]) -> Envs:
    envpool = import_extra("envpool", "procgen", env_id)
    check_known(env_id, ids())
    check_options(env_id, options, _OPTIONS)
    # The benchmark trains on 200 levels of an easy game, and on 500 of a hard one.
    training = 200 if env_id.endswith("Easy-v0") else 500
    splits = {"train": (0, training), "test": (training, _NUM_LEVELS - training), "all": (0, 0)}
    split = options.pop("split", "train")
    if split not in list(splits):
        raise unknown("split", split, splits)
    levels = dict(zip(("start_level", "num_levels"), splits[split], strict=True))
    return ProcgenEnvs(batch, envpool, env_id.removeprefix(PREFIX), levels | options)


class ProcgenEnvs(NativeEnvs):
    """Observations are uint8 [N, 3, 64, 64]; `info["level_seed"]` is [N]."""

    def __init__(self, batch: Batch, envpool: Any, game: str, options: dict[str, Any]) -> None:
        # Each game has its own limit; envpool's option of this name does not change it.
        limit = check_int(
            "max_episode_steps",
            options.pop("max_episode_steps", MAX_EPISODE_STEPS),
            1,
            MAX_EPISODE_STEPS,
        )
        super().__init__(batch, spaces.Box(0, 255, (3, 64, 64), np.uint8), _NUM_ACTIONS, limit)
        self._envpool, self._game = envpool, game
        self._options = {"num_envs": batch.num_envs, "num_threads": batch.num_threads(), **options}
        self._pool: Any = self._make_pool(int(np.random.default_rng().integers(2**30)))

    def close_extras(self, **kwargs: Any) -> None:
        self._pool = None  # its threads end with it

    def _make_pool(self, seed: int) -> Any:
        try:
            return self._envpool.make_gymnasium(self._game, seed=seed, **self._options)
        except ImportError as error:
            raise ImportError(
                f"envpool could not load Procgen: {error}. It needs Qt 5, which on Debian and "
                "Ubuntu comes with: apt-get install libqt5gui5"
            ) from error

    def _reset_pool(self, mask: np.ndarray, seed: int | None) -> np.ndarray:
        if seed is not None:
            self._pool = self._make_pool(seed)  # envpool takes a seed only here
        obs, info = self._pool.reset(np.flatnonzero(mask).astype(np.int32))
        return obs[np.argsort(info["env_id"])]

    def _step_pool(self, actions: np.ndarray) -> tuple[Any, Any, Any, Any, dict[str, Any]]:
        obs, reward, terminated, truncated, info = self._pool.step(actions)
        return obs, reward, terminated, truncated, {"level_seed": info["prev_level_seed"]}
