"""What a run asks of an agent, and what all agents share."""

import itertools
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import Annotated, Any, ClassVar, Generic, NamedTuple, TypeVar, cast

import torch
from gymnasium.vector import VectorEnv
from torch import Tensor, nn

from ..core.adam import Adam
from ..core.dataset import Dataset
from ..core.devices import resolve_device
from ..core.distributed import Ranks
from ..core.minari_reader import as_dataset
from ..core.minibatches import valid_rows
from ..core.nets.budget import build_within_limit
from ..core.nets.images import CnnName
from ..core.nets.whitening import WhitenMode
from ..core.options import (
    Count,
    Fraction,
    Positive,
    Range,
    Width,
    check_size,
    checked,
    pick_options,
    refuse_unknown,
)
from ..core.randomness import private_generator
from ..core.torch_state import own_torch_state
from ..core.tree import Tree
from ..intrinsic import Health, IntrinsicReward, Memo, Spec, Transitions
from .contrastive import encoders_of, pretrain
from .runner import EnvRunner, Steps

Figures = dict[str, Tensor]
"""Scalars to log about one optimiser step, by name."""


@dataclass(frozen=True)
class AgentSettings:
    """The files in conf/agent explain each setting."""

    rollout_steps: Count = 64
    lr: Positive = 1e-3
    gamma: Fraction = 0.99
    extrinsic_weight: float = 1.0
    clip_rewards: bool = False
    hidden: Width | None = None
    cnn: CnnName = "dqn"
    whiten: WhitenMode = "vectors"
    keys: Sequence[str | int] | str | int | None = None
    layout: str | Mapping[str, str] | None = None
    distributed: bool = field(default=False, kw_only=True)
    contrastive_data: Any = field(default=None, kw_only=True)
    contrastive_steps: Count = field(default=300, kw_only=True)
    freeze_encoders: bool = field(default=False, kw_only=True)

    @property
    def bonus_gamma(self) -> float:
        """The discount that the agent gives bonuses. A run hands it to the reward."""
        return self.gamma

    @property
    def listed_keys(self) -> Sequence[str | int] | None:
        return [self.keys] if isinstance(self.keys, str | int) else self.keys

    def task_reward(self, reward: Tensor) -> Tensor:
        """The task's reward, clipped if asked, before `extrinsic_weight`."""
        return reward.clamp(-1, 1) if self.clip_rewards else reward


class Progress(NamedTuple):
    """The steps [T, N] of one `advance`, their bonus [T, N], and metrics to log."""

    batch: Transitions
    bonus: Tensor
    metrics: dict[str, float]


class Policy(nn.Module):
    """All networks of an agent.

    Attributes:
        memory_width: Of the state that a recurrent policy carries through an episode.
    """

    memory_width = 0

    def __init__(self, spec: Spec) -> None:
        super().__init__()
        self.whitener = spec.whitener

    def act(self, obs: Tree, memory: Tensor) -> tuple[Tensor, Tensor]:
        """[N, *obs] and [N, memory_width] to sampled actions [N, *action] and the next memory."""
        raise NotImplementedError

    def start_from(self, state: Mapping[str, Any]) -> None:
        """Take over another run's networks, to fine-tune them."""
        self.load_state_dict(state)


SettingsT = TypeVar("SettingsT", bound=AgentSettings)
PolicyT = TypeVar("PolicyT", bound=Policy)


class Agent(Generic[SettingsT, PolicyT]):
    """Call `advance` again and again. The environments are reset on construction.

    A subclass defines `build_policy` and `act_and_learn`. A run uses only the attributes below,
    `advance`, `set_budget`, `play`, and the methods that save and load.

    Args:
        envs: Any Gymnasium vector environment that resets itself.
        reward: Built for the same spaces and number of environments, or None.
        seed: Fixes the networks and all later randomness, and seeds `envs` if nothing else has.
        **settings: The fields of `settings_class`.

    Attributes:
        settings_class: A frozen dataclass that extends `AgentSettings`.
        small_settings: Used for a copy that only acts or warms up, to save a buffer's memory.
        adapting_settings: Used after a run's `pretrain`, to turn off the agent's own exploration.
        evaluate_from: A run starts to test for its goal once the success in training reaches this
            share of it. That success lags behind the policy's own.
        supports_distributed: Whether it averages its gradients over `ranks`, as the setting
            `distributed=True` asks.
        has_default_bonus: Whether a run that names no reward gives it the default one.
        ranks: This process among those that train together.
        budget_left: The share of the run's steps that is still to come, once `set_budget` has said.
        policy: All networks.
        observations: The entries of an observation that the policy or the reward reads.
    """

    settings_class: ClassVar[type[AgentSettings]] = AgentSettings
    small_settings: ClassVar[Mapping[str, Any]] = {}
    adapting_settings: ClassVar[Mapping[str, Any]] = {}
    evaluate_from: ClassVar[float] = 2 / 3
    supports_distributed: ClassVar[bool] = False
    has_default_bonus: ClassVar[bool] = True

    @own_torch_state()
    def __init__(
        self,
        envs: VectorEnv,
        reward: IntrinsicReward | None = None,
        *,
        seed: int = 0,
        device: str | torch.device = "cpu",
        **settings: Any,
    ) -> None:
        self.name = type(self).__name__
        refuse_unknown(f"{self.name} setting", settings, self.settings_class)
        self.settings = cast(SettingsT, self.read_settings(settings))
        self.envs = envs
        self.reward = reward
        self.seed = seed
        self.device = resolve_device(device)
        self.updates = 0
        self.budget_left: float | None = None
        self.ranks = self._checked_ranks()
        if reward is not None:
            reward.set_task_scaling(self.settings.extrinsic_weight, self.settings.clip_rewards)
        watching, reading = self._reward_of_live_steps(), self._reading(envs)
        self.runner = EnvRunner(envs, watching, self.device, self._env_seed(), **reading)
        self.observations = self.runner.spec.observations
        row_size = sum(leaf.low.nbytes for leaf in self.observations.leaves)
        check_size("A rollout", 2 * row_size * envs.num_envs * self.rollout_steps)
        with private_generator(seed, self.name.lower(), torch.device("cpu")):
            policy = build_within_limit(lambda: self.build_policy(self._policy_spec()))
            self.policy = policy.to(self.device)
            self.ranks.join(self.policy)
            for encoder in encoders_of(policy) if self.settings.freeze_encoders else ():
                encoder.requires_grad_(False)
            self.optimizers = self.build_optimizers()
        if self.settings.contrastive_data is not None:
            self.pretrain_encoders(as_dataset(self.settings.contrastive_data, "contrastive_data"))

    @classmethod
    def read_settings(cls, options: Mapping[str, Any]) -> AgentSettings:
        """Those of `options` that are settings, checked, with the defaults for the others.

        :meta private:
        """
        return cls.settings_class(**pick_options(cls.settings_class, options))

    def build_policy(self, spec: Spec) -> PolicyT:
        """All networks, on the CPU. `spec` describes observations as the policy sees them."""
        raise NotImplementedError(f"{self.name} must define build_policy(spec).")

    def build_optimizers(self) -> list[Any]:
        """Torch's optimisers, or others that have `state_dict` and `load_state_dict`."""
        return [self._adam(self.policy.parameters())]

    def act_and_learn(self, steps: int) -> tuple[Steps, list[Figures]]:
        """Take `steps` steps with `self.runner`, and train the policy.

        Torch's random functions may be used here: they draw from the agent's own stream.

        Returns:
            All those steps, [steps, N], and what to log about each optimiser step.
        """
        raise NotImplementedError(f"{self.name} must define act_and_learn(steps).")

    @property
    def rollout_steps(self) -> int:
        """The steps of every environment that one `advance` takes by default."""
        return self.settings.rollout_steps

    @property
    def resumed_episodes(self) -> bool:
        """Whether `load_state_dict` has restored the episodes that were running."""
        return self.runner.resumed_episodes

    def health(self) -> Health | None:
        """The reward's `health()`, judged by how this agent learns from the bonus."""
        return self.reward.health() if self.reward else None

    def set_budget(self, spent: int, total: int) -> None:
        """Say that `spent` of a run's `total` steps are taken. Call it before each `advance`."""
        if not (total > 0 and spent >= 0):
            raise ValueError(f"A budget needs spent >= 0 and total > 0, not {spent} and {total}.")
        self.budget_left = max(0.0, 1 - spent / total)

    @own_torch_state()
    def pretrain_encoders(self, demonstrations: Dataset) -> None:
        """Train the policy's encoders contrastively, as the setting `contrastive_data` does.

        :meta private:
        """
        dataset = demonstrations.read_as(self._policy_spec(), with_actions=False).to(self.device)
        with private_generator(self.seed, "contrastive", self.device):
            dataset.refresh(self.policy.whitener)
            pretrain(self.policy, dataset, self.settings.contrastive_steps)
        self.policy.load_state_dict(self.ranks.gather_objects(self.policy.state_dict())[0])

    @own_torch_state()
    def advance(self, steps: int | None = None) -> Progress:
        """Act for `steps` steps of every environment, and train the policy and the reward."""
        steps = self._checked_steps(steps)
        with self._own_stream("advance"):
            taken, history = self.act_and_learn(steps)
        self._finish_update(taken.obs, taken.batch)
        metrics = self._checked_means(history) | self._update_reward(taken.batch, taken.memo)
        return Progress(taken.batch, taken.bonus, metrics)

    @own_torch_state()
    def play(self, envs: VectorEnv, seed: int, skills: Any = None) -> Iterator[Transitions]:
        """Reset other `envs`, then give one step [1, N] at a time. The agent does not change.

        Args:
            skills: For the reward's `set_context`. By default they are drawn as in training.
        """
        reward = self.reward if self.runner.has_context else None
        frozen = reward and reward.frozen_copy(envs.num_envs)
        if skills is not None:
            if frozen is None:
                raise ValueError(f"This {self.name} has no reward with skills.")
            frozen.set_context(skills)
        runner = EnvRunner(envs, frozen, self.device, seed, **self._reading(envs))
        memory = torch.zeros(envs.num_envs, self.policy.memory_width, device=self.device)

        @own_torch_state(gradients=False)
        def take_step(number: int) -> Transitions:
            nonlocal memory
            with private_generator(seed, number, self.device):
                action, memory = self.policy.act(runner.obs, memory)
            step = runner.step(action, keep=False)
            memory = runner.carry(memory, step)
            return step

        return map(take_step, itertools.count())

    def state_dict(self) -> dict[str, Any]:
        """Everything but the reward, which saves itself. Tensors are not copied."""
        return {
            "policy": self.policy.state_dict(),
            "optimizers": [optimizer.state_dict() for optimizer in self.optimizers],
            "updates": self.updates,
            "runner": self.runner.state_dict(),
        }

    @own_torch_state()
    def load_state_dict(self, state: Mapping[str, Any]) -> None:
        """Continue from `state`. Load the reward first.

        Environments that cannot be saved go on with their present episodes, for which all
        episodic memory starts empty. `resumed_episodes` tells which it is.
        """
        self.policy.load_state_dict(state["policy"])
        for optimizer, saved in zip(self.optimizers, state["optimizers"], strict=True):
            optimizer.load_state_dict(saved)
        self.updates = state["updates"]
        self.runner.load_state_dict(state["runner"])

    def load_networks(self, state: Mapping[str, Any]) -> None:
        """Take from a `state_dict()` only what is needed to act.

        :meta private:
        """
        self.policy.load_state_dict(state["policy"])

    @own_torch_state()
    def start_from(
        self, state: Mapping[str, Any], reward_state: Mapping[str, Any] | None = None
    ) -> None:
        """Fine-tune the networks in another agent's `state_dict()`, and its reward if given."""
        self.policy.start_from(state["policy"])
        if self.reward is not None and reward_state is not None:
            self.reward.load_state_dict(reward_state, lifelong_only=True)
            self.runner.load_state_dict(None)  # the context may have changed

    def _adam(self, parameters: Iterable[nn.Parameter], eps: float = 1e-8) -> Adam:
        return Adam([p for p in parameters if p.requires_grad], self.settings.lr, eps)

    def _checked_steps(self, steps: int | None) -> int:
        """None and 0 stand for `rollout_steps`."""
        asked = 0 if steps is None else checked("steps", steps, Annotated[int, Range(0)])
        return asked or self.rollout_steps

    def _checked_ranks(self) -> Ranks:
        distributed, reward = self.settings.distributed, self.reward
        if distributed and not self.supports_distributed:
            raise ValueError(
                f"{self.name} cannot train in several processes: it does not average its "
                "gradients. docs/distributed.md shows how an agent does that."
            )
        if distributed and reward and reward.training and not reward.options.get("distributed"):
            raise ValueError("An agent with distributed=True needs a reward with distributed=True.")
        return Ranks.of(distributed)

    def _reward_of_live_steps(self) -> IntrinsicReward | None:
        """The reward that observes the steps of `envs`."""
        return self.reward

    def _env_seed(self) -> int:
        return self.seed + (self.ranks.rank << 64)  # beyond any other agent's

    def _own_stream(self, purpose: str) -> AbstractContextManager[None]:
        """Random numbers for one part of this update, which differ between ranks."""
        return private_generator(self.seed, self.ranks.own((purpose, self.updates)), self.device)

    def _finish_update(self, obs: Tree, batch: Transitions) -> None:
        """Take in the [T, N] `obs` only now, so that acting and learning saw the same inputs."""
        self.ranks.merge(self.policy)
        self.policy.whitener.refresh(obs, valid_rows(batch))
        self.updates += 1
        self.ranks.check_in_step(self.name, self.policy, self.updates)

    def _reading(self, envs: VectorEnv) -> dict[str, Any]:
        """Keep only the entries that the policy or the reward reads."""
        keys, layout = self.settings.listed_keys, self.settings.layout
        if keys is None or envs.single_observation_space.shape:  # a vector is kept whole
            return {"layout": layout}
        leaves = self.reward.spec.observations.leaves if self.reward else []
        keys = [*keys, *(leaf.name for leaf in leaves)]
        return {"keys": keys, "layout": layout if isinstance(layout, Mapping) else None}

    def _policy_spec(self) -> Spec:
        s, runner = self.settings, self.runner
        keys, layout = s.listed_keys, s.layout
        if runner.has_context and keys is not None:
            keys = ["context", *(f"observation.{key}" for key in keys)]
        if runner.has_context and isinstance(layout, Mapping):
            layout = {f"observation.{key}": value for key, value in layout.items()}
        spaces = (runner.observation_space, runner.envs.single_action_space, runner.envs.num_envs)
        reading = {"keys": keys, "layout": layout, "whiten": s.whiten}
        # A frozen encoder could not follow later statistics.
        whiten_steps = 1 if s.freeze_encoders else None
        return Spec(*spaces, **reading, hidden=s.hidden, cnn=s.cnn, whiten_steps=whiten_steps)

    def _checked_means(self, history: list[Figures]) -> dict[str, float]:
        """The mean of each figure over optimiser steps. One that is not finite stops training."""
        if not any(history) or self.device.type == "meta":
            return {}
        means = torch.stack([torch.stack(list(row.values())) for row in history]).mean(0)
        metrics = dict(zip(history[0], means.tolist(), strict=True))
        for name, value in metrics.items():
            if not math.isfinite(value):
                raise FloatingPointError(
                    f"{self.name}'s {name} became {value}. Try a lower agent.lr."
                )
        return metrics

    def _update_reward(
        self, batch: Transitions, memo: Memo | None, **feedback: Any
    ) -> dict[str, float]:
        learnt = {} if self.reward is None else self.reward.update(batch, memo, **feedback)
        return {f"reward/{name}": value for name, value in learnt.items()}
