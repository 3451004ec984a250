"""The learning curves of several seeds as one."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from .records import Run
from .statistics import standard_error

GRID_POINTS = 64


@dataclass(frozen=True)
class MeanCurve:
    x: np.ndarray
    mean: np.ndarray
    standard_error: np.ndarray


def mean_curve(runs: Sequence[Run], axis: str, metric: str) -> MeanCurve | None:
    """From where all runs have a value to where the last one ends.

    A run that has ended keeps its last value. Dropping it would leave only the slow seeds
    where runs stop at success.
    """
    column = metric if metric in ("return", "success") else f"env/{metric}"
    lines = []
    for run in runs:
        if column in run.curve:
            points = np.array([run.curve[axis], run.curve[column]], dtype=float)
            if (is_known := np.isfinite(points).all(0)).any():
                lines.append(points[:, is_known])
    if not lines:
        return None
    grid = np.linspace(max(x[0] for x, _ in lines), max(x[-1] for x, _ in lines), GRID_POINTS)
    values = np.array([np.interp(grid, x, y) for x, y in lines])
    error = standard_error(values) if len(lines) > 1 else np.zeros_like(grid)
    return MeanCurve(grid, values.mean(0), error)
