"""Environments whose rules are written once, and compiled by Numba for the CPU and for CUDA.

The names exported here are kept in later releases.
"""

from .registry import register_kernel
from .rng import random_int, random_normal, random_uniform
from .task import Rules, Task, portable

__all__ = [
    "Rules",
    "Task",
    "portable",
    "random_int",
    "random_normal",
    "random_uniform",
    "register_kernel",
]
