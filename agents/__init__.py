"""Agents that take an intrinsic reward. The names exported here are kept in later releases."""

from .agent import Agent, AgentSettings, Policy, Progress
from .dqn import DQN
from .dreamer.agent import Dreamer
from .iql import IQL
from .ppo import PPO
from .registry import list_agents, register_agent
from .runner import Steps
from .sac import SAC
from .zero_shot.fb import FB
from .zero_shot.hilp import HILP
from .zero_shot.tldr import TLDR

__all__ = [
    "DQN",
    "FB",
    "HILP",
    "IQL",
    "PPO",
    "SAC",
    "TLDR",
    "Agent",
    "AgentSettings",
    "Dreamer",
    "Policy",
    "Progress",
    "Steps",
    "list_agents",
    "register_agent",
]
