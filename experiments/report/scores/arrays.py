"""Scores in arrays and nested mappings, as rliable takes them, from NumPy's files or JSON."""

import re
import warnings
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from ...tables.decimals import parse_number
from ...tables.summaries import is_summary_label
from ...tables.text import check_megabytes
from ..records import MAX_RECORDS, OutsideScore
from .source import Source, means_no_score

NAMELESS_KEYS = ("arr_0", "scores", "results", "data")
TASK_LISTS = ("tasks", "games", "envs")
_SEED = re.compile(r"(?:(?:seed|run)[ _=-]?)?(\d+)", re.IGNORECASE)

Keys = tuple[str, ...]


def load_arrays(path: Path) -> dict[str, np.ndarray]:
    """The arrays of an .npz or an .npy file. Nothing is unpickled."""
    is_archive = zipfile.is_zipfile(path)
    check_megabytes(path, path.stat().st_size)
    try:
        if not is_archive:
            return {"arr_0": np.load(path, allow_pickle=False)}
        with np.load(path, allow_pickle=False) as archive:
            check_megabytes(path, sum(entry.file_size for entry in archive.zip.infolist()))
            return {name: np.asarray(archive[name]) for name in archive.files}
    except Exception as error:  # a damaged file can raise nearly any kind in zipfile and NumPy
        if "allow_pickle" in str(error):
            raise ValueError(
                f"{path} holds Python objects, and reading them could run code. If you trust the "
                "file, load it yourself and save plain arrays with numpy.savez(file, **scores)."
            ) from error
        raise ValueError(f"{path} cannot be read as NumPy arrays: {error}") from error


def nested_scores(source: Source, value: Any) -> list[OutsideScore]:
    """Keys name the method, then the task, then the seed. docs/leaderboard.md lists the forms."""
    tasks = source.options.tasks
    if isinstance(value, Mapping):
        listed = [key for key in TASK_LISTS if _is_names(value.get(key))]
        tasks = [str(name) for name in value[listed[0]]] if listed else tasks
        value = {key: x for key, x in value.items() if key not in listed}
    scores: list[OutsideScore] = []
    for keys, leaf in _leaves(source, (), value):
        for score in _leaf_scores(source, keys, leaf, tasks):
            scores.append(score)
            if len(scores) > MAX_RECORDS:
                raise ValueError(f"{source.path} holds more than {MAX_RECORDS:,} runs and scores.")
    if not scores:
        raise ValueError(f"{source.path} holds no scores.")
    return scores


def _leaves(source: Source, keys: Keys, value: Any) -> Iterator[tuple[Keys, Any]]:
    if not isinstance(value, Mapping):
        yield keys, value
        return
    # The first level may be methods, and "sum" is a fair name for one.
    summaries = [key for key in value if is_summary_label(key)]
    if (keys or "method" in source.names()) and 0 < len(summaries) < len(value):
        message = f"{source.path}: left out {_where((*keys, summaries[0]))} as a summary."
        warnings.warn(message + " So are others beside it." * (len(summaries) > 1), stacklevel=2)
    elif keys and len(summaries) > 1:
        raise ValueError(f"{source.path}: {_where(keys)} holds summaries. Give each run's score.")
    else:
        summaries = []
    for key, inner in value.items():
        if key not in summaries:
            yield from _leaves(source, keys if key in NAMELESS_KEYS else (*keys, key), inner)


def _leaf_scores(
    source: Source, keys: Keys, leaf: Any, tasks: Sequence[str]
) -> Iterator[OutsideScore]:
    names = source.names()
    if keys and (seed := _SEED.fullmatch(keys[-1])):
        yield _last(source, keys, _keyed(source, keys[:-1], names) | {"seed": seed[1]}, leaf)
    elif len(keys) < 2 and _is_array(leaf) and len(leaf) and _is_array(leaf[0]):
        if keys and "method" in names:
            raise ValueError(
                f"{source.path}: {keys[0]!r} would be the method of a matrix of runs by tasks, "
                "but an option gives a method too. Leave that option out."
            )
        names |= {"method": keys[0]} if keys else {}
        yield from _matrix_scores(source, keys, names, leaf, tasks)
    elif _is_array(leaf):
        names = _keyed(source, keys, names)
        for run, value in enumerate(leaf):
            yield _last(source, (*keys, f"run {run}"), names | {"seed": str(run)}, value)
    else:
        yield _last(source, keys, _keyed(source, keys, names), leaf)


def _matrix_scores(
    source: Source, keys: Keys, names: dict[str, str], matrix: Any, tasks: Sequence[str]
) -> Iterator[OutsideScore]:
    """From [runs, tasks] or [runs, tasks, steps]."""
    width = len(matrix[0])
    tasks = tasks or ([names["task"]] if "task" in names else ())
    if tasks and len(tasks) != width:
        raise ValueError(
            f"{source.path} has {width:,} columns, one for each task, but the names of "
            f"{len(tasks):,} are given. Repeat --task for each column, in their order."
        )
    for run, row in enumerate(matrix):
        if not _is_array(row) or len(row) != width:
            where = _where((*keys, f"run {run}"))
            raise ValueError(f"{source.path}: {where} must have {width:,} scores, as run 0 has.")
        for column, value in enumerate(row):
            task = tasks[column] if tasks else f"task {column + 1:0{len(str(width))}}"
            own = names | {"task": task, "seed": str(run)}
            yield _last(source, (*keys, task, f"run {run}"), own, value)


def _keyed(source: Source, keys: Keys, names: dict[str, str]) -> dict[str, str]:
    """`names`, with the method and the task that the keys give."""
    lacking = [name for name in ("method", "task") if name not in names]
    if len(keys) > 2:
        raise ValueError(f"{source.path}: {_where(keys)} has more keys than a method and a task.")
    if len(keys) == 1 and len(lacking) != 1:
        raise ValueError(
            f"{source.path}: {keys[0]!r} could be a method or a task. Give --method if the keys "
            "are tasks, or --task if they are methods."
        )
    return names | dict(zip(lacking if len(keys) == 1 else ("method", "task"), keys, strict=False))


def _last(source: Source, keys: Keys, names: dict[str, str], value: Any) -> OutsideScore:
    """One run's score, which is a number or the end of a curve."""
    if _is_array(value):
        value = value[-1] if len(value) else None
    value = value.item() if isinstance(value, np.ndarray | np.generic) and not value.ndim else value
    score = source.score(_where(keys), names, None)
    text = "" if value is None else str(value).strip()
    if means_no_score(text):
        return replace(score, note=text)
    number = parse_number(text) if "," not in text else None
    if number is None:
        raise ValueError(f"{score.place}: the score {text[:60]!r} is not a finite number.")
    return replace(score, score=number)


def _is_array(value: Any) -> bool:
    return isinstance(value, list) or (isinstance(value, np.ndarray) and value.ndim > 0)


def _is_names(value: Any) -> bool:
    return _is_array(value) and len(value) > 0 and all(isinstance(x, str) for x in value)


def _where(keys: Keys) -> str:
    return " / ".join(keys)
