"""Agents that learn without a task, and are then given one as a goal or a reward function."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar

import torch

from ..core.options import Range
from ..core.randomness import private_generator
from ..core.torch_state import own_torch_state
from ..core.tree import Tree
from .prompt_reading import Labeller, RewardPrompt, make_labeller, read_goal
from .replay import Replay
from .replay_agent import MinibatchT, PolicyT, ReplayAgent, ReplaySettings

GradientSteps = Annotated[int, Range(0, 8192)]


@dataclass(frozen=True)
class PromptableSettings(ReplaySettings):
    """The files in conf/agent explain each setting."""

    gradient_steps: GradientSteps = 1


SettingsT = TypeVar("SettingsT", bound=PromptableSettings)


class PromptableAgent(ReplayAgent[SettingsT, PolicyT, MinibatchT]):
    """Subclasses say what a goal and a reward do to the policy."""

    has_default_bonus = False

    @own_torch_state()
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # [N, width], what `_explore` carries through each episode. It starts as zeros.
        self._memory = torch.zeros(self.envs.num_envs, self._memory_width(), device=self.device)
        self._is_prompted = False

    @own_torch_state(gradients=False)
    def prompt(self, *, goal: Tree = None, reward: RewardPrompt | None = None) -> None:
        """Give the policy a task, with no new step in the environment. Give neither to undo it.

        It holds for `play` and `policy.act`. Training goes on as before, and saves no prompt.
        Loading a state drops it. What it has worked out from the networks does not follow their
        training, so give it again after more training.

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
                self._take_goal(read_goal(goal, self.runner.spec, self.device))
            elif reward is not None:
                self._take_reward(make_labeller(reward, self.runner.spec, self.device))
            else:
                self._drop_prompt()
        self._is_prompted = goal is not None or reward is not None

    def state_dict(self) -> dict[str, Any]:
        return {**super().state_dict(), "memory": self._memory, "replay_slots": self.replay.slots}

    @own_torch_state()
    def load_state_dict(self, state: Mapping[str, Any]) -> None:
        super().load_state_dict(state)
        self._memory.copy_(state["memory"] * self.resumed_episodes)
        self.prompt()  # it was worked out for other networks

    def load_networks(self, state: Mapping[str, Any]) -> None:
        # Prompts read the replay, so it is needed to act.
        super().load_networks(state)
        self._load_replay(state)
        self.prompt()

    def start_from(
        self, state: Mapping[str, Any], reward_state: Mapping[str, Any] | None = None
    ) -> None:
        super().start_from(state, reward_state)
        self.prompt()

    def _load_replay(self, state: Mapping[str, Any]) -> None:
        """At its saved size, since it may hold a dataset or the steps of other environments."""
        self._resize_replay(len(state["replay"]["written"]), state["replay_slots"])
        super()._load_replay(state)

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
        self._memory = self.runner.carry(self._memory, step)

    def _resize_replay(self, num_envs: int, slots: int) -> None:
        self.replay = Replay(self.runner.spec, num_envs * slots, self.device, num_envs=num_envs)

    def _require_experience(self, steps: int = 1) -> None:
        if int(self.replay.written.min()) <= steps:
            raise ValueError(
                f"{self.name} works out this prompt from its replay, which holds too few steps. "
                "Train it first."
            )
