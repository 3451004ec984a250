"""`wanderlust train`: one run, a sweep, or one of Hydra's own flags."""

import argparse
import shlex
import sys
from typing import NoReturn

import hydra
from hydra._internal.callbacks import Callbacks
from hydra._internal.hydra import Hydra
from hydra.core.utils import run_job
from hydra.main import _get_rerun_conf
from hydra.types import HydraContext, RunMode
from omegaconf import DictConfig

from ..experiments.config.composer import Composer
from ..experiments.config.overrides import task_values, without_config_dir
from ..experiments.run.train import train

INFO_TOPICS = ("all", "config", "defaults", "defaults-tree", "plugins", "searchpath")


def main(arguments: list[str], started: float) -> None:
    """Run one job, or with -m or `sweep=` one for each combination."""
    words, parser = without_config_dir(arguments), _flags()
    lines = [word for word in words if "=" in word and not word.startswith("-")]
    flags = parser.parse_intermixed_args([word for word in words if word not in lines])
    flags.overrides = lines = lines + flags.overrides  # ~KEY has no value
    composer, name = Composer(flags.config_path), flags.config_name
    if _show(Hydra("wanderlust", composer), parser, flags):
        return
    if flags.experimental_rerun:
        train(task_values(_get_rerun_conf(flags.experimental_rerun, lines)), started)
        return
    is_named = any(line.lstrip("+").startswith("sweep=") and line != "sweep=null" for line in lines)
    if not (flags.multirun or is_named or "hydra.mode=MULTIRUN" in lines):
        config = composer.load_configuration(name, lines)
        if config.hydra.mode != RunMode.MULTIRUN:
            _run_once(config, HydraContext(composer, Callbacks(config)), started)
            return
    if flags.run or flags.config_path or name != "train":
        raise ValueError("A sweep takes neither --run, --config-path nor --config-name.")
    from ..experiments.sweep.start import sweep

    sweep(lines, shlex.join(["wanderlust", "train", *arguments]))


def _flags() -> argparse.ArgumentParser:
    """Hydra's flags. `hydra.main` would use its own loader, and fails on Python 3.14."""
    parser = argparse.ArgumentParser("wanderlust train", add_help=False)
    parser.error = _refuse
    add, one_of = parser.add_argument, parser.add_mutually_exclusive_group().add_argument
    add("overrides", nargs="*", help="KEY=VALUE, with dots in nested keys")
    add("--help", "-h", action="store_true", help="Show the groups and settings")
    add("--hydra-help", action="store_true", help="Show Hydra's groups and these flags")
    add("--version", action="version", version=f"Hydra {hydra.__version__}")
    add("--multirun", "-m", action="store_true", help="Run each combination of values")
    one_of("--run", "-r", action="store_true", help="Run one job, which is the default")
    one_of("--cfg", "-c", choices=["job", "hydra", "all"], help="Show the config: job, hydra, all")
    add("--package", "-p", help="With --cfg, show only this part")
    add("--resolve", action="store_true", help="With --cfg or --help, fill in each ${...}")
    one_of("--info", "-i", nargs="?", const="all", choices=INFO_TOPICS, help=", ".join(INFO_TOPICS))
    one_of("--shell-completion", "-sc", action="store_true", help="With install=SHELL")
    add("--config-dir", "-cd", help="A folder with your own choices for the groups")
    add("--config-path", "-cp", help="A folder to use in place of the shipped configs")
    add("--config-name", "-cn", default="train", help="The main config in it")
    add("--experimental-rerun", help="Run a config that Hydra's callback has pickled")
    return parser


def _refuse(message: str) -> NoReturn:
    raise ValueError(f"{message}. `wanderlust train --hydra-help` lists the flags.")


def _show(app: Hydra, parser: argparse.ArgumentParser, flags: argparse.Namespace) -> bool:
    """Answer a flag that only shows something. Returns whether there was one."""
    name, lines = flags.config_name, flags.overrides
    if flags.help or flags.hydra_help:
        (app.app_help if flags.help else app.hydra_help)(name, parser, flags)
    elif flags.cfg:
        app.show_cfg(name, lines, flags.cfg, flags.package, flags.resolve)
    elif flags.resolve:
        raise ValueError("--resolve needs --cfg or --help.")
    elif flags.info:
        app.show_info(flags.info, name, lines)
    elif flags.shell_completion:
        sys.argv[0] = "wanderlust train"  # the command that the shell will complete
        app.shell_completion(name, lines)
    else:
        return False
    return True


def _run_once(config: DictConfig, context: HydraContext, started: float) -> None:
    """As `hydra.main` does, which would compose the config twice more."""
    context.callbacks.on_run_start(config=config, config_name="train")
    job = run_job(
        lambda task: train(task_values(task), started), config, "hydra.run.dir", None, context
    )
    context.callbacks.on_run_end(config=config, config_name="train", job_return=job)
    if isinstance(job._return_value, Exception):  # `return_value` would print the overrides first
        raise job._return_value
