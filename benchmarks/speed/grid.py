"""Steps per second of the grid kernels and of `minigrid`, each on one thread.

    python -m wanderlust.benchmarks.speed.grid

Both sides take random actions for whole episodes, so their resets are included. The ratio uses
the process's CPU time, which other work on the machine disturbs less than the wall clock.
"""

import argparse
import time
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from rich.console import Console
from rich.table import Table

from ...envs import make_envs

TASKS = (
    "MiniGrid-Empty-8x8-v0",
    "MiniGrid-DoorKey-16x16-v0",
    "MiniGrid-MultiRoom-N6-v0",
    "MiniGrid-KeyCorridorS3R3-v0",
    "MiniGrid-ObstructedMaze-Full-v1",
)
SLOW_TO_GENERATE = "MiniGrid-MultiRoom-N12-S10-v0"
# SyncVectorEnv is a loop, so its rate hardly depends on the size of the batch.
REFERENCE_ENVS = 4
_ACTION_ROWS = 997  # random actions are drawn beforehand and reused


class Rate(NamedTuple):
    per_second: float
    per_cpu_second: float


def stepping_rate(env_id: str, backend: str, num_envs: int, seconds: float) -> Rate:
    """Environment steps, over as many full time limits as fill `seconds`."""
    threads: dict[str, Any] = {"num_threads": 1} if backend == "kernel" else {}
    envs = make_envs(env_id, num_envs, backend=backend, **threads)
    original: Any = make_envs(env_id, backend="reference").unwrapped
    (time_limit,) = original.get_attr("max_steps")
    envs.action_space.seed(0)
    actions = np.array([envs.action_space.sample() for _ in range(_ACTION_ROWS)])
    envs.reset()  # compiles the kernel

    def one_time_limit() -> None:
        for step in range(time_limit):
            envs.step(actions[step % _ACTION_ROWS])

    return _measure(one_time_limit, time_limit * num_envs, seconds)


def generation_rate(env_id: str, backend: str, num_envs: int, seconds: float) -> Rate:
    """Fresh levels."""
    envs = make_envs(env_id, num_envs, backend=backend)
    envs.reset()
    return _measure(envs.reset, num_envs, seconds)


def _measure(work: Callable[[], object], units: int, seconds: float) -> Rate:
    done, wall, cpu = 0, time.perf_counter(), time.process_time()
    while not done or time.process_time() - cpu < seconds:
        work()
        done += units
    return Rate(done / (time.perf_counter() - wall), done / (time.process_time() - cpu))


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description="Compare the grid kernels with minigrid.")
    parser.add_argument("tasks", nargs="*", default=TASKS, help="MiniGrid IDs with a kernel")
    parser.add_argument("--num-envs", type=int, default=1024, help="the kernel's batch")
    parser.add_argument("--seconds", type=float, default=2.0, help="CPU time for each figure")
    args = parser.parse_args(argv)

    table = Table("Work", box=None, caption="Per CPU second, and per wall second in brackets")
    for heading in ("minigrid", "Kernel", "Ratio"):
        table.add_column(heading, justify="right")

    def add_row(name: str, original: Rate, kernel: Rate) -> None:
        cells = (f"{r.per_cpu_second:,.0f} ({r.per_second:,.0f})" for r in (original, kernel))
        ratio = kernel.per_cpu_second / original.per_cpu_second
        table.add_row(name.removeprefix("MiniGrid-"), *cells, f"{ratio:,.0f}")

    for env_id in args.tasks:
        add_row(
            f"{env_id} steps",
            stepping_rate(env_id, "reference", REFERENCE_ENVS, args.seconds),
            stepping_rate(env_id, "kernel", args.num_envs, args.seconds),
        )
    # The time for one level varies as much as its mean, so the original needs a longer sample.
    add_row(
        f"{SLOW_TO_GENERATE} levels",
        generation_rate(SLOW_TO_GENERATE, "reference", 1, 10 * args.seconds),
        generation_rate(SLOW_TO_GENERATE, "kernel", 64, args.seconds),
    )
    Console().print(table)


if __name__ == "__main__":
    main()
