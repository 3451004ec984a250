"""Stable-Baselines3's monitor.csv and evaluations.npz."""

import math
import re
from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from ...tables.columns import Columns, Row
from ...tables.decimals import parse_number, read_numbers
from ...tables.spreadsheets import rows_in
from ...tables.text import parse_json
from ..records import OutsideScore, is_number
from .source import Source, means_no_score

EPISODES = 100  # as in SB3's rollout/ep_rew_mean
MONITOR_COLUMNS = {"return": "r", "success": "is_success"}
EVALUATION_ARRAYS = {"return": "results", "success": "successes"}
TRUTHS = {"true": "1", "false": "0"}


@dataclass(frozen=True)
class Monitor:
    """One file. `episodes` holds the end time and the score of its latest ones."""

    source: Source
    names: dict[str, str]
    episodes: list[tuple[float, float]]
    steps: float


def is_monitor(first_line: str) -> bool:
    return first_line.startswith("#") and '"t_start"' in first_line


def read_monitor(source: Source, lines: list[str]) -> Monitor:
    path, options = source.path, source.options
    try:
        header = parse_json(lines[0][1:].rstrip(",;\t \n"))
        began = float(header["t_start"])
    except (ValueError, LookupError, TypeError) as error:
        raise ValueError(f"{path}, line 1: the monitor's header is damaged: {error}") from error
    column = options.columns.get("score") or MONITOR_COLUMNS.get(options.metric, options.metric)
    columns = Columns({"score": (), "l": (), "t": ()}, chosen={"score": column})
    latest: deque[Row] = deque(maxlen=EPISODES)
    steps = 0.0
    for row in rows_in(path, lines, columns):
        steps += parse_number(row.cells["l"]) or 0
        row.cells["score"] = TRUTHS.get(row.cells["score"].lower(), row.cells["score"])
        latest.append(row)
    times = read_numbers(path, latest, "t", options.decimal)
    if any(means_no_score(row.cells["score"]) for row in latest):
        scores = [math.nan] * len(latest)
    else:
        scores = read_numbers(path, latest, "score", options.decimal)

    # make_vec_env numbers the files of one run's environments.
    is_numbered = re.fullmatch(r"\d+\.monitor\.csv", path.name)
    run = (source.label.rpartition("/")[0] or "0") if is_numbered else source.label
    names = {"seed": run} | source.names()
    if header.get("env_id") not in (None, "None"):
        names["task"] = str(header["env_id"])
    episodes = [(began + time, score) for time, score in zip(times, scores, strict=True)]
    return Monitor(source, names, episodes, steps)


def monitor_scores(monitors: Sequence[Monitor]) -> list[OutsideScore]:
    """For each run, the mean of the last 100 episodes of all its environments."""
    runs: dict[object, list[Monitor]] = {}
    for monitor in monitors:
        run = monitor.source.path.resolve().parent, frozenset(monitor.names.items())
        runs.setdefault(run, []).append(monitor)
    scores = []
    for first, *others in runs.values():
        episodes = sorted(episode for x in (first, *others) for episode in x.episodes)
        mean = fmean(score for _, score in episodes[-EPISODES:]) if episodes else None
        steps = sum(x.steps for x in (first, *others))
        scores.append(_score(first.source, first.names, mean, steps, "no episode has ended"))
    return scores


def is_evaluations(arrays: Mapping[str, np.ndarray]) -> bool:
    return {"timesteps", "results"} <= arrays.keys()


def evaluation_score(source: Source, arrays: Mapping[str, np.ndarray]) -> OutsideScore:
    """The mean over the episodes of the last evaluation."""
    name = EVALUATION_ARRAYS.get(source.options.metric, source.options.metric)
    if name not in arrays:
        raise ValueError(f"{source.path} holds no {name}, only {', '.join(arrays)}.")
    steps, values = arrays["timesteps"], arrays[name]
    is_numeric = steps.dtype.kind in "iuf" and values.dtype.kind in "biuf"
    if not is_numeric or steps.ndim != 1 or values.shape[:1] != steps.shape:
        raise ValueError(f"{source.path}: {name} must have a row of numbers for each timestep.")
    if not values.size:
        return _score(source, source.names(), None, 0, "there was no evaluation")
    return _score(source, source.names(), float(values[-1].mean()), float(steps[-1]), "")


def _score(
    source: Source, names: Mapping[str, str], mean: float | None, steps: float, if_none: str
) -> OutsideScore:
    if not is_number(mean):
        return source.score("", names, None, note=if_none if mean is None else str(mean))
    return source.score("", names, mean, steps if is_number(steps) else None)
