"""Every ID that has a kernel, also as `wanderlust/<ID>` for `gymnasium.make_vec`."""

from typing import Any

import gymnasium as gym

from .catalogue import split_options
from .deep_sea import deep_sea
from .grid.envs import GridEnvs
from .grid.ids import GRID_TASKS
from .point_maze import point_maze
from .vector import KernelEnvs

NAMESPACE = "wanderlust"
OTHER_TASKS = {"DeepSea-v0": deep_sea, "PointMaze-v0": point_maze}
KERNEL_IDS = (*GRID_TASKS, *OTHER_TASKS)


def make_kernel_envs(
    env_id: str, num_envs: int = 1, seed: int | None = None, device: Any = "cpu", **options: Any
) -> KernelEnvs:
    if env_id in GRID_TASKS:
        return GridEnvs(env_id, num_envs, seed, device, **options)
    task, batch_options = split_options(env_id, OTHER_TASKS, options)
    return KernelEnvs(task, num_envs, seed, device, **batch_options)


def register_kernels() -> None:
    for env_id in KERNEL_IDS:
        if f"{NAMESPACE}/{env_id}" not in gym.registry:
            gym.register(
                f"{NAMESPACE}/{env_id}",
                vector_entry_point=f"{__name__}:{make_kernel_envs.__name__}",
                kwargs={"env_id": env_id},
            )
