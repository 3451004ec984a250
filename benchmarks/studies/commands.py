"""Runs a command as a user would, and reads its outcome."""

import hashlib
import json
import shlex
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ...core.files import write_atomically
from ...experiments.config.composer import Composer
from ...experiments.config.overrides import task_values
from ...experiments.run.folder import RunFolder
from ...experiments.run.machine import using_threads
from ...experiments.run.train import train_or_resume

Row = dict[str, Any]

RESULT_COLUMNS = (
    "env_steps",
    "solved_at_steps",
    "solved_at_seconds",
    "final_success",
    "final_return",
    "train_seconds",
    "steps_per_second",
    "wall_seconds",
    "peak_memory_mb",
)


def train(overrides: str, run_dir: Path) -> Row:
    """`wanderlust train` with these overrides, in a process of its own."""
    arguments = ["train", *shlex.split(overrides), f"run_dir='{run_dir}'"]
    _run(["-m", "wanderlust.cli", *arguments])
    return _row(overrides, RunFolder(run_dir).load_result())


def trial(overrides: str, folder: Path) -> Row:
    """`wanderlust train` in this process. A run that `folder` already holds is read or resumed."""
    run = trial_folder(overrides, folder)
    if not run.result_file.exists():
        config = task_values(Composer().load_configuration("train", shlex.split(overrides)))
        run.path.mkdir(parents=True, exist_ok=True)
        train_or_resume({**config, "run_dir": str(run.path)})
    row = _row(overrides, run.load_result())
    del row["peak_memory_mb"]  # of all trials so far
    return row


def trial_folder(overrides: str, folder: Path) -> RunFolder:
    """Where `trial` keeps the run with these overrides."""
    return RunFolder(folder / hashlib.sha256(overrides.encode()).hexdigest()[:12])


def remembered(file: Path, measure: Callable[[], Row]) -> Row:
    """What `measure` returns on one thread. `file` keeps it for a study that is started again."""
    if not file.exists():
        with using_threads(1):
            row = measure()
        file.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(file, json.dumps(row).encode())
    return json.loads(file.read_text(encoding="utf-8"))


def chosen_arms(run: RunFolder) -> Counter[str]:
    """How many of a run's updates AIRS gave to each arm."""
    prefix = "reward/chosen/"
    return Counter(
        name.removeprefix(prefix)
        for update in run.read_rows()
        for name, value in update.items()
        if name.startswith(prefix) and float(value or 0)
    )


def example(command: str) -> Row:
    """A script of the checkout whose last line is pairs of a name and a number."""
    began = time.monotonic()
    words = _run(shlex.split(command)).splitlines()[-1].split()
    figures = {name: float(value) for name, value in zip(words[::2], words[1::2], strict=True)}
    return {"command": f"python {command}", **figures, "wall_seconds": time.monotonic() - began}


def _row(overrides: str, result: dict[str, Any]) -> Row:
    figures = {name: result[name] for name in RESULT_COLUMNS}
    return {"command": f"wanderlust train {overrides}", **figures}


def _run(arguments: list[str]) -> str:
    command = [sys.executable, *arguments]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
