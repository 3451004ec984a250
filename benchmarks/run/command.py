"""`wanderlust train`: hands the command line to Hydra, and each job to `train`."""

import os
import sys
from pathlib import Path
from typing import Any

import hydra
from hydra.core.hydra_config import HydraConfig
from hydra.types import RunMode
from omegaconf import DictConfig, OmegaConf

from ..overrides import checked_overrides, quoted
from ..presets import CONFIG_MODULE
from .folder import new_directory, refuse_if_used
from .train import train

FLAGS_WITH_VALUES = ("--cfg", "-c", "--package", "-p", "--info", "-i")


def main(arguments: list[str], started: float) -> None:
    """Run one job, or with -m one for each combination."""
    flags, lines = [], []
    for before, argument in zip(["", *arguments], arguments, strict=False):
        is_flag = argument.startswith("-") or (before in FLAGS_WITH_VALUES and "=" not in argument)
        (flags if is_flag else lines).append(argument)
    lines = checked_overrides("train", lines)
    if {"-m", "--multirun"} & set(flags):
        lines.append(f"hydra.sweep.dir={quoted(_sweep_directory(lines))}")

    @hydra.main(f"pkg://{CONFIG_MODULE}", "train", version_base="1.3")
    def job(config: DictConfig) -> None:
        values: Any = OmegaConf.to_container(config, resolve=True)
        runtime = HydraConfig.get()
        if runtime.mode == RunMode.MULTIRUN:
            train({**values, "run_dir": runtime.runtime.output_dir})
        else:
            train(values, started)

    os.environ["HYDRA_FULL_ERROR"] = "1"  # errors reach the command line's own handler unprinted
    sys.argv = ["wanderlust train", *lines, *flags]
    job()


def _sweep_directory(lines: list[str]) -> Path:
    stated = [line.partition("=")[2] for line in lines if line.startswith("run_dir=")]
    if not stated or stated[-1] == "null":
        return new_directory("sweep")
    path = Path(stated[-1].strip("'\"")).expanduser()
    refuse_if_used(path)
    return path
