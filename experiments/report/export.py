"""runs.json: all that a leaderboard needs of its runs, small enough to commit."""

import hashlib
import json
import re
from collections.abc import Sequence
from pathlib import Path, PureWindowsPath
from typing import Any

from ...core.files import check_version
from ..tables.text import read_json
from .folders import CURVE_AXES
from .records import (
    MAX_RECORDS,
    STATUSES,
    OutsideScore,
    Run,
    checked_config,
    checked_result,
    is_number,
    one_line,
)

FORMAT_VERSION = 1
MAX_MEGABYTES = 256
SCORE_KEYS = ("place", "method", "task", "seed", "score")
ROOT = r"(?:~?/|[A-Za-z]:[\\/])"
MACHINE_KEYS = ("versions", "hardware")


def export_text(runs: Sequence[Run], outside: Sequence[OutsideScore]) -> str:
    """JSON with a line per entry, so that diffs are short. Shared parts are stored once."""
    configs: dict[str, int] = {}
    machines: dict[str, int] = {}
    entries = []
    for run in runs:
        entry: dict[str, Any] = {"name": run.name, "status": run.status}
        if run.config:
            config = {key: _without_paths(x, key) for key, x in run.config.items() if key != "seed"}
            entry |= {"config": configs.setdefault(_json(config), len(configs)), "seed": run.seed}
        if run.result:
            machine = _json({key: run.result[key] for key in MACHINE_KEYS})
            entry["machine"] = machines.setdefault(machine, len(machines))
            entry["result"] = {key: x for key, x in run.result.items() if key not in MACHINE_KEYS}
            entry["curve"] = run.curve
        if run.error:
            entry["error"] = error_without_paths(run.error)
        entries.append(_json(entry))
    lists = {
        "configs": configs,
        "machines": machines,
        "runs": entries,
        "outside": [_json({key: getattr(x, key) for key in SCORE_KEYS}) for x in outside],
    }
    # In a list of their own, which the first release skips, so that it can still read the file.
    if any(x.step is not None or x.note for x in outside):
        lists["outside_details"] = [_json({"step": x.step, "note": x.note}) for x in outside]
    parts = [f'"{name}":[\n' + ",\n".join(lines) + "]" for name, lines in lists.items()]
    return ",\n".join([f'{{"format_version":{FORMAT_VERSION}', *parts]) + "}\n"


def is_export(value: Any) -> bool:
    """Whether parsed JSON is meant to be a runs.json."""
    return isinstance(value, dict) and bool(value.keys() & {"format_version", "configs"})


def read_export(path: Path) -> tuple[list[Run], list[OutsideScore]]:
    return parse_export(path, read_json(path, MAX_MEGABYTES))


def parse_export(path: Path, export: Any) -> tuple[list[Run], list[OutsideScore]]:
    """`export` is what the file at `path` holds."""
    try:
        check_version(export, FORMAT_VERSION, "leaderboard export")
        if len(export["runs"]) + len(export["outside"]) > MAX_RECORDS:
            raise ValueError(f"It holds more than {MAX_RECORDS:,} runs and scores.")
        runs = [_run(entry, export) for entry in export["runs"]]
        details = export.get("outside_details", [{}] * len(export["outside"]))
        pairs = zip(export["outside"], details, strict=True)
        return runs, [_outside_score(**entry, **more) for entry, more in pairs]
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        cause = f"It lacks {error}." if isinstance(error, KeyError) else error
        raise ValueError(f"{path} cannot be read as a leaderboard's runs.json. {cause}") from error


def error_without_paths(error: str) -> str:
    return re.sub(rf"(?<![\w:/.]){ROOT}(?:[^\s'\"\\/]+[\\/])+", "", error)


def _run(entry: dict[str, Any], export: dict[str, Any]) -> Run:
    name, status = one_line(entry["name"]), entry["status"]
    if status not in STATUSES:
        raise ValueError(f"{name} has the unknown status {status!r}.")
    config, result, curve = {}, {}, {}
    if "config" in entry or status == "finished":
        config = checked_config(export["configs"][entry["config"]] | {"seed": entry["seed"]})
    if status == "finished":
        result = checked_result(entry["result"] | export["machines"][entry["machine"]])
        curve = entry["curve"]
        is_table = all(len(x) == len(curve[axis]) for x in curve.values() for axis in CURVE_AXES)
        if not (is_table and all(x is None or is_number(x) for xs in curve.values() for x in xs)):
            raise ValueError(f"The curve of {name} is damaged.")
    return Run(name, status, config, result, curve, one_line(entry.get("error", "")))


def _outside_score(
    place: str, method: str, task: str, seed: str, score: Any, step: Any = None, note: str = ""
) -> OutsideScore:
    for name, value in {"score": score, "step": step}.items():
        if value is not None and not is_number(value):
            raise ValueError(f"The {name} of {place} is {value!r}.")
    place, method, task, seed, note = map(one_line, (place, method, task, seed, note))
    return OutsideScore(place, method, task, seed, score, step, note)


def _json(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"))


def _without_paths(value: Any, key: str) -> Any:
    if isinstance(value, dict):
        return {name: _without_paths(x, key) for name, x in value.items()}
    if isinstance(value, list):
        return [_without_paths(x, key) for x in value]
    if not (isinstance(value, str) and re.match(ROOT, value)):
        return value
    # A digest keeps settings apart whose paths differ only in the folders that are dropped.
    name, digest = PureWindowsPath(value).name, hashlib.sha256(value.encode()).hexdigest()[:8]
    return name if key == "imports" else f"{digest}/{name}"
