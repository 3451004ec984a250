"""IQL on the episodes of an untrained policy, beside cloning them."""

from collections.abc import Iterator
from itertools import product
from pathlib import Path

from ....experiments.run.datasets import load_dataset
from ..commands import Row, trial, trial_folder

SEEDS = range(3)
TASK, EPISODES = "env.id=CartPole-v1 env.backend=kernel threads=1 gif=false", 1000
ARMS = {"iql": "agent.beta=3", "cloning": "agent.beta=0"}
AGENT = "agent=iql agent.lr=1e-3 agent.target_rate=0.02 total_steps=1500 eval.episodes=100"


def study(folder: Path) -> Iterator[Row]:
    untrained = f"{TASK} reward=none total_steps=8 agent.epochs=1 seed=100"
    trial(untrained, folder)
    source = trial_folder(untrained, folder).path
    recorded = float(load_dataset(source, episodes=EPISODES).returns.mean())
    data = f"agent.dataset={{source:{source},episodes:{EPISODES}}}"
    for seed, (arm, setting) in product(SEEDS, ARMS.items()):
        row = trial(f"{TASK} {AGENT} {data} {setting} seed={seed}", folder)
        yield {"arm": arm, "seed": seed, "dataset_return": recorded, **row}
