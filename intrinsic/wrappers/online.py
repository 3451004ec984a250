"""What all wrappers share: score each step, and train on the buffered ones."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import torch
from gymnasium import spaces
from gymnasium.vector import AutoresetMode
from torch import Tensor

from ...core.camera import FRAME, Camera
from ...core.files import check_version
from ...core.observations import ObservationLayout
from ...core.options import Count, checked
from ...core.torch_state import own_torch_state
from ...core.tracker import TransitionTracker, like
from ...core.transitions import BONUS, Memo, Transitions
from ...core.tree import Tree, tree_map
from ...core.validation import as_tensor
from ..engine.lost_steps import LossyTransitions, leave_out
from ..engine.reward import IntrinsicReward, make_reward
from ..method import Method
from .loss_report import report_loss
from .pending import PendingSteps
from .sharing import EpisodeClaim

FORMAT_VERSION = 1
_HOST = torch.device("cpu")

RewardChoice = str | type[Method] | IntrinsicReward


class ScoredStep(NamedTuple):
    """One step of N environments.

    Attributes:
        total: [N], what the agent gets: an array or a tensor, as the task's reward was.
        bonus: [N], likewise.
        task_return: [N], likewise: the task's own rewards, summed over the episode so far.
        done: [N] bool, like the environment's flags.
        batch: [1, N] tensors, or arrays if both the environment and the reward are on the host.
    """

    total: Any
    bonus: Any
    task_return: Any
    done: Any
    batch: Transitions
    memo: Memo


class OnlineReward:
    """Drives an `IntrinsicReward` from a vector environment's steps.

    `autoreset_mode`, `verify_mode` and `allow_loss` are as for `TransitionTracker`. `render`
    gives each environment's frame, for a reward that needs them and gets none among the extras.
    """

    def __init__(
        self,
        reward: RewardChoice,
        observation_space: spaces.Space,
        action_space: spaces.Space,
        num_envs: int,
        *,
        autoreset_mode: AutoresetMode | None,
        verify_mode: bool = True,
        allow_loss: bool = False,
        extrinsic_weight: float,
        update_every: int | None,
        options: Mapping[str, Any],
        render: Callable[[], Any] | None = None,
    ) -> None:
        self.extrinsic_weight: float = checked("extrinsic_weight", extrinsic_weight, float)
        update_every = checked("update_every", update_every, Count | None)
        self.update_every: int = update_every or max(512, 32 * num_envs)
        self._may_move = not (isinstance(reward, IntrinsicReward) or "device" in options)
        if isinstance(reward, IntrinsicReward):
            _check_fit(reward, observation_space, action_space, num_envs, options)
        else:
            options = {"num_envs": num_envs, **options}
            reward = make_reward(reward, observation_space, action_space, **options)
            _check_fit(reward, observation_space, action_space, num_envs, {})
        self.reward = reward
        reward.set_task_scaling(self.extrinsic_weight)
        self.metrics: dict[str, float] = {}
        layout = reward.spec.observations
        self.tracker = TransitionTracker(layout, autoreset_mode, verify_mode, allow_loss)
        self.claim = EpisodeClaim(reward)
        self._task_return: Any = None
        self._pending = PendingSteps()
        self._has_lost_steps = False
        self._camera = None
        if render is not None and reward.method.needs_rendering:
            self._camera = Camera(render, num_envs, autoreset_mode == AutoresetMode.SAME_STEP)

    def move_beside(self, data: Any) -> None:
        """Move the reward to the device of the first `data`, unless the user chose one."""
        if self._may_move and isinstance(data, Tensor) and data.device != self.reward.device:
            self.reward.to(data.device)
        self._may_move = False

    @own_torch_state(gradients=False)
    def reset(self, obs: Tree, mask: Any = None) -> None:
        """Follow a reset of the environments in `mask` [N], by default all."""
        if mask is None or self._task_return is None:
            self.claim.take()
            self._task_return = None
        else:
            self.claim.check()
            self._task_return = self._task_return * ~like(mask, self._task_return)
        self.tracker.reset(obs, mask)
        if self._camera:
            self._camera.forget(mask)
        self.end_episodes(mask)

    @own_torch_state(gradients=False)
    def end_episodes(self, mask: Any) -> None:
        """End the episodes in `mask` [N], or with None all, though no step said so."""
        self.reward.reset(mask)
        self._pending.cut_episodes(mask)

    def observe(
        self, steps: Transitions, *, lost: Any = None, extras: Tree = None
    ) -> tuple[Transitions, Memo]:
        """Score [T, N] steps, and train if enough have gathered. Returns them with their memo.

        The caller has entered `own_torch_state`.

        Args:
            steps: With `valid` filled in. They are kept, and so must not change afterwards.
            lost: [T, N], the steps that ended an episode without a final observation.
        """
        # Counting the valid rows of a tensor environment would mean waiting for its device.
        is_tensor = isinstance(steps.valid, Tensor)
        count = steps.valid.numel() if is_tensor else int(np.count_nonzero(steps.valid))
        # Arrays that stay on the host become tensors once per update, when they are joined.
        batch = steps if self.reward.device == _HOST and not is_tensor else self._as_tensors(steps)
        described = batch if extras is None else replace(batch, extras=extras)
        if lost is not None and self._expects_loss(lost):
            lost = like(lost, batch.valid)
            memo = self.reward.observe(LossyTransitions(**vars(described), lost=lost))
            self._pending.cut_episodes(lost[0])
            batch = leave_out(batch, lost)
        else:
            memo = self.reward.observe(described)

        if self.reward.training:
            numeric = extras and {
                key: x for key, x in extras.items() if x.dtype.kind in "biuf" and key != FRAME
            }
            self._pending.add(replace(batch, extras=numeric) if numeric else batch, memo, count)
            if self._pending.count >= self.update_every:
                self._train()
        else:
            self._pending.cut_episodes()
        return batch, memo

    @own_torch_state(gradients=False)
    def step(
        self,
        action: Tree,
        obs: Tree,
        reward: Any,
        terminated: Any,
        truncated: Any,
        info: Mapping[str, Any],
        extras: Tree = None,
        *,
        acted: Any = None,
        lost: Any = None,
    ) -> ScoredStep:
        """Follow one step, given as a Gymnasium vector environment gives it.

        Args:
            acted: [N], the environments that took an action, if not all did.
            lost: [N], the environments whose `obs` stands in for a missing final observation.
        """
        step = self.tracker.step(action, obs, reward, terminated, truncated, info)
        is_paid = step.valid[0]  # by the task, also where the bonus leaves the step out
        if acted is not None:
            step = replace(step, valid=step.valid & acted)
        if self._camera and FRAME not in (extras or ()):
            frames = self._camera.shoot(step.done[0], self.reward.method.wants_frames())
            extras = {**(extras or {}), **frames}
        lost = self.tracker.lost if lost is None else lost
        batch, memo = self.observe(step, lost=None if lost is None else lost[None], extras=extras)

        if isinstance(reward, Tensor):
            reward = reward.to(torch.promote_types(reward.dtype, torch.float32))
            bonus = memo[BONUS][0].to(reward.device, copy=True)
        else:
            reward, bonus = np.asarray(reward), memo[BONUS].cpu().numpy()[0].copy()
        total, done = self.extrinsic_weight * reward + bonus, step.done[0]
        task_return = self._add_to_return(reward, done, is_paid)
        return ScoredStep(total, bonus, task_return, done, batch, memo)

    def context(self, obs: Any = None) -> Any:
        """[N, ...], as a tensor if `obs` is one, else as an array. None if there is no context."""
        if self.reward.context_space is None:
            return None
        context = self.reward.context()
        return context.to(obs.device) if isinstance(obs, Tensor) else context.cpu().numpy().copy()

    @own_torch_state(gradients=False)
    def state_dict(self) -> dict[str, Any]:
        pending = None
        if self._pending:
            batch, memo = self._pending.joined(self.reward.device)
            pending = {"batch": dict(vars(batch)), "memo": memo, "count": self._pending.count}
        state = {"reward": self.reward.state_dict(), "pending": pending}
        return {"format_version": FORMAT_VERSION, **state}

    @own_torch_state(gradients=False)
    def load_state_dict(self, state: Mapping[str, Any], lifelong_only: bool) -> None:
        check_version(state, FORMAT_VERSION, "wrapper state")
        if "reward" not in state:
            raise ValueError(
                "This is a reward's own state: load it with .intrinsic.load_state_dict."
            )
        steps = PendingSteps()
        if state.get("pending") and not lifelong_only:
            pending = state["pending"]
            fields, memo = tree_map(self._onto_device, (pending["batch"], pending["memo"]))
            steps.add(Transitions(**fields), memo, pending["count"])
        self.reward.load_state_dict(state["reward"], lifelong_only=lifelong_only)
        self._pending = steps

    def _add_to_return(self, reward: Any, done: Any, valid: Any) -> Any:
        """[N], each episode's return so far."""
        reward = reward.detach() if isinstance(reward, Tensor) else reward.astype(np.float64)
        task_return = reward * like(valid, reward)
        if self._task_return is not None:
            task_return += self._task_return
        self._task_return = task_return * ~like(done, task_return)
        return task_return

    def _expects_loss(self, lost: Any) -> bool:
        # Only until the first loss does the host look. After that, masks do the work.
        if not self._has_lost_steps and lost.any():
            report_loss(self.reward)
            self._has_lost_steps = True
        return self._has_lost_steps

    def _train(self) -> None:
        pending, self._pending = self._pending, PendingSteps()
        self.metrics = self.reward.update(*pending.joined(self.reward.device))

    def _as_tensors(self, batch: Transitions) -> Transitions:
        return batch.map(lambda x: as_tensor(x, self.reward.device))

    def _onto_device(self, tensor: Tensor) -> Tensor:
        return tensor.to(self.reward.device, copy=True)


def _check_fit(
    reward: IntrinsicReward,
    observation_space: spaces.Space,
    action_space: spaces.Space,
    num_envs: int,
    options: Mapping[str, Any],
) -> None:
    if options:
        raise ValueError(f"{', '.join(options)} cannot be set on a reward that is already built.")
    if reward.num_envs != num_envs:
        raise ValueError(
            f"The reward has num_envs={reward.num_envs}, but there are {num_envs} environments. "
            "reward.frozen_copy(num_envs) makes one for evaluation."
        )
    reading = (reward.options.get("keys"), reward.options.get("layout"))
    offered = [leaf.describe() for leaf in ObservationLayout(observation_space, *reading).leaves]
    expected = [leaf.describe() for leaf in reward.spec.observations.leaves]
    if sorted(offered) != sorted(expected) or action_space != reward.action_space:
        raise ValueError(
            f"The reward was built for {reward.observation_space} and {reward.action_space}, "
            f"but the environment has {observation_space} and {action_space}."
        )
