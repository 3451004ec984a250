"""Runs, sweeps and reports. The names exported here are kept in every later release."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .api import evaluate, leaderboard, load_policy, resume, train
    from .report.loading import load_runs
    from .run.datasets import load_dataset

__all__ = [
    "evaluate",
    "leaderboard",
    "load_dataset",
    "load_policy",
    "load_runs",
    "resume",
    "train",
]


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


def __getattr__(name: str) -> Any:
    # On first use, so that a process that only watches a sweep's job never loads torch.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module = {"load_runs": ".report.loading", "load_dataset": ".run.datasets"}.get(name, ".api")
    return getattr(importlib.import_module(module, __name__), name)
