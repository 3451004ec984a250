"""Learns a new task inside a fixed world model, from states whose rewards are given afterwards."""

import torch
from torch import Tensor

from ...core.adam import Adam
from ..optimizing import descend, trail
from .behaviour import Behaviour
from .world_model import WorldModel

FIT_STEPS, FIT_BATCH, FIT_LR = 500, 512, 3e-3
NEAR_SHARE = 0.01


def closeness(squared_distances: Tensor) -> Tensor:
    """A goal's reward [B]: 1 at the goal, and 1/e where the nearest 1% of these states end."""
    near = squared_distances.quantile(NEAR_SHARE).clamp(min=1e-8)
    return (-squared_distances / near).exp()


def within_one(rewards: Tensor) -> Tensor:
    """Rewards [S] that span 1 and include 0, with their signs kept.

    The actor needs returns that are not small, and the bins hold none that are large.
    """
    low, high = rewards.aminmax()
    return (rewards - torch.zeros_like(low).clamp(low, high)) / (high - low).clamp(min=1e-12)


def learn_task(model: WorldModel, behaviour: Behaviour, states: Tensor, rewards: Tensor) -> None:
    """Fit a reward head to `rewards` [S] of `states` [S, width], then train `behaviour` on it."""
    s, device = model.settings, states.device
    rewards = within_one(rewards)
    reward_head = model.make_reward_head().to(device)
    optimizer = Adam(reward_head.parameters(), FIT_LR)
    with torch.enable_grad():
        for rows in torch.randint(len(states), (FIT_STEPS, FIT_BATCH), device=device):
            loss = model.bins.loss(reward_head(states[rows]), rewards[rows]).mean()
            descend(optimizer, {"reward_loss": loss})
    optimizer = behaviour.make_optimizer()
    for _ in range(s.prompt_updates):
        starts = states[torch.randint(len(states), (s.dreams,), device=device)]
        dream = behaviour.dream(model, starts, s.prompt_temperature)
        behaviour.learn(optimizer, dream, model.bins.mean(reward_head(dream.states[1:])))
        trail([(behaviour.slow_critic, behaviour.critic)], s.target_rate)
