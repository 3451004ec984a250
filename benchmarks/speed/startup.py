"""The wall time from typing `wanderlust train` to its first step, watched from outside."""

import csv
import os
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
        cold, *warm = (_first_step(folder, run, timer.device) for run in range(1 + WARM_RUNS))
    seconds, peak_mb = sorted(warm)[WARM_RUNS // 2]
    return {"seconds": seconds, "first_call": cold[0], **({"peak_mb": peak_mb} if peak_mb else {})}


def _first_step(folder: Path, run: int, device: str) -> tuple[float, float]:
    """Seconds and peak MiB. The first row of metrics says how long ago training began."""
    run_dir, log = folder / f"run{run}", folder / "log.txt"
    cli = "wanderlust.cli"
    command = [sys.executable, "-m", cli, "train", f"device={device}", f"run_dir={run_dir}"]
    variables = os.environ | {"NUMBA_CACHE_DIR": str(folder / "cache")}
    began = time.perf_counter()
    with (
        log.open("w") as output,
        subprocess.Popen(command, env=variables, stdout=output, stderr=output) as process,
    ):
        try:
            while (row := _first_row(run_dir / "metrics.csv")) is None:
                if process.poll() is not None:
                    raise ChildProcessError(f"wanderlust train ended early:\n{log.read_text()}")
                time.sleep(POLL_SECONDS)
            seconds = time.perf_counter() - began - float(row["train_seconds"])
        finally:
            process.kill()
    return seconds, float(row["peak_memory_mb"] or 0)


def _first_row(path: Path) -> dict[str, str] | None:
    text = path.read_text() if path.exists() else ""
    return next(csv.DictReader(text.splitlines())) if text.count("\n") >= 2 else None
