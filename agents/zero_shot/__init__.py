"""Agents that follow a goal or a reward function with no further training."""
