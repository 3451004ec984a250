"""The wrapper for one Gymnasium environment."""

import warnings
from collections.abc import Callable
from typing import Any

import gymnasium as gym
import numpy as np
from gymnasium.vector import AutoresetMode
from torch import Tensor

from ...core.autoreset import final_obs_key, parse_autoreset_mode
from ...core.context import as_seen, with_context
from ...core.tree import Tree
from .actions import stack_actions
from .controls import RewardControls
from .extras import ExtrasFunction, extras_source
from .goals import add_collected_bonus
from .online import OnlineReward, RewardChoice
from .simulators import is_batched


class IntrinsicRewardWrapper(RewardControls, gym.Wrapper, gym.utils.RecordConstructorArgs):
    """Adds a bonus to each step's reward, and trains the bonus as steps arrive.

    `info["intrinsic_reward"]` and `info["extrinsic_reward"]` hold the two parts, and
    `info["extrinsic_return"]` the task's own return in this episode so far.

    Args:
        env: Put episode statistics inside this wrapper to keep them the task's own.
        reward: A name for `make_reward`, or a reward that is built for one environment.
        extrinsic_weight: Multiplies the task's reward.
        update_every: Transitions between updates: by default 512, or 32 for each environment.
        extras: A function of (obs, action, next_obs, info) that gives `Transitions.extras`.
        autoreset_mode: "same_step" for an environment that resets within its last step.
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
        autoreset_mode: AutoresetMode | str | None = None,
        **options: Any,
    ) -> None:
        if not isinstance(env, gym.Env) or (
            is_batched(env) and env.get_wrapper_attr("num_envs") > 1
        ):
            raise ValueError(
                f"IntrinsicRewardWrapper takes one gymnasium.Env, not {type(env).__name__}. Vector "
                "environments need IntrinsicRewardVectorWrapper, or for SB3 IntrinsicRewardVecEnv."
            )
        shared = {"extrinsic_weight": extrinsic_weight, "update_every": update_every}
        recorded = {"reward": reward, "extras": extras, "autoreset_mode": autoreset_mode, **shared}
        gym.utils.RecordConstructorArgs.__init__(
            self, _disable_deepcopy=True, **recorded, **options
        )
        gym.Wrapper.__init__(self, env)
        # Next-step mode also covers an Autoreset wrapper inside; an explicit reset overrides it.
        mode = parse_autoreset_mode(autoreset_mode or AutoresetMode.NEXT_STEP)
        self._is_same_step = mode == AutoresetMode.SAME_STEP
        self._online = OnlineReward(
            reward,
            env.observation_space,
            env.action_space,
            1,
            autoreset_mode=mode,
            verify_mode=autoreset_mode is None,
            options=options,
            render=self._frames,
            **shared,
        )
        self._unmonitored_info: dict[str, Any] = {}
        self._extras = extras_source(extras, self.intrinsic)
        self.observation_space = with_context(env.observation_space, self.intrinsic.context_space)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        self._warn_of_outer_monitor()
        obs, info = self.env.reset(seed=seed, options=options)
        self._online.reset(self._batched(obs))
        if self._extras:
            self._extras.show([obs])
            self._extras.begin_episodes(self.intrinsic, [True], [info])
        return as_seen(obs, self._context()), info

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        self._online.claim.check()
        context, taken = self._context(), stack_actions(self.action_space, [action])
        obs, reward, terminated, truncated, info = self.env.step(action)
        done = terminated or truncated
        final_key = final_obs_key(info) if done else None
        reset_key = final_key if self._is_same_step else None  # set if `obs` starts a new episode
        extras = None
        if self._extras:
            successor = info[reset_key] if reset_key else obs
            last_info = info.get("final_info", info) if reset_key else info
            extras = self._extras.describe([action], [successor], [last_info])
            self._extras.show([obs])
        reward = float(np.asarray(reward).item())
        outcome = (np.array([reward]), np.array([bool(terminated)]), np.array([bool(truncated)]))
        finals = {} if final_key is None else {final_key: [info[final_key]]}
        scored = self._online.step(taken, self._batched(obs), *outcome, finals, extras)
        if self._extras:
            has_begun = reset_key is not None or not scored.batch.valid.any()
            self._extras.begin_episodes(self.intrinsic, [has_begun], [info])
        info = {
            **info,
            "intrinsic_reward": float(scored.bonus[0]),
            "extrinsic_reward": reward,
            "extrinsic_return": float(scored.task_return[0]),
        }
        if done and "episode" not in info:
            self._unmonitored_info = info
        # A final observation keeps its episode's context, which is what its value depends on.
        if reset_key:
            info[reset_key] = as_seen(info[reset_key], context)
        shown = as_seen(obs, context if done and not reset_key else self._context())
        return shown, float(scored.total[0]), terminated, truncated, info

    @property
    def compute_reward(self) -> Callable[[Any, Any, Any], Any]:
        """A goal-conditioned task's function of that name, with the bonus. Others have none."""
        task_reward = self.env.get_wrapper_attr("compute_reward")

        def compute_reward(achieved_goal: Any, desired_goal: Any, info: Any) -> Any:
            weighted = self._online.extrinsic_weight * task_reward(
                achieved_goal, desired_goal, info
            )
            return add_collected_bonus(weighted, info)

        return compute_reward

    def _warn_of_outer_monitor(self) -> None:
        """Monitors write their statistics into the info of an episode's last step."""
        if "episode" in self._unmonitored_info:
            warnings.warn(
                "A Monitor or RecordEpisodeStatistics outside IntrinsicRewardWrapper logs returns "
                "that include the bonus. SB3 adds such a Monitor unless it finds one. To log the "
                "task's own return, write IntrinsicRewardWrapper(Monitor(env), ...), or read "
                "info['extrinsic_return'].",
                stacklevel=1,
            )
        self._unmonitored_info = {}

    def _frames(self) -> list[Any]:
        return [self.env.render()]

    def _batched(self, obs: Tree) -> Tree:
        layout = self.intrinsic.spec.observations
        return layout.assemble([_with_env_axis(leaf.read(obs)) for leaf in layout.leaves])

    def _context(self) -> np.ndarray | None:
        contexts = self._online.context()
        return None if contexts is None else contexts[0]


def _with_env_axis(value: Any) -> Any:
    return value.detach().clone()[None] if isinstance(value, Tensor) else np.array(value)[None]
