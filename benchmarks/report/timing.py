"""python -m wanderlust.benchmarks.report.timing: times the command on made-up run folders."""

import argparse
import itertools
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from ...experiments.config.from_python import build_config
from ...experiments.run.folder import RunFolder
from ...experiments.run.machine import hardware
from ...experiments.tables.writing import csv_text

STEPS_PER_ROW = 8192
OTHER_COLUMNS = 12  # as many as PPO logs beside the four that are read


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser("python -m wanderlust.benchmarks.report.timing")
    for name, default in {"methods": 10, "tasks": 10, "seeds": 10, "rows": 250}.items():
        parser.add_argument(f"--{name}", type=int, default=default, help=f"default {default}")
    args = parser.parse_args(arguments)
    with tempfile.TemporaryDirectory() as scratch:
        runs = Path(scratch, "runs")
        write_runs(runs, args.methods, args.tasks, args.seeds, args.rows)
        command = [sys.executable, "-m", "wanderlust.cli", "leaderboard", runs]
        began, before = time.perf_counter(), os.times()
        subprocess.run(
            [*command, "--out", Path(scratch, "out")], check=True, stdout=subprocess.PIPE
        )
        seconds, cpu_seconds = time.perf_counter() - began, sum(os.times()[2:4]) - sum(before[2:4])
    print(
        f"{args.methods * args.tasks * args.seeds:,} runs of {args.rows:,} rows: {seconds:.1f} s, "
        f"{cpu_seconds:.1f} s of CPU, on {hardware()['cpu']}"
    )


def write_runs(root: Path, methods: int, tasks: int, seeds: int, rows: int) -> None:
    """Finished runs whose success rises at a random time, or never."""
    generator, steps = np.random.default_rng(0), STEPS_PER_ROW * np.arange(1, rows + 1)
    base = build_config("minigrid", "ppo", "rnd", {"total_steps": int(steps[-1])})
    for method, task, seed in itertools.product(range(methods), range(tasks), range(seeds)):
        folder = RunFolder(root / f"{method}_{task}_{seed}")
        folder.path.mkdir(parents=True)
        env = base["env"] | {"id": f"MiniGrid-Task{task}-v0"}
        reward = base["reward"] | {"weight": (method + 1) / 1000}
        folder.save_config(base | {"env": env, "reward": reward, "seed": seed})

        midpoint = generator.lognormal(method / methods - 1, 0.4)
        success = (1 + np.tanh(6 * (steps / steps[-1] - midpoint))) / 2
        columns = {"env_steps": steps, "train_seconds": steps / 3e4, "success": success}
        columns["return"] = success * generator.uniform(0.7, 0.8, rows)
        columns |= {f"loss_{i}": generator.random(rows) for i in range(OTHER_COLUMNS)}
        table = np.stack(list(columns.values()), 1).tolist()
        metrics = [dict(zip(columns, row, strict=True)) for row in table]
        folder.metrics_file.write_text(csv_text(metrics))

        last, solved = metrics[-1], next((row for row in metrics if row["success"] >= 0.9), {})
        result = {key: last[key] for key in ("env_steps", "train_seconds")}
        result |= {"final_return": last["return"], "final_success": last["success"]}
        result["solved_at_steps"] = solved.get("env_steps")
        result["solved_at_seconds"] = solved.get("train_seconds")
        folder.save_result(result)


if __name__ == "__main__":
    main()
