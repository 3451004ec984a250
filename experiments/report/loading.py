"""From paths to runs, for a leaderboard or for a researcher's own analysis."""

import csv
import os
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from ..run.folder import RunFolder
from .export import read_export
from .folders import read_runs
from .outside import read_scores
from .records import MAX_RECORDS, OutsideScore, Run, one_line

AnyPath = os.PathLike[str] | str


@dataclass(frozen=True, eq=False)
class LoadedRun:
    """One run, as `load_runs` returns it.

    Attributes:
        path: The run's folder, or None if it comes from a runs.json.
        status: "finished", "unfinished", "failed" or "damaged".
        config: The settings in config.yaml.
        result: What result.json holds. Empty unless the run is finished.
        curves: Each column of metrics.csv as [rows] floats, with NaN where nothing was logged.
        error: Why the run failed, or what is damaged.
    """

    name: str
    path: Path | None
    status: str
    config: dict[str, Any] = field(repr=False)
    result: dict[str, Any] = field(repr=False)
    curves: dict[str, np.ndarray] = field(repr=False)
    error: str


def load_runs(paths: AnyPath | Iterable[AnyPath]) -> list[LoadedRun]:
    """The runs in run folders, in sweep folders at any depth, or in a leaderboard's runs.json.

    A folder gives everything that its run logged. A runs.json keeps only the settings and
    results that a leaderboard needs, and curves of at most 50 points. Runs that did not finish
    are included, so look at `status`. No checkpoint is opened.
    """
    runs, outside = read_paths(paths)
    if outside and not runs:
        raise ValueError(f"{outside[0].place} is a score, not a run. Name a folder or a runs.json.")
    return [_in_full(run) for run in runs]


def read_paths(
    paths: AnyPath | Iterable[AnyPath], decimal: str | None = None
) -> tuple[list[Run], list[OutsideScore]]:
    """What lies under two of the paths is read once."""
    runs: list[Run] = []
    outside: list[OutsideScore] = []
    folders: dict[Path, bool] = {}
    paths = [paths] if isinstance(paths, str | os.PathLike) else paths
    for path in {Path(x).expanduser().resolve(): Path(x).expanduser() for x in paths}.values():
        if path.is_dir():
            runs += read_runs(path, folders)
        elif not path.exists():
            raise ValueError(f"{path} does not exist.")
        elif path.suffix.lower() == ".json":
            exported_runs, exported_scores = read_export(path)
            runs += exported_runs
            outside += exported_scores
        else:
            outside += read_scores(path, decimal)
        if len(runs) + len(outside) > MAX_RECORDS:
            raise ValueError(f"With {path}, there are more than {MAX_RECORDS:,} runs and scores.")
    return runs, outside


def _in_full(run: Run) -> LoadedRun:
    thinned = {name: np.array(values, dtype=float) for name, values in run.curve.items()}
    brief = LoadedRun(run.name, run.path, run.status, run.config, run.result, thinned, run.error)
    if run.path is None or run.status == "damaged":
        return brief
    folder = RunFolder(run.path)
    try:
        rows = folder.read_rows()
        names = rows[0] if rows else ()
        curves = {name: np.array([float(row[name] or "nan") for row in rows]) for name in names}
    except (ValueError, TypeError, csv.Error) as error:
        cause = one_line(f"metrics.csv is damaged: {error}")
        return replace(brief, status="damaged", result={}, curves={}, error=cause)
    config = folder.load_config() if run.config else {}
    result = folder.load_result() if run.result else {}
    return replace(brief, config=config, result=result, curves=curves)
