"""DQN balances a pole from SigLIP's preferences alone, beside shuffled and true ones."""

from collections.abc import Iterator
from itertools import product
from pathlib import Path

from ....agents import DQN
from ..commands import Row
from ..endless_cart_pole import PREFERENCES, Painter, kept, make_cart_poles, reward_for, train

SEEDS, STEPS, NUM_ENVS = range(3), 100_000, 32
AGENT = {"hidden": 64, "batch_size": 128, "rollout_steps": 32}
LEARNING = {"frame_every": 25, "hidden": 64}


def study(folder: Path) -> Iterator[Row]:
    for seed, name in product(SEEDS, PREFERENCES):
        yield kept(folder, name, seed, run)


def run(name: str, seed: int) -> Row:
    envs = make_cart_poles(NUM_ENVS, seed, Painter(seed if name == "shuffled" else None))
    reward = reward_for(envs, seed, PREFERENCES[name] | LEARNING)
    return train(DQN(envs, reward, seed=seed, extrinsic_weight=0.0, **AGENT), STEPS)
