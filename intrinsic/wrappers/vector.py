"""The wrapper for a Gymnasium vector environment, or a batched simulator."""

import warnings
from collections.abc import Mapping
from typing import Any

import gymnasium as gym
import numpy as np
import torch
from gymnasium.vector import AutoresetMode, VectorEnv, VectorWrapper
from gymnasium.vector.utils import batch_space
from gymnasium.wrappers.vector import RecordEpisodeStatistics

from ...core.autoreset import (
    HOW_TO_STATE_THE_MODE,
    autoreset_mode_of,
    final_obs_key,
    is_ragged,
    parse_autoreset_mode,
)
from ...core.captions import captions_in, first_states_in, missions_in
from ...core.context import as_seen, with_context
from ...core.dlpack import from_jax, is_jax, to_jax
from ...core.tracker import check_info, select
from ...core.tree import Tree, copy_array
from .actions import copy_actions
from .controls import RewardControls
from .extras import ExtrasFunction, ExtrasSource, split_batch
from .online import OnlineReward, RewardChoice
from .simulators import BatchedEnv, check_reset, is_batched, reset_mask_of, simulator_autoreset_mode


class IntrinsicRewardVectorWrapper(RewardControls, VectorWrapper):
    """`IntrinsicRewardWrapper` for all environments of a `VectorEnv`, with one shared reward.

    Every autoreset mode works, and so do partial resets. An environment that returns tensors or
    JAX arrays gets those back, and by default the reward lives on that environment's device.

    Args:
        env: A `VectorEnv`, or any object that steps like one and has `num_envs`,
            `single_observation_space` and `single_action_space`.
        autoreset_mode: For an environment that states its mode wrongly or not at all.
    """

    def __init__(
        self,
        env: Any,
        reward: RewardChoice,
        *,
        extrinsic_weight: float = 1.0,
        update_every: int | None = None,
        extras: ExtrasFunction | None = None,
        autoreset_mode: AutoresetMode | str | None = None,
        **options: Any,
    ) -> None:
        if not isinstance(env, VectorEnv) and is_batched(env):
            env = BatchedEnv(env)
        if not isinstance(env, VectorEnv):
            raise ValueError(
                f"IntrinsicRewardVectorWrapper takes a VectorEnv, not {type(env).__name__}. "
                "One Env needs IntrinsicRewardWrapper, and SB3's VecEnv IntrinsicRewardVecEnv. "
                "An environment of JAX functions goes into a JaxVectorEnv first."
            )
        VectorWrapper.__init__(self, env)
        if autoreset_mode:
            mode = parse_autoreset_mode(autoreset_mode)
        else:
            mode = simulator_autoreset_mode(env) or autoreset_mode_of(env)
        if mode is None and isinstance(env, BatchedEnv):  # Gymnasium's default is not its default
            raise ValueError(f"The environment states no autoreset mode. {HOW_TO_STATE_THE_MODE}")
        self._mode = mode or AutoresetMode.NEXT_STEP
        if self._mode == AutoresetMode.SAME_STEP:
            _warn_of_miscounted_episodes(env)
        self.metadata = {**env.metadata, "autoreset_mode": self._mode}
        device = getattr(env.unwrapped, "device", None)
        if isinstance(reward, str | type) and isinstance(device, str | int | torch.device):
            options.setdefault("device", device)
        spaces = (env.single_observation_space, env.single_action_space)
        self._online = OnlineReward(
            reward,
            *spaces,
            env.num_envs,
            autoreset_mode=mode,
            verify_mode=autoreset_mode is None,
            allow_loss=True,
            extrinsic_weight=extrinsic_weight,
            update_every=update_every,
            options=options,
            render=env.render,
        )
        self._extras = None if extras is None else ExtrasSource(extras)
        self._missions: np.ndarray | None = None  # in the observation that the agent acts on
        self._is_jax = False
        self._has_context = self.intrinsic.context_space is not None
        if self._has_context:
            self.single_observation_space = with_context(spaces[0], self.intrinsic.context_space)
            self.observation_space = batch_space(self.single_observation_space, env.num_envs)

    def reset(
        self, *, seed: Any = None, options: dict[str, Any] | None = None, env_ids: Any = None
    ) -> tuple[Any, dict[str, Any]]:
        """Reset all environments, or some.

        Args:
            options: "reset_mask" [N] chooses environments, and so do the indices "env_idx" and
                "env_ids" where the environment knows them.
            env_ids: Indices, for an environment whose own `reset` takes this argument.
        """
        asked = dict(options or {})  # first, as some environments take entries out
        mask = reset_mask_of(self.env, asked, env_ids)
        by_index = {} if env_ids is None else {"env_ids": env_ids}
        obs, info = self.env.reset(seed=seed, options=options, **by_index)
        check_info(info)
        self._is_jax = is_jax(self._first_leaf(obs))
        observed = from_jax(obs) if self._is_jax else obs
        if self._is_jax:
            self._online.move_beside(self._first_leaf(observed))
        self._check_reset(observed, asked, mask)
        self._online.reset(observed, mask)
        if self._extras:
            self._extras.show(self._split(obs))
        elif self.intrinsic.method.reads_captions:
            self._missions = missions_in(obs)
        if self.intrinsic.needs_first_states:
            self._begin_episodes(np.ones(self.num_envs, bool) if mask is None else mask, info)
        if self._has_context:
            obs = as_seen(obs, self._returned(self._context(obs)))
        return obs, info

    def step(self, actions: Any) -> tuple[Any, Any, Any, Any, dict[str, Any]]:
        self._online.claim.check()
        given = from_jax(actions) if self._is_jax else actions
        taken = copy_actions(self.single_action_space, given, self.num_envs)
        obs, reward, terminated, truncated, info = self.env.step(actions)
        check_info(info)
        before = self._context(obs) if self._has_context else None
        extras = None
        if self._extras:
            done = (terminated != 0) | (truncated != 0)
            extras = self._describe(self._extras, taken, obs, done, info)
        elif self.intrinsic.method.reads_captions:
            extras = captions_in(info, self.num_envs, self._missions)
            self._missions = missions_in(obs)
        outcome: Any = (obs, reward, terminated, truncated, info)
        if self._is_jax:
            key = final_obs_key(info)
            outcome = from_jax((*outcome[:4], {key: info[key]} if key else {}))
        scored = self._online.step(taken, *outcome, extras=extras)
        if self.intrinsic.needs_first_states:
            is_same_step = self._mode == AutoresetMode.SAME_STEP
            self._begin_episodes(scored.done if is_same_step else ~scored.batch.valid[0], info)
        parts = {
            "intrinsic_reward": scored.bonus,
            "extrinsic_reward": copy_array(outcome[1]),
            "extrinsic_return": scored.task_return,
        }
        parts |= {f"_{key}": scored.done | True for key in parts}
        info = {**info, **self._returned(parts)}
        if before is not None:
            obs = self._add_context(obs, info, scored.done, before)
        return obs, self._returned(scored.total), terminated, truncated, info

    def _check_reset(self, obs: Tree, options: Mapping[str, Any], mask: Any) -> None:
        """Refuse a reset that was not as its arguments were understood."""
        leaf = self._first_leaf(obs)
        if mask is not None and len(leaf) != self.num_envs:
            raise ValueError(
                f"A partial reset returned observations for {len(leaf)} of {self.num_envs} "
                "environments. The bonus needs all of them: call reset() without reset_mask or "
                "indices."
            )
        # A tensor environment may reset by mask on every step, and must not wait for the host.
        can_compare = bool(options) if mask is None else isinstance(leaf, np.ndarray)
        if can_compare:
            changed = self._online.tracker.changed_rows(obs)
            if changed is not None:
                check_reset(options, mask, changed)

    def _first_leaf(self, obs: Tree) -> Any:
        return self.intrinsic.spec.observations.leaves[0].read(obs)

    def _returned(self, values: Tree) -> Tree:
        """Our own results, as JAX arrays if the environment's are."""
        return to_jax(values) if self._is_jax else values

    def _begin_episodes(self, begun: Any, info: Mapping[str, Any]) -> None:
        """`begun` [N] marks the environments whose observation is an episode's first."""
        if self._extras:
            infos = [_info_of(info, env) for env in range(self.num_envs)]
            self._extras.begin_episodes(self.intrinsic, begun.tolist(), infos)
        else:
            self.intrinsic.begin_episodes(first_states_in(info, self.num_envs))

    def _context(self, obs: Tree) -> Any:
        return self._online.context(from_jax(self._first_leaf(obs)))

    def _add_context(self, obs: Tree, info: dict[str, Any], done: Any, before: Any) -> Tree:
        """A final observation keeps its episode's context, which is what its value depends on."""
        context = self._context(obs)
        key = final_obs_key(info)
        if self._mode != AutoresetMode.SAME_STEP:
            context = select(done, before, context)
        elif key is not None and is_ragged(info[key]):
            final, info[key] = info[key], np.full(self.num_envs, None)
            for env in np.flatnonzero(done.tolist()):
                info[key][env] = as_seen(final[env], before[env])
        elif key is not None:
            info[key] = as_seen(info[key], self._returned(before))
        return as_seen(obs, self._returned(context))

    def _describe(
        self, source: ExtrasSource, actions: Any, obs: Tree, done: Any, info: Mapping[str, Any]
    ) -> dict[str, np.ndarray]:
        shown = self._split(obs)
        successors, infos = list(shown), [_info_of(info, env) for env in range(self.num_envs)]
        key = final_obs_key(info)
        if self._mode == AutoresetMode.SAME_STEP and key is not None and done.any():
            final = info[key] if is_ragged(info[key]) else self._split(info[key])
            for env in np.flatnonzero(done.tolist()):
                successors[env], infos[env] = final[env], infos[env].get("final_info", infos[env])
        actions = split_batch(self.single_action_space, actions, self.num_envs)
        extras = source.describe(actions, successors, infos)
        source.show(shown)
        return extras

    def _split(self, obs: Tree) -> list[Any]:
        return split_batch(self.env.single_observation_space, obs, self.num_envs)


def _warn_of_miscounted_episodes(env: VectorEnv) -> None:
    if tuple(map(int, gym.__version__.split(".")[:2])) >= (1, 4):
        return
    while isinstance(env, VectorWrapper):
        if isinstance(env, RecordEpisodeStatistics):
            warnings.warn(
                "Before Gymnasium 1.4, the vector RecordEpisodeStatistics loses the first step of "
                "episodes in same-step autoreset mode. Log info['extrinsic_return'] instead, or "
                "upgrade Gymnasium.",
                stacklevel=3,
            )
        env = env.env


def _info_of(info: Mapping[str, Any], env: int) -> dict[str, Any]:
    """One environment's part of a vector info."""

    def part(value: Any) -> Any:
        if isinstance(value, Mapping):
            return _info_of(value, env)
        return value[env] if getattr(value, "ndim", 0) else value

    present = (key for key in info if f"_{key}" not in info or info[f"_{key}"][env])
    return {key: part(info[key]) for key in present if not str(key).startswith("_")}
