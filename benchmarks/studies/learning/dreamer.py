"""Dreamer on DoorKey-5x5, beside PPO with as many environments, PPO as it comes, and chance."""

from collections.abc import Iterator
from pathlib import Path

from ..commands import Row, trial
from ..random_policy import random_success

SEEDS = range(3)
TASK = "MiniGrid-DoorKey-5x5-v0"
DOOR_KEY = (
    f"env.id={TASK} total_steps=100000 stop_at_success=0.9 eval.every_steps=1024 threads=1 "
    "gif=false"
)
AGENTS = {
    "dreamer": "agent=dreamer",
    "ppo, 16 environments": "reward=none env.num_envs=16",
    "ppo": "reward=none",
}


def study(folder: Path) -> Iterator[Row]:
    for seed in SEEDS:
        for name, agent in AGENTS.items():
            yield {"agent": name, "seed": seed, **trial(f"{DOOR_KEY} {agent} seed={seed}", folder)}
        yield {"agent": "random", "seed": seed, "final_success": random_success(TASK, seed)}
