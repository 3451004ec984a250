"""`wanderlust bench`: our speed and the peers', side by side."""

import shlex
import sys
import tempfile
import time
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path
from typing import Annotated, Any

from ..benchmarks.speed.catalogue import GROUPS, Machine, Row
from ..benchmarks.speed.jobs import JobRunner
from ..benchmarks.speed.report import Result, markdown
from ..benchmarks.speed.timing import ClockName, Timer
from ..core.devices import resolve_device
from ..core.options import Range, Width, unknown
from ..experiments.config.overrides import load_config
from ..experiments.config.settings import read_settings
from ..experiments.run.machine import default_threads, hardware
from ..experiments.tables.writing import write_table
from .arguments import answer_help

USAGE = f"""\
Usage: wanderlust bench [rows=[NAME,...]] [device=cuda] [threads=N] [seconds=2] [clock=cpu]
                        [baseline=CHECKOUT] [out=FILE.csv]

Measures Wanderlust beside its peers, and prints Markdown tables. A NAME is a reward such as e3b,
a task such as DoorKey-16x16-v0, or a table: {", ".join(GROUPS)}."""
PACKAGES = (
    "wanderlust",
    "torch",
    "numba",
    "minigrid",
    "envpool",
    "rllte-core",
    "stable_baselines3",
)


@dataclass(frozen=True)
class BenchSettings:
    """conf/bench.yaml explains each setting."""

    rows: list[str]
    device: str
    threads: Width | None
    seconds: Annotated[float, Range(0, 600)]
    clock: ClockName
    baseline: str | None
    out: str | None


def main(arguments: list[str], started: float) -> None:
    """Measure the chosen rows, and print each table as soon as it is complete."""
    if answer_help(arguments, USAGE):
        return
    settings = _read(arguments)
    runner = JobRunner(Timer(settings.seconds, clock=settings.clock))
    threads = settings.threads or default_threads()
    about = hardware(settings.device) | {"threads": threads, "clock": settings.clock}
    records: list[dict[str, Any]] = []
    with tempfile.TemporaryDirectory() as folder:
        baseline = settings.baseline and str(Path(settings.baseline).expanduser().absolute())
        machine = Machine(settings.device, threads, str(Path(folder, "rollouts.npz")), baseline)
        tables = choose_rows(machine, settings.rows)
        print(_heading(arguments, about), flush=True)
        for name, rows in tables.items():
            group = GROUPS[name]
            results = [Result(group, row, *_measure(runner, machine, name, row)) for row in rows]
            whole = len(rows) == len(list(group.rows(machine)))
            print(f"\n{markdown(group, results, whole)}", flush=True)
            records += [{"table": name, **result.record(), **about} for result in results]
            if settings.out is not None:
                write_table(records, Path(settings.out).expanduser())
    print(f"\nMeasured in {time.monotonic() - started:.0f} s.")
    if runner.failures:
        raise ChildProcessError("\n".join(["Some measurements failed.", *runner.failures]))


def choose_rows(machine: Machine, names: list[str] | str) -> dict[str, list[Row]]:
    """The rows that `names` choose, by table. No names choose all."""
    names = [names] if isinstance(names, str) else names
    tables = {name: list(group.rows(machine)) for name, group in GROUPS.items()}
    known = [*tables, *(row.name for rows in tables.values() for row in rows)]
    for name in names:
        if name not in known:
            raise unknown("row", name, known)
    chosen = {}
    for table, rows in tables.items():
        rows = [row for row in rows if not names or table in names or row.name in names]
        if rows:
            chosen[table] = rows
    return chosen


def _read(arguments: list[str]) -> BenchSettings:
    # Nothing here can be swept, so rows=a,b can only mean a list.
    lines = [f"rows=[{a[5:].strip('[]')}]" if a.startswith("rows=") else a for a in arguments]
    settings = read_settings(BenchSettings, load_config("bench", lines), "bench")
    if settings.device != "cpu" and resolve_device(settings.device).type != "cuda":
        raise ValueError(f"device must be cpu, cuda or cuda:N, not {settings.device!r}.")
    if settings.clock == "cpu" and settings.device != "cpu":
        raise ValueError("clock=cpu would miss the GPU's time. Use it with device=cpu.")
    if (
        settings.baseline is not None
        and not Path(f"{settings.baseline}/agents").expanduser().is_dir()
    ):
        raise ValueError(f"baseline must be a checkout of Wanderlust, not {settings.baseline}.")
    if settings.out is not None:
        out = Path(settings.out).expanduser()
        if out.is_dir() or not out.parent.is_dir():
            raise ValueError(f"out must name a file in a folder that exists, not {settings.out}.")
    return settings


def _measure(runner: JobRunner, machine: Machine, table: str, row: Row) -> list[dict[str, float]]:
    print(f"Measuring {table}: {row.work}", file=sys.stderr, flush=True)
    if machine.rollouts_file in row.ours.arguments.values():
        runner.figures(machine.recording)
    return [runner.figures(row.ours), runner.figures(row.peer)]


def _heading(arguments: list[str], about: dict[str, Any]) -> str:
    command = shlex.join(["wanderlust", "bench", *(a for a in arguments if a[:4] != "out=")])
    installed = {package.name: package.version for package in metadata.distributions()}
    versions = ", ".join(f"{name} {installed[name]}" for name in PACKAGES if name in installed)
    gpu = f"{about['gpu']}, " if about["gpu"] else ""
    return (
        f"`{command}` on {gpu}{about['cpu']}, {about['cores']} cores, {about['system']}.\n"
        f"Threads: {about['threads']}. Clock: {about['clock']}. Versions: {versions}.\n"
        "A ratio above 1 means that Wanderlust is faster. Pairs are Wanderlust / peer. The first\n"
        "call compiles kernels or loads them from the cache, and is left out of the speeds."
    )
