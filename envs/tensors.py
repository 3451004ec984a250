"""Torch tensors in and out of a vector environment that works in NumPy."""

from typing import Any

import numpy as np
import torch
from gymnasium.vector import AutoresetMode, VectorEnv, VectorWrapper
from gymnasium.vector.utils import concatenate, create_empty_array, iterate

from ..core.tree import tree_map
from .batching import metrics_of


class TensorEnvs(VectorWrapper):
    """Returns observations, rewards and flags as tensors on `device`; text stays as it is.

    In same-step mode `info["final_obs"]` is dense and always present, as it is for kernels.
    The rest of the info stays in NumPy.
    """

    def __init__(self, envs: VectorEnv[Any, Any, Any], device: torch.device) -> None:
        super().__init__(envs)
        self.metadata = dict(envs.metadata)
        self.device = device

    def reset(
        self, *, seed: Any = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        obs, info = self.env.reset(seed=seed, options=tree_map(_to_numpy, options))
        return tree_map(self._to_tensor, obs), info

    def step(self, actions: Any) -> tuple[Any, Any, Any, Any, dict[str, Any]]:
        obs, reward, terminated, truncated, info = self.env.step(tree_map(_to_numpy, actions))
        if self.metadata["autoreset_mode"] == AutoresetMode.SAME_STEP:
            ended = terminated | truncated
            final = {"final_obs": self._successors(obs, ended, info), "_final_obs": ended}
            info = {**info, **tree_map(self._to_tensor, final)}
        return *tree_map(self._to_tensor, (obs, reward, terminated, truncated)), info

    def metrics(self) -> dict[str, float]:
        return metrics_of(self.env)

    def _successors(self, obs: Any, ended: np.ndarray, info: dict[str, Any]) -> Any:
        if not ended.any():
            return obs
        rows = list(iterate(self.observation_space, obs))
        for env in np.flatnonzero(ended):
            rows[env] = info["final_obs"][env]
        space = self.single_observation_space
        return concatenate(space, rows, create_empty_array(space, self.num_envs))

    def _to_tensor(self, value: Any) -> Any:
        if isinstance(value, np.ndarray) and value.dtype.kind in "biuf":
            return torch.as_tensor(value, device=self.device)
        return value


def _to_numpy(value: Any) -> Any:
    return value.detach().cpu().numpy() if isinstance(value, torch.Tensor) else value
