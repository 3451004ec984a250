"""Steps a vector environment for a policy: tensors out, actions in, true transitions kept."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import torch
from gymnasium.spaces import Dict, Tuple
from gymnasium.vector import AutoresetMode, VectorEnv
from torch import Tensor

from ..core.autoreset import autoreset_mode_of
from ..core.camera import Camera
from ..core.captions import captions_in, first_states_in
from ..core.context import as_seen, with_context
from ..core.randomness import private_generator
from ..core.tracker import TransitionTracker
from ..core.transitions import BONUS
from ..core.tree import Tree, tree_concatenate, tree_map
from ..core.validation import as_tensor, prepare
from ..intrinsic import IntrinsicReward, Memo, Spec, Transitions


class Steps(NamedTuple):
    """T steps of N environments, as checked tensors.

    Attributes:
        memo: The reward's, if there is one.
        context: [T, N, ...], the reward's context that each action was chosen under, if it has one.
    """

    batch: Transitions
    memo: Memo | None
    context: Tensor | None

    @property
    def obs(self) -> Tree:
        """[T, N, ...], what the policy saw."""
        return as_seen(self.batch.obs, self.context)

    @property
    def next_obs(self) -> Tree:
        """[T, N, ...], the true successors as the policy would see them."""
        return as_seen(self.batch.next_obs, self.context)

    @property
    def bonus(self) -> Tensor:
        """[T, N], as collected."""
        task = self.batch.reward
        return torch.zeros_like(task) if self.memo is None else self.memo[BONUS].to(task.device)


class EnvRunner:
    """Resets `envs` and follows them.

    Args:
        seed: For the first reset, unless the environments have a seed already.
        **reading: `keys` and `layout`, for the entries of an observation to keep.

    Attributes:
        obs: What the policy should act on now, as tensors [N, ...]. If the reward has a context,
            it is {"observation", "context"}.
        observation_space: The space of one environment's `obs`.
        can_save: Whether the environments can be saved mid-episode, as bare kernels can.
        steps_in_place: Whether a rollout may go through `KernelSteps`, and then to `adopt`.
        resumed_episodes: Whether `load_state_dict` has restored them.
    """

    def __init__(
        self,
        envs: VectorEnv,
        reward: IntrinsicReward | None,
        device: torch.device,
        seed: int | None = None,
        **reading: Any,
    ) -> None:
        mode = autoreset_mode_of(envs)
        if mode == AutoresetMode.DISABLED:
            raise ValueError("The environments must reset themselves: use same-step or next-step.")
        if isinstance(envs.single_action_space, Dict | Tuple):
            raise ValueError(
                f"The agents take no Dict or Tuple actions, such as {envs.single_action_space}. "
                "Offer them as one Box or MultiDiscrete, with gymnasium.wrappers.TransformAction."
            )
        self.envs = envs
        self.reward = reward
        self.device = device
        spaces = (envs.single_observation_space, envs.single_action_space)
        self.spec = Spec(*spaces, envs.num_envs, **reading)
        context_space = None if reward is None else reward.context_space
        self.observation_space = with_context(envs.single_observation_space, context_space)
        self.has_context = context_space is not None
        self.can_save = envs.metadata.get("backend") == "kernel" and hasattr(envs, "observe")
        self.resumed_episodes = False
        self._tracker = TransitionTracker(self.spec.observations, mode)
        self._camera = None
        if reward and reward.method.needs_rendering:
            self._camera = Camera(envs.render, envs.num_envs, mode == AutoresetMode.SAME_STEP)
        # A context depends on the step before, and frames are too large to keep for a rollout.
        self._observes_each_step = self.has_context or self._camera is not None
        self._kept: list[tuple[Transitions, Memo, Tensor | None]] = []
        obs, info = envs.reset(seed=None if seed is None or _is_seeded(envs) else _spread(seed))
        self._takes_tensors = isinstance(self.spec.observations.leaves[0].read(obs), Tensor)
        self._tracker.reset(obs)
        if reward is not None:
            reward.reset()
        self._begin_episodes(info)
        self._show(obs)
        self.steps_in_place = (
            getattr(envs, "can_step_into", False)
            and mode == AutoresetMode.SAME_STEP
            and not (reward and (self._observes_each_step or reward.method.reads_captions))
            and self.kernel_state()[0].device == self.obs.device
        )

    def step(self, action: Tensor, keep: bool = True) -> Transitions:
        """Take actions [N, ...]. Returns the step, [1, N], and with `keep` saves it for `drain`."""
        dtype = self.envs.single_action_space.dtype
        env_action = action if self._takes_tensors else action.cpu().numpy().astype(dtype)
        obs, *outcome = self.envs.step(env_action)  # pyright: ignore[reportArgumentType]
        step = self._tracker.step(env_action, obs, *outcome)
        if extras := self._extras(step, outcome[-1]):
            step = replace(step, extras=extras)
        memo = {}
        if self.reward and self._observes_each_step:
            memo = self.reward.observe(step)
            step = replace(step, extras=None) if extras else step
        if keep:
            self._kept.append((step, memo, self._context))
        self._begin_episodes(outcome[-1])
        self._show(obs)
        return step if step.extras is None else replace(step, extras=None)

    def drain(self) -> Steps:
        """The kept steps, which the reward has then observed."""
        (steps, memos, contexts), self._kept = zip(*self._kept, strict=True), []
        batch = prepare(Transitions.concatenate(steps), self.spec, self.device, None)
        plain = replace(batch, extras=None)  # what a reward needs of the captions is in its memo
        if self._observes_each_step:
            context = torch.stack(contexts) if self.has_context else None
            return Steps(plain, tree_concatenate(memos), context)
        return Steps(plain, self.reward and self.reward.observe(batch), None)

    def adopt(self, batch: Transitions, obs: Tensor) -> Steps:
        """As `drain`, for [T, N] steps that were taken in place and have led to `obs` [N, ...]."""
        obs = obs.clone()
        self._tracker.reset(obs if self._takes_tensors else obs.cpu().numpy())
        self._show(obs)
        batch = prepare(batch, self.spec, self.device, None)
        return Steps(batch, self.reward and self.reward.observe(batch), None)

    def kernel_state(self) -> list[Tensor]:
        """The very memory that a step of kernel environments changes."""
        envs: Any = self.envs
        return envs.state_tensors()

    def carry(self, memory: Tensor, step: Transitions) -> Tensor:
        """A policy's memory [N, width] after `step`: zero where an episode is about to begin."""
        if not memory.numel():
            return memory
        return memory.masked_fill(self.restarts(step)[:, None], 0)

    def restarts(self, step: Transitions) -> Tensor:
        """[N], where an episode is about to begin after `step` [1, N]."""
        return as_tensor(step.done | ~step.valid, self.device)[0]

    def state_dict(self) -> dict[str, Any] | None:
        envs: Any = self.envs
        return envs.state_dict() if self.can_save else None

    def load_state_dict(self, state: Mapping[str, Any] | None) -> None:
        """Go on from saved episodes, or without a state from the present ones."""
        envs: Any = self.envs
        self.resumed_episodes = state is not None and self.can_save
        if state is not None and self.resumed_episodes:
            envs.load_state_dict(state)
            obs = envs.observe()
            self._tracker.resume(obs, state["ended"] != 0)
        else:
            obs = self._plain_obs
            if self.reward is not None:
                self.reward.reset()
            self._begin_episodes(self._info)
        if self._camera:
            self._camera.forget()
        self._show(obs)

    def _begin_episodes(self, info: Mapping[str, Any]) -> None:
        self._info = info
        if self.reward and self.reward.needs_first_states:
            self.reward.begin_episodes(first_states_in(info, self.envs.num_envs))

    def _extras(self, step: Transitions, info: Mapping[str, Any]) -> dict[str, np.ndarray]:
        """The captions and frames [1, N] that the reward reads."""
        extras = {}
        if self.reward and self.reward.method.reads_captions:
            extras |= captions_in(info, self.envs.num_envs)
        if self.reward and self._camera:
            extras |= self._camera.shoot(step.done[0], self.reward.method.wants_frames())
        return extras

    def _show(self, obs: Tree) -> None:
        obs = tree_map(lambda x: as_tensor(x, self.device), self.spec.observations.select(obs))
        self._plain_obs, self._context = obs, None
        if self.reward and self.has_context:
            self._context = self.reward.context().to(self.device)
        self.obs = as_seen(obs, self._context)


def _is_seeded(envs: VectorEnv) -> bool:
    """Whether `make_envs` or the user has chosen a seed. Gymnasium's own have 128 random bits."""
    if "backend" in envs.metadata:
        return True
    seeds = np.array(envs.np_random_seed, object, ndmin=1)
    return all(seed is not None and seed < 1 << 64 for seed in seeds)


def _spread(seed: int) -> int:
    """Environments take consecutive seeds, so those of two agents must start far apart."""
    with private_generator(seed, "environments", torch.device("cpu")):
        return int(torch.randint(1 << 30, ()))
