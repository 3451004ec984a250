"""`wanderlust eval`: how good is a run's policy?"""

from ..experiments.config.grammar import quoted
from ..experiments.run.trained import EVAL_KEYS, evaluate_run
from .arguments import read_run_and_changes


def main(arguments: list[str], started: float) -> None:
    """Print a run's mean return and success on fresh episodes."""
    run, changes = arguments[:1], map(_with_quoted_formula, arguments[1:])
    if parsed := read_run_and_changes("eval", [*run, *changes], EVAL_KEYS):
        result = evaluate_run(*parsed)
        print(f"{result.episodes} fresh episodes")
        print(f"Return:  {_with_interval(result.mean_return, result.return_interval)}")
        if result.success is not None:
            print(f"Success: {_with_interval(result.success, result.success_interval)}")


def _with_quoted_formula(line: str) -> str:
    key, _, value = line.partition("=")
    return f"{key}={quoted(value)}" if key == "reward" else line


def _with_interval(mean: float, interval: tuple[float, float] | None) -> str:
    return f"{mean:,.3f}" + ("  (95%: {:,.3f} to {:,.3f})".format(*interval) if interval else "")
