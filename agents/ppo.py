"""Proximal policy optimisation (Schulman et al., 2017) with an intrinsic reward."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any, NamedTuple

import torch
from torch import Tensor

from ..core.adam import Adam, scale_lr
from ..core.capture import Captured
from ..core.minibatches import Runs
from ..core.options import Count, Fraction, NonNegative, Positive, Width
from ..core.torch_state import own_torch_state
from ..core.tree import Tree, flatten_steps, replace_rows, take_rows
from ..intrinsic import Health, Memo, Spec, Transitions
from .acting import act
from .actor_critic import ActorCritic, Choices
from .advantages import estimate_advantages
from .agent import Agent, AgentSettings, Figures, Progress
from .ppo_loss import Experience, LossWeights
from .ppo_steps import OptimizerSteps
from .registry import register_agent
from .return_scale import ReturnScale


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
    _: KW_ONLY
    anneal_lr: bool = False
    normalize_returns: bool = False
    normalize_advantages: bool = True
    value_clip: Positive | None = None
    target_kl: Positive | None = None

    @property
    def bonus_gamma(self) -> float:
        return self.intrinsic_gamma if self.intrinsic_head else self.gamma

    @property
    def loss_weights(self) -> LossWeights:
        weights = (self.clip, self.value_weight, self.entropy_weight)
        return LossWeights(*weights, self.value_clip, self.normalize_advantages)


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
    small_settings = {"anneal_lr": False}
    supports_distributed = True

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
        self._return_scale = None
        if s.normalize_returns:
            self._return_scale = ReturnScale(spec.num_envs, s.gamma, self.ranks).to(self.device)
        self._captured_rollout = Captured("PPO's rollout")
        self._captured_update = Captured("PPO's update")
        return policy

    def build_optimizers(self) -> list[Adam]:
        return [self._adam(self.policy.parameters(), eps=1e-5)]

    def advance(self, steps: int | None = None) -> Progress:
        rollout = self.collect(steps)
        metrics = self.learn(rollout)
        if type(self).learn is not PPO.learn:  # it may not average its gradients
            self.ranks.check_in_step(self.name, self.policy, self.updates)
        return Progress(rollout.batch, rollout.bonus, metrics)

    @own_torch_state(gradients=False)
    def collect(self, steps: int | None = None) -> Rollout:
        """Act for `steps` steps, by default `rollout_steps`, and work out their bonus."""
        steps = self._checked_steps(steps)
        with self._own_stream("collect"):
            acted = act(self.policy, self.runner, self.memory, steps, self._captured_rollout)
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
        rewards, bonus = self._scaled_rewards(rollout)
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
            intrinsic = of_head(1, bonus, s.intrinsic_gamma, s.intrinsic_episodic)
            heads = [of_head(0, task, s.gamma), intrinsic]
            for_policy = heads[0] + heads[1]
        else:
            for_policy = of_head(-1, task + bonus, s.gamma)
            task_only = [of_head(0, rewards, s.gamma)] if self.wants_task_value else []
            heads = [*task_only, for_policy]
        return for_policy, torch.stack(heads, -1) + rollout.values

    @own_torch_state()
    def learn(self, rollout: Rollout) -> dict[str, float]:
        """Train the policy and the reward on a rollout. Returns metrics to log."""
        s, batch = self.settings, rollout.batch
        notes = {"lr": self._anneal()} if s.anneal_lr else {}
        self._follow_returns(rollout)
        history = self._train(rollout)
        if s.target_kl is not None:
            notes["minibatches"] = len(history)
        task_value = self._task_value(rollout) if self.wants_task_value else None
        self._finish_update(rollout.obs, batch)
        metrics = self._checked_means(history) | notes
        return metrics | self._update_reward(batch, rollout.memo, task_value=task_value)

    def health(self) -> Health | None:
        if self.reward is None:
            return None
        s, scale = self.settings, 1.0
        if self._return_scale is not None and not self._bonus_is_in_task_units:
            scale = 1 / float(self._return_scale.moments.current()[1])
        episodic = s.intrinsic_episodic or not s.intrinsic_head
        return self.reward.health(task_scale=scale, episodic=episodic)

    def state_dict(self) -> dict[str, Any]:
        state = {**super().state_dict(), "memory": self.memory}
        if self._return_scale is not None:
            state["return_scale"] = self._return_scale.state_dict()
        return state

    @own_torch_state()
    def load_state_dict(self, state: Mapping[str, Any]) -> None:
        super().load_state_dict(state)
        self.memory = torch.zeros_like(self.memory)
        if self.runner.resumed_episodes:
            self.memory.copy_(state["memory"])
        if self._return_scale is not None and "return_scale" in state:
            saved = dict(state["return_scale"])
            if not self.runner.resumed_episodes:
                saved["returns"] = torch.zeros_like(self._return_scale.returns)
            self._return_scale.load_state_dict(saved)

    @property
    def _bonus_is_in_task_units(self) -> bool:
        return self.reward is not None and self.reward.options.get("weight") == "auto"

    def _follow_returns(self, rollout: Rollout) -> None:
        if self._return_scale is None:
            return
        rewards = self.settings.task_reward(rollout.batch.reward)
        if self._bonus_is_in_task_units:
            rewards = self.settings.extrinsic_weight * rewards + rollout.bonus
        self._return_scale.advance(rewards, rollout.batch.done, rollout.batch.valid)

    def _scaled_rewards(self, rollout: Rollout) -> tuple[Tensor, Tensor]:
        """The task's rewards before `extrinsic_weight`, and the bonus: [T, N] each."""
        rewards, scale = self.settings.task_reward(rollout.batch.reward), self._return_scale
        if scale is None:
            return rewards, rollout.bonus
        if self._bonus_is_in_task_units:  # to scale or clip one alone would upset their balance
            return scale(rewards, math.inf), scale(rollout.bonus, math.inf)
        return scale(rewards), rollout.bonus

    def _anneal(self) -> float:
        """Lower the learning rate in line with the budget. Returns it."""
        if self.budget_left is None:
            raise RuntimeError(
                "anneal_lr=True needs the run's length. "
                "Call agent.set_budget(steps_so_far, total_steps) before each update."
            )
        (optimizer,) = self.optimizers
        return scale_lr(optimizer, self.budget_left)

    def _train(self, rollout: Rollout) -> list[Figures]:
        """Take the optimiser steps of one update. Returns their loss terms."""
        s, (optimizer,), history = self.settings, self.optimizers, []
        experience = self._experience(rollout)
        ways = OptimizerSteps(self.policy, optimizer, experience, s.loss_weights, s.max_grad_norm)
        step = ways.alone(self._captured_update) if self.ranks.alone else ways.together(self.ranks)
        with self._own_stream("learn"):
            for steps, valid in self._minibatches(rollout.batch):
                terms = step(steps, valid)
                history.append(terms._asdict())
                if s.target_kl is not None and terms.approx_kl > s.target_kl:
                    break
        return history

    @torch.no_grad()
    def _task_value(self, rollout: Rollout) -> float:
        """The task head's mean value of the rollout's states, now that it has learnt from them."""
        inputs = flatten_steps((rollout.obs, rollout.memories))
        rows = torch.arange(rollout.batch.valid.numel(), device=self.device)
        parts = (take_rows(inputs, part) for part in rows.split(self.settings.batch_size))
        return float(torch.cat([self.policy(*part)[1][:, 0] for part in parts]).mean())

    def _end_values(self, batch: Transitions, next_obs: Tree, choices: Choices) -> Tensor:
        cut_short = (batch.truncated & ~batch.terminated).flatten()
        inputs = flatten_steps((next_obs, choices.memories))
        end_values = torch.zeros_like(choices.values).flatten(0, 1)
        replace_rows(end_values, cut_short, lambda *rows: self.policy(*rows)[1], *inputs)
        return end_values.view_as(choices.values)

    def _experience(self, rollout: Rollout) -> Experience:
        acted = (rollout.obs, rollout.samples, rollout.log_probs)
        valued = (*self.advantages(rollout), rollout.values)
        fields = (*acted, *valued, rollout.batch.done, rollout.memories)
        return Experience(*flatten_steps(fields))

    def _minibatches(self, batch: Transitions) -> Iterator[tuple[Tensor, Tensor]]:
        """Yields [L, B] positions among the flattened [T, N], and which of those steps are real."""
        s = self.settings
        runs = Runs(batch.valid, s.sequence_steps if s.recurrent else 1, self.ranks)
        parts = min(runs.count, math.ceil(runs.count * runs.length / s.batch_size))
        return runs.shuffled(s.epochs, runs.count, parts)
