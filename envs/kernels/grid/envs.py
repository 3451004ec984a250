"""The vector environment of the grid kernels."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Self

import gymnasium as gym
import numpy as np
import torch

from ..catalogue import split_options
from ..episode import SAME_STEP
from ..task import Task
from ..vector import KernelEnvs
from .conversion import read_state, read_task
from .ids import GRID_TASKS
from .pixels import check_pixels_per_tile, paint, pixel_space, tile_table
from .view import VIEW


class GridEnvs(KernelEnvs):
    """A batch of one MiniGrid task on a compiled kernel, with a fresh level for each episode.

    Observations are the agent's view, uint8 [N, 7, 7, 3]. From the same state and actions,
    observations, rewards and flags equal those of the `minigrid` package.

    Args:
        env_id: Such as "MiniGrid-KeyCorridorS3R3-v0".
        seed: Seeds the random streams until `reset` is given another. None takes entropy.
        device: The CPU or a CUDA device.
        **options: `as_tensors`, `autoreset_mode`, `render_mode`, `num_threads`, and the task's
            own options under `minigrid`'s names, such as `max_steps`. With `pixels_per_tile=P`,
            observations are `RGBImgPartialObsWrapper`'s pictures, uint8 [N, 7 P, 7 P, 3].
    """

    _tiles: Any = None  # for the pixel view

    def __init__(
        self,
        env_id: str,
        num_envs: int = 1,
        seed: int | None = None,
        device: torch.device | str = "cpu",
        **options: Any,
    ) -> None:
        task, batch_options = split_options(env_id, GRID_TASKS, options, ["pixels_per_tile"])
        self._set_up(task, num_envs, seed, device, **batch_options)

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
            **options: `as_tensors`, `autoreset_mode`, `render_mode`, `num_threads` and
                `pixels_per_tile`.
        """
        task = read_task(envs)
        batch = cls.__new__(cls)
        batch._set_up(task, len(envs), seed, device, **options)
        batch.load_state_dict({**batch.state_dict(), **read_state(envs, task), "started": True})
        return batch

    @property
    def shows_pixels(self) -> bool:
        """Whether observations are pictures, which no captioner can read.

        :meta private:
        """
        return self._tiles is not None

    def _set_up(
        self, task: Task, *arguments: Any, pixels_per_tile: int | None = None, **options: Any
    ) -> None:
        if pixels_per_tile is None:
            super().__init__(task, *arguments, **options)
            return
        size = check_pixels_per_tile(pixels_per_tile)
        super().__init__(replace(task, observation_space=pixel_space(size)), *arguments, **options)
        self._tiles = self._launcher.put(tile_table(size))
        shape = (self.num_envs, VIEW, VIEW, 3)
        self._views, self._final_views = (self._launcher.empty(shape, np.uint8) for _ in range(2))

    def _launch_into(
        self, mode: int, ended: Any, actions: Any, obs: Any, final_obs: Any, *outcome: Any
    ) -> None:
        if not self.shows_pixels:
            super()._launch_into(mode, ended, actions, obs, final_obs, *outcome)
            return
        super()._launch_into(mode, ended, actions, self._views, self._final_views, *outcome)
        paint(self._views, self._tiles, obs)
        if mode == SAME_STEP:
            paint(self._final_views, self._tiles, final_obs)
