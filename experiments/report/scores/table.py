"""Tables with a row for each run, or for each step of each run."""

import functools
from collections.abc import Iterable, Mapping
from dataclasses import replace

from ...tables.columns import ColumnError, Columns, Row
from ...tables.decimals import read_numbers
from ...tables.summaries import without_summaries
from ..records import MAX_RECORDS, OutsideScore, name_key, one_line
from .source import COLUMNS, NAMES, Source, means_no_score, plain_seed

TASK = ("env", "env id", "environment", "game", "task name")
SPELLINGS = {
    "method": ("algorithm", "algo", "method name"),
    "task": TASK,
    "seed": ("run", "trial"),
    "score": ("final score", "return", "final return", "result"),
}
RETURNS = (
    *("reward", "mean reward", "mean return", "episode reward", "episode return"),
    *("episodic return", "charts/episodic_return", "eval/mean_reward", "rollout/ep_rew_mean"),
)
# The first that a table has counts. Beside "episode", "steps" would be the episode's length.
STEPS = (
    *("step", "global step", "env step", "env steps", "timestep", "timesteps", "frame", "frames"),
    *("iteration", "epoch", "episode", "steps", "total steps", "time/total_timesteps"),
)
UNFINISHED = ("crashed", "failed", "killed", "preempted", "running", "pending")
MULTIPLES = {"k": 1e3, "K": 1e3, "M": 1e6, "B": 1e9}

Curve = tuple[Mapping[str, str], list[Row]]  # a run's names, and its rows


def score_columns(source: Source) -> Columns:
    """A method or a task needs no column if an option may give it."""
    options = source.options
    given = {*source.names(), *(x for x in NAMES if f"{{{x}}}" in (options.name_pattern or ""))}
    optional = {name: SPELLINGS[name] for name in NAMES if name in {"seed", *given}}
    last_resorts = [
        {"score": (options.metric,), "method": ("agent",), "task": ("env name",)},
        {"score": RETURNS if options.metric == "return" else (f"final {options.metric}",)},
        {"score": ("value",), "name": ("name",), "state": ("state",)},
        {"name": ("run name",), "state": ("status",)},
        *({"step": (spelling,)} for spelling in STEPS),
    ]
    required = {name: spellings for name, spellings in SPELLINGS.items() if name not in optional}
    return Columns(required, optional, last_resorts, options.columns)


def table_scores(source: Source, rows: Iterable[Row]) -> list[OutsideScore]:
    """A row without a score is kept, to be flagged."""
    curves: dict[object, Curve] = {}
    try:
        for row in without_summaries(source.path, rows, NAMES, nested=True):
            cells = row.cells
            if "task" in cells and not any(map(cells.get, SPELLINGS)):
                continue  # a note in another column
            run = _run_key(*map(cells.get, (*NAMES, "name"))) if "step" in cells else row.line
            if run not in curves:
                curves[run] = _names(source, row), []
            curves[run][1].append(row)
            if len(curves) > MAX_RECORDS:
                raise ValueError(f"{source.path} holds more than {MAX_RECORDS:,} runs and scores.")
    except ColumnError as error:
        advice = f" --column {error.name}=HEADER chooses a column." * (error.name in COLUMNS)
        if error.name in ("method", "task"):
            advice += f" If the file names no {error.name}: {source.advice(error.name)}"
        raise ValueError(f"{error}{advice}") from error
    return final_scores(source, list(curves.values()))


def final_scores(source: Source, curves: list[Curve]) -> list[OutsideScore]:
    """Each run's score at the last step where its cell is filled in."""
    if not curves:
        raise ValueError(f"{source.path} has a header but no scores.")
    steps = _step_numbers(source, curves)
    finals = [(names, row) for names, rows in curves for row in _last_rows(source, rows, steps)]
    scored = [row for _, row in finals if not _why_no_score(row) and row.cells["score"]]
    numbers = read_numbers(source.path, scored, "score", source.options.decimal)
    by_row = {id(row): number for row, number in zip(scored, numbers, strict=True)}
    return [
        source.score(
            row.place,
            names,
            by_row.get(id(row)),
            steps.get(row.cells.get("step", "")),
            _why_no_score(row),
        )
        for names, row in finals
    ]


@functools.lru_cache(maxsize=1 << 12)
def _run_key(method: str | None, task: str | None, seed: str | None, name: str | None) -> object:
    """Equal for the rows of one curve, also where they are typed a little differently."""
    return name_key(one_line(method)), name_key(one_line(task)), plain_seed(one_line(seed)), name


def _names(source: Source, row: Row) -> dict[str, str]:
    run_name = row.cells.get("name", "")
    stated = {name: row.cells[name] for name in NAMES if name in row.cells}
    return ({"seed": run_name} if run_name else {}) | source.names(run_name) | stated


def _step_numbers(source: Source, curves: list[Curve]) -> dict[str, float]:
    """The number that each step's text stands for. Empty unless some run has several steps."""
    if not any(
        x.cells.get("step") != rows[0].cells.get("step") for _, rows in curves for x in rows
    ):
        return {}
    examples = {x.cells["step"]: x for _, rows in curves for x in rows if x.cells.get("step")}
    factors = {text: MULTIPLES.get(text[-1], 1) for text in examples}
    bare = [
        row if factors[text] == 1 else replace(row, cells={"step": text[:-1]})
        for text, row in examples.items()
    ]
    numbers = read_numbers(source.path, bare, "step", source.options.decimal)
    return {text: number * factors[text] for text, number in zip(examples, numbers, strict=True)}


def _last_rows(source: Source, rows: list[Row], steps: Mapping[str, float]) -> list[Row]:
    """Several rows share the last step only if the table repeats a run."""
    if len(rows) == 1 or not steps:
        return rows
    # Loggers leave a cell empty at the steps where they wrote other figures.
    filled = [row for row in rows if row.cells["score"]]
    if not filled:
        return rows[-1:]
    if stepless := [row for row in filled if not row.cells["step"]]:
        raise ValueError(f"{source.path}, {stepless[0].place}: the step is empty.")
    last = max(steps[row.cells["step"]] for row in filled)
    return [row for row in filled if steps[row.cells["step"]] == last]


def _why_no_score(row: Row) -> str:
    """What a row has in place of a score. An unfinished run's latest value is no final score."""
    if (state := row.cells.get("state", "")).lower() in UNFINISHED:
        return state
    return row.cells["score"] if means_no_score(row.cells["score"]) else ""
