"""`wanderlust train`: one run, a sweep, or one of Hydra's own flags."""

import os
import shlex
import sys

import hydra
from hydra.core.utils import run_job
from hydra.types import RunMode
from omegaconf import DictConfig

from ..experiments.config.overrides import (
    compose_checked,
    hydra_context,
    prepared,
    search_path,
    task_values,
    with_implied,
)
from ..experiments.config.presets import CONFIG_MODULE
from ..experiments.run.train import train

FLAGS_WITH_VALUES = ("--cfg", "-c", "--package", "-p", "--info", "-i")
SHOWING_FLAGS = {"--help", "-h", "--hydra-help", "--version", *FLAGS_WITH_VALUES}


def main(arguments: list[str], started: float) -> None:
    """Run one job, or with -m or `sweep=` one for each combination."""
    lines, flags, is_sweep = _read(arguments)
    if flags and is_sweep and not SHOWING_FLAGS & {flag.partition("=")[0] for flag in flags}:
        raise ValueError(f"A sweep does not take {flags[0]}. See `wanderlust train --help`.")
    if flags:
        _hand_to_hydra(lines, flags, started)
    elif is_sweep or (config := compose_checked("train", lines)).hydra.mode == RunMode.MULTIRUN:
        from ..experiments.sweep.start import sweep

        sweep(lines, shlex.join(["wanderlust", "train", *arguments]))
    else:
        _run_once(config, started)


def _read(arguments: list[str]) -> tuple[list[str], list[str], bool]:
    """The overrides, the flags that are Hydra's to answer, and whether this is a sweep."""
    lines, flags, is_multirun = [], [], False
    words = iter(arguments)
    for word in words:
        name, has_value, value = word.partition("=")
        if word in ("-m", "--multirun"):
            is_multirun = True
        elif name in ("--config-dir", "-cd"):
            lines.insert(0, search_path(value if has_value else next(words, "")))
        elif word.startswith("-") or (not has_value and flags and flags[-1] in FLAGS_WITH_VALUES):
            flags.append(word)
        else:
            lines.append(word)
    is_named = any(line.lstrip("+").startswith("sweep=") and line != "sweep=null" for line in lines)
    return lines, flags, is_multirun or is_named or "hydra.mode=MULTIRUN" in lines


def _run_once(config: DictConfig, started: float) -> None:
    """As `hydra.main` does, which would compose the config twice more."""
    context = hydra_context(config)
    context.callbacks.on_run_start(config=config, config_name="train")
    job = run_job(
        lambda task: train(task_values(task), started), config, "hydra.run.dir", None, context
    )
    context.callbacks.on_run_end(config=config, config_name="train", job_return=job)
    if isinstance(job._return_value, Exception):  # `return_value` would print the overrides first
        raise job._return_value


def _hand_to_hydra(lines: list[str], flags: list[str], started: float) -> None:
    @hydra.main(f"pkg://{CONFIG_MODULE}", "train", version_base="1.3")
    def job(config: DictConfig) -> None:
        train(task_values(config), started)

    os.environ["HYDRA_FULL_ERROR"] = "1"  # errors reach the command line's own handler unprinted
    sys.argv = ["wanderlust train", *prepared(with_implied(lines)), *flags]
    job()
