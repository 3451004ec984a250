"""The wall time from typing `wanderlust train` to its first step and its exit."""

import csv
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from .timing import Figures, Timer

POLL_SECONDS = 0.01
WARM_RUNS = 3


def train(timer: Timer) -> Figures:
    """The first run compiles into an empty cache, and the median of the others counts."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        cold, *warm = (_run(folder, run, timer.device) for run in range(1 + WARM_RUNS))
    medians = {name: statistics.median(figures[name] for figures in warm) for name in cold}
    return medians | {"first_call": cold["seconds"]}


def _run(folder: Path, run: int, device: str) -> Figures:
    run_dir, log = folder / f"run{run}", folder / "log.txt"
    # This entry point is the one that every release has.
    command = [sys.executable, "-m", "wanderlust.benchmarks.cli", "train"]
    command += [f"device={device}", f"run_dir={run_dir}"]
    variables = os.environ | {"NUMBA_CACHE_DIR": str(folder / "cache")}
    began, first_step = time.perf_counter(), 0.0
    with (
        log.open("w") as output,
        subprocess.Popen(command, env=variables, stdout=output, stderr=output) as process,
    ):
        while not first_step and process.poll() is None:
            time.sleep(POLL_SECONDS)
            if row := _first_row(run_dir / "metrics.csv"):  # it says how long ago training began
                first_step = time.perf_counter() - began - float(row["train_seconds"])
    seconds = time.perf_counter() - began
    if process.returncode:
        raise ChildProcessError(f"wanderlust train failed:\n{log.read_text()}")
    peak_mb = json.loads((run_dir / "result.json").read_text())["peak_memory_mb"]
    return {
        "first_step": first_step,
        "seconds": seconds,
        **({"peak_mb": peak_mb} if peak_mb else {}),
    }


def _first_row(path: Path) -> dict[str, str] | None:
    text = path.read_text() if path.exists() else ""
    return next(csv.DictReader(text.splitlines())) if text.count("\n") >= 2 else None
