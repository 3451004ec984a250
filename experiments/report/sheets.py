"""A board as rows of unrounded numbers, for CSV files and for Python."""

from typing import Any

from .board import Board
from .cells import Cell
from .statistics import Estimate

Rows = list[dict[str, Any]]


def sheets(board: Board) -> dict[str, Rows]:
    """By the name of their file."""
    cells = [cell for method in board.methods for cell in board.row(method)]
    return {
        "ranking": [_ranking_row(board, method) for method in board.methods],
        "tasks": [_task_row(cell) for cell in cells],
        "improvement": [
            {"method": method, "rival": rival, **_columns("probability", estimate)}
            for (method, rival), estimate in board.improvement.items()
        ],
        "scores": [
            {"method": cell.method, "task": cell.task, "seed": seed, "score": score}
            for cell in cells
            for seed, score in cell.scores.items()
        ],
        "flags": [{"kind": flag.kind, "text": flag.text} for flag in board.flags],
    }


def _ranking_row(board: Board, method: str) -> dict[str, Any]:
    row = {"rank": board.rank(method), "method": method}
    for name in ("iqm", "median", "mean"):
        row |= _columns(name, board.aggregates.get(method, {}).get(name))
    sample = board.samples.get(method, [])
    return row | {"tasks": len(sample), "runs": sum(map(len, sample))}


def _task_row(cell: Cell) -> dict[str, Any]:
    solving = cell.solving
    return {
        "method": cell.method,
        "task": cell.task,
        "mean": cell.mean,
        "standard_error": cell.standard_error,
        "runs": len(cell.scores),
        "left_out": cell.left_out,
        "solved": solving and solving.solved,
        "steps_to_solve": solving.steps if solving and solving.steps_are_exact else None,
        "seconds_to_solve": solving.seconds if solving and solving.seconds_are_exact else None,
        "command": "; ".join(cell.commands),
    }


def _columns(name: str, estimate: Estimate | None) -> dict[str, float | None]:
    return {
        name: estimate and estimate.value,
        f"{name}_low": estimate and estimate.low,
        f"{name}_high": estimate and estimate.high,
    }
