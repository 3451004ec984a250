"""TLDR (Bae et al., 2024): reach any goal, and explore onwards from the remotest ones.

    the goal policy earns  |phi(s) - phi(g)| - |phi(s') - phi(g)|
    the explorer earns     rho(s') - rho(s)
    rho(s) = ln(1 + mean of the k smallest scaled distances from phi(s) to a sample of replay)

Distances in phi count steps. Two soft actor-critics learn these rewards from one replay.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from ...core.adam import Adam
from ...core.nets.layers import mlp
from ...core.nets.temporal_distance import spread_loss, step_constraint
from ...core.options import Fraction, Positive, Width
from ...core.torch_state import own_torch_state
from ...core.tree import Tree, expand_mask, tree_index, tree_map
from ...intrinsic import Spec, Transitions
from ..agent import Figures
from ..continuous_nets import feature_spec, random_actions
from ..off_policy import Minibatch
from ..optimizing import Optimizer, descend
from ..registry import register_agent
from ..runner import Steps
from ..soft_policy import SoftPolicy
from .agent import GoalSteps, ZeroShotAgent, ZeroShotPolicy, ZeroShotSettings, mix_goals

TAKEN, HANDOVER = range(2)  # an episode's memory: its steps so far, and when the explorer begins


@dataclass(frozen=True)
class TLDRSettings(ZeroShotSettings):
    """conf/agent/tldr.yaml explains each setting."""

    width: Width = 4
    k: Width = 12
    multiplier: Positive = 30.0
    goal_gamma: Fraction = 0.97
    random_goals: Fraction = 0.2
    explorer_share: Fraction = 0.5
    candidates: Width = 1024
    frontier: Width = 8
    temperature: Positive = 0.1
    target_entropy: float | None = None


def goal_reward(places: Tensor, next_places: Tensor, goals: Tensor) -> Tensor:
    """How much nearer each step has come to its goal. Three of phi, [B, width], to [B]."""
    return (places - goals).norm(dim=-1) - (next_places - goals).norm(dim=-1)


def remoteness(places: Tensor, references: Tensor, k: int) -> Tensor:
    """rho of places [..., B, width] among references [M, width]: [..., B].

    Distances count in units of their mean, so that rho keeps its size as phi spreads.
    """
    distances = torch.cdist(places, references).topk(min(k, len(references)), largest=False).values
    return (distances / distances.mean().clamp(min=1e-4)).mean(-1).log1p()


class TLDRPolicy(ZeroShotPolicy):
    """The goal policy acts if there is a goal, and otherwise the explorer does."""

    def __init__(self, spec: Spec, settings: TLDRSettings) -> None:
        super().__init__(spec)
        inputs, temperature = self.encoder.width, settings.temperature
        self.phi = mlp(inputs, spec.hidden, spec.hidden, settings.width)
        self.log_multiplier = nn.Parameter(torch.tensor(math.log(settings.multiplier)))
        self.seeker = SoftPolicy(feature_spec(spec, 2 * inputs + settings.width), temperature)
        self.explorer = SoftPolicy(feature_spec(spec, inputs), temperature)
        self.followers = self.seeker.followers + self.explorer.followers

    def act(self, obs: Tree, memory: Tensor) -> tuple[Tensor, Tensor]:
        features = self.encoder(obs)
        if self.goal is None:
            return self.explorer.act(features, memory)
        return self.seek(features, self.encoder(self.goal).expand_as(features)), memory

    def seek(self, features: Tensor, goals: Tensor) -> Tensor:
        """The goal policy's actions [B, ...], from two sets of features [B, encoder.width]."""
        view = seeker_view(features, goals, self.phi(features), self.phi(goals))
        return self.seeker.act(view, torch.empty(0))[0]

    def fit_task(self, obs: Tree, rewards: Tensor) -> None:
        self.goal = tree_index(obs, rewards.argmax()[None])


def seeker_view(features: Tensor, goals: Tensor, places: Tensor, goal_places: Tensor) -> Tensor:
    """What the goal policy reads: the features of the state and the goal, and the way in phi."""
    return torch.cat([features, goals, F.normalize(goal_places - places, dim=-1)], -1)


@register_agent("tldr")
class TLDR(ZeroShotAgent[TLDRSettings, TLDRPolicy]):
    """For a bounded Box of actions. `Agent` lists the arguments."""

    settings_class = TLDRSettings

    @own_torch_state()
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._goals = self._frontier = self.runner.obs  # [N, *obs], of the running episodes
        # The steps of the longest episode so far, within which a handover is drawn.
        self._longest = torch.zeros((), device=self.device)

    def build_policy(self, spec: Spec) -> TLDRPolicy:
        return TLDRPolicy(spec, self.settings)

    def build_optimizers(self) -> list[Adam]:
        policy = self.policy
        distance = [*policy.encoder.parameters(), *policy.phi.parameters(), policy.log_multiplier]
        parts = [distance, *policy.seeker.trained_parts(), *policy.explorer.trained_parts()]
        return [self._adam(parameters) for parameters in parts]

    @torch.no_grad()
    def act_and_learn(self, steps: int) -> tuple[Steps, list[Figures]]:
        self._frontier = self._remotest_states() if self.env_steps else self.runner.obs
        return super().act_and_learn(steps)

    def _remotest_states(self) -> Tree:
        """[frontier, *obs], the states of highest rho among `candidates` from replay."""
        s = self.settings
        states = self.replay.sample_steps(s.candidates).next_obs
        places = self.policy.phi(self.policy.encoder(states))
        best = remoteness(places, places, s.k).topk(min(s.frontier, s.candidates)).indices
        return tree_index(states, best)

    def state_dict(self) -> dict[str, Any]:
        return {**super().state_dict(), "goals": self._goals, "longest": self._longest}

    def load_state_dict(self, state: Mapping[str, Any]) -> None:
        super().load_state_dict(state)
        self._goals, self._longest = tree_map(self._own_copy, (state["goals"], state["longest"]))

    def _own_copy(self, saved: Tensor) -> Tensor:
        return saved.to(self.device, copy=True)

    def _memory_width(self) -> int:
        return 2

    def _explore(self, obs: Tree) -> Tensor:
        self._plan_new_episodes()
        policy, is_seeking = self.policy, self._memory[:, TAKEN] < self._memory[:, HANDOVER]
        self._memory[:, TAKEN] += 1
        self._longest = self._longest.maximum(self._memory[:, TAKEN].max())
        if not self._can_learn():
            return random_actions(policy.explorer.bounds, self.envs.num_envs)
        features = policy.encoder(obs)
        seeking = policy.seek(features, policy.encoder(self._goals))
        exploring = policy.explorer.act(features, torch.empty(0))[0]
        return torch.where(expand_mask(is_seeking, seeking), seeking, exploring)

    def _plan_new_episodes(self) -> None:
        """Each gets a goal from the frontier, and some a random step for the explorer to begin."""
        is_new, shape = self._memory[:, TAKEN] == 0, (self.envs.num_envs,)
        choices = len(self.observations.leaves[0].read(self._frontier))
        drawn = tree_index(self._frontier, torch.randint(choices, shape, device=self.device))
        self._goals = tree_map(lambda x, y: x.where(expand_mask(is_new, x), y), drawn, self._goals)
        chance, share = torch.rand(2, *shape, device=self.device)
        handover = torch.where(
            chance < self.settings.explorer_share, share * self._longest, math.inf
        )
        self._memory[:, HANDOVER] = handover.where(is_new, self._memory[:, HANDOVER])

    def _sample_with_goals(self, size: int) -> tuple[Transitions, Tree]:
        def any_later(steps_left: Tensor) -> Tensor:
            return (torch.rand(size, device=self.device) * (steps_left + 1)).long()

        steps, later = self.replay.sample_with_later(size, any_later)
        return steps, mix_goals(later, steps, self.settings.random_goals)

    def _learn(self, minibatch: GoalSteps) -> Figures:
        s, policy, (of_phi, *others) = self.settings, self.policy, self.optimizers
        observations = (minibatch.obs, minibatch.next_obs, minibatch.goal)
        features = torch.stack([policy.encoder(obs) for obs in observations])  # [3, B, width]
        places = policy.phi(features)
        # Rows are drawn apart, so a neighbouring row's state is a random one.
        losses = {"spread_loss": spread_loss(places[0], places[1].roll(1, 0))}
        losses |= step_constraint(places[1] - places[0], policy.log_multiplier)
        figures = descend(of_phi, {name: loss.mean() for name, loss in losses.items()})

        features, places = features.detach(), places.detach()
        goals, goal_places = features[2].expand(2, -1, -1), places[2]
        views = seeker_view(features[:2], goals, places[:2], goal_places)
        seeking = _as_minibatch(minibatch, views, goal_reward(*places), s.goal_gamma)
        before, after = remoteness(places[:2], places[0], s.k)
        exploring = _as_minibatch(minibatch, features[:2], after - before, s.gamma)
        figures |= self._improve("seeker", policy.seeker, others[:2], seeking)
        figures |= self._improve("explorer", policy.explorer, others[2:], exploring)
        return figures | {"multiplier": policy.log_multiplier.exp()}

    def _improve(
        self, name: str, policy: SoftPolicy, optimizers: list[Optimizer], steps: Minibatch
    ) -> Figures:
        with torch.no_grad():
            targets = policy.targets(steps)
        figures = descend(optimizers[0], policy.critic_losses(steps, steps.obs, targets))
        losses = policy.actor_losses(steps, steps.obs, self.settings.target_entropy)
        figures |= descend(optimizers[1], losses) | {"temperature": policy.log_temperature.exp()}
        return {f"{name}/{figure}": value for figure, value in figures.items()}


def _as_minibatch(steps: GoalSteps, views: Tensor, rewards: Tensor, gamma: float) -> Minibatch:
    """`views` [2, B, width] is what a policy reads before and after the steps."""
    weights, (before, after) = torch.full_like(rewards, 1 / len(rewards)), views
    discounts = gamma * ~steps.terminated
    return Minibatch(before, steps.action, rewards, after, discounts, weights, after, rewards)
