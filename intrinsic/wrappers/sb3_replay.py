"""Replay buffers for SB3's DQN, SAC and TD3 that score the bonus again at sampling."""

from typing import Any

import numpy as np
import torch
from gymnasium import spaces
from stable_baselines3.common.buffers import DictReplayBuffer, ReplayBuffer
from stable_baselines3.common.type_aliases import DictReplayBufferSamples, ReplayBufferSamples

from ...core.transitions import BONUS, Transitions
from ...core.tree import Tree, tree_index, tree_map
from ..engine.reward import IntrinsicReward
from .online import ScoredStep

STEP_KEY = "intrinsic_step"


class Handover:
    """Carries a step from the wrapper to the buffer inside `info`, which SB3 passes along."""

    def __init__(self, reward: IntrinsicReward, step: ScoredStep) -> None:
        self.reward = reward
        self.step = step

    def __deepcopy__(self, memo: Any) -> "Handover":
        return self

    def __reduce__(self) -> Any:
        return type(None), ()  # whoever stores infos does not want the whole reward with each


class IntrinsicReplayBuffer(ReplayBuffer):
    """Pass it as `replay_buffer_class`, with an `IntrinsicRewardVecEnv` in the environment.

    It keeps its own copy of what the reward saw, since SB3 may transpose, stack or rescale what
    it stores. That doubles the memory for observations.
    """

    def __init__(
        self, buffer_size: int, observation_space: spaces.Space, *args: Any, **kwargs: Any
    ) -> None:
        if isinstance(observation_space, spaces.Dict) != isinstance(self, DictReplayBuffer):
            raise ValueError(
                "Dict observations need IntrinsicDictReplayBuffer, and all others "
                "IntrinsicReplayBuffer."
            )
        super().__init__(buffer_size, observation_space, *args, **kwargs)
        if self.optimize_memory_usage:
            raise ValueError("This replay buffer does not support optimize_memory_usage.")
        self._reward: IntrinsicReward | None = None
        self._seen: Tree = None

    def add(  # pyright: ignore[reportIncompatibleMethodOverride]
        self, obs: Any, next_obs: Any, action: Any, reward: Any, done: Any, infos: list[dict]
    ) -> None:
        handover = infos[0].get(STEP_KEY)
        if handover is None:
            raise ValueError(
                "This replay buffer needs an IntrinsicRewardVecEnv in the environment."
            )
        step: ScoredStep = handover.step
        if not np.allclose(reward, step.total, rtol=1e-5, atol=1e-7):
            raise ValueError(
                "A wrapper around IntrinsicRewardVecEnv changes the reward, so the bonus cannot be "
                "exchanged at sampling. Put that wrapper inside. VecNormalize may stay outside."
            )
        self._reward = handover.reward
        row = tree_map(lambda x: x[0].cpu().numpy(), (vars(step.batch), step.memo))
        if self._seen is None:
            self._seen = tree_map(lambda x: np.zeros((self.buffer_size, *x.shape), x.dtype), row)
        tree_map(lambda stored, x: stored.__setitem__(self.pos, x), self._seen, row)
        super().add(obs, next_obs, action, reward, done, infos)

    def _get_samples(self, batch_inds: np.ndarray, env: Any = None) -> Any:
        if self._reward is None:
            raise ValueError(
                "A loaded replay buffer finds its reward with the next step it stores."
            )
        rows = (batch_inds, np.random.randint(self.n_envs, size=len(batch_inds)))
        fields, memo = tree_index(self._seen, tuple(index[None] for index in rows))
        fresh = self._reward.score(Transitions(**fields), memo).cpu().numpy()
        rewards = (self.rewards[rows] + (fresh - memo[BONUS])[0])[:, None]

        def observations(stored: Tree) -> Tree:
            return tree_map(self.to_torch, self._normalize_obs(tree_index(stored, rows), env))

        samples: Any = (
            DictReplayBufferSamples if isinstance(self, DictReplayBuffer) else ReplayBufferSamples
        )
        return samples(
            observations=observations(self.observations),
            actions=self.to_torch(self.actions[rows]),
            next_observations=observations(self.next_observations),
            dones=self.to_torch((self.dones[rows] * (1 - self.timeouts[rows]))[:, None]),
            rewards=self.to_torch(self._normalize_reward(rewards, env)).to(torch.float32),
        )

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_reward": None}  # the wrapper saves the reward


class IntrinsicDictReplayBuffer(IntrinsicReplayBuffer, DictReplayBuffer):  # pyright: ignore[reportIncompatibleMethodOverride, reportIncompatibleVariableOverride]
    """`IntrinsicReplayBuffer` for Dict observations."""
