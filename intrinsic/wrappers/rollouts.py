"""The bonus for loops that step their environments themselves, as compiled JAX loops do."""

from typing import Any

import torch
from gymnasium.vector import AutoresetMode
from torch import Tensor

from ...core.dlpack import from_jax, is_jax, to_jax
from ...core.torch_state import own_torch_state
from ...core.tracker import like, select
from ...core.transitions import BONUS, SettledTransitions, Transitions
from ...core.tree import Tree, copy_array, tree_map
from ...core.validation import prepare
from .controls import RewardControls
from .foreign_spaces import as_gymnasium_space
from .online import OnlineReward, RewardChoice


class RolloutBonus(RewardControls):
    """Scores rollouts of environments that reset within the step, and trains on them.

    Args:
        reward: A name for `make_reward`, or a reward that is built for `num_envs` environments.
        observation_space: Of one environment, as Gymnasium, gymnax, Craftax or mjlab define it.
        action_space: Likewise.
        update_every: The fewest transitions between updates: by default 512, or 32 for each
            environment.
        **options: For `make_reward`. By default the reward lives where the first rollout is.
    """

    def __init__(
        self,
        reward: RewardChoice,
        observation_space: Any,
        action_space: Any,
        *,
        num_envs: int,
        update_every: int | None = None,
        **options: Any,
    ) -> None:
        self._online = OnlineReward(
            reward,
            as_gymnasium_space(observation_space),
            as_gymnasium_space(action_space),
            num_envs,
            autoreset_mode=AutoresetMode.SAME_STEP,
            extrinsic_weight=1.0,
            update_every=update_every,
            options=options,
        )

    @own_torch_state(gradients=False)
    def __call__(
        self,
        *,
        obs: Tree,
        action: Tree,
        next_obs: Tree,
        reward: Any,
        terminated: Any,
        truncated: Any = None,
        final_obs: Tree = None,
    ) -> Any:
        """The bonus [T, N] of the next T steps: a JAX array, a tensor or an array, like `reward`.

        Args:
            obs: [T, N, ...], on which each action was chosen.
            next_obs: [T, N, ...], what each step returned. After an end it starts a new episode.
            reward: [T, N], the task's own.
            terminated: [T, N], booleans or 0 and 1. Where there is one flag only, give it here.
            final_obs: [T, N, ...], read only where an episode ended. Without it, those steps earn
                nothing.
        """
        self._online.claim.check()
        task_reward = from_jax(reward)
        self._online.move_beside(task_reward)
        flags = (terminated, terminated if truncated is None else truncated)
        steps = self._checked(Transitions(obs, action, next_obs, task_reward, *flags))
        if steps.shape[0] > 1 and self.intrinsic.context_space is not None:
            raise ValueError(
                f"The policy must see {self.intrinsic.name}'s context on every step. "
                "Give one step at a time and read .intrinsic.context(), or use a wrapper."
            )
        fields, done = vars(steps).copy(), steps.done
        if truncated is None:
            fields["truncated"] = torch.zeros_like(done)
        if final_obs is not None:
            finals = self._final_observations(fields, final_obs, done)
            fields["next_obs"] = tree_map(lambda *x: select(done, *x), finals, steps.next_obs)
        # The steps are kept until the next update, while the caller may refill its buffers.
        settled = SettledTransitions(**tree_map(copy_array, fields))
        _, memo = self._online.observe(settled, lost=done if final_obs is None else None)
        bonus = like(memo[BONUS], task_reward)
        return to_jax(bonus) if is_jax(reward) else copy_array(bonus)

    def reset(self, mask: Any = None) -> None:
        """Say that you have reset environments mid-episode: those in `mask` [N], or else all."""
        if mask is None:
            self._online.claim.take()
        self._online.claim.check()
        self._online.end_episodes(from_jax(mask))

    def _checked(self, steps: Transitions) -> Transitions:
        reward = self.intrinsic
        return prepare(steps, reward.spec, reward.device, reward.num_envs)

    def _final_observations(self, fields: dict[str, Any], final_obs: Tree, done: Tensor) -> Tree:
        ends = Transitions(**{**fields, "next_obs": final_obs, "valid": done})
        try:
            return self._checked(ends).next_obs
        except ValueError as error:
            raise ValueError(f"final_obs is unfit to stand for next_obs: {error}") from error
