"""From a command line's KEY=VALUE arguments to plain values."""

import itertools
import math
import os
from pathlib import Path
from typing import Any

from hydra.core.override_parser.types import RangeSweep
from omegaconf import DictConfig, OmegaConf

from .composer import Composer
from .grammar import parse, quoted
from .limits import MAX_JOBS

CONFIG_DIR_FLAGS = ("--config-dir", "-cd")


def load_config(name: str, overrides: list[str]) -> dict[str, Any]:
    """Compose the config `name` with command-line overrides, as plain values."""
    return task_values(Composer().load_configuration(name, overrides))


def task_values(config: DictConfig) -> Any:
    """All but the `hydra` node, as plain values."""
    task = OmegaConf.masked_copy(config, [str(key) for key in config if key != "hydra"])
    return OmegaConf.to_container(task, resolve=True)


def plain_values(lines: list[str]) -> dict[str, Any]:
    """KEY=VALUE arguments by their dotted keys, for commands that compose no config."""
    overrides = parse(lines)
    for line, override in zip(lines, overrides, strict=True):
        if override.is_sweep_override() or override.is_delete():
            raise ValueError(f"Expected KEY=VALUE with one value, not {line!r}.")
    return {override.key_or_group: override.value() for override in overrides}


def expand_sweeps(lines: list[str]) -> list[list[str]]:
    """The overrides of each job that `a=1,2 b=3,4` stands for."""
    choices = []
    for line, override in zip(lines, parse(lines), strict=True):
        if override.is_interval_sweep():
            raise ValueError(f"{line} has no end of values. It needs hydra/sweeper=optuna.")
        if override.is_sweep_override():
            if isinstance(sweep := override.value(), RangeSweep) and _is_too_long(sweep):
                raise ValueError(f"{line} must have at most {MAX_JOBS:,} values.")
            values = override.sweep_string_iterator()
            choices.append([f"{override.get_key_element()}={value}" for value in values])
        else:
            choices.append([line])
        if not choices[-1]:
            raise ValueError(f"{line} has no values.")
    if math.prod(map(len, choices)) > MAX_JOBS:
        raise ValueError(f"A sweep can have at most {MAX_JOBS:,} runs. Split it.")
    return [list(job) for job in itertools.product(*choices)]


def _is_too_long(sweep: RangeSweep) -> bool:
    """Asked before the values are listed, which `shuffle` does all at once."""
    return len(list(itertools.islice(sweep.range(), MAX_JOBS + 1))) > MAX_JOBS


def search_path(config_dir: os.PathLike[str] | str) -> str:
    """The override that adds a user's folder of config groups."""
    path = Path(config_dir).expanduser().absolute()
    if not config_dir or not path.is_dir():
        raise ValueError(f"There is no folder {str(config_dir)!r} to take configs from.")
    return f"hydra.searchpath=[{quoted(f'file://{path}')}]"


def without_config_dir(arguments: list[str]) -> list[str]:
    """The arguments, with an override in place of the last `--config-dir FOLDER`."""
    folders, others, words = [], [], iter(arguments)
    for word in words:
        name, has_value, value = word.partition("=")
        if name in CONFIG_DIR_FLAGS:
            folders.append(search_path(value if has_value else next(words, "")))
        else:
            others.append(word)
    return [*folders[-1:], *others]
