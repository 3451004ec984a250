"""Can IRRL's skills be told apart, by a judge other than its own discriminator?"""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch

from ...agents import PPO
from ...envs.probes.maze import EPISODE_STEPS, SIDE, MazeProbe
from ...experiments.diagnose.probes import MAZE_PPO, NUM_ENVS, build_reward
from .commands import Row

SKILLS, TRAINING_STEPS, ROUNDS = 8, 400_000, 16


def skills(scratch: Path) -> Iterator[Row]:
    """How well an episode's last cell names its IRRL skill, before and after training"""
    torch.set_num_threads(1)
    for seed in range(3):
        envs = MazeProbe(NUM_ENVS, seed)
        agent = PPO(envs, build_reward({"name": "irrl"}, envs, seed), seed=seed, **MAZE_PPO)
        before = _accuracy(agent)
        for _ in range(TRAINING_STEPS // (NUM_ENVS * EPISODE_STEPS)):
            for _ in range(EPISODE_STEPS // agent.settings.rollout_steps):
                agent.advance()
        yield {"seed": seed, "chance": 1 / SKILLS, "before": before, "after": _accuracy(agent)}


def _accuracy(agent: PPO) -> float:
    """Name each last cell's commonest skill on half of the episodes, and test on the others."""
    cells, labels = [], []
    for _ in range(ROUNDS):
        rollout = agent.collect(EPISODE_STEPS)
        row, column = rollout.batch.next_obs[-1, :, : 2 * SIDE].view(-1, 2, SIDE).argmax(-1).T
        cells.append((row * SIDE + column).numpy())
        labels.append(rollout.obs["context"][-1].argmax(-1).numpy())
    votes = np.zeros((SIDE * SIDE, SKILLS))
    np.add.at(votes, (np.concatenate(cells[::2]), np.concatenate(labels[::2])), 1)
    return float(
        (votes[np.concatenate(cells[1::2])].argmax(1) == np.concatenate(labels[1::2])).mean()
    )
