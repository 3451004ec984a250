"""Atari on ale-py's native vector environment, with sticky actions and true game scores."""

import math
from typing import Any

import gymnasium as gym
import numpy as np
from gymnasium.vector import VectorEnv

from ...core.extras import import_extra
from ...core.machine import available_memory
from ...core.options import checked
from ..arguments import MAX_EPISODE_STEPS, check_fits, check_int, check_known, check_options
from ..batching import Batch, Envs
from . import montezuma
from .native import NativeEnvs

# Sticky actions are the only randomness, and an episode is a whole game (Machado et al., 2018).
# Several of ale-py's own defaults differ: it clips rewards, and its class has no sticky actions.
SETTINGS = {
    "repeat_action_probability": 0.25,
    "max_num_frames_per_episode": 108_000,
    "full_action_space": False,
    "frameskip": 4,
    "stack_num": 4,
    "img_height": 84,
    "img_width": 84,
    "grayscale": True,
    "maxpool": True,
    "noop_max": 0,
    "use_fire_reset": False,
    "reward_clipping": False,
}
_SIZE_LIMITS = {"stack_num": 1024, "img_height": 4096, "img_width": 4096}
_LIMIT = "max_num_frames_per_episode"


def make(env_id: str, batch: Batch, options: dict[str, Any]) -> Envs:
    ale_py = import_extra("ale_py", "atari", env_id)
    check_known(env_id, [name for name in gym.registry if name.startswith("ALE/")])
    game = gym.spec(env_id).kwargs["game"]
    has_rooms = game == montezuma.GAME
    check_options(env_id, options, [*SETTINGS, *["track_rooms"] * has_rooms])
    if checked("track_rooms", options.pop("track_rooms", has_rooms), bool):
        check_options(env_id, options, montezuma.OPTIONS, "For others, pass track_rooms=False.")
        return montezuma.make(
            batch, {name: (SETTINGS | options)[name] for name in montezuma.OPTIONS}
        )

    # When ale-py's own limit ends an episode, its last frame shows the step before.
    settings = SETTINGS | options
    frames = check_int(_LIMIT, settings[_LIMIT], 1, MAX_EPISODE_STEPS)
    sizes = [check_int(name, settings[name], 1, limit) for name, limit in _SIZE_LIMITS.items()]
    check_int("frameskip", settings["frameskip"], 1, 1000)
    obs_bytes = math.prod(sizes) * (1 if settings["grayscale"] else 3)
    check_fits(batch.num_envs, obs_bytes, available_memory())
    shared_metadata = dict(VectorEnv.metadata)
    pool = ale_py.vector_env.AtariVectorEnv(
        game,
        batch.num_envs,
        num_threads=batch.num_threads(),
        **settings | {_LIMIT: MAX_EPISODE_STEPS},
    )
    VectorEnv.metadata = shared_metadata  # ale-py writes its mode into the base class's dict
    return AtariEnvs(batch, pool, math.ceil(frames / settings["frameskip"]))


class AtariEnvs(NativeEnvs):
    """Observations are uint8 [N, 4, 84, 84]; `info["lives"]` is [N]."""

    def __init__(self, batch: Batch, pool: Any, max_steps: int) -> None:
        num_actions = int(pool.single_action_space.n)
        super().__init__(batch, pool.single_observation_space, num_actions, max_steps)
        self.metadata["stacked_frames"] = True
        self._pool: Any = pool

    def close_extras(self, **kwargs: Any) -> None:
        self._pool = None  # its threads end with it

    def _reset_pool(self, mask: np.ndarray, seed: int | None) -> np.ndarray:
        return self._pool.reset(seed=seed, options={"reset_mask": mask})[0][mask]

    def _step_pool(self, actions: np.ndarray) -> tuple[Any, Any, Any, Any, dict[str, Any]]:
        obs, reward, terminated, truncated, info = self._pool.step(actions)
        return obs, reward, terminated, truncated, {"lives": info["lives"]}
