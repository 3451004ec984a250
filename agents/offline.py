"""What agents that learn from a fixed dataset share: reading it, relabelling it, and saving it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Any, TypeVar

import torch
from torch import Tensor

from ..core.dataset import Dataset
from ..core.minari_reader import as_dataset
from ..core.options import Count, Range, Width, check_size
from ..core.torch_state import own_torch_state
from ..core.tree import Tree
from ..intrinsic import IntrinsicReward, Memo, Transitions
from .agent import Agent, AgentSettings, Figures, Policy
from .runner import Steps

RELABELLED_AT_ONCE = 2048  # steps, after which the reward is updated


@dataclass(frozen=True)
class OfflineSettings(AgentSettings):
    """conf/agent/iql.yaml explains each setting."""

    dataset: Any = None
    batch_size: Count = 256
    gradient_steps: Annotated[int, Range(0, 8192)] = 1
    reward_epochs: Width = 1
    reward_shift: float = 0.0


SettingsT = TypeVar("SettingsT", bound=OfflineSettings)
PolicyT = TypeVar("PolicyT", bound=Policy)


def relabel(
    dataset: Dataset, reward: IntrinsicReward, epochs: int = 1
) -> tuple[Tensor, dict[str, float]]:
    """Let `reward` observe and learn from all episodes `epochs` times, then score every step.

    As in replay, lifelong bonuses come from the finished reward, and episodic ones are as met.

    Returns:
        The bonus [S] of each step, and the figures of the reward's last update.
    """
    shape = (reward.num_envs, max(1, RELABELLED_AT_ONCE // reward.num_envs))
    memos: list[Memo] = []
    learnt: dict[str, float] = {}
    reward.reset()
    for _ in range(epochs):
        memos.clear()
        for _, batch in dataset.rollouts(*shape):
            memos.append(reward.observe(batch))
            learnt |= reward.update(batch, memos[-1])
    bonus = torch.zeros_like(dataset.reward)
    for (steps, batch), memo in zip(dataset.rollouts(*shape), memos, strict=True):
        bonus[steps[batch.valid]] = reward.score(batch, memo).to(bonus.device)[batch.valid]
    return bonus, learnt


class OfflineAgent(Agent[SettingsT, PolicyT]):
    """Learns from a dataset alone. Subclasses define `build_policy` and `_learn`.

    The policy also plays the environments, but only to show how good it is. Neither the agent nor
    its reward learns anything from those steps.

    Attributes:
        dataset: What it learns from. Its `reward` is the weighted task reward plus the bonus.
    """

    small_settings = {"gradient_steps": 0}  # such a copy needs no dataset
    has_default_bonus = False  # there is nothing to explore

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        check_size("A minibatch", self.settings.batch_size * self.runner.spec.transition_bytes)
        self.dataset: Dataset | None = None
        self._bonus_figures: dict[str, float] = {}

    @own_torch_state(gradients=False)
    def use_dataset(self, dataset: Dataset) -> None:
        """Relabel `dataset` and learn from it. The first `advance` does so with the setting.

        :meta private:
        """
        s, dataset = self.settings, dataset.read_as(self.runner.spec)
        rewards = s.extrinsic_weight * s.task_reward(dataset.reward) + s.reward_shift
        if self.reward is not None:
            bonus, learnt = relabel(dataset, self.reward, s.reward_epochs)
            rewards = rewards + bonus
            self._bonus_figures = {
                "bonus_mean": float(bonus.mean()),
                "bonus_std": float(bonus.std(correction=0)),
                **{f"bonus/{name}": x for name, x in self.reward.take_raw_means().items()},
                **{f"reward/{name}": x for name, x in learnt.items()},
            }
        self.dataset = replace(dataset, reward=rewards).to(self.device)
        self.dataset.refresh(self.policy.whitener)

    @torch.no_grad()
    def act_and_learn(self, steps: int) -> tuple[Steps, list[Figures]]:
        s, history = self.settings, []
        due = steps * self.envs.num_envs * s.gradient_steps
        if due and self.dataset is None:
            self.use_dataset(as_dataset(s.dataset, "dataset"))
        for _ in range(due):
            with torch.enable_grad():
                figures = self._learn(self._sample())
            history.append({name: figure.detach() for name, figure in figures.items()})
        self._checked_means(history[-1:])  # or a NaN policy would be reported as a bad action
        memory = torch.zeros(self.envs.num_envs, 0, device=self.device)
        for _ in range(steps):
            self.runner.step(self.policy.act(self.runner.obs, memory)[0])
        return self.runner.drain(), history

    def state_dict(self) -> dict[str, Any]:
        dataset = self.dataset and self.dataset.state_dict()
        return {**super().state_dict(), "dataset": dataset, "bonus_figures": self._bonus_figures}

    @own_torch_state()
    def load_state_dict(self, state: Mapping[str, Any]) -> None:
        super().load_state_dict(state)
        self._bonus_figures, self.dataset = dict(state["bonus_figures"]), None
        if state["dataset"] is not None:
            spaces = (self.envs.single_observation_space, self.envs.single_action_space)
            self.dataset = Dataset.from_state_dict(state["dataset"], *spaces).to(self.device)

    def _sample(self) -> Transitions:
        """A minibatch [B] of steps, drawn uniformly."""
        assert self.dataset is not None
        steps = torch.randint(len(self.dataset), (self.settings.batch_size,), device=self.device)
        return self.dataset.transitions(steps)

    def _learn(self, minibatch: Transitions) -> Figures:
        """One optimiser step on [B] steps. Returns figures to log."""
        raise NotImplementedError

    def _reward_of_live_steps(self) -> None:
        if self.reward is not None and self.reward.context_space is not None:
            raise ValueError(
                f"{self.reward.name} pays a policy for following a context, such as a skill, and "
                f"recorded episodes have followed none. {self.name} cannot use it."
            )

    def _finish_update(self, obs: Tree, batch: Transitions) -> None:
        self.updates += 1

    def _update_reward(
        self, batch: Transitions, memo: Memo | None, **feedback: Any
    ) -> dict[str, float]:
        return self._bonus_figures
