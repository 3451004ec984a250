"""Where transitions come from: compiled tasks, and any Gymnasium environment, as one batch."""

from .kernels.grid.envs import GridEnvs
from .make import make_envs

__all__ = ["GridEnvs", "make_envs"]
