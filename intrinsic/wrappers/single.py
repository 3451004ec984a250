"""The wrapper for one Gymnasium environment."""

from typing import Any

import gymnasium as gym
import numpy as np
from gymnasium.vector import AutoresetMode
from torch import Tensor

from ...core.context import as_seen, with_context
from ...core.tree import Tree
from .extras import ExtrasFunction, extras_source
from .online import OnlineReward, RewardChoice, RewardControls


class IntrinsicRewardWrapper(RewardControls, gym.Wrapper, gym.utils.RecordConstructorArgs):
    """Adds a bonus to each step's reward, and trains the bonus as steps arrive.

    `info["intrinsic_reward"]` and `info["extrinsic_reward"]` hold the two parts.

    Args:
        env: Put episode statistics inside this wrapper to keep them the task's own.
        reward: A name for `make_reward`, or a reward that is built for one environment.
        extrinsic_weight: Multiplies the task's reward.
        update_every: Transitions between updates: by default 512, or 32 for each environment.
        extras: A function of (obs, action, next_obs, info) that gives `Transitions.extras`.
        **options: For `make_reward`.
    """

    def __init__(
        self,
        env: gym.Env,
        reward: RewardChoice,
        *,
        extrinsic_weight: float = 1.0,
        update_every: int | None = None,
        extras: ExtrasFunction | None = None,
        **options: Any,
    ) -> None:
        if not isinstance(env, gym.Env):
            raise ValueError(
                f"IntrinsicRewardWrapper takes one gymnasium.Env, not {type(env).__name__}. Vector "
                "environments need IntrinsicRewardVectorWrapper, or for SB3 IntrinsicRewardVecEnv."
            )
        shared = {"extrinsic_weight": extrinsic_weight, "update_every": update_every}
        gym.utils.RecordConstructorArgs.__init__(
            self, _disable_deepcopy=True, reward=reward, extras=extras, **shared, **options
        )
        gym.Wrapper.__init__(self, env)
        spaces = (env.observation_space, env.action_space)
        # Next-step mode also covers an Autoreset wrapper inside; an explicit reset overrides it.
        self._online = OnlineReward(
            reward, *spaces, 1, AutoresetMode.NEXT_STEP, options=options, **shared
        )
        self._extras = extras_source(extras, self.intrinsic)
        self.observation_space = with_context(env.observation_space, self.intrinsic.context_space)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        obs, info = self.env.reset(seed=seed, options=options)
        self._online.reset(self._batched(obs))
        if self._extras:
            self._extras.show([obs])
        return as_seen(obs, self._context()), info

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        context, taken = self._context(), _with_env_axis(action)
        obs, reward, terminated, truncated, info = self.env.step(action)
        extras = None
        if self._extras:
            extras = self._extras.describe([action], [obs], [info])
            self._extras.show([obs])
        reward = float(np.asarray(reward).item())
        outcome = (np.array([reward]), np.array([bool(terminated)]), np.array([bool(truncated)]))
        scored = self._online.step(taken, self._batched(obs), *outcome, {}, extras)
        info = {**info, "intrinsic_reward": float(scored.bonus[0]), "extrinsic_reward": reward}
        # A final observation keeps its episode's context, which is what its value depends on.
        shown = as_seen(obs, context if terminated or truncated else self._context())
        return shown, float(scored.total[0]), terminated, truncated, info

    def _batched(self, obs: Tree) -> Tree:
        layout = self.intrinsic.spec.observations
        return layout.assemble([_with_env_axis(leaf.read(obs)) for leaf in layout.leaves])

    def _context(self) -> np.ndarray | None:
        return None if self.intrinsic.context_space is None else self._online.context()[0]


def _with_env_axis(value: Any) -> Any:
    return value.detach().clone()[None] if isinstance(value, Tensor) else np.array(value)[None]
