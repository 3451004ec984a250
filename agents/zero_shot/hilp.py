"""Hilbert foundation policies (Park et al., 2024): learn a map of the steps, and to move along it.

    V(s, g) = -|phi(s) - phi(g)| regresses on an upper expectile of -1 + gamma * V(s', g)
    pi(a | s, z) learns the reward (phi(s') - phi(s)) . z by IQL, for every direction z

A goal then gives z = phi(g) - phi(s), and a reward the z of its least-squares fit on phi.
"""

import math
from dataclasses import dataclass
from typing import Annotated

import torch
from torch import Tensor

from ...core.options import Fraction, NonNegative, Positive, Range, Width
from ...core.tree import Tree
from ...intrinsic import Spec, Transitions
from ..agent import Figures
from ..continuous_nets import Ensemble, feature_spec
from ..iql import Expectile, ImplicitPolicy, expectile_weights
from ..optimizing import as_target, descend
from ..registry import register_agent
from .agent import GoalSteps, mix_goals
from .directed import DirectedAgent, DirectedPolicy, DirectedSettings

MIN_SQUARE = 1e-6  # the root's slope is infinite at 0
RIDGE = 1e-3  # of phi's mean variance. Directions that no state uses would get any weight.


@dataclass(frozen=True)
class HILPSettings(DirectedSettings):
    """conf/agent/hilp.yaml explains each setting."""

    gamma: Annotated[float, Range(0.001, 0.9999)] = 0.99
    width: Width = 8
    distance_expectile: Expectile = 0.95
    random_goals: Fraction = 0.375
    skill_gamma: Fraction = 0.9
    expectile: Expectile = 0.9
    beta: NonNegative = 10.0
    max_weight: Positive = 100.0


def goal_values(places: Tensor, goals: Tensor) -> Tensor:
    """V: two of phi, [..., width], to [...]."""
    return -(places - goals).square().sum(-1).clamp(min=MIN_SQUARE).sqrt()


def distance_loss(
    values: Tensor,
    slow_values: Tensor,
    next_values: Tensor,
    goes_on: Tensor,
    settings: HILPSettings,
) -> Tensor:
    """The twins' expectile loss. The slow twins alone decide which steps were the good ones.

    Args:
        values: V(s, g) of both twins, [2, B].
        slow_values: The same of their slow copies.
        next_values: V(s', g) of the slow copies.
        goes_on: [B], False where s is the goal.
    """
    targets = goes_on * (settings.gamma * next_values - 1)
    advantage = targets.amin(0) - slow_values.mean(0)
    weights = expectile_weights(advantage, settings.distance_expectile)
    return (weights * (targets - values).square().sum(0)).mean()


class HilbertPolicy(DirectedPolicy):
    """Twin maps phi with slow copies, and IQL's networks. Directions are the first twin's."""

    def __init__(self, spec: Spec, width: int) -> None:
        super().__init__(spec, width, 1.0)
        widths = (self.encoder.width, spec.hidden, spec.hidden, width)
        self.phi = Ensemble(2, *widths)
        self.slow_phi = as_target(Ensemble(2, *widths), self.phi)
        self.skills = ImplicitPolicy(feature_spec(spec, self.encoder.width + width), None)
        self.followers = [(self.slow_phi, self.phi), (self.skills.slow_critic, self.skills.critic)]

    def follow(self, features: Tensor, z: Tensor, explore: bool) -> Tensor:
        # The mean action can push against a corner for ever, so this always samples.
        return self.skills.sample(torch.cat([features, z], 1))

    def towards(self, features: Tensor, goal: Tensor) -> Tensor:
        return self.normalize(self.phi(goal)[0] - self.phi(features)[0])

    def fit_task(self, obs: Tree, rewards: Tensor) -> None:
        places = self.phi(self.encoder(obs))[0].double()
        places = places - places.mean(0)
        gram = places.T @ places
        gram.diagonal().add_(RIDGE * gram.diagonal().mean())
        weights = torch.linalg.solve(gram, places.T @ rewards.double())
        self.task = self.normalize(weights[None]).float()


@register_agent("hilp")
class HILP(DirectedAgent[HILPSettings, HilbertPolicy]):
    """For any actions that PPO takes. `Agent` lists the arguments."""

    settings_class = HILPSettings

    def build_policy(self, spec: Spec) -> HilbertPolicy:
        return HilbertPolicy(spec, self.settings.width)

    def _losses(self, minibatch: GoalSteps) -> Figures:
        """That of phi, and IQL's three for random directions."""
        s, policy = self.settings, self.policy
        observations = (minibatch.obs, minibatch.next_obs, minibatch.goal)
        features = torch.cat([policy.encoder(obs) for obs in observations])
        here, there, goals = policy.phi(features).chunk(3, 1)  # each [2, B, width]
        now, then, wanted = features.detach().chunk(3)
        with torch.no_grad():
            slow_here, slow_there, slow_goals = policy.slow_phi(features).chunk(3, 1)
        slow = goal_values(slow_here, slow_goals), goal_values(slow_there, slow_goals)
        loss = distance_loss(goal_values(here, goals), *slow, (now != wanted).any(1), s)

        z = policy.random_tasks(len(now), self.device)
        rewards, ends = ((there - here)[0].detach() * z).sum(1), minibatch.terminated
        views = torch.cat([now, z], 1), torch.cat([then, z], 1)
        steps = Transitions(views[0], minibatch.action, views[1], rewards, ends, ends)
        skills = policy.skills.losses(steps, s.skill_gamma, s.expectile, s.beta, s.max_weight)
        return {"distance_loss": loss, **skills}

    def _sample_with_goals(self, size: int) -> tuple[Transitions, Tree]:
        def geometric(steps_left: Tensor) -> Tensor:
            waits = torch.empty(size, device=self.device).exponential_()
            return (waits / -math.log(self.settings.gamma)).long()

        steps, later = self.replay.sample_with_later(size, geometric)
        return steps, mix_goals(later, steps, self.settings.random_goals)

    def _learn(self, minibatch: GoalSteps) -> Figures:
        losses = descend(self.optimizers[0], self._losses(minibatch))
        self.policy.skills.limit_deviation()
        return losses
