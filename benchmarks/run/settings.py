"""A composed config, checked."""

import importlib
import importlib.util
import os
import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

from ...intrinsic.options import (
    Count,
    NonNegative,
    PositiveFraction,
    Range,
    Width,
    parameters_of,
    pick_options,
    refuse_unknown,
)

MAX_DEFAULT_THREADS = 4  # the default networks are too small to keep more busy

RunSeed = Annotated[int, Range(0, 2**32 - 1)]
Settings = TypeVar("Settings")


@dataclass(frozen=True)
class EnvSettings:
    id: str
    num_envs: Count
    backend: Literal["auto", "kernel", "reference"]
    kwargs: dict[str, Any]
    eval_kwargs: dict[str, Any]


@dataclass(frozen=True)
class EvalSettings:
    episodes: Annotated[int, Range(1, 100_000)] | None
    every_steps: Count
    max_steps: Count

    def with_episodes(self, episodes: Any) -> "EvalSettings":
        return read_settings(EvalSettings, {**vars(self), "episodes": episodes}, "eval")


@dataclass(frozen=True)
class RunSettings:
    """conf/train.yaml explains each setting."""

    env: EnvSettings
    agent: dict[str, Any]
    reward: dict[str, Any]
    eval: EvalSettings
    seed: RunSeed
    total_steps: Annotated[int, Range(1)]
    stop_at_success: PositiveFraction | None
    run_dir: str | None
    init_from: str | None
    checkpoint_every_seconds: NonNegative
    device: str
    threads: Width | None
    imports: list[str]
    gif: bool

    @property
    def title(self) -> str:
        return "{}: {} with reward {}, seed {}".format(*self._names())

    @property
    def label(self) -> str:
        """For a folder's name."""
        return "{}_{}_{}_seed{}".format(*self._names())

    def _names(self) -> tuple[object, ...]:
        return self.env.id, self.agent["name"], self.reward["name"], self.seed

    @staticmethod
    def from_config(config: Mapping[str, Any]) -> "RunSettings":
        parts = {
            "env": read_settings(EnvSettings, config.get("env"), "env"),
            "eval": read_settings(EvalSettings, config.get("eval"), "eval"),
        }
        return read_settings(RunSettings, {**config, **parts}, "run")


def read_settings(kind: type[Settings], values: Any, what: str) -> Settings:
    """Build the dataclass `kind` from a mapping that has exactly its fields."""
    if not isinstance(values, Mapping):
        raise ValueError(f"The {what} settings must be a mapping, not {values!r}.")
    refuse_unknown(f"{what} setting", values, kind)
    for name in sorted(parameters_of(kind).keys() - values.keys()):
        raise ValueError(f"The {what} setting {name!r} is missing.")
    return kind(**pick_options(kind, values))


def default_threads() -> int:
    """One thread for each core that this process may use, unless OMP_NUM_THREADS says otherwise."""
    stated = os.environ.get("OMP_NUM_THREADS", "")
    if stated.isdigit() and int(stated) > 0:
        return int(stated)
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
    return min(cores or 1, MAX_DEFAULT_THREADS)


def import_user_code(names: Iterable[str] | str) -> None:
    """Run the modules or .py files that register a user's rewards and environments."""
    for name in map(str, [names] if isinstance(names, str) else names):
        path = Path(name if name.endswith(".py") else f"{name}.py").resolve()
        if path.is_file():
            loaded = sys.modules.get(path.stem)
            if loaded is not None and getattr(loaded, "__file__", None) != str(path):
                raise ValueError(f"imports: {name} has the name of another module. Rename it.")
            if str(path.parent) not in sys.path:
                sys.path.insert(0, str(path.parent))
            importlib.import_module(path.stem)
        elif name.endswith(".py") or importlib.util.find_spec(name.partition(".")[0]) is None:
            raise ValueError(f"imports: there is no file or module {name!r}.")
        else:
            importlib.import_module(name)
