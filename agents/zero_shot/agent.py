"""What TLDR, HILP and FB share: they learn from steps alone, their own or a dataset's."""

import itertools
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple, TypeVar

import torch
from gymnasium.vector import VectorEnv, VectorObservationWrapper, VectorWrapper
from torch import Tensor

from ...core.dataset import Dataset
from ...core.minari_reader import as_dataset
from ...core.nets.encoders import Encoder
from ...core.options import Count, Positive, PositiveFraction, Range
from ...core.torch_state import own_torch_state
from ...core.tree import Tree, expand_mask, tree_index, tree_map
from ...intrinsic import Spec, Transitions
from ..agent import Figures
from ..continuous_nets import FourierFeatures, make_features
from ..prompt_reading import LABELLED_STEPS, Labeller, read_goal
from ..prompts import GradientSteps, PromptableAgent, PromptableSettings
from ..replay_agent import OffPolicyNetworks
from ..runner import Steps

STORED_AT_ONCE = 1 << 16


@dataclass(frozen=True)
class ZeroShotSettings(PromptableSettings):
    """conf/agent/tldr.yaml, hilp.yaml and fb.yaml explain each setting."""

    dataset: Any = None
    buffer_size: Count = 300_000
    batch_size: Annotated[int, Range(16, 8192)] = 128
    lr: Positive = 1e-3
    train_every: Count = 16
    gradient_steps: GradientSteps = 16
    target_rate: PositiveFraction = 0.02


class GoalSteps(NamedTuple):
    """B steps. Each has a `goal` if the agent learns from goals."""

    obs: Tree
    action: Tensor
    next_obs: Tree
    terminated: Tensor
    goal: Tree


class ZeroShotPolicy(OffPolicyNetworks):
    """All networks read the features of one encoder, which leaves vectors as they are.

    Attributes:
        goal: The observation [1, ...] to reach, if the policy has one.
    """

    def __init__(self, spec: Spec) -> None:
        super().__init__(spec)
        self.encoder: Encoder | FourierFeatures = make_features(spec)
        self.goal: Tree = None

    def forget_task(self) -> None:
        self.goal = None

    def fit_task(self, obs: Tree, rewards: Tensor) -> None:
        """Take on the task that pays `rewards` [B] in the states `obs` [B, ...]."""
        raise NotImplementedError


SettingsT = TypeVar("SettingsT", bound=ZeroShotSettings)
PolicyT = TypeVar("PolicyT", bound=ZeroShotPolicy)


class ZeroShotAgent(PromptableAgent[SettingsT, PolicyT, GoalSteps]):
    """Never learns from a reward. Unless prompted, its policy heads for the task's own goal.

    With a dataset, or with `gradient_steps=0`, it does not explore. The policy then plays the
    environments only to show how good it is.
    """

    small_settings = {"buffer_size": 1024, "dataset": None}
    adapting_settings = {"gradient_steps": 0, "dataset": None}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.reward is not None:
            raise ValueError(
                f"{self.name} makes its own rewards, and would ignore {self.reward.name}. "
                "Use reward=none."
            )
        self._is_offline = False
        self._drop_prompt()

    @own_torch_state(gradients=False)
    def use_dataset(self, dataset: Dataset) -> None:
        """Learn from `dataset` alone. The first `advance` does so with the setting.

        :meta private:
        """
        dataset = dataset.read_as(self.runner.spec).to(self.device)
        dataset.refresh(self.policy.whitener)
        self._resize_replay(1, dataset.observation_count + 2)
        for _, batch in dataset.rollouts(1, STORED_AT_ONCE):
            self.replay.add(batch, {}, None)
        self._is_offline = True

    def act_and_learn(self, steps: int) -> tuple[Steps, list[Figures]]:
        if self.settings.dataset is not None and not self._is_offline:
            self.use_dataset(as_dataset(self.settings.dataset, "dataset"))
        if not self._is_prompted:
            self.policy.goal = self._goal_of(self.envs)
        return super().act_and_learn(steps)

    def play(self, envs: VectorEnv, seed: int, skills: Any = None) -> Iterator[Transitions]:
        goal, steps = self._goal_of(envs), super().play(envs, seed, skills)

        def take_step(_: int) -> Transitions:
            if self._is_prompted:
                return next(steps)
            # Training and other players share the policy, so it has this goal for one step only.
            own, self.policy.goal = self.policy.goal, goal
            try:
                return next(steps)
            finally:
                self.policy.goal = own

        return map(take_step, itertools.count())

    @own_torch_state(gradients=False)
    def sample(self, count: int = 1) -> GoalSteps:
        """`count` minibatches of steps with their goals, end to end.

        :meta private:
        """
        batch, goal = self._sample_with_goals(count * self.settings.batch_size)
        return GoalSteps(batch.obs, batch.action, batch.next_obs, batch.terminated, goal)

    def state_dict(self) -> dict[str, Any]:
        return {**super().state_dict(), "is_offline": self._is_offline}

    def load_state_dict(self, state: Mapping[str, Any]) -> None:
        super().load_state_dict(state)
        self._is_offline = state["is_offline"]

    @own_torch_state()
    def start_from(
        self, state: Mapping[str, Any], reward_state: Mapping[str, Any] | None = None
    ) -> None:
        """An agent that will not train takes the replay too, which prompts read, and keeps it."""
        if self.settings.gradient_steps:
            return super().start_from(state, reward_state)
        self.load_networks(state)
        self._is_offline = True

    @property
    def _explores(self) -> bool:
        return not self._is_offline and self.settings.gradient_steps > 0

    def _sample_with_goals(self, size: int) -> tuple[Transitions, Tree]:
        """Steps [size] and their goals [size, ...]. By default there are none."""
        return self.replay.sample_steps(size), None

    def _take_goal(self, goal: Tree) -> None:
        self.policy.forget_task()
        self.policy.goal = goal

    def _take_reward(self, label: Labeller) -> None:
        self._require_experience()
        batch = self.replay.sample(LABELLED_STEPS).batch
        rewards, (found,) = label(batch)[0], batch.valid
        self.policy.forget_task()
        self.policy.fit_task(tree_index(batch.next_obs, (0, found)), rewards[found])

    def _drop_prompt(self) -> None:
        self.policy.forget_task()
        self.policy.goal = self._goal_of(self.envs)

    def _goal_of(self, envs: VectorEnv) -> Tree:
        goal = stated_goal(envs)
        return None if goal is None else read_goal(goal, self.runner.spec, self.device)

    def _can_learn(self) -> bool:
        return self._is_offline or super()._can_learn()

    def _step_envs(self) -> None:
        if self._explores:
            return super()._step_envs()
        width = self.policy.memory_width
        action, self._memory[:, :width] = self.policy.act(self.runner.obs, self._memory[:, :width])
        self._memory = self.runner.carry(self._memory, self.runner.step(action))

    def _store(self, taken: Steps) -> None:
        if not self._is_offline:
            super()._store(taken)

    def _finish_update(self, obs: Tree, batch: Transitions) -> None:
        if self._explores:
            return super()._finish_update(obs, batch)
        self.updates += 1  # new statistics would change what the trained networks see


def stated_goal(envs: VectorEnv) -> Tree:
    """`metadata["goal"]`, or None. A wrapper that changes observations does not change that one."""
    goal = envs.metadata.get("goal")
    while isinstance(envs, VectorWrapper):
        if isinstance(envs, VectorObservationWrapper):
            return None
        envs = envs.env
    return goal


def mix_goals(later: Tree, steps: Transitions, random_share: float) -> Tree:
    """`later` [B, ...], with a share replaced by the states that other `steps` [B] have reached."""
    is_random = torch.rand(steps.shape, device=steps.reward.device) < random_share

    def choose(own: Tensor, others: Tensor) -> Tensor:
        return torch.where(expand_mask(is_random, own), others.roll(1, 0), own)

    return tree_map(choose, later, steps.next_obs)
