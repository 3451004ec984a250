"""The wrapper for a Gymnasium vector environment."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv, VectorWrapper
from gymnasium.vector.utils import batch_space

from ...core.captions import captions_in
from ...core.context import as_seen, with_context
from ...core.tracker import autoreset_mode_of, is_ragged, select
from ...core.tree import Tree, copy_array
from .extras import ExtrasFunction, ExtrasSource, split_batch
from .online import OnlineReward, RewardChoice, RewardControls


class IntrinsicRewardVectorWrapper(RewardControls, VectorWrapper):
    """`IntrinsicRewardWrapper` for all environments of a `VectorEnv`, with one shared reward.

    Every autoreset mode works, and so do partial resets. An environment that returns tensors
    gets tensors back, and by default the reward lives on that environment's `device`.

    Args:
        autoreset_mode: For an environment that states its mode wrongly or not at all.
    """

    def __init__(
        self,
        env: VectorEnv,
        reward: RewardChoice,
        *,
        extrinsic_weight: float = 1.0,
        update_every: int | None = None,
        extras: ExtrasFunction | None = None,
        autoreset_mode: AutoresetMode | str | None = None,
        **options: Any,
    ) -> None:
        if not isinstance(env, VectorEnv):
            raise ValueError(
                f"IntrinsicRewardVectorWrapper takes a VectorEnv, not {type(env).__name__}. "
                "One Env needs IntrinsicRewardWrapper, and SB3's VecEnv IntrinsicRewardVecEnv."
            )
        VectorWrapper.__init__(self, env)
        self._mode = AutoresetMode(autoreset_mode or autoreset_mode_of(env))
        self.metadata = {**env.metadata, "autoreset_mode": self._mode}
        if isinstance(reward, str | type) and hasattr(env.unwrapped, "device"):
            options.setdefault("device", env.unwrapped.device)  # pyright: ignore[reportAttributeAccessIssue]
        spaces = (env.single_observation_space, env.single_action_space)
        self._online = OnlineReward(
            reward, *spaces, env.num_envs, self._mode, extrinsic_weight, update_every, options
        )
        self._extras = None if extras is None else ExtrasSource(extras)
        self._has_context = self.intrinsic.context_space is not None
        if self._has_context:
            self.single_observation_space = with_context(spaces[0], self.intrinsic.context_space)
            self.observation_space = batch_space(self.single_observation_space, env.num_envs)

    def reset(
        self, *, seed: Any = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        mask = (options or {}).get("reset_mask")  # first, as some environments take it out
        obs, info = self.env.reset(seed=seed, options=options)
        self._online.reset(obs, mask)
        if self._extras:
            self._extras.show(self._split(obs))
        if self._has_context:
            obs = as_seen(obs, self._context(obs))
        return obs, info

    def step(self, actions: Any) -> tuple[Any, Any, Any, Any, dict[str, Any]]:
        taken = copy_array(actions)
        obs, reward, terminated, truncated, info = self.env.step(actions)
        done = terminated | truncated
        before = self._context(obs) if self._has_context else None
        extras = self._extras and self._describe(self._extras, taken, obs, done, info)
        if extras is None and self.intrinsic.method.reads_captions:
            extras = captions_in(info, self.num_envs)
        scored = self._online.step(taken, obs, reward, terminated, truncated, info, extras)
        info = {**info, "intrinsic_reward": scored.bonus, "extrinsic_reward": copy_array(reward)}
        info |= {"_intrinsic_reward": done | True, "_extrinsic_reward": done | True}
        if before is not None:
            obs = self._add_context(obs, info, done, before)
        return obs, scored.total, terminated, truncated, info

    def _context(self, obs: Tree) -> Any:
        return self._online.context(like=self.intrinsic.spec.observations.leaves[0].read(obs))

    def _add_context(self, obs: Tree, info: dict[str, Any], done: Any, before: Any) -> Tree:
        """A final observation keeps its episode's context, which is what its value depends on."""
        context = self._context(obs)
        final: Any = info.get("final_obs")
        if self._mode != AutoresetMode.SAME_STEP:
            context = select(done, before, context)
        elif is_ragged(final):
            info["final_obs"] = np.full(self.num_envs, None)
            for env in np.flatnonzero(done.tolist()):
                info["final_obs"][env] = as_seen(final[env], before[env])
        elif final is not None:
            info["final_obs"] = as_seen(final, before)
        return as_seen(obs, context)

    def _describe(
        self, source: ExtrasSource, actions: Any, obs: Tree, done: Any, info: Mapping[str, Any]
    ) -> dict[str, np.ndarray]:
        shown = self._split(obs)
        successors, infos = list(shown), [_info_of(info, env) for env in range(self.num_envs)]
        if self._mode == AutoresetMode.SAME_STEP and done.any():
            final = (
                info["final_obs"]
                if is_ragged(info["final_obs"])
                else self._split(info["final_obs"])
            )
            for env in np.flatnonzero(done.tolist()):
                successors[env], infos[env] = final[env], infos[env].get("final_info", infos[env])
        extras = source.describe(actions, successors, infos)
        source.show(shown)
        return extras

    def _split(self, obs: Tree) -> list[Any]:
        return split_batch(self.env.single_observation_space, obs, self.num_envs)


def _info_of(info: Mapping[str, Any], env: int) -> dict[str, Any]:
    """One environment's part of a vector info."""

    def part(value: Any) -> Any:
        if isinstance(value, Mapping):
            return _info_of(value, env)
        return value[env] if getattr(value, "ndim", 0) else value

    present = (key for key in info if f"_{key}" not in info or info[f"_{key}"][env])
    return {key: part(info[key]) for key in present if not str(key).startswith("_")}
