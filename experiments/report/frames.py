"""Runs as pandas tables, for a researcher's own analysis."""

import csv
import warnings
from collections.abc import Iterator, Sequence
from typing import Any

import pandas as pd

from ..config.rewards import reward_label
from ..run.folder import RunFolder
from .grouping import place_runs
from .records import RESULT_NUMBERS, Run

IDENTITY = ("run", "method", "task", "seed", "status")
# The settings say these too, as env.id, agent.name and so on.
REPEATED_RESULTS = ("env_id", "agent", "reward", "format_version")


def run_table(runs: Sequence[Run]) -> pd.DataFrame:
    """A row for each run, with its result and its settings by dotted key."""
    rows = [_details(run) | names for run, names in zip(runs, _identities(runs), strict=True)]
    table = _with_first(pd.json_normalize(rows), "error", "path", *RESULT_NUMBERS)
    # The copy joins the columns again, or pandas would warn whoever adds one.
    return table.astype(dict.fromkeys(RESULT_NUMBERS, float)).copy()


def curve_table(runs: Sequence[Run]) -> pd.DataFrame:
    """A row for each row that a run has logged."""
    logs = zip(map(_logged, runs), _identities(runs), strict=True)
    parts = [log.assign(**names) for log, names in logs if len(log)]
    return _with_first(pd.concat(parts or [pd.DataFrame()], ignore_index=True), "env_steps")


def _identities(runs: Sequence[Run]) -> Iterator[dict[str, Any]]:
    """The columns of `IDENTITY`. A run whose config cannot be read has only a name and a status."""
    placed = {id(x.run): x for x in place_runs([run for run in runs if run.config])}
    for run in runs:
        place = placed.get(id(run))
        names = (place.method, place.task, run.seed) if place else (None, None, None)
        yield dict(zip(IDENTITY, (run.name, *names, run.status), strict=True))


def _with_first(table: pd.DataFrame, *columns: str) -> pd.DataFrame:
    """`IDENTITY` and `columns` come first, and exist also where no run has them."""
    ordered = list(dict.fromkeys([*IDENTITY, *columns, *table.columns]))
    return table.reindex(columns=ordered).astype({"seed": "Int64"})


def _details(run: Run) -> dict[str, Any]:
    """A run's result and settings: whole from a folder, and else as a runs.json keeps them."""
    config, result = run.config, run.result
    if run.path is not None:
        config = config and RunFolder(run.path).load_config()
        result = result and RunFolder(run.path).load_result()
    measures = {f"env/{name}": value for name, value in result.get("env_metrics", {}).items()}
    outcome = {key: x for key, x in result.items() if key not in ("env_metrics", *REPEATED_RESULTS)}
    if result:  # or a grouping by it would drop the runs of release 0.1.0
        outcome.setdefault("reward_label", reward_label(config["reward"]))
    if not outcome.get("health"):  # other runs spread it over columns such as health.figures.*
        outcome.pop("health", None)
    settings = {key: value for key, value in config.items() if key != "format_version"}
    return {"error": run.error, "path": run.path and str(run.path)} | measures | outcome | settings


def _logged(run: Run) -> pd.DataFrame:
    """A run's metrics.csv, with NaN where nothing was logged."""
    if run.path is None:
        return pd.DataFrame(run.curve, dtype=float)
    folder = RunFolder(run.path)
    try:
        rows = [{name: float(x or "nan") for name, x in row.items()} for row in folder.read_rows()]
    except (ValueError, TypeError, csv.Error) as error:
        warnings.warn(f"{folder.metrics_file} is damaged and left out: {error}", stacklevel=1)
        rows = []
    return pd.DataFrame(rows)
