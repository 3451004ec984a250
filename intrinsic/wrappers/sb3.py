"""The wrapper for Stable-Baselines3's `VecEnv`, and its replay buffers."""

try:
    from stable_baselines3.common.vec_env import VecEnv, VecEnvWrapper, unwrap_vec_normalize
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "This wrapper needs the sb3 extra: pip install stable-baselines3"
    ) from error

from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode

from ...core.context import beside_context, with_context
from ...core.tree import Tree
from .actions import stack_actions
from .controls import RewardControls
from .extras import ExtrasFunction, extras_source, split_batch
from .goals import add_collected_bonus
from .online import OnlineReward, RewardChoice
from .sb3_health import HealthCallback
from .sb3_hooks import BonusLayer, install_hooks
from .sb3_replay import STEP_KEY, Handover, IntrinsicDictReplayBuffer, IntrinsicReplayBuffer

__all__ = [
    "HealthCallback",
    "IntrinsicDictReplayBuffer",
    "IntrinsicReplayBuffer",
    "IntrinsicRewardVecEnv",
]


class IntrinsicRewardVecEnv(RewardControls, BonusLayer):
    """`IntrinsicRewardWrapper` for all environments of a `VecEnv`, with one shared reward.

    SB3 takes no nested Dict, so a context joins a Dict observation as one more entry.
    """

    def __init__(
        self,
        venv: VecEnv,
        reward: RewardChoice,
        *,
        extrinsic_weight: float = 1.0,
        update_every: int | None = None,
        extras: ExtrasFunction | None = None,
        **options: Any,
    ) -> None:
        if not isinstance(venv, VecEnv):
            raise ValueError(
                f"IntrinsicRewardVecEnv takes SB3's VecEnv, not {type(venv).__name__}. Gymnasium's "
                "environments need IntrinsicRewardWrapper or IntrinsicRewardVectorWrapper."
            )
        VecEnvWrapper.__init__(self, venv)
        install_hooks()
        space = venv.observation_space
        self._online = OnlineReward(
            reward,
            space,
            venv.action_space,
            venv.num_envs,
            autoreset_mode=AutoresetMode.SAME_STEP,
            extrinsic_weight=extrinsic_weight,
            update_every=update_every,
            options=options,
            render=venv.get_images,
        )
        # Rewards that are rescaled as they go would read as the agent's progress.
        inner = unwrap_vec_normalize(venv)
        if inner and inner.norm_reward and self.intrinsic.options.get("weight") == "auto":
            raise ValueError(
                "weight='auto' needs the task's own rewards. Put VecNormalize around "
                "IntrinsicRewardVecEnv, or give it norm_reward=False."
            )
        self._extras = extras_source(extras, self.intrinsic)
        self._actions: Tree = None
        self._handover: Handover | None = None
        context_space = self.intrinsic.context_space
        if context_space is not None and isinstance(space, spaces.Dict):
            if "context" in space.spaces:
                raise ValueError("The observation already has an entry named 'context'.")
            self.observation_space = spaces.Dict({**space.spaces, "context": context_space})
        else:
            self.observation_space = with_context(space, self.intrinsic.context_space)

    def reset(self) -> Any:
        obs = self.venv.reset()
        self._online.reset(obs)
        if self._extras:
            self._extras.show(self._split(obs))
        self._begin_episodes([True] * self.num_envs)
        self.latest_context = self._online.context()
        return beside_context(obs, self.latest_context)

    def step_async(self, actions: np.ndarray) -> None:
        self._online.claim.check()
        self._actions = stack_actions(self.action_space, actions)
        self.venv.step_async(actions)

    def step_wait(self) -> tuple[Any, np.ndarray, np.ndarray, list[dict[str, Any]]]:
        obs, rewards, dones, infos = self.venv.step_wait()
        infos, context = [dict(info) for info in infos], self._online.context()
        ended = np.flatnonzero(dones)
        finals = [info.get("terminal_observation") for info in infos]
        if any(finals[env] is None for env in ended):
            raise ValueError("An episode ended, but its info has no 'terminal_observation'.")
        truncated = dones & np.array([bool(info.get("TimeLimit.truncated")) for info in infos])
        extras = None
        if self._extras:
            shown = self._split(obs)
            successors = [finals[env] if done else shown[env] for env, done in enumerate(dones)]
            actions = split_batch(self.action_space, self._actions, self.num_envs)
            extras = self._extras.describe(actions, successors, infos)
            self._extras.show(shown)
        outcome = (rewards, dones & ~truncated, truncated, {"final_obs": finals})
        scored = self._online.step(self._actions, obs, *outcome, extras)
        self._begin_episodes(dones.tolist())

        parts = (scored.bonus.tolist(), rewards.tolist(), scored.task_return.tolist())
        for info, bonus, task, task_return in zip(infos, *parts, strict=True):
            info.update(intrinsic_reward=bonus, extrinsic_reward=task, extrinsic_return=task_return)
        if self._handover is not None:
            self._handover.step = None  # whoever keeps infos does not want tensors with each
        self._handover = infos[0][STEP_KEY] = Handover(self.intrinsic, scored)
        if context is not None:
            for env in ended:
                infos[env]["terminal_observation"] = beside_context(finals[env], context[env])
        self.latest_context, self.latest_reward = (
            self._online.context(),
            scored.total.astype(np.float32),
        )
        return beside_context(obs, self.latest_context), self.latest_reward.copy(), dones, infos

    def env_method(self, method_name: str, *args: Any, indices: Any = None, **kwargs: Any) -> list:
        """As for any `VecEnv`. `compute_reward`, which HER calls, gives what `step` would pay."""
        results = self.venv.env_method(method_name, *args, indices=indices, **kwargs)
        if method_name != "compute_reward":
            return results
        normalizer = unwrap_vec_normalize(self.venv)
        if normalizer is not None:
            results = [normalizer.normalize_reward(np.asarray(task)) for task in results]
        infos = args[2] if len(args) > 2 else kwargs.get("info")
        weight = self._online.extrinsic_weight
        return [add_collected_bonus(weight * task, infos) for task in results]

    def _begin_episodes(self, begun: list[bool]) -> None:
        if self._extras and self.intrinsic.needs_first_states:
            self._extras.begin_episodes(self.intrinsic, begun, self.unwrapped.reset_infos)

    def _split(self, obs: Tree) -> list[Any]:
        return split_batch(self.venv.observation_space, obs, self.num_envs)
