"""Finds run folders and reads them. No checkpoint is opened and nothing is imported."""

import codecs
import csv
import json
import math
import os
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from ..run.folder import RunFolder
from .records import Run, checked_config, checked_result, one_line

CURVE_POINTS = 50
ROWS_READ = 500  # evenly spaced, so that a long run takes no longer than a short one
CURVE_AXES = ("env_steps", "train_seconds")


def read_runs(root: Path, visited: dict[Path, bool]) -> list[Run]:
    """The runs at any depth under `root`.

    Args:
        visited: Folders to skip, and whether each is a run. The others are added.
    """
    runs, has_runs = [], False
    for directory, subfolders, files in os.walk(root, onerror=_raise, followlinks=True):
        path = Path(directory)
        real = path.resolve()
        if real in visited:
            has_runs = has_runs or any(x and y.is_relative_to(real) for y, x in visited.items())
            subfolders.clear()
            continue
        subfolders[:] = sorted(name for name in subfolders if not name.startswith("."))
        name = one_line(Path(root.resolve().name, path.relative_to(root)).as_posix())
        run = _read_run(RunFolder(path), name, set(files))
        visited[real] = run is not None
        runs += [replace(run, path=path)] if run else []
    if not (runs or has_runs):
        raise ValueError(
            f"{root} holds no run folder, which would have a config.yaml. "
            "A file of scores, such as a monitor.csv, or a runs.json must be named itself."
        )
    return runs


def _raise(error: OSError) -> None:
    raise error


def _read_run(folder: RunFolder, name: str, files: set[str]) -> Run | None:
    if not files & {"config.yaml", "error.txt"} and not files >= {"result.json", "metrics.csv"}:
        return None
    config: dict[str, Any] = {}
    try:
        if files & {"config.yaml", "result.json"}:
            config = _read_config(folder)
        if "result.json" in files:
            result = checked_result(folder.load_result())
            return Run(name, "finished", config, result, _read_curve(folder.metrics_file))
    except (ValueError, TypeError, OSError, RecursionError, csv.Error) as error:
        if not files & {"result.json", "metrics.csv", "checkpoint.pt", "error.txt"}:
            return None  # another program's config.yaml, such as a tracker's
        cause = str(error).replace(f"{folder.path}{os.sep}", "")
        return Run(name, "damaged", config, error=one_line(cause))
    if "error.txt" not in files:
        return Run(name, "unfinished", config)
    return Run(name, "failed", config, error=one_line(folder.load_error())[:300])


def _read_config(folder: RunFolder) -> dict[str, Any]:
    config = checked_config(folder.load_config())
    json.dumps(config)  # refuses what no run writes and no export could hold, such as a date
    return config


def _read_curve(path: Path) -> dict[str, list[float | None]]:
    """Means over equal shares of the rows, and the last row as it is."""
    data = path.read_bytes() if path.exists() else b""
    # What follows the last line break is a row that a crash has cut short.
    lines = data.removeprefix(codecs.BOM_UTF8).split(b"\n")[:-1]
    if len(lines) < 2:
        return {}
    chosen = np.linspace(1, len(lines) - 1, min(len(lines) - 1, ROWS_READ)).astype(int)
    header, *rows = csv.reader(lines[i].decode(errors="replace") for i in [0, *chosen])
    names = [*CURVE_AXES, *(x for x in header if x in ("return", "success") or x[:4] == "env/")]
    try:
        columns = [header.index(name) for name in names]
        table = np.array([[float(row[i] or "nan") for i in columns] for row in rows if row])
    except (ValueError, IndexError) as error:
        raise ValueError(f"{path} is damaged: {error}") from error
    shares = np.linspace(0, len(table) - 1, min(len(table), CURVE_POINTS)).astype(int)
    known = np.isfinite(table)
    with np.errstate(invalid="ignore"):  # a share without any value becomes NaN
        means = np.add.reduceat(np.where(known, table, 0), shares) / np.add.reduceat(known, shares)
    return {
        name: [_rounded(value) for value in column]
        for name, column in zip(names, means.T.tolist(), strict=True)
        if name in CURVE_AXES or not all(map(math.isnan, column))
    }


def _rounded(value: float) -> float | None:
    if not math.isfinite(value):
        return None
    return round(value) if abs(value) >= 1000 or value.is_integer() else float(f"{value:.4g}")
