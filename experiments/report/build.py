"""From paths to a leaderboard's files."""

import os
import warnings
from collections.abc import Iterable, Mapping
from pathlib import Path

from ..tables.writing import csv_text, guard_text
from .board import Board, Options, build_board
from .export import export_text
from .figures import MAX_TOP, render_figures
from .loading import AnyPath, read_paths
from .markup import latex, latex_tables, markdown, print_board
from .naming import Naming
from .output import write_files
from .page import page
from .records import OutsideScore, one_line
from .scores.source import ScoreOptions
from .sheets import Rows, sheets


def leaderboard(
    paths: AnyPath | Iterable[AnyPath],
    out: AnyPath,
    *,
    title: str = "Leaderboard",
    metric: str = "return",
    normalize: AnyPath = "none",
    per_task: str | Iterable[str] = (),
    ignore: str | Iterable[str] = (),
    top: int = 10,
    decimal: str | None = None,
    method: str | None = None,
    task: str | Iterable[str] = (),
    column: Mapping[str, str] | None = None,
    name_pattern: str | None = None,
    label: Mapping[str, str] | None = None,
    order: str | Iterable[str] = (),
    color: Mapping[str, str] | None = None,
) -> dict[str, Rows]:
    """As `wanderlust leaderboard`. Returns the rows of each CSV file, by its name.

    Args:
        paths: Folders that hold runs, files of outside scores, or an earlier runs.json.
        out: The folder to write into.
        metric: "return", "success", or one of the runs' `env_metrics`, such as "distinct_states".
        normalize: For the aggregates: "none", "minmax", or a table of task, low and high.
        per_task: Settings that were tuned for each task, and so make no other method.
        ignore: Settings whose values may be averaged over, as seeds are.
        top: How many methods are drawn as lines and compared in pairs.
        decimal: "." or ",", for tables whose numbers could be read either way.
        method: For outside scores whose file names none.
        task: Likewise. For a matrix of runs by tasks, a name for each column.
        column: The header of a table's "method", "task", "seed", "step" or "score".
        name_pattern: Finds {method}, {task} and {seed} in a file's path or a run's name.
        label: What to call methods, by the names that they have without this option.
        order: Methods to list and draw first, by name or label. The others follow by rank.
        color: For methods, by name or label, in any form that Matplotlib takes.
    """
    out, normalize = Path(out).expanduser(), os.fspath(normalize)
    if out.exists() and not out.is_dir():
        raise ValueError(f"{out} is a file. --out takes a folder.")
    if not isinstance(top, int) or not 1 <= top <= MAX_TOP:
        raise ValueError(f"top must be a whole number from 1 to {MAX_TOP}, not {top!r}.")
    if normalize not in ("none", "minmax") and not Path(normalize).expanduser().is_file():
        raise ValueError(f"normalize must be none, minmax or a table's file, not {normalize!r}.")
    per_task, ignore, tasks, order = (
        [x] if isinstance(x, str) else list(x) for x in (per_task, ignore, task, order)
    )
    naming = Naming.checked(label or {}, order, color or {})
    metric = metric.removeprefix("env/")  # as metrics.csv calls it
    options = Options(one_line(title), metric, normalize, per_task, ignore, top, decimal, naming)

    reading = ScoreOptions(metric, decimal, method, tasks, column or {}, name_pattern)
    runs, outside = read_paths(paths, reading)
    _warn_of_unused_names(reading, outside)
    board = build_board(runs, outside, options)
    rows = sheets(board)
    write_files(out, _files(board, rows) | {"runs.json": export_text(runs, outside).encode()})
    print_board(board)
    print(f"The page is {out / 'index.html'}. Tables and figures lie beside it.")
    return rows


def _warn_of_unused_names(options: ScoreOptions, outside: list[OutsideScore]) -> None:
    given = {"method": [options.method] if options.method else [], "task": options.tasks}
    for option, names in given.items():
        if names and not {getattr(x, option) for x in outside} & set(map(one_line, names)):
            reason = f"it is only for files of outside scores that name no {option}"
            warnings.warn(f"--{option} was not used: {reason}.", stacklevel=3)


def _files(board: Board, rows: dict[str, Rows]) -> dict[str, bytes]:
    figures = render_figures(board)
    texts = {
        "index.html": page(board, figures),
        "leaderboard.md": markdown(board),
        "leaderboard.tex": latex(board),
        **{f"table_{name}.tex": text for name, text in latex_tables(board).items()},
    }
    for name, sheet in rows.items():
        if sheet:
            guarded = [{key: guard_text(value) for key, value in row.items()} for row in sheet]
            texts[f"{name}.csv"] = csv_text(guarded)
    pictures = {f"{name}.{x}": figures[name][x] for name in figures for x in ("pdf", "png")}
    return {name: text.encode() for name, text in texts.items()} | pictures
