"""`wanderlust resume` and `wanderlust eval`: a run folder, then KEY=VALUE changes."""

from collections.abc import Collection
from typing import Any

from ..experiments.config.overrides import plain_values
from ..experiments.run.train import RESUME_KEYS, resume
from ..experiments.run.trained import EVAL_KEYS, evaluate_run


def resume_command(arguments: list[str], started: float) -> None:
    """Continue or extend a run."""
    if parsed := _read("resume", arguments, RESUME_KEYS):
        resume(*parsed, started)


def eval_command(arguments: list[str], started: float) -> None:
    """Print a run's mean return and success on fresh episodes."""
    if parsed := _read("eval", arguments, EVAL_KEYS):
        result = evaluate_run(*parsed)
        print(f"{result.episodes} fresh episodes")
        print(f"Return:  {_with_interval(result.mean_return, result.return_interval)}")
        if result.success is not None:
            print(f"Success: {_with_interval(result.success, result.success_interval)}")


def _read(name: str, arguments: list[str], keys: Collection[str]) -> tuple[str, Any] | None:
    usage = f"Usage: wanderlust {name} RUN_DIR [KEY=VALUE ...]\nKeys: {', '.join(keys)}"
    if {"-h", "--help"} & set(arguments):
        print(usage)
        return None
    if not arguments:
        raise ValueError(f"Which run?\n{usage}")
    return arguments[0], plain_values(arguments[1:])


def _with_interval(mean: float, interval: tuple[float, float] | None) -> str:
    return f"{mean:,.3f}" + ("  (95%: {:,.3f} to {:,.3f})".format(*interval) if interval else "")
