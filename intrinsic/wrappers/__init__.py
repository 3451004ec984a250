"""Carry a bonus to any agent through its environment. Stable-Baselines3's is in `.sb3`."""

from .single import IntrinsicRewardWrapper
from .vector import IntrinsicRewardVectorWrapper

__all__ = ["IntrinsicRewardVectorWrapper", "IntrinsicRewardWrapper"]
