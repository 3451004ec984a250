"""Seeded random play in a vector environment."""

import copy

import numpy as np
import torch


def random_actions(envs, steps, seed=0):
    space = copy.deepcopy(envs.action_space)
    space.seed(seed)
    return [space.sample() for _ in range(steps)]


def play(envs, actions):
    """Each field of the steps as one NumPy array [T, N, ...]."""
    rows = []
    for action in actions:
        obs, reward, terminated, truncated, info = envs.step(action)
        row = {"obs": obs, "reward": reward, "terminated": terminated, "truncated": truncated}
        rows.append(row | {name: info[name] for name in ("final_obs",) if name in info})
    return {name: np.stack([_numpy(row[name]) for row in rows]) for name in rows[0]}


def rollout(envs, steps):
    first = _numpy(envs.reset()[0])
    return {"first": first, **play(envs, random_actions(envs, steps))}


def _numpy(value):
    return value.cpu().numpy() if isinstance(value, torch.Tensor) else value
