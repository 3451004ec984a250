"""Batches of environments that run on their original packages."""

import importlib
from typing import Any

import gymnasium as gym
from gymnasium.envs.registration import _find_spec
from gymnasium.vector import AutoresetMode, SyncVectorEnv, VectorEnv, VectorWrapper
from gymnasium.wrappers import TransformObservation

from .arguments import check_int, near_matches
from .extras import import_extra, is_installed
from .kernels.grid.ids import UNREGISTERED_SIZES
from .kernels.registry import KERNEL_IDS, NAMESPACE

MAX_ENVS = 4096
_GOAL_ONLY_IN_MISSION = ("BabyAI-", "MiniGrid-Fetch", "MiniGrid-GoTo", "MiniGrid-PutNear")
_SUCCEED_BY_TERMINATING = ("MountainCar", "Acrobot")
_SUCCEED_BY_REWARD = ("MiniGrid-", "BabyAI-", "FrozenLake")


class ReferenceEnvs(VectorWrapper):
    """Gives a vector environment its own metadata, and a seed for its first reset."""

    def __init__(self, envs: VectorEnv[Any, Any, Any], seed: int | None, **metadata: Any) -> None:
        super().__init__(envs)
        self.metadata = {**envs.metadata, "backend": "reference", **metadata}
        self._first_seed = seed

    def reset(
        self, *, seed: Any = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        seed = self._first_seed if seed is None else seed
        # A copy, because Gymnasium removes "reset_mask" from the dict that it is given.
        result = self.env.reset(seed=seed, options=None if options is None else dict(options))
        self._first_seed = None
        return result


def make_reference_envs(
    env_id: str, num_envs: int, seed: int | None, mode: AutoresetMode, options: dict[str, Any]
) -> ReferenceEnvs:
    num_envs = check_int("num_envs", num_envs, 1, MAX_ENVS)
    envs = SyncVectorEnv([lambda: _make_env(env_id, options)] * num_envs, autoreset_mode=mode)
    success = envs.metadata.get("success")
    if env_id.startswith(_SUCCEED_BY_REWARD):
        success = "positive_reward"
    elif env_id.startswith(_SUCCEED_BY_TERMINATING):
        success = "terminated"
    return ReferenceEnvs(envs, seed, autoreset_mode=mode, success=success)


def _make_env(env_id: str, options: dict[str, Any]) -> gym.Env[Any, Any]:
    is_grid = env_id.startswith(("MiniGrid-", "BabyAI-"))
    if is_grid:
        import_extra("minigrid", "minigrid", f"{env_id} on the reference back end")
    elif env_id.startswith("ALE/"):
        import_extra("ale_py", "atari", env_id)
    registered_id, size = UNREGISTERED_SIZES.get(env_id, (env_id, {}))
    try:
        spec = _find_spec(registered_id)
    except gym.error.Error as error:
        if is_installed("minigrid"):
            importlib.import_module("minigrid")
        known = [*KERNEL_IDS, *(name for name in gym.registry if NAMESPACE not in name)]
        raise ValueError(f"Unknown environment {env_id!r}.{near_matches(env_id, known)}") from error
    options = size | options
    try:
        env: Any = gym.make(spec, **options)
    except TypeError as error:
        if not options:
            raise
        raise ValueError(f"{env_id} refused its options: {error}") from error
    if is_grid and not env_id.startswith(_GOAL_ONLY_IN_MISSION):
        env = TransformObservation(env, lambda obs: obs["image"], env.observation_space["image"])
    return env
