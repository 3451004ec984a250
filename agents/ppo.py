"""Proximal policy optimisation (Schulman et al., 2017) with an intrinsic reward."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import torch
from torch import Tensor

from ..core.adam import Adam
from ..core.capture import Captured, Footprint
from ..core.minibatches import cut_into_runs, valid_rows
from ..core.options import Count, Fraction, NonNegative, Positive, Width
from ..core.randomness import private_generator
from ..core.torch_state import own_torch_state
from ..core.tree import Tree, flatten_steps, replace_rows
from ..intrinsic import Memo, Spec, Transitions
from .acting import act
from .actor_critic import ActorCritic, Choices
from .advantages import estimate_advantages
from .agent import Agent, AgentSettings, Progress
from .compiled import compiled_form
from .ppo_loss import Experience, LossTerms, LossWeights, Minibatch
from .registry import register_agent


@dataclass(frozen=True)
class PPOSettings(AgentSettings):
    """conf/agent/ppo.yaml explains each setting."""

    epochs: Width = 2
    batch_size: Count = 1024
    gae_lambda: Fraction = 0.95
    clip: Positive = 0.2
    entropy_weight: NonNegative = 0.01
    value_weight: NonNegative = 0.5
    max_grad_norm: Positive = 0.5
    intrinsic_head: bool = False
    intrinsic_gamma: Fraction = 0.99
    intrinsic_episodic: bool = False
    shared_encoder: bool = True
    recurrent: bool = False
    sequence_steps: Width = 16

    @property
    def bonus_gamma(self) -> float:
        return self.intrinsic_gamma if self.intrinsic_head else self.gamma

    @property
    def loss_weights(self) -> LossWeights:
        return LossWeights(self.clip, self.value_weight, self.entropy_weight)


class Rollout(NamedTuple):
    """T steps of N environments.

    Attributes:
        obs: [T, N, ...], what the policy saw.
        memories: [T, N, memory_width], what it remembered before that.
        samples: [T, N, elements], its choices in its own coding.
        values: [T, N, heads].
        last_values: [N, heads], of the observation after the last step.
        end_values: [T, N, heads], of the final observation where an episode was cut short, else 0.
    """

    batch: Transitions
    memo: Memo | None
    bonus: Tensor
    obs: Tree
    memories: Tensor
    samples: Tensor
    log_probs: Tensor
    values: Tensor
    last_values: Tensor
    end_values: Tensor


@register_agent("ppo")
class PPO(Agent[PPOSettings, ActorCritic]):
    """`advance` is `collect`, then `learn`. `Agent` lists the arguments."""

    settings_class = PPOSettings

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "act_and_learn" in vars(cls):
            raise TypeError("PPO never calls act_and_learn. Override collect or learn instead.")

    def build_policy(self, spec: Spec) -> ActorCritic:
        s = self.settings
        self.wants_task_value = self.reward is not None and self.reward.method.uses_task_value
        heads = 2 if s.intrinsic_head or self.wants_task_value else 1
        policy = ActorCritic(spec, heads, s.shared_encoder, s.recurrent)
        self.memory = torch.zeros(spec.num_envs, policy.memory_width, device=self.device)
        self.captured_rollout = Captured("PPO's rollout")
        self.captured_update = Captured("PPO's update")
        return policy

    def build_optimizers(self) -> list[Adam]:
        return [self._adam(self.policy.parameters(), eps=1e-5)]

    def advance(self, steps: int | None = None) -> Progress:
        rollout = self.collect(steps)
        return Progress(rollout.batch, rollout.bonus, self.learn(rollout))

    @own_torch_state(gradients=False)
    def collect(self, steps: int | None = None) -> Rollout:
        """Act for `steps` steps, by default `rollout_steps`, and work out their bonus."""
        steps = steps or self.rollout_steps
        with private_generator(self.seed, ("collect", self.updates), self.device):
            acted = act(self.policy, self.runner, self.memory, steps, self.captured_rollout)
        taken, choices = acted.steps, acted.choices
        self.memory = acted.memories[-1].clone()
        return Rollout(
            batch=taken.batch,
            memo=taken.memo,
            bonus=taken.bonus,
            obs=taken.obs,
            memories=acted.memories[:-1],
            samples=choices.samples,
            log_probs=choices.log_probs,
            values=choices.values,
            last_values=self.policy(self.runner.obs, self.memory)[1],
            end_values=self._end_values(taken.batch, taken.next_obs, choices),
        )

    @own_torch_state()
    def advantages(self, rollout: Rollout) -> tuple[Tensor, Tensor]:
        """The policy's advantages [T, N], and each value head's targets [T, N, heads]."""
        s, batch = self.settings, rollout.batch
        rewards = s.task_reward(batch.reward)
        task = s.extrinsic_weight * rewards

        def of_head(head: int, rewards: Tensor, gamma: float, episodic: bool = True) -> Tensor:
            return estimate_advantages(
                rewards,
                rollout.values[..., head],
                rollout.last_values[..., head],
                batch.done & episodic,
                rollout.end_values[..., head],
                batch.valid,
                gamma,
                s.gae_lambda,
            )

        if s.intrinsic_head:
            intrinsic = of_head(1, rollout.bonus, s.intrinsic_gamma, s.intrinsic_episodic)
            heads = [of_head(0, task, s.gamma), intrinsic]
            for_policy = heads[0] + heads[1]
        else:
            for_policy = of_head(-1, task + rollout.bonus, s.gamma)
            task_only = [of_head(0, rewards, s.gamma)] if self.wants_task_value else []
            heads = [*task_only, for_policy]
        return for_policy, torch.stack(heads, -1) + rollout.values

    @own_torch_state()
    def learn(self, rollout: Rollout) -> dict[str, float]:
        """Train the policy and the reward on a rollout. Returns metrics to log."""
        batch, train = rollout.batch, self._trainer(self._experience(rollout))
        with private_generator(self.seed, ("learn", self.updates), self.device):
            history = [train(steps, valid)._asdict() for steps, valid in self._minibatches(batch)]
        # Only now, so that acting and learning saw the same inputs.
        self.policy.whitener.refresh(rollout.obs, valid_rows(batch))
        self.updates += 1
        metrics = self._checked_means(history)
        task_value = float(rollout.values[..., 0].mean()) if self.wants_task_value else None
        return metrics | self._update_reward(batch, rollout.memo, task_value=task_value)

    def state_dict(self) -> dict[str, Any]:
        return {**super().state_dict(), "memory": self.memory}

    @own_torch_state()
    def load_state_dict(self, state: Mapping[str, Any]) -> None:
        super().load_state_dict(state)
        self.memory = torch.zeros_like(self.memory)
        if self.runner.resumed_episodes:
            self.memory.copy_(state["memory"])

    def _end_values(self, batch: Transitions, next_obs: Tree, choices: Choices) -> Tensor:
        cut_short = (batch.truncated & ~batch.terminated).flatten()
        inputs = flatten_steps((next_obs, choices.memories))
        end_values = torch.zeros_like(choices.values).flatten(0, 1)
        replace_rows(end_values, cut_short, lambda *rows: self.policy(*rows)[1], *inputs)
        return end_values.view_as(choices.values)

    def _experience(self, rollout: Rollout) -> Experience:
        acted = (rollout.obs, rollout.samples, rollout.log_probs)
        fields = (*acted, *self.advantages(rollout), rollout.batch.done, rollout.memories)
        return Experience(*flatten_steps(fields))

    def _minibatches(self, batch: Transitions) -> Iterator[tuple[Tensor, Tensor]]:
        """Yields [L, B] positions among the flattened [T, N], and which of those steps are real."""
        s = self.settings
        length = min(s.sequence_steps if s.recurrent else 1, batch.shape[0])
        times, envs = cut_into_runs(batch, length)
        steps, real, runs = times.clamp(min=0) * batch.shape[1] + envs, times >= 0, len(envs)
        for _ in range(s.epochs if runs else 0):
            order = torch.randperm(runs, device=self.device)
            parts = min(runs, math.ceil(runs * length / s.batch_size))
            shuffled = (x.index_select(1, order).tensor_split(parts, 1) for x in (steps, real))
            yield from zip(*shuffled, strict=True)

    def _trainer(self, experience: Experience) -> Callable[[Tensor, Tensor], LossTerms]:
        """What takes one optimiser step on a minibatch: compiled, captured or plain."""
        (optimizer,), s = self.optimizers, self.settings
        if not isinstance(optimizer, Adam):  # a subclass's own, whose state only it knows
            return lambda *minibatch: self._train_step(*experience.take(*minibatch))

        def captured(*minibatch: Tensor) -> LossTerms:
            work = (self._train_step, self._footprint, *experience.take(*minibatch))
            return LossTerms(*self.captured_update(self.device, *work))

        if (form := compiled_form(self.policy)) is None:
            return captured
        differentiate = form.differentiator(experience, s.loss_weights)

        def compiled(*minibatch: Tensor) -> LossTerms:
            gradients, terms = differentiate(*minibatch)
            optimizer.step_by(gradients, s.max_grad_norm)
            return terms

        return compiled

    def _train_step(self, *fields: Tree) -> LossTerms:
        """One optimiser step on the fields of a `Minibatch`, in plain torch."""
        s, (optimizer,) = self.settings, self.optimizers
        optimizer.zero_grad()
        terms = self.policy.backpropagate(Minibatch(*fields), s.loss_weights)
        torch.nn.utils.clip_grad_norm_(self.policy.parameters(), s.max_grad_norm)
        optimizer.step()
        return terms

    def _footprint(self) -> Footprint:
        (optimizer,) = self.optimizers
        settings = (repr(self.settings), optimizer.lr)
        return Footprint.of(self.policy, *optimizer.tensors(), settings=settings)
