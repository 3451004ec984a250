"""Agents that take an intrinsic reward."""

from .dqn import DQN
from .ppo import PPO
from .sac import SAC

__all__ = ["DQN", "PPO", "SAC"]
