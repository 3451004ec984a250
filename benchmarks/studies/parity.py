"""Our agents beside Stable-Baselines3's, with no bonus and the same settings."""

import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch

from ...agents.registry import find_agent
from ...envs import make_envs
from .commands import Row


class Match(NamedTuple):
    """One task, and the same settings in each library's words."""

    env_id: str
    num_envs: int
    steps: int
    ours: dict[str, Any]
    theirs: dict[str, Any]
    hidden: int


MATCHES = {
    "ppo": Match(
        "CartPole-v1",
        num_envs=8,
        steps=61_440,
        hidden=64,
        ours={"rollout_steps": 128, "epochs": 10, "batch_size": 256, "entropy_weight": 0.0}
        | {"lr": 3e-4, "shared_encoder": False},
        theirs={"n_steps": 128, "n_epochs": 10, "batch_size": 256, "learning_rate": 3e-4},
    ),
    "dqn": Match(
        "CartPole-v1",
        num_envs=1,
        steps=40_960,
        hidden=128,
        ours={"rollout_steps": 256, "train_every": 256, "gradient_steps": 128, "target_every": 128}
        | {"lr": 2.3e-3, "batch_size": 64, "final_epsilon": 0.04, "epsilon_steps": 8192}
        | {"n_step": 1, "double": False, "dueling": False},
        theirs={"train_freq": 256, "gradient_steps": 128, "target_update_interval": 256}
        | {"learning_rate": 2.3e-3, "batch_size": 64, "exploration_final_eps": 0.04}
        | {"exploration_fraction": 0.2, "learning_starts": 1000},
    ),
    "sac": Match(
        "Pendulum-v1",
        num_envs=1,
        steps=8000,
        hidden=64,
        ours={"lr": 1e-3, "batch_size": 128},
        theirs={"learning_rate": 1e-3, "batch_size": 128, "learning_starts": 1000},
    ),
}


def parity(scratch: Path) -> Iterator[Row]:
    """PPO, DQN and SAC beside SB3's: training returns and time"""
    torch.set_num_threads(1)
    for name, match in MATCHES.items():
        for seed in range(3):
            for library, run in (("wanderlust", _ours), ("sb3", _theirs)):
                began = time.process_time()
                rewards, ends = run(name, match, seed)
                row = {"agent": name, "library": library, "seed": seed}
                yield row | _returns(rewards, ends) | {"cpu_seconds": time.process_time() - began}


def _ours(name: str, match: Match, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """The rewards and the episode ends of a whole run, both [T, N]."""
    with closing(make_envs(match.env_id, match.num_envs, seed * match.num_envs)) as envs:
        agent = find_agent(name)(envs, seed=seed, hidden=match.hidden, whiten="none", **match.ours)
        rows, size = match.steps // match.num_envs, agent.settings.rollout_steps
        batches = [agent.advance(min(size, rows - t)).batch for t in range(0, rows, size)]
    return np.concatenate([b.reward for b in batches]), np.concatenate([b.done for b in batches])


def _theirs(name: str, match: Match, seed: int) -> tuple[np.ndarray, np.ndarray]:
    import stable_baselines3
    from stable_baselines3.common.env_util import make_vec_env

    rewards, ends = [], []

    def note(variables: dict[str, Any], _: Any) -> bool:
        rewards.append(variables["rewards"].copy())
        ends.append(variables["dones"].copy())
        return True

    networks = {"net_arch": [match.hidden] * 2, "activation_fn": torch.nn.ReLU}
    venv = make_vec_env(match.env_id, match.num_envs)
    model = getattr(stable_baselines3, name.upper())(
        "MlpPolicy", venv, policy_kwargs=networks, seed=seed, device="cpu", **match.theirs
    )
    model.learn(match.steps, callback=note)
    return np.array(rewards), np.array(ends)


def _returns(rewards: np.ndarray, ends: np.ndarray) -> Row:
    """The return of each step's episode, averaged over steps: the learning curve's area."""
    curve = np.full(rewards.shape, np.nan)
    for env in range(rewards.shape[1]):
        first = 0
        for last in np.flatnonzero(ends[:, env]):
            curve[first : last + 1, env] = rewards[first : last + 1, env].sum()
            first = last + 1
    late = curve[len(curve) * 3 // 4 :]
    return {"mean_return": float(np.nanmean(curve)), "late_return": float(np.nanmean(late))}
