"""Agents that take an intrinsic reward."""

from .ppo import PPO

__all__ = ["PPO"]
