"""Every ID that has a kernel, also as `wanderlust/<ID>` for `gymnasium.make_vec`."""

from typing import Any

import gymnasium as gym

from .grid.envs import GridEnvs
from .grid.ids import GRID_TASKS
from .vector import KernelEnvs

NAMESPACE = "wanderlust"
KERNEL_IDS = (*GRID_TASKS,)


def make_kernel_envs(env_id: str, num_envs: int = 1, **options: Any) -> KernelEnvs:
    return GridEnvs(env_id, num_envs, **options)


def register_kernels() -> None:
    for env_id in KERNEL_IDS:
        if f"{NAMESPACE}/{env_id}" not in gym.registry:
            gym.register(
                f"{NAMESPACE}/{env_id}",
                vector_entry_point=f"{__name__}:{make_kernel_envs.__name__}",
                kwargs={"env_id": env_id},
            )
