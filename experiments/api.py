"""The commands as Python functions."""

import os
from collections.abc import Iterable, Mapping
from types import EllipsisType
from typing import Any

from .config.from_python import build_config
from .run import train as runs
from .run.evaluation import Evaluation
from .run.lead import Callback
from .run.stored import load_agent
from .run.trained import TrainedPolicy, evaluate_run

__all__ = ["evaluate", "leaderboard", "load_policy", "resume", "train"]

Choice = str | Mapping[str, Any]
RunDir = os.PathLike[str] | str
# Objects of their own, to tell a default, which a recipe may replace, from the same name stated.
DEFAULT_ENV, DEFAULT_AGENT = b"minigrid".decode(), b"ppo".decode()


def train(
    env: Choice = DEFAULT_ENV,
    agent: Choice = DEFAULT_AGENT,
    reward: Choice | EllipsisType | None = ...,
    *,
    callback: Callback | None = None,
    **settings: Any,
) -> dict[str, Any]:
    """As `wanderlust train`, with the same defaults. Returns what result.json holds.

    Args:
        env: A Gymnasium ID or a group, or a mapping with "id" and other `env.` settings.
        agent: A name, or a mapping with "name" and options.
        reward: Likewise, or None for no bonus. By default "e3b", or the recipe's or the paper's.
        callback: Called with each row of metrics.csv, as a dict. If it returns False, the run is
            evaluated and ends with a result, and `resume` can take it further.
        **settings: The other keys, such as `recipe`, `paper`, `total_steps`, `seed` and `run_dir`.
            `logger` is a name, a list of names, or a mapping from names to options.
            `config_dir` is a folder with your own choices, as `--config-dir` takes it.
    """
    chosen = (... if env is DEFAULT_ENV else env, ... if agent is DEFAULT_AGENT else agent)
    config = build_config(*chosen, reward or "none", settings)
    return runs.train(config, callback=_checked(callback))


def resume(run_dir: RunDir, *, callback: Callback | None = None, **changes: Any) -> dict[str, Any]:
    """As `wanderlust resume`, with a `callback` as for `train`. Returns what result.json holds."""
    return runs.resume(run_dir, changes, callback=_checked(callback))


def evaluate(run_dir: RunDir, **changes: Any) -> Evaluation:
    """As `wanderlust eval`. Give dotted keys as `**{"env.backend": "reference"}`."""
    return evaluate_run(run_dir, changes)


def load_policy(run_dir: RunDir, **changes: Any) -> TrainedPolicy:
    """A run's policy as a function of observations. It takes `device=` and `imports=`."""
    return TrainedPolicy(load_agent(run_dir, changes)[0])


def leaderboard(paths: RunDir | Iterable[RunDir], out: RunDir, **options: Any) -> dict[str, Any]:
    """As `wanderlust leaderboard`, with its flags as keywords. Returns each CSV file's rows."""
    from .report import build

    return build.leaderboard(paths, out, **options)


def _checked(callback: Callback | None) -> Callback | None:
    if callback is not None and not callable(callback):
        raise ValueError(f"callback must be a function of one row of metrics, not {callback!r}.")
    return callback
