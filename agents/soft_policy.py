"""The networks and the losses of a soft actor-critic, whose formulas are in sac.py."""

import math
from collections.abc import Mapping
from typing import Any

import torch
from torch import Tensor, nn

from ..core.tree import Tree
from ..intrinsic import Spec
from .agent import Figures
from .continuous_nets import Critic, SquashedActor, action_bounds
from .information import InformationGain
from .off_policy import Minibatch
from .optimizing import as_target
from .replay_agent import OffPolicyNetworks


class SoftPolicy(OffPolicyNetworks):
    """The actor reads the critic's features, and does not train them."""

    log_information_weight: nn.Parameter

    def __init__(self, spec: Spec, temperature: float, max_info: bool = False) -> None:
        super().__init__(spec)
        self.bounds = action_bounds(spec)
        self.actions = self.bounds.coder.width
        self.critic = Critic(spec, self.actions)
        self.slow_critic = as_target(Critic(spec, self.actions), self.critic)
        self.actor = SquashedActor(self.critic.encoder.width, spec.hidden, self.actions)
        self.log_temperature = nn.Parameter(torch.tensor(math.log(temperature)))
        self.followers = [(self.slow_critic, self.critic)]
        self.information = InformationGain(spec, self.actions) if max_info else None
        if max_info:
            twin = SquashedActor(self.critic.encoder.width, spec.hidden, self.actions)
            self.slow_actor = as_target(twin, self.actor)
            self.log_information_weight = nn.Parameter(torch.zeros(()))
            self.followers.append((self.slow_actor, self.actor))

    def act(self, obs: Tree, memory: Tensor) -> tuple[Tensor, Tensor]:
        return self.bounds.to_env(self.actor(self.critic.encoder(obs))[0]), memory

    def start_from(self, state: Mapping[str, Any]) -> None:
        # Either run may lack MaxInfoRL's parts. The two learnt weights start from their
        own = self.state_dict()
        optional = {k: state.get(k, x) for k, x in own.items() if k.startswith("information.")}
        fresh = {k: x for k, x in own.items() if k.startswith(("log_", "slow_actor."))}
        apart = ("information.", "log_", "slow_actor.")
        shared = {k: x for k, x in state.items() if not k.startswith(apart)}
        self.load_state_dict(shared | optional | fresh)
        if self.information is not None:
            as_target(self.slow_actor, self.actor)

    def trained_parts(self) -> tuple[list[nn.Parameter], list[nn.Parameter]]:
        """What `critic_losses` train, and what `actor_losses` do."""
        judges = list(self.critic.parameters())
        actors = [*self.actor.parameters(), self.log_temperature]
        if self.information is not None:
            judges += self.information.parameters()
            actors.append(self.log_information_weight)
        return judges, actors

    def targets(self, minibatch: Minibatch) -> Tensor:
        """[B], what the values of the actions taken should be."""
        obs = minibatch.last_obs
        action, log_density = self.actor(self.critic.encoder(obs))
        values = self.slow_critic(self.slow_critic.encoder(obs), action).amin(0)
        values = values - self.log_temperature.exp() * log_density
        if self.information is not None:
            values += self.log_information_weight.exp() * self.information(obs, action)
        return minibatch.returns + minibatch.discounts * values

    def critic_losses(self, minibatch: Minibatch, features: Tensor, targets: Tensor) -> Figures:
        """`features` [B, width] are the critic's of `minibatch.obs`, and `targets` is [B]."""
        action = self.bounds.coder(minibatch.action)
        errors = (self.critic(features, action) - targets).square().mean(0)
        losses = {"critic_loss": minibatch.weights @ errors}
        if self.information is not None:
            step = (minibatch.obs, action, minibatch.next_obs, minibatch.reward)
            losses["model_loss"] = minibatch.weights @ self.information.loss(*step)
        return losses

    def actor_losses(
        self, minibatch: Minibatch, features: Tensor, target_entropy: float | None
    ) -> Figures:
        """The actor's loss, and those of the learnt weights."""
        weights = minibatch.weights
        wanted = -self.actions if target_entropy is None else target_entropy
        action, log_density = self.actor(features)
        values = self.critic(features, action).amin(0)
        values = values - self.log_temperature.exp().detach() * log_density
        surplus = -(weights @ log_density.detach()) - wanted
        losses = {"temperature_loss": self.log_temperature * surplus}
        if self.information is not None:
            gain = self.information(minibatch.obs, action)
            values = values + self.log_information_weight.exp().detach() * gain
            with torch.no_grad():
                lead = gain - self.information(minibatch.obs, self.slow_actor(features)[0])
            # The weight rises when the actor gains less than its slow copy.
            losses["information_weight_loss"] = self.log_information_weight * (weights @ lead)
        return {"actor_loss": -(weights @ values), **losses}
