"""Agents that learn without a task, and are then given one as a goal or a reward function."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated, Any, TypeVar

import numpy as np
import torch
from torch import Tensor

from ..core.options import Range
from ..core.randomness import private_generator
from ..core.torch_state import own_torch_state
from ..core.tree import Tree, tree_index, tree_map
from ..core.validation import as_tensor
from ..intrinsic import Spec, Transitions, make_reward
from .replay import Replay
from .replay_agent import MinibatchT, PolicyT, ReplayAgent, ReplaySettings

ASSIGNMENT = re.compile(r"\w\s*=(?!=)")

GradientSteps = Annotated[int, Range(0, 8192)]
RewardPrompt = Callable[[Tree], Any] | str
Labeller = Callable[[Transitions], Tensor]
"""Steps [T, B] to the reward [T, B] of the state that each has reached."""


@dataclass(frozen=True)
class PromptableSettings(ReplaySettings):
    """The files in conf/agent explain each setting."""

    gradient_steps: GradientSteps = 1


SettingsT = TypeVar("SettingsT", bound=PromptableSettings)


class PromptableAgent(ReplayAgent[SettingsT, PolicyT, MinibatchT]):
    """Subclasses say what a goal and a reward do to the policy.

    Attributes:
        memory: [N, width], what `_explore` carries through each episode. It starts as zeros.
    """

    has_default_bonus = False

    @own_torch_state()
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.memory = torch.zeros(self.envs.num_envs, self._memory_width(), device=self.device)
        self.is_prompted = False

    @own_torch_state(gradients=False)
    def prompt(self, *, goal: Tree = None, reward: RewardPrompt | None = None) -> None:
        """Give the policy a task, with no new step in the environment. Give neither to undo it.

        It holds for `play` and `policy.act`. Training goes on as before, and saves no prompt.

        Args:
            goal: An observation to reach.
            reward: A function from observations [B, ...], as NumPy, to rewards [B]. Or a formula
                in the language of `expression`, such as "-abs(next_obs_0)". Either is applied to
                steps in replay.
        """
        if goal is not None and reward is not None:
            raise ValueError("A prompt is a goal or a reward, not both.")
        with private_generator(self.seed, "prompt", self.device):
            if goal is not None:
                self._take_goal(self._read_goal(goal))
            elif reward is not None:
                self._take_reward(make_labeller(reward, self.runner.spec, self.device))
            else:
                self._drop_prompt()
        self.is_prompted = goal is not None or reward is not None

    def state_dict(self) -> dict[str, Any]:
        return {**super().state_dict(), "memory": self.memory, "replay_slots": self.replay.slots}

    @own_torch_state()
    def load_state_dict(self, state: Mapping[str, Any]) -> None:
        super().load_state_dict(state)
        self.memory.copy_(state["memory"] * self.resumed_episodes)

    def load_networks(self, state: Mapping[str, Any]) -> None:
        """And the replay, which prompts read."""
        super().load_networks(state)
        self._resize_replay(len(state["replay"]["written"]), state["replay_slots"])
        self.replay.load_state_dict(state["replay"])

    def _take_goal(self, goal: Tree) -> None:
        """`goal` is [1, *obs]."""
        raise NotImplementedError

    def _take_reward(self, label: Labeller) -> None:
        raise NotImplementedError

    def _drop_prompt(self) -> None:
        raise NotImplementedError

    def _memory_width(self) -> int:
        return self.policy.memory_width

    def _step_envs(self) -> None:
        step = self.runner.step(self._explore(self.runner.obs))
        self.memory = self.runner.carry(self.memory, step)

    def _resize_replay(self, num_envs: int, slots: int) -> None:
        self.replay = Replay(self.runner.spec, num_envs * slots, self.device, num_envs=num_envs)

    def _require_experience(self, steps: int = 1) -> None:
        if int(self.replay.written.min()) <= steps:
            raise ValueError(
                f"{self.name} works out this prompt from its replay, which holds too few steps. "
                "Train it first."
            )

    def _read_goal(self, goal: Tree) -> Tree:
        """A user's observation, as tensors [1, ...]."""
        arrays = []
        for leaf in self.observations.leaves:
            name = f"The goal's entry {leaf.name!r}" if leaf.path else "The goal"
            try:
                given = leaf.read(goal)
            except (KeyError, IndexError, TypeError) as error:
                raise ValueError(f"{name} is missing. A goal is a whole observation.") from error
            array = as_tensor(given, torch.device("cpu"), name)
            if array.shape != leaf.shape:
                raise ValueError(
                    f"{name} must have an observation's shape, {leaf.shape}, "
                    f"not {tuple(array.shape)}."
                )
            array = array.to(getattr(torch, leaf.dtype)) if leaf.is_float else array
            values = array.numpy()
            fits = np.isfinite(values) & (values >= leaf.low) & (values <= leaf.high)
            if not (fits.all() and (leaf.is_float or (values % 1 == 0).all())):
                raise ValueError(f"{name} lies outside the observation space: {given!r:.200}.")
            arrays.append(array[None].to(self.device, getattr(torch, leaf.dtype), copy=True))
        return self.observations.assemble(arrays)


def make_labeller(reward: RewardPrompt, spec: Spec, device: torch.device) -> Labeller:
    """A user's reward function or formula, whose results are checked."""
    if isinstance(reward, str):
        score = _read_formula(reward, spec, device)
    elif callable(reward):
        score = partial(_call_on_host, reward)
    else:
        raise ValueError(f"reward must be a function of observations or a formula, not {reward!r}.")

    def label(batch: Transitions) -> Tensor:
        steps = replace(batch, extras=None)[batch.valid][None]  # [1, B]
        values = score(steps)
        _check_rewards(values, steps.shape[1])
        return torch.zeros_like(batch.reward).masked_scatter(batch.valid, values.float())

    return label


def _read_formula(text: str, spec: Spec, device: torch.device) -> Callable[[Transitions], Tensor]:
    """A function from steps [1, B] to the formula's values [B]."""
    both = (spec.observation_space, spec.action_space)
    keys = [leaf.name for leaf in spec.observations.leaves if leaf.path] or None
    code = text if ASSIGNMENT.search(text) else f"reward = {text}"
    formula = make_reward("expression", *both, device=device, code=code, keys=keys).method
    return lambda steps: formula.score(steps, {})[0]


def _call_on_host(reward: Callable[[Tree], Any], steps: Transitions) -> Tensor:
    """What a user's function gives for the states that steps [1, B] have reached."""
    obs = tree_map(lambda x: x.cpu().numpy(), tree_index(steps.next_obs, 0))
    return as_tensor(reward(obs), steps.reward.device, "The reward function's result")


def _check_rewards(values: Tensor, count: int) -> None:
    if values.shape != (count,):
        raise ValueError(
            f"The reward function got {count} observations, so it must give that many rewards, "
            f"not the shape {tuple(values.shape)}."
        )
    if not values.float().isfinite().all():
        raise ValueError("The reward is NaN or infinite on some of the agent's stored steps.")
    if (values == values[0]).all():
        raise ValueError(
            f"The reward is {float(values[0]):g} on all {count:,} stored steps that were drawn, so "
            "it tells the agent nothing. Reward a larger region, or let the agent explore longer."
        )
