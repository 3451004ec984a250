"""Implicit Q-learning (Kostrikov et al., 2022), which never values an action outside its dataset.

V  regresses on an upper expectile of the slow critics' min Q(s, a)
Q  regresses on r + gamma * V(s')
pi clones the dataset's actions, each weighted by min(exp(beta * (Q - V)), max_weight)
"""

import math
from dataclasses import dataclass
from typing import Annotated

import torch
from torch import Tensor, nn

from ..core.options import NonNegative, Positive, PositiveFraction, Range
from ..core.tree import Tree
from ..intrinsic import Spec, Transitions
from .agent import Figures, Policy
from .continuous_nets import Critic, Ensemble, make_features
from .distributions import Categorical, Gaussian, make_distribution
from .offline import OfflineAgent, OfflineSettings
from .optimizing import as_target, descend, trail
from .registry import register_agent

LOG_STD_RANGE = (-5.0, 2.0)

Expectile = Annotated[float, Range(0.001, 0.999)]


@dataclass(frozen=True)
class IQLSettings(OfflineSettings):
    """conf/agent/iql.yaml explains each setting."""

    lr: Positive = 3e-4
    expectile: Expectile = 0.7
    beta: NonNegative = 3.0
    max_weight: Positive = 100.0
    target_rate: PositiveFraction = 0.005
    deterministic: bool | None = None


def expectile_weights(advantage: Tensor, expectile: float) -> Tensor:
    """|expectile - [u < 0]| for each of the advantages u."""
    return torch.where(advantage < 0, 1 - expectile, expectile)


def expectile_loss(advantage: Tensor, expectile: float) -> Tensor:
    """The mean of |expectile - [u < 0]| * u^2 over the advantages u = Q - V, [B]."""
    return (expectile_weights(advantage, expectile) * advantage.square()).mean()


def critic_loss(
    values: Tensor, reward: Tensor, terminated: Tensor, next_value: Tensor, gamma: float
) -> Tensor:
    """The squared errors of the critics' `values` [2, B], summed over critics. The rest is [B]."""
    targets = reward + gamma * torch.where(terminated, 0, next_value)
    return (values - targets).square().sum(0).mean()


def actor_loss(log_prob: Tensor, advantage: Tensor, beta: float, max_weight: float) -> Tensor:
    """Cloning, weighted by the advantages. Both tensors are [B]."""
    weights = (beta * advantage).clamp(max=math.log(max_weight)).exp()
    return -(weights * log_prob).mean()


class StateNetwork(nn.Module):
    """[B, *obs] to [B, outputs]."""

    def __init__(self, spec: Spec, outputs: int) -> None:
        super().__init__()
        self.encoder = make_features(spec)
        self.layers = Ensemble(1, self.encoder.width, spec.hidden, spec.hidden, outputs)

    def forward(self, obs: Tree) -> Tensor:
        return self.layers(self.encoder(obs))[0]


class ImplicitPolicy(Policy):
    """An actor, a state value, and two critics with slow copies. They share no weights."""

    def __init__(self, spec: Spec, deterministic: bool | None) -> None:
        super().__init__(spec)
        self.distribution = make_distribution(spec.action_space)
        is_box, width = isinstance(self.distribution, Gaussian), self.distribution.coder.width
        self.deterministic = is_box if deterministic is None else deterministic
        self.actor = StateNetwork(spec, width)
        self.value = StateNetwork(spec, 1)
        self.critic = Critic(spec, width)
        self.slow_critic = as_target(Critic(spec, width), self.critic)

    def act(self, obs: Tree, memory: Tensor) -> tuple[Tensor, Tensor]:
        if not self.deterministic:
            return self.sample(obs), memory
        return self.distribution.to_env(self._mode(self._outputs(obs))), memory

    def sample(self, obs: Tree) -> Tensor:
        """[B, *obs] to random actions [B, *action], also if the policy is `deterministic`."""
        return self.distribution.to_env(self.distribution.sample(self._outputs(obs)))

    def log_prob(self, obs: Tree, action: Tensor) -> Tensor:
        """Of the environment's actions [B, *action]: [B]."""
        coder = self.distribution.coder
        sample = coder.indices(action) if coder.discrete else coder(action)
        return self.distribution.evaluate(self._outputs(obs), sample)[0]

    def losses(
        self, steps: Transitions, gamma: float, expectile: float, beta: float, max_weight: float
    ) -> Figures:
        """The three losses of [B] steps. Each has gradients only to its own network."""
        obs, action = steps.obs, self.distribution.coder(steps.action)
        with torch.no_grad():
            slow_value = self.slow_critic(self.slow_critic.encoder(obs), action).amin(0)
            next_value = self.value(steps.next_obs)[:, 0]
        advantage = slow_value - self.value(obs)[:, 0]
        values = self.critic(self.critic.encoder(obs), action)
        log_prob = self.log_prob(obs, steps.action)
        return {
            "value_loss": expectile_loss(advantage, expectile),
            "critic_loss": critic_loss(values, steps.reward, steps.terminated, next_value, gamma),
            "actor_loss": actor_loss(log_prob, advantage.detach(), beta, max_weight),
        }

    def limit_deviation(self) -> None:
        """Call it after each optimiser step."""
        if isinstance(self.distribution, Gaussian):
            self.distribution.log_std.data.clamp_(*LOG_STD_RANGE)

    def _outputs(self, obs: Tree) -> Tensor:
        return self.distribution.within_bounds(self.actor(obs))

    def _mode(self, outputs: Tensor) -> Tensor:
        if isinstance(self.distribution, Categorical):
            return self.distribution.coder.per_element(lambda x: x.argmax(-1, True), outputs)
        return outputs if isinstance(self.distribution, Gaussian) else (outputs > 0).float()


@register_agent("iql")
class IQL(OfflineAgent[IQLSettings, ImplicitPolicy]):
    """Learns from the setting `dataset`, with any actions that PPO takes. `Agent` has the rest."""

    settings_class = IQLSettings

    def build_policy(self, spec: Spec) -> ImplicitPolicy:
        return ImplicitPolicy(spec, self.settings.deterministic)

    def _losses(self, minibatch: Transitions) -> Figures:
        """The three losses of [B] steps. Each has gradients only to its own network."""
        s = self.settings
        return self.policy.losses(minibatch, s.gamma, s.expectile, s.beta, s.max_weight)

    def _learn(self, minibatch: Transitions) -> Figures:
        (optimizer,), policy = self.optimizers, self.policy
        losses = descend(optimizer, self._losses(minibatch))
        policy.limit_deviation()
        trail([(policy.slow_critic, policy.critic)], self.settings.target_rate)
        return losses
