"""Replay buffers for SB3's DQN, SAC and TD3 that score the bonus again at sampling."""

from typing import Annotated, Any

import numpy as np
from gymnasium import spaces
from stable_baselines3.common.buffers import DictReplayBuffer, ReplayBuffer
from stable_baselines3.common.type_aliases import DictReplayBufferSamples, ReplayBufferSamples
from torch import Tensor

from ...core.autoreset import on_host
from ...core.files import check_version
from ...core.options import Range, checked
from ...core.transitions import BONUS, Transitions
from ...core.tree import Tree, tree_index, tree_map
from ..engine.reward import IntrinsicReward
from .online import ScoredStep

STEP_KEY = "intrinsic_step"
FORMAT_VERSION = 2
MAX_N_STEPS = 10_000


class Handover:
    """Carries a step from the wrapper to the buffer inside `info`, which SB3 passes along."""

    def __init__(self, reward: IntrinsicReward, step: ScoredStep) -> None:
        self.reward = reward
        self.step: ScoredStep | None = step

    def __deepcopy__(self, memo: Any) -> "Handover":
        return self

    def __reduce__(self) -> Any:
        return type(None), ()  # whoever stores infos does not want the whole reward with each


class IntrinsicReplayBuffer(ReplayBuffer):
    """Pass it as `replay_buffer_class`, with an `IntrinsicRewardVecEnv` in the environment.

    It keeps its own copy of what the reward saw, since SB3 may transpose, stack or rescale what
    it stores. That doubles the memory for observations.

    Saved models and buffers name this class and its module, so neither may move.

    Args:
        n_steps: The number of steps whose rewards a sample sums.
        gamma: The model's discount, which `n_steps` above 1 needs.
    """

    def __init__(
        self,
        buffer_size: int,
        observation_space: spaces.Space,
        *args: Any,
        n_steps: int = 1,
        gamma: float | None = None,
        **kwargs: Any,
    ) -> None:
        self.n_steps: int = checked("n_steps", n_steps, Annotated[int, Range(1, MAX_N_STEPS)])
        if gamma is None and self.n_steps > 1:
            raise ValueError("With n_steps, pass the model's gamma in replay_buffer_kwargs too.")
        self.gamma: float = checked(
            "gamma", 1.0 if gamma is None else gamma, Annotated[float, Range(0, 1)]
        )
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
        step: ScoredStep | None = handover.step
        if step is None:
            raise ValueError("Add each step to this replay buffer before taking the next.")
        if not np.allclose(reward, step.total, rtol=1e-5, atol=1e-7):
            raise ValueError(
                "A wrapper around IntrinsicRewardVecEnv changes the reward, so the bonus cannot be "
                "exchanged at sampling. Put that wrapper inside. VecNormalize may stay outside."
            )
        self._reward = handover.reward
        row = tree_map(lambda x: on_host(x)[0], (vars(step.batch), step.memo))
        if self._seen is None:
            self._seen = tree_map(lambda x: np.zeros((self.buffer_size, *x.shape), x.dtype), row)
        tree_map(lambda stored, x: stored.__setitem__(self.pos, x), self._seen, row)
        super().add(obs, next_obs, action, reward, done, infos)

    def _get_samples(self, batch_inds: np.ndarray, env: Any = None) -> Any:
        envs = np.random.randint(self.n_envs, size=len(batch_inds))
        slots, counted = self._windows(batch_inds, envs)
        lengths = counted.sum(1)
        first, last = (batch_inds, envs), (slots[np.arange(len(slots)), lengths - 1], envs)

        rewards = np.zeros(slots.shape, np.float32)  # [B, n_steps]
        fresh = self._fresh_rewards(slots[counted], envs.repeat(lengths))
        rewards[counted] = self._normalize_reward(fresh, env)
        returns = rewards @ self.gamma ** np.arange(self.n_steps)

        def observations(stored: Tree, rows: tuple) -> Tree:
            return tree_map(self.to_torch, self._normalize_obs(tree_index(stored, rows), env))

        def column(values: np.ndarray) -> Tensor:
            return self.to_torch(values.astype(np.float32)[:, None])

        samples: Any = (
            DictReplayBufferSamples if isinstance(self, DictReplayBuffer) else ReplayBufferSamples
        )
        return samples(
            observations=observations(self.observations, first),
            actions=self.to_torch(self.actions[first]),
            next_observations=observations(self.next_observations, last),
            dones=column(self.dones[last] * (1 - self.timeouts[last])),
            rewards=column(returns),
            discounts=column(self.gamma**lengths) if self.n_steps > 1 else None,
        )

    def _windows(self, starts: np.ndarray, envs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The slots [B, n_steps] from each start [B] on, and whether each counts for its sample.

        A window stops after an episode's last step, and after the newest step in the buffer.
        """
        slots = (starts[:, None] + np.arange(self.n_steps)) % self.buffer_size
        is_newest = slots == (self.pos - 1) % self.buffer_size
        stops = (self.dones[slots, envs[:, None]] != 0) | is_newest
        earlier_stops = stops.cumsum(1) - stops
        return slots, earlier_stops == 0

    def _fresh_rewards(self, slots: np.ndarray, envs: np.ndarray) -> np.ndarray:
        """[B], the stored rewards with today's bonus in place of the one collected."""
        if self._reward is None:
            raise ValueError(
                "A loaded replay buffer finds its reward with the next step it stores."
            )
        fields, memo = tree_index(self._seen, (slots[None], envs[None]))
        fresh = self._reward.score(Transitions(**fields), memo).cpu().numpy()
        return self.rewards[slots, envs] + (fresh - memo[BONUS])[0]

    def __getstate__(self) -> dict[str, Any]:
        # The wrapper saves the reward.
        return {**vars(self), "_reward": None, "format_version": FORMAT_VERSION}

    def __setstate__(self, state: dict[str, Any]) -> None:
        state = {"format_version": 1, "n_steps": 1, "gamma": 1.0, **state}  # version 1 had none
        check_version(state, FORMAT_VERSION, "replay buffer")
        vars(self).update(state)


class IntrinsicDictReplayBuffer(IntrinsicReplayBuffer, DictReplayBuffer):  # pyright: ignore[reportIncompatibleMethodOverride, reportIncompatibleVariableOverride]
    """`IntrinsicReplayBuffer` for Dict observations."""
