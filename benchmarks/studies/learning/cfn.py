"""DQN on DeepSea of size 20 with CFN, beside no bonus and a random policy."""

from collections.abc import Iterator
from pathlib import Path

from ..commands import Row, trial
from ..random_policy import random_success

JOB = "env=deep_sea agent=dqn total_steps=2e5 stop_at_success=0.9 eval.every_steps=4096 threads=1"


def study(folder: Path) -> Iterator[Row]:
    for seed in range(3):
        for reward in ("cfn", "none"):
            row = trial(f"{JOB} reward={reward} seed={seed} gif=false", folder)
            yield {"reward": reward, "seed": seed, **row}
        yield {
            "reward": "random",
            "seed": seed,
            "final_success": random_success("DeepSea-v0", seed, size=20),
        }
