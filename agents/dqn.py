"""Deep Q-networks (Mnih et al., 2015): double, dueling and n-step."""

from dataclasses import dataclass

import torch
from gymnasium import spaces
from torch import Tensor, nn
from torch.nn import functional as F

from ..core.adam import Adam
from ..core.nets.layers import linear
from ..core.options import Count, Fraction, Horizon, Positive, PositiveFraction
from ..core.tree import Tree
from ..intrinsic import Spec
from .off_policy import Minibatch, OffPolicyAgent, OffPolicySettings
from .optimizing import as_target
from .registry import register_agent
from .replay_agent import OffPolicyNetworks


@dataclass(frozen=True)
class DQNSettings(OffPolicySettings):
    """conf/agent/dqn.yaml explains each setting."""

    n_step: Horizon = 3
    target_every: Count = 100
    target_rate: PositiveFraction = 1.0
    double: bool = True
    dueling: bool = True
    final_epsilon: Fraction = 0.05
    epsilon_steps: Count = 20_000
    eval_epsilon: Fraction = 0.001
    max_grad_norm: Positive = 10.0


class QNetwork(nn.Module):
    """[B, *obs] to action values [B, actions]."""

    def __init__(self, spec: Spec, actions: int, dueling: bool) -> None:
        super().__init__()
        self.dueling = dueling
        self.encoder = spec.encoder(spec.hidden)
        self.head = linear(self.encoder.width, actions + dueling, gain=0.01)

    def forward(self, obs: Tree) -> Tensor:
        outputs = self.head(self.encoder(obs).relu())
        if not self.dueling:
            return outputs
        value, advantages = outputs[:, :1], outputs[:, 1:]
        return value + advantages - advantages.mean(1, keepdim=True)


class QPolicy(OffPolicyNetworks):
    """Epsilon-greedy on an online network, which has a slow copy."""

    def __init__(self, spec: Spec, space: spaces.Discrete, settings: DQNSettings) -> None:
        super().__init__(spec)
        self.actions, self.first_action = int(space.n), int(space.start)
        self.eval_epsilon = settings.eval_epsilon
        self.online = QNetwork(spec, self.actions, settings.dueling)
        self.target = as_target(QNetwork(spec, self.actions, settings.dueling), self.online)
        self.followers = [(self.target, self.online)]

    def act(self, obs: Tree, memory: Tensor) -> tuple[Tensor, Tensor]:
        return self.choose(obs, self.eval_epsilon), memory

    def choose(self, obs: Tree, epsilon: float) -> Tensor:
        """[N, *obs] to actions [N], of which the share `epsilon` are random."""
        best = self.online(obs).argmax(1)
        at_random = torch.rand(best.shape, device=best.device) < epsilon
        chosen = torch.where(at_random, torch.randint_like(best, self.actions), best)
        return chosen + self.first_action


@register_agent("dqn")
class DQN(OffPolicyAgent[DQNSettings, QPolicy]):
    """For Discrete actions. `Agent` lists the arguments."""

    settings_class = DQNSettings
    evaluate_from = 0.01  # random actions hold the success in training far below the policy's

    @property
    def epsilon(self) -> float:
        """The share of random actions now."""
        s = self.settings
        if self.env_steps < s.learning_starts:
            return 1.0
        return 1 + (s.final_epsilon - 1) * min(self.env_steps / s.epsilon_steps, 1)

    def targets(self, minibatch: Minibatch) -> Tensor:
        """[B], what the values of the actions taken should be."""
        values = self.policy.target(minibatch.last_obs)
        chooser = self.policy.online(minibatch.last_obs) if self.settings.double else values
        later = values.gather(1, chooser.argmax(1, keepdim=True))[:, 0]
        return minibatch.returns + minibatch.discounts * later

    def build_policy(self, spec: Spec) -> QPolicy:
        if not isinstance(spec.action_space, spaces.Discrete):
            raise ValueError(
                f"DQN needs Discrete actions, not {spec.action_space}. PPO takes any, SAC a Box."
            )
        return QPolicy(spec, spec.action_space, self.settings)

    def build_optimizers(self) -> list[Adam]:
        return [self._adam(self.policy.online.parameters())]

    def _explore(self, obs: Tree) -> Tensor:
        return self.policy.choose(obs, self.epsilon)

    def _learn(self, minibatch: Minibatch) -> dict[str, Tensor]:
        (optimizer,), online = self.optimizers, self.policy.online
        with torch.no_grad():
            targets = self.targets(minibatch)
        taken = (minibatch.action - self.policy.first_action) % self.policy.actions
        values = online(minibatch.obs).gather(1, taken[:, None])[:, 0]
        loss = minibatch.weights @ F.smooth_l1_loss(values, targets, reduction="none")
        max_norm, q_mean = self.settings.max_grad_norm, minibatch.weights @ values
        return self._descend(optimizer, minibatch, {"q_loss": loss}, max_norm, q_mean=q_mean)
