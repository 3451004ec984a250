"""The vector environment of the grid kernels."""

from collections.abc import Sequence
from typing import Any, Self

import gymnasium as gym
import torch

from ..catalogue import split_options
from ..vector import KernelEnvs
from .conversion import read_state, read_task
from .ids import GRID_TASKS


class GridEnvs(KernelEnvs):
    """A batch of one MiniGrid task on a compiled kernel, with a fresh level for each episode.

    Observations are the agent's view, uint8 [N, 7, 7, 3]. From the same state and actions,
    observations, rewards and flags equal those of the `minigrid` package.

    Args:
        env_id: Such as "MiniGrid-KeyCorridorS3R3-v0".
        seed: Seeds the random streams until `reset` is given another. None takes entropy.
        device: The CPU or a CUDA device.
        **options: `as_tensors`, `autoreset_mode`, `render_mode`, `num_threads`, and the task's
            own options under `minigrid`'s names, such as `max_steps`.
    """

    def __init__(
        self,
        env_id: str,
        num_envs: int = 1,
        seed: int | None = None,
        device: torch.device | str = "cpu",
        **options: Any,
    ) -> None:
        task, batch_options = split_options(env_id, GRID_TASKS, options)
        super().__init__(task, num_envs, seed, device, **batch_options)

    @classmethod
    def from_minigrid(
        cls,
        envs: Sequence[gym.Env[Any, Any]],
        seed: int | None = 0,
        device: torch.device | str = "cpu",
        **options: Any,
    ) -> Self:
        """Continue from the present states of `minigrid` environments, all of one task.

        The result can be stepped at once, and `observe()` gives its present observations. Later
        episodes get levels from the kernel's own streams. The originals are left untouched.

        Args:
            **options: `as_tensors`, `autoreset_mode`, `render_mode` and `num_threads`.
        """
        task = read_task(envs)
        batch = cls.__new__(cls)
        KernelEnvs.__init__(batch, task, len(envs), seed, device, **options)
        batch.load_state_dict({**batch.state_dict(), **read_state(envs, task), "started": True})
        return batch
