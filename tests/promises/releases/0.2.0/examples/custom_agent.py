"""Advantage actor-critic (A2C) for Discrete actions, as an agent of your own.

wanderlust train imports=[examples/custom_agent.py] agent=a2c env.id=MiniGrid-DoorKey-5x5-v0
"""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.distributions import Categorical

from wanderlust.agents import Agent, AgentSettings, Policy, Steps, register_agent
from wanderlust.intrinsic import Spec


@dataclass(frozen=True)
class A2CSettings(AgentSettings):
    rollout_steps: int = 8
    entropy_weight: float = 0.01


class A2CPolicy(Policy):
    def __init__(self, spec: Spec) -> None:
        super().__init__(spec)
        self.encoder = spec.encoder(spec.hidden)
        self.actor = nn.Linear(self.encoder.width, int(spec.action_space.n))
        self.critic = nn.Linear(self.encoder.width, 1)

    def forward(self, obs: Tensor) -> tuple[Categorical, Tensor]:
        """[..., *obs] to a distribution over actions and a value, each [...]."""
        features = self.encoder(obs).relu()
        return Categorical(logits=self.actor(features)), self.critic(features)[..., 0]

    def act(self, obs: Tensor, memory: Tensor) -> tuple[Tensor, Tensor]:
        return self(obs)[0].sample(), memory


@register_agent("a2c")
class A2C(Agent):
    settings_class = A2CSettings

    def build_policy(self, spec: Spec) -> A2CPolicy:
        return A2CPolicy(spec)

    def act_and_learn(self, steps: int) -> tuple[Steps, list[dict[str, Tensor]]]:
        with torch.no_grad():
            for _ in range(steps):
                self.runner.step(self.policy(self.runner.obs)[0].sample())
            taken = self.runner.drain()  # [T, N] transitions, with their bonus
            returns = self.returns(taken)
        choices, values = self.policy(taken.obs)
        advantages = returns - values
        losses = -choices.log_prob(taken.batch.action) * advantages.detach() + advantages**2 / 2
        losses -= self.settings.entropy_weight * choices.entropy()
        loss = (losses * taken.batch.valid).mean()
        (optimizer,) = self.optimizers
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        return taken, [{"loss": loss.detach()}]

    def returns(self, taken: Steps) -> Tensor:
        """[T, N]. Where an episode or the rollout is cut short, the critic estimates the rest."""
        settings, batch = self.settings, taken.batch
        rewards = settings.extrinsic_weight * settings.task_reward(batch.reward) + taken.bonus
        next_values = self.policy(taken.next_obs)[1] * ~batch.terminated
        returns, later = torch.empty_like(rewards), next_values[-1]
        for t in reversed(range(len(rewards))):
            later = torch.where(batch.done[t], next_values[t], later)
            returns[t] = later = rewards[t] + settings.gamma * later
        return returns
