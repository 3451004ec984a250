"""Runs a command as a user would, in a process of its own, and reads its outcome."""

import shlex
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

from ...experiments.run.folder import RunFolder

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
    """`wanderlust train` with these overrides."""
    arguments = ["train", *shlex.split(overrides), f"run_dir='{run_dir}'"]
    _run(["-m", "wanderlust.cli", *arguments])
    result = RunFolder(run_dir).load_result()
    figures = {name: result[name] for name in RESULT_COLUMNS}
    return {"command": f"wanderlust train {overrides}", **figures}


def example(command: str) -> Row:
    """A script of the checkout whose last line is pairs of a name and a number."""
    began = time.monotonic()
    words = _run(shlex.split(command)).splitlines()[-1].split()
    figures = {name: float(value) for name, value in zip(words[::2], words[1::2], strict=True)}
    return {"command": f"python {command}", **figures, "wall_seconds": time.monotonic() - began}


def _run(arguments: list[str]) -> str:
    command = [sys.executable, *arguments]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
