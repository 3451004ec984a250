"""Forward-backward representations (Touati and Ollivier, 2021), explored by their uncertainty.

    M(s, a, z, x) = F(s, a, z) . B(x), how often the policy for z will visit x, against the data
    the policy for z maximises F(s, a, z) . z

So the reward r has z = mean of r(x) B(x), and a goal has z = B(g). To explore, the agent follows
the z whose value an ensemble of F disagrees on most (Urpi et al., 2025).
"""

import math
from dataclasses import dataclass
from typing import Annotated, Literal

import torch
from torch import Tensor, nn

from ...core.adam import Adam
from ...core.nets.layers import mlp
from ...core.options import Fraction, NonNegative, Positive, Range, Width, check_size
from ...core.tree import Tree
from ...intrinsic import Spec
from ..agent import Figures
from ..continuous_nets import Ensemble, FourierFeatures, action_bounds, random_actions
from ..optimizing import as_target, descend
from ..registry import register_agent
from .agent import GoalSteps
from .directed import DirectedAgent, DirectedPolicy, DirectedSettings

NOISE_LIMIT = 0.3  # of the noise on actions that are only valued
FORWARD_SCALE = 10.0  # F sums many steps, and Adam would be slow to grow it that far
SATURATION_WEIGHT = 1.0  # a saturated tanh passes no gradient, so the actor could not turn back


@dataclass(frozen=True)
class FBSettings(DirectedSettings):
    """conf/agent/fb.yaml explains each setting."""

    gamma: Fraction = 0.96
    width: Width = 32
    members: Annotated[int, Range(1, 64)] = 1
    explore: Literal["random", "uncertain"] = "random"
    candidates: Width = 100
    state_tasks: Fraction = 0.8
    orthonormality: NonNegative = 100.0
    value_weight: NonNegative = 1.0
    frequencies: Annotated[int, Range(0, 4096)] = 0
    frequency_scale: Positive = 2.0
    noise: NonNegative = 0.2


def measure_loss(measures: Tensor, next_measures: Tensor, discounts: Tensor) -> Tensor:
    """The Bellman error of M, summed over twins and averaged over members.

    Args:
        measures: [members, 2, B, B]. Entry i, j is M of step i, for the state that step j reached.
        next_measures: [members, 1, B, B], from the slow networks, for the action after step i.
        discounts: [B], 0 after a termination.
    """
    errors = measures - discounts[:, None] * next_measures
    own_visits = measures.diagonal(dim1=-2, dim2=-1).mean(-1)
    return (_mean_square_off_diagonal(errors) / 2 - own_visits).sum(1).mean()


def value_errors(
    forward: Tensor, following: Tensor, backward: Tensor, z: Tensor, discounts: Tensor
) -> Tensor:
    """The Bellman errors [members, 2, B] of F . z, as the value of the reward B(s') . z.

    Args:
        forward: F, [members, 2, B, width].
        following: F of the slow networks after the steps, [members, 1, B, width].
        backward: B(s'), [B, width].
    """
    return ((forward - backward - discounts[:, None] * following) * z).sum(-1)


def orthonormality_loss(backward: Tensor) -> Tensor:
    """Least where the rows of B, [B, width], have the identity as their second moment."""
    products = backward @ backward.T
    return _mean_square_off_diagonal(products) - 2 * products.diagonal().mean()


def _mean_square_off_diagonal(matrices: Tensor) -> Tensor:
    """[..., B, B] to [...]."""
    size, diagonal = matrices.shape[-1], matrices.diagonal(dim1=-2, dim2=-1)
    return (matrices.square().sum((-2, -1)) - diagonal.square().sum(-1)) / (size * (size - 1))


class ForwardMap(nn.Module):
    """An ensemble of twin F."""

    def __init__(self, members: int, inputs: int, hidden: int, width: int) -> None:
        super().__init__()
        self.networks = Ensemble(2 * members, inputs, hidden, hidden, width)

    def forward(self, features: Tensor, action: Tensor, z: Tensor) -> Tensor:
        """Three of [B, ...] to [members, 2, B, width]."""
        outputs = self.networks(torch.cat([features, action, z], 1))
        return FORWARD_SCALE * outputs.unflatten(0, (-1, 2))

    def values(self, features: Tensor, action: Tensor, z: Tensor) -> Tensor:
        """Each member's lesser F . z, [members, B]."""
        return (self(features, action, z) * z).sum(-1).amin(1)


class ForwardBackwardPolicy(DirectedPolicy):
    """F and B with slow copies, and a deterministic actor."""

    def __init__(self, spec: Spec, settings: FBSettings) -> None:
        width, hidden = settings.width, spec.hidden
        super().__init__(spec, width, math.sqrt(width))
        if settings.frequencies:
            self.encoder = FourierFeatures(
                self.encoder, settings.frequencies, settings.frequency_scale
            )
        self.bounds, self.noise = action_bounds(spec), settings.noise
        inputs, actions = self.encoder.width, self.bounds.coder.width
        shape = (settings.members, inputs + actions + width, hidden, width)
        self.forward_map = ForwardMap(*shape)
        self.slow_forward_map = as_target(ForwardMap(*shape), self.forward_map)
        widths = (inputs, hidden, hidden, width)
        self.backward_map = Ensemble(1, *widths)
        self.slow_backward_map = as_target(Ensemble(1, *widths), self.backward_map)
        self.actor = mlp(inputs + width, hidden, hidden, actions, gain=0.1)
        self.followers = [
            (self.slow_forward_map, self.forward_map),
            (self.slow_backward_map, self.backward_map),
        ]

    def backward(self, features: Tensor) -> Tensor:
        """B: [B, encoder.width] to [B, width]."""
        return self.normalize(self.backward_map(features)[0])

    def choose(self, features: Tensor, z: Tensor, noise_limit: float = 0.0) -> Tensor:
        """Actions [B, actions] in [-1, 1], with noise that is cut at `noise_limit`."""
        return self.squash(self.actor(torch.cat([features, z], 1)), noise_limit)

    def squash(self, outputs: Tensor, noise_limit: float) -> Tensor:
        """`choose`, from the actor's outputs."""
        action = outputs.tanh()
        if not noise_limit:
            return action
        noise = (self.noise * torch.randn_like(action)).clamp(-noise_limit, noise_limit)
        return action + ((action + noise).clamp(-1, 1) - action).detach()

    def follow(self, features: Tensor, z: Tensor, explore: bool) -> Tensor:
        return self.bounds.to_env(self.choose(features, z, math.inf if explore else 0.0))

    def towards(self, features: Tensor, goal: Tensor) -> Tensor:
        return self.backward(goal)

    def fit_task(self, obs: Tree, rewards: Tensor) -> None:
        # A constant changes no policy's rank, but would turn z away from those of training.
        centred = rewards - rewards.mean()
        self.task = self.normalize(centred[None] @ self.backward(self.encoder(obs)))


@register_agent("fb")
class FB(DirectedAgent[FBSettings, ForwardBackwardPolicy]):
    """For a bounded Box of actions. `Agent` lists the arguments."""

    settings_class = FBSettings

    def build_policy(self, spec: Spec) -> ForwardBackwardPolicy:
        s = self.settings
        if s.explore == "uncertain" and s.members == 1:
            raise ValueError("explore=uncertain compares several F, so members must be 2 or more.")
        check_size("The measures of a minibatch", 32 * s.members * s.batch_size**2)
        return ForwardBackwardPolicy(spec, s)

    def build_optimizers(self) -> list[Adam]:
        policy = self.policy
        maps = (policy.encoder, policy.forward_map, policy.backward_map)
        weights = [weight for network in maps for weight in network.parameters()]
        return [self._adam(weights), self._adam(policy.actor.parameters())]

    def _choose_tasks(self, features: Tensor) -> Tensor:
        s, policy, count = self.settings, self.policy, len(features)
        if s.explore == "random":
            return super()._choose_tasks(features)
        z = policy.random_tasks(count * s.candidates, self.device)
        states = features.repeat_interleave(s.candidates, 0)
        doubts = policy.forward_map.values(states, policy.choose(states, z), z).std(0)
        best = doubts.view(count, -1).argmax(1)
        return z.unflatten(0, (count, -1))[torch.arange(count, device=self.device), best]

    def _explore(self, obs: Tree) -> Tensor:
        if not self._can_learn():
            return random_actions(self.policy.bounds, self.envs.num_envs)
        return super()._explore(obs)

    def _learn(self, minibatch: GoalSteps) -> Figures:
        policy, (of_maps, of_actor) = self.policy, self.optimizers
        now, then = policy.encoder(minibatch.obs), policy.encoder(minibatch.next_obs)
        backward = policy.backward(then)
        is_state = torch.rand(len(now), 1, device=self.device) < self.settings.state_tasks
        z = backward.detach().roll(1, 0).where(is_state, policy.random_tasks(len(now), self.device))
        figures = descend(of_maps, self._map_losses(minibatch, now, then, backward, z))
        return figures | descend(of_actor, self._actor_losses(now.detach(), z))

    def _map_losses(
        self, steps: GoalSteps, now: Tensor, then: Tensor, backward: Tensor, z: Tensor
    ) -> Figures:
        """`now` and `then` are the features before and after the steps, and `backward` B(then)."""
        s, policy = self.settings, self.policy
        with torch.no_grad():
            following = policy.slow_forward_map(then, policy.choose(then, z, NOISE_LIMIT), z)
            # The lesser twin of each entry would be no F at all, and biases every visit downwards.
            following = following.mean(1, keepdim=True)
            next_measures = following @ policy.normalize(policy.slow_backward_map(then)[0]).T
        forward = policy.forward_map(now, policy.bounds.coder(steps.action), z)
        discounts = s.gamma * ~steps.terminated
        errors = value_errors(forward, following, backward.detach(), z, discounts)
        return {
            "value_loss": s.value_weight * errors.square().sum(1).mean(),
            "measure_loss": measure_loss(forward @ backward.T, next_measures, discounts),
            "orthonormality_loss": s.orthonormality * orthonormality_loss(backward),
        }

    def _actor_losses(self, features: Tensor, z: Tensor) -> Figures:
        policy = self.policy
        outputs = policy.actor(torch.cat([features, z], 1))
        values = policy.forward_map.values(features, policy.squash(outputs, NOISE_LIMIT), z)
        saturation = SATURATION_WEIGHT * outputs.square().mean()
        return {"actor_loss": -values.mean(), "saturation_loss": saturation}
