"""The noisy TV without its static, so that only the changed picture shows who used the remote."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch

from ...experiments.diagnose.probes import coverage, explore
from .commands import Row

STEPS = 200_000  # as in conf/diagnose.yaml, whose runs without a TV these compare with


def channel_tv(scratch: Path) -> Iterator[Row]:
    """ICM, BYOL-Explore and hindsight on a TV that only changes channels"""
    torch.set_num_threads(1)
    for name in ("icm", "byol_explore", "hindsight"):
        for seed in range(3):
            maze = explore({"name": name}, seed, STEPS, noisy_tv=True, static=False)
            figures = {"tv_coverage": coverage(maze), "tv_share": float(np.mean(maze.tv_shares))}
            yield {"reward": name, "seed": seed, **figures}
