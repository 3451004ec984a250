"""The wrapper for Stable-Baselines3's `VecEnv`, and its replay buffers."""

try:
    from stable_baselines3.common.vec_env import VecEnv, VecEnvWrapper
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "This wrapper needs the sb3 extra: pip install stable-baselines3"
    ) from error

from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode

from ...core.context import with_context
from ...core.tree import Tree
from .extras import ExtrasFunction, extras_source, split_batch
from .online import OnlineReward, RewardChoice, RewardControls
from .sb3_replay import STEP_KEY, Handover, IntrinsicDictReplayBuffer, IntrinsicReplayBuffer

__all__ = ["IntrinsicDictReplayBuffer", "IntrinsicReplayBuffer", "IntrinsicRewardVecEnv"]


class IntrinsicRewardVecEnv(RewardControls, VecEnvWrapper):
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
        space, mode = venv.observation_space, AutoresetMode.SAME_STEP
        self._online = OnlineReward(
            reward,
            space,
            venv.action_space,
            venv.num_envs,
            mode,
            extrinsic_weight,
            update_every,
            options,
        )
        self._extras = extras_source(extras, self.intrinsic)
        self._actions: Any = None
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
        return _shown(obs, self._context())

    def step_async(self, actions: np.ndarray) -> None:
        self._actions = np.array(actions)
        self.venv.step_async(actions)

    def step_wait(self) -> tuple[Any, np.ndarray, np.ndarray, list[dict[str, Any]]]:
        obs, rewards, dones, infos = self.venv.step_wait()
        infos, context = [dict(info) for info in infos], self._context()
        ended = np.flatnonzero(dones)
        finals = [info.get("terminal_observation") for info in infos]
        if any(finals[env] is None for env in ended):
            raise ValueError("An episode ended, but its info has no 'terminal_observation'.")
        truncated = dones & np.array([bool(info.get("TimeLimit.truncated")) for info in infos])
        extras = None
        if self._extras:
            shown = self._split(obs)
            successors = [finals[env] if done else shown[env] for env, done in enumerate(dones)]
            extras = self._extras.describe(self._actions, successors, infos)
            self._extras.show(shown)
        outcome = (rewards, dones & ~truncated, truncated, {"final_obs": finals})
        scored = self._online.step(self._actions, obs, *outcome, extras)

        for info, bonus, task in zip(infos, scored.bonus.tolist(), rewards.tolist(), strict=True):
            info.update(intrinsic_reward=bonus, extrinsic_reward=task)
        infos[0][STEP_KEY] = Handover(self.intrinsic, scored)
        for env in ended if context is not None else ():
            infos[env]["terminal_observation"] = _shown(finals[env], context[env])  # pyright: ignore[reportOptionalSubscript]
        return _shown(obs, self._context()), scored.total.astype(np.float32), dones, infos

    def _context(self) -> np.ndarray | None:
        return None if self.intrinsic.context_space is None else self._online.context()

    def _split(self, obs: Tree) -> list[Any]:
        return split_batch(self.venv.observation_space, obs, self.num_envs)


def _shown(obs: Tree, context: np.ndarray | None) -> Tree:
    if context is None:
        return obs
    return {**(obs if isinstance(obs, dict) else {"observation": obs}), "context": context}
