"""A wrapper's own time per step, with the training that those steps bring about."""

from typing import Any

import gymnasium as gym
import numpy as np
from gymnasium import spaces

from .timing import Figures, Timer

OBSERVATIONS = {
    "vectors": spaces.Box(-1, 1, (4,), np.float32),
    "pixels": spaces.Box(0, 255, (4, 84, 84), np.uint8),
}
EPISODE_STEPS = 200
STEPS_PER_UPDATE = 512  # the wrappers' default, over all environments


class Recorded(gym.Env):
    """Shows observations that were drawn beforehand, and so takes next to no time."""

    def __init__(self, space: spaces.Box, seed: int) -> None:
        self.observation_space, self.action_space = space, spaces.Discrete(3)
        space.seed(seed)
        self.frames, self.steps = [space.sample() for _ in range(EPISODE_STEPS + 1)], 0

    def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[Any, dict]:
        self.steps = 0
        return self.frames[0], {}

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict]:
        self.steps += 1
        return self.frames[self.steps], 0.0, False, self.steps == EPISODE_STEPS, {}


def per_step(timer: Timer, reward: str, observations: str, num_envs: int) -> Figures:
    """Microseconds for one call of `step`, less those of the bare environments."""
    from ...intrinsic.wrappers import IntrinsicRewardVectorWrapper, IntrinsicRewardWrapper

    def make() -> Any:
        envs = [Recorded(OBSERVATIONS[observations], seed) for seed in range(num_envs)]
        makers = [lambda env=env: env for env in envs]
        return envs[0] if num_envs == 1 else gym.vector.SyncVectorEnv(makers)

    wrapper = IntrinsicRewardWrapper if num_envs == 1 else IntrinsicRewardVectorWrapper
    first_call, wrapped = _microseconds(
        timer, wrapper(make(), reward, device=timer.device), num_envs
    )
    return {"time": wrapped - _microseconds(timer, make(), num_envs)[1], "first_call": first_call}


def _microseconds(timer: Timer, env: Any, num_envs: int) -> tuple[float, float]:
    """The seconds of the first round of steps, and the microseconds per step from then on."""
    calls, action = STEPS_PER_UPDATE // num_envs, 0 if num_envs == 1 else np.zeros(num_envs, int)

    def one_round() -> None:
        for _ in range(calls):
            truncated = env.step(action)[3]
            if num_envs == 1 and truncated:
                env.reset()

    env.reset(seed=0)
    return timer.once(one_round), 1e6 / timer.rate(one_round, calls)
