"""The runs behind a table of the docs, kept in a runs.json that grows as they finish."""

import argparse
import shlex
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from filelock import FileLock

from ...core.files import write_atomically
from ...experiments.report.export import export_text, read_export
from ...experiments.report.folders import read_runs
from ...experiments.report.records import Run
from ...experiments.report.statistics import censored_median
from .commands import trial, trial_folder

RESULTS = Path("benchmarks/results")
ON_ONE_CORE = "threads=1 gif=false"


def read_kept(file: Path) -> dict[str, Run]:
    """The runs by their overrides."""
    return {run.name: run for run in read_export(file)[0]} if file.exists() else {}


def steps_to_solve(runs: Sequence[Run]) -> list[int]:
    """Of the runs that solved their task."""
    return [steps for run in runs if (steps := run.result["solved_at_steps"]) is not None]


def median_steps(runs: Sequence[Run]) -> float | None:
    """The median steps to solve, which there is only if more than half of the runs solved."""
    solved_at = [run.result["solved_at_steps"] for run in runs]
    median, is_exact = censored_median(solved_at, [run.result["env_steps"] for run in runs])
    return median if is_exact else None


class KeptRuns:
    """Each run in `file` is named by its overrides. Several processes may add to it at once.

    Args:
        folder: Where runs are trained, and resumed if they were stopped.
    """

    def __init__(self, file: Path, folder: Path) -> None:
        self.file, self.folder = file, folder

    def run(self, overrides: str, starts_from: str | None = None) -> Run:
        """The kept run of `wanderlust train` with these overrides, which is trained if need be.

        Args:
            starts_from: The overrides of an earlier run, whose networks this one takes over.
        """
        if run := read_kept(self.file).get(overrides):
            return run
        job = overrides
        if starts_from:
            job += " " + shlex.quote(f"init_from='{self._trained(starts_from)}'")
        (run,) = read_runs(self._trained(job), {})
        with FileLock(self.folder / "kept.lock"):
            runs = read_kept(self.file) | {overrides: replace(run, name=overrides)}
            self.file.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(self.file, export_text([runs[x] for x in sorted(runs)], []).encode())
        return runs[overrides]

    def _trained(self, overrides: str) -> Path:
        job = f"{overrides} {ON_ONE_CORE}"
        trial(job, self.folder)
        return trial_folder(job, self.folder).path


def add_folder_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--results", type=Path, default=RESULTS, help="where the runs.json is")
    parser.add_argument("--out", type=Path, default=Path("runs/studies"), help="where runs train")
