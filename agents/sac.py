"""Soft actor-critic with a learnt temperature (Haarnoja et al., 2018), and MaxInfoRL.

    V(s) = min Q(s, a) - temperature * ln pi(a | s) + information_weight * I(s, a),  a ~ pi

The critics regress on the return plus the slow critics' V of its last state, and the actor
maximises V. Without `max_info` the last term is absent.
"""

from dataclasses import dataclass

import torch
from torch import Tensor

from ..core.adam import Adam
from ..core.options import Positive
from ..core.tree import Tree
from ..intrinsic import Spec
from .continuous_nets import random_actions
from .off_policy import Minibatch, OffPolicyAgent, OffPolicySettings
from .registry import register_agent
from .soft_policy import SoftPolicy


@dataclass(frozen=True)
class SACSettings(OffPolicySettings):
    """conf/agent/sac.yaml explains each setting."""

    temperature: Positive = 1.0
    target_entropy: float | None = None
    max_info: bool = False


@register_agent("sac")
class SAC(OffPolicyAgent[SACSettings, SoftPolicy]):
    """For a bounded Box of actions. `Agent` lists the arguments."""

    settings_class = SACSettings

    def targets(self, minibatch: Minibatch) -> Tensor:
        """[B], what the values of the actions taken should be."""
        return self.policy.targets(minibatch)

    def build_policy(self, spec: Spec) -> SoftPolicy:
        return SoftPolicy(spec, self.settings.temperature, self.settings.max_info)

    def build_optimizers(self) -> list[Adam]:
        return [self._adam(parameters) for parameters in self.policy.trained_parts()]

    def _explore(self, obs: Tree) -> Tensor:
        if self.env_steps < self.settings.learning_starts:
            return random_actions(self.policy.bounds, self.envs.num_envs)
        return self.policy.act(obs, torch.empty(0))[0]

    def _learn(self, minibatch: Minibatch) -> dict[str, Tensor]:
        policy, (of_critic, of_actor) = self.policy, self.optimizers
        features = policy.critic.encoder(minibatch.obs)
        with torch.no_grad():
            targets = self.targets(minibatch)
        losses = policy.critic_losses(minibatch, features, targets)
        figures = self._descend(of_critic, minibatch, losses)
        losses = policy.actor_losses(minibatch, features.detach(), self.settings.target_entropy)
        figures |= self._descend(of_actor, minibatch, losses)
        figures["temperature"] = policy.log_temperature.exp()
        if policy.information is not None:
            figures["information_weight"] = policy.log_information_weight.exp()
        return figures
