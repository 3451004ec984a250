"""DreamerV3's actor and critic, which learn from imagined steps alone.

    R_t = r_{t+1} + c_{t+1} ((1 - lambda) v_{t+1} + lambda R_{t+1})

c is the discount times the chance that the episode goes on. The actor follows the advantage R - v
by REINFORCE, divided by the range of R where that is above 1.
"""

import math
from typing import NamedTuple

import torch
from torch import Tensor, nn

from ...core.adam import Adam
from ...intrinsic import Spec
from ..agent import Figures
from ..distributions import Gaussian, make_distribution
from ..optimizing import Optimizer, as_target, descend
from .layers import TwoHot, head
from .settings import DreamerSettings
from .world_model import WorldModel

PERCENTILES, PERCENTILE_RATE = (0.05, 0.95), 0.01
LOG_STD_RANGE = (math.log(0.1), 0.0)


class Dream(NamedTuple):
    """H imagined steps from each of B states.

    Attributes:
        states: [H + 1, B, width].
        samples: [H, B, ...], the actions as the distribution drew them.
        actions: [H, B, actions], as the world model reads them.
        goes_on: [H + 1, B], the chance that the episode has not terminated in each state.
    """

    states: Tensor
    samples: Tensor
    actions: Tensor
    goes_on: Tensor


def lambda_returns(rewards: Tensor, discounts: Tensor, values: Tensor, mixing: float) -> Tensor:
    """R [H, B], from what each step arrives at: its reward, its c and its value, all [H, B]."""
    returns = [values[-1]]
    for reward, discount, value in zip(
        rewards.flip(0), discounts.flip(0), values.flip(0), strict=True
    ):
        returns.append(reward + discount * value.lerp(returns[-1], mixing))
    return torch.stack(returns[:0:-1])


class Behaviour(nn.Module):
    """An actor, and a critic with a slow copy.

    Attributes:
        percentiles: [2], running averages of the 5th and the 95th of R.
    """

    percentiles: Tensor

    def __init__(self, spec: Spec, width: int, settings: DreamerSettings) -> None:
        super().__init__()
        self.settings = settings
        self.distribution = make_distribution(spec.action_space)
        shape = (width, spec.hidden, settings.layers)
        self.actor = head(*shape, self.distribution.coder.width, gain=0.01)
        self.critic = head(*shape, settings.bins, gain=0.0)
        self.slow_critic = as_target(head(*shape, settings.bins), self.critic)
        self.bins = TwoHot(settings.bins, settings.bin_limit)
        self.register_buffer("percentiles", torch.zeros(2))

    def choose(self, states: Tensor) -> Tensor:
        """[B, width] to samples of the distribution, [B, ...]."""
        return self.distribution.sample(self._outputs(states))

    @torch.no_grad()
    def dream(self, model: WorldModel, starts: Tensor, temperature: float = 1.0) -> Dream:
        """From the states [B, width]."""
        states, samples, actions = [starts], [], []
        for _ in range(self.settings.horizon):
            samples.append(self.choose(states[-1]))
            actions.append(self.distribution.coder(self.distribution.to_env(samples[-1])))
            states.append(model.imagine(states[-1], actions[-1], temperature))
        path = torch.stack(states)
        goes_on = model.continuation(path)[..., 0].sigmoid()
        return Dream(path, torch.stack(samples), torch.stack(actions), goes_on)

    def losses(self, dream: Dream, rewards: Tensor) -> Figures:
        """Those of the actor and the critic, if the steps of `dream` pay `rewards` [H, B]."""
        s, states = self.settings, dream.states[:-1]
        logits = self.critic(dream.states)
        with torch.no_grad():
            values, discounts = self.bins.mean(logits), s.gamma * dream.goes_on
            returns = lambda_returns(rewards, discounts[1:], values[1:], s.return_lambda)
            advantages = (returns - values[:-1]) / self._spread(returns)
            weights = torch.cat([dream.goes_on[:1], discounts[1:-1]]).cumprod(0)
            slow_values = self.bins.mean(self.slow_critic(states))
        log_prob, entropy = self.distribution.evaluate(self._outputs(states), dream.samples)
        return {
            "actor_loss": -(weights * (log_prob * advantages + s.entropy_weight * entropy)).mean(),
            "critic_loss": (weights * self.bins.loss(logits[:-1], returns, slow_values)).mean(),
        }

    def make_optimizer(self) -> Adam:
        return Adam([x for x in self.parameters() if x.requires_grad], self.settings.behaviour_lr)

    @torch.enable_grad()
    def learn(self, optimizer: Optimizer, dream: Dream, rewards: Tensor) -> Figures:
        """One step on the `losses`."""
        losses = descend(optimizer, self.losses(dream, rewards), self.settings.max_grad_norm)
        if isinstance(self.distribution, Gaussian):
            self.distribution.log_std.data.clamp_(*LOG_STD_RANGE)
        return losses

    def _outputs(self, states: Tensor) -> Tensor:
        return self.distribution.within_bounds(self.actor(states))

    def _spread(self, returns: Tensor) -> Tensor:
        """Takes `returns` in. Small ones are not enlarged, since they may be all noise."""
        ordered = returns.flatten().sort().values
        latest = torch.stack([ordered[round(share * (len(ordered) - 1))] for share in PERCENTILES])
        low, high = self.percentiles.lerp_(latest, PERCENTILE_RATE)
        return (high - low).clamp(min=1)
