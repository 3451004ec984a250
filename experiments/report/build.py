"""From paths to a leaderboard's files."""

import os
from collections.abc import Iterable
from pathlib import Path

from ..tables.writing import csv_text, guard_text
from .board import Board, Options, build_board
from .export import export_text
from .figures import MAX_TOP, render_figures
from .loading import AnyPath, read_paths
from .markup import latex, markdown, print_board
from .output import write_files
from .page import page
from .records import one_line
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
) -> dict[str, Rows]:
    """As `wanderlust leaderboard`. Returns the rows of each CSV file, by its name.

    Args:
        paths: Folders that hold runs, tables of outside scores, or an earlier runs.json.
        out: The folder to write into.
        metric: "return", "success", or one of a suite's `env_metrics`.
        normalize: For the aggregates: "none", "minmax", or a table of task, low and high.
        per_task: Settings that were tuned for each task, and so make no other method.
        ignore: Settings whose values may be averaged over, as seeds are.
        top: How many methods are drawn as lines and compared in pairs.
        decimal: "." or ",", for tables whose numbers could be read either way.
    """
    out, normalize = Path(out).expanduser(), os.fspath(normalize)
    if out.exists() and not out.is_dir():
        raise ValueError(f"{out} is a file. --out takes a folder.")
    if not isinstance(top, int) or not 1 <= top <= MAX_TOP:
        raise ValueError(f"top must be a whole number from 1 to {MAX_TOP}, not {top!r}.")
    if normalize not in ("none", "minmax") and not Path(normalize).expanduser().is_file():
        raise ValueError(f"normalize must be none, minmax or a table's file, not {normalize!r}.")
    per_task, ignore = ([x] if isinstance(x, str) else list(x) for x in (per_task, ignore))
    options = Options(one_line(title), metric, normalize, per_task, ignore, top, decimal)

    runs, outside = read_paths(paths, decimal)
    board = build_board(runs, outside, options)
    rows = sheets(board)
    write_files(out, _files(board, rows) | {"runs.json": export_text(runs, outside).encode()})
    print_board(board)
    print(f"The page is {out / 'index.html'}. Tables and figures lie beside it.")
    return rows


def _files(board: Board, rows: dict[str, Rows]) -> dict[str, bytes]:
    figures = render_figures(board)
    texts = {
        "index.html": page(board, figures),
        "leaderboard.md": markdown(board),
        "leaderboard.tex": latex(board),
    }
    for name, sheet in rows.items():
        if sheet:
            guarded = [{key: guard_text(value) for key, value in row.items()} for row in sheet]
            texts[f"{name}.csv"] = csv_text(guarded)
    pictures = {f"{name}.{x}": figures[name][x] for name in figures for x in ("pdf", "png")}
    return {name: text.encode() for name, text in texts.items()} | pictures
