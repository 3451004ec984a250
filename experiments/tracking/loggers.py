"""The `logger` setting, and the guard that keeps a tracker's failure away from training."""

import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

from ...core.extras import import_extra, is_installed
from ...core.options import pick_options, refuse_unknown, unknown
from .trackers import TRACKERS, Ending, Scalars, TrackedRun, Tracker


def read_loggers(choice: Any, earlier: Mapping[str, Any] | None = None) -> dict[str, Any]:
    """Each tracker's options by its name, from a name, a list of names or such a mapping.

    A tracker that is only named keeps its `earlier` options.
    """
    if not isinstance(choice, Mapping):
        names = choice if isinstance(choice, list | tuple) else [choice or "csv"]
        choice = {str(name): (earlier or {}).get(str(name)) for name in names}
    loggers = {}
    for name, options in choice.items():
        if name == "csv":
            continue
        if name not in TRACKERS:
            raise unknown("logger", name, ["csv", *TRACKERS])
        if not isinstance(options := options or {}, Mapping):
            raise ValueError(f"logger.{name} must have the form {{KEY: VALUE}}, not {options!r}.")
        refuse_unknown(f"{name} option", options, TRACKERS[name])
        loggers[name] = pick_options(TRACKERS[name], options)
    return loggers


def require_trackers(loggers: Mapping[str, Any]) -> None:
    """Name a missing extra before the run starts. A package that is there is not imported yet."""
    for name in loggers:
        if not is_installed(name):
            import_extra(name, name, f"logger={name}")


class Trackers:
    """A run's trackers, open inside `with`. One that fails is reported and dropped."""

    def __init__(self, loggers: Mapping[str, Any], run: TrackedRun) -> None:
        self._loggers, self._run = loggers, run
        self._open: dict[str, Tracker] = {}

    def __enter__(self) -> Self:
        for name, options in self._loggers.items():
            with self._guard(name):
                self._open[name] = TRACKERS[name](self._run, **options)
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        ending: Ending = "finished" if error is None else "failed"
        if isinstance(error, KeyboardInterrupt):  # as which every signal to stop arrives
            ending = "interrupted"
        for name in list(self._open):
            with self._guard(name):
                self._open.pop(name).close(ending)

    def log(self, row: Mapping[str, Any]) -> None:
        """A row of metrics.csv."""
        self._tell(lambda tracker: tracker.log(row["env_steps"], _numbers(row)))

    def log_result(self, result: Mapping[str, Any], video: Path) -> None:
        """What result.json holds, and the video if there is one."""
        suite = {f"env/{name}": value for name, value in result["env_metrics"].items()}
        scalars, filmed = _numbers({**result, **suite}), video if video.exists() else None
        self._tell(lambda tracker: tracker.log_result(result["env_steps"], scalars, filmed))

    def _tell(self, call: Callable[[Tracker], None]) -> None:
        for name, tracker in list(self._open.items()):
            with self._guard(name):
                call(tracker)

    @contextmanager
    def _guard(self, name: str) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # noqa: BLE001
            # Printed, since a filter can turn a warning into an error.
            cause = f"{type(error).__name__}: {error}"
            print(f"{name} failed and is dropped; metrics.csv goes on. {cause}", file=sys.stderr)
            if name in self._open:
                with self._guard(name):
                    self._open.pop(name).close("failed")


def _numbers(row: Mapping[str, Any]) -> Scalars:
    return {name: value for name, value in row.items() if isinstance(value, int | float)}
