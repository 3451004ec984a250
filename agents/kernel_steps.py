"""A rollout that a kernel environment writes in place, with no copy, check or wait per step."""

from typing import Any

import torch
from gymnasium.spaces import Discrete
from torch import Tensor

from ..intrinsic import Transitions


class KernelSteps:
    """Buffers for `steps` steps of kernel environments that reset in the same step.

    Args:
        obs: [N, *obs], what the first action is chosen on.
    """

    def __init__(self, envs: Any, obs: Tensor, steps: int) -> None:
        def buffer(*shape: int, dtype: torch.dtype) -> Tensor:
            return obs.new_empty(steps, len(obs), *shape, dtype=dtype)

        space = envs.single_action_space
        action_type = torch.int64 if isinstance(space, Discrete) else torch.float32
        self.envs = envs
        self.shown = obs.new_empty(steps + 1, *obs.shape)
        self.shown[0] = obs
        self.batch = batch = Transitions(
            obs=self.shown[:-1],
            action=buffer(*(space.shape or ()), dtype=action_type),
            next_obs=torch.empty_like(self.shown[1:]),
            reward=buffer(dtype=torch.float64),
            terminated=buffer(dtype=torch.bool),
            truncated=buffer(dtype=torch.bool),
        )
        outcome = (batch.reward, batch.terminated, batch.truncated)
        buffers = (batch.action, self.shown[1:], batch.next_obs, *outcome)
        self._rows = list(zip(*(x.numpy() if obs.is_cpu else x for x in buffers), strict=True))
        self._actions, self._shown = batch.action.unbind(), self.shown.unbind()

    def step(self, time: int, action: Tensor) -> Tensor:
        """Take `action` [N, ...] as step `time`. Returns the observations to act on next."""
        self._actions[time].copy_(action)
        self.envs.step_into(*self._rows[time])
        return self._shown[time + 1]

    def restarts(self, time: int) -> Tensor:
        """[N], where a new episode begins after step `time`."""
        return self.batch.terminated[time] | self.batch.truncated[time]
