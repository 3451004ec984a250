"""Agents that take an intrinsic reward."""

from .agent import Agent
from .dqn import DQN
from .ppo import PPO
from .registry import list_agents, register_agent
from .sac import SAC

__all__ = ["DQN", "PPO", "SAC", "Agent", "list_agents", "register_agent"]
