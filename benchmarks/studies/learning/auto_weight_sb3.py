"""weight="auto" under SB3's PPO and SAC, beside five fixed weights and no bonus."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from ..commands import Row, remembered
from ..weight_grid import Weight, all_seeds, compare_steps


class Job(NamedTuple):
    """`sb3_trials.train` explains the first three."""

    agent: str
    env: dict[str, Any]
    goal: float | None
    budget: int


LAKE = {"env_id": "FrozenLake8x8-v1", "env_kwargs": {"is_slippery": False}}
JOBS = (
    Job("ppo", LAKE, 0, 100_000),
    Job("ppo", {"env_id": "MountainCar-v0"}, -200, 150_000),
    Job("ppo", {"env_id": "CartPole-v1"}, None, 40_000),
    Job("sac", {"env_id": "MountainCarContinuous-v0"}, 0, 60_000),
)


def train(folder: Path, job: Job, weight: Weight, seed: int, budget: int) -> Row:
    """A run's row, which is read if `folder` already holds it."""
    from .. import sb3_trials  # here, so that the other studies do not need SB3

    file = folder / f"{job.agent}_{job.env['env_id']}_{weight}_{seed}_{budget}.json"
    arguments = (job.agent, job.env, job.goal, weight, seed, budget)
    return remembered(file, partial(sb3_trials.train, *arguments))


def study(folder: Path) -> Iterator[Row]:
    for job in JOBS:
        run = partial(train, folder, job)
        if job.goal is None:
            rows = all_seeds(run, ("auto", None), job.budget)
        else:
            rows = compare_steps(run, job.budget, reach=0.5)
        for row in rows:
            yield {"agent": job.agent, "task": job.env["env_id"], **row}
