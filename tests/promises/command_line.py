"""Describes the commands, their flags and their configs by running them in this process."""

import argparse
import contextlib
import importlib
import importlib.util
import inspect
import io
import itertools
import os
import re
import runpy
import shlex
import sys
import warnings
from pathlib import Path
from unittest import mock

import yaml

from promises.compare import REQUIRED
from promises.internals import ROOT, internal
from promises.signatures import (
    plain,
)
from wanderlust.benchmarks import cli

# `python -m` of each, and whether it answers --help.
DOCUMENTED_MODULES = {
    "wanderlust.benchmarks.cli": True,
    "wanderlust.benchmarks.studies": True,
    "wanderlust.benchmarks.studies.publish": False,
    "wanderlust.benchmarks.studies.recipes": True,
    "wanderlust.benchmarks.studies.tracks": True,
    "wanderlust.benchmarks.report.timing": True,
}
# Hydra and argparse know nothing of these commands' keys.
COMMAND_KEYS = {
    "resume": ("RESUME_KEYS",),
    "eval": ("EVAL_KEYS",),
    "motif": ("STAGES",),
    "frames": ("OWN_KEYS", "cli/frames.py"),
}


def _conf_choices(group):
    return sorted(path.stem for path in (ROOT / "conf" / group).glob("*.yaml"))


def train_commands():
    """Few commands that between them make every choice, and pair every agent with every suite."""
    pairs = itertools.product(_conf_choices("agent"), _conf_choices("env"))
    columns = (
        [f"agent={agent} env={env}" for agent, env in pairs],
        [f"reward={reward}" for reward in _conf_choices("reward")],
        [f"logger={logger}" for logger in _conf_choices("logger")],
    )
    rows = [" ".join(row).split() for row in itertools.zip_longest(*columns, fillvalue="")]
    groups = ("recipe", "sweep", "paper", "unsupervised")
    rows += [[f"{group}={x}"] for group in groups for x in _conf_choices(group)]
    return [shlex.join(["wanderlust", "train", *row]) for row in [[], *rows]]


def describe_config(command):
    """Every key and value that a `wanderlust train` command composes."""
    config = yaml.safe_load(_output_of(*shlex.split(command)[1:], "--cfg", "all"))
    sweeper = config.pop("hydra")["sweeper"]
    config["sweeper"] = {key: sweeper.get(key) for key in ("_target_", "params", "n_trials")}
    # An added entry would change what these mean, so each counts as one value.
    for section, key in [("env", "kwargs"), ("env", "eval_kwargs"), ("sweeper", "params")]:
        config[section][key] = plain(config[section][key])
    # Likewise, a config that began to set a reward's option would change that option's default.
    config["reward"] = plain(config["reward"])
    return _with_plain_values(config)


def _with_plain_values(config):
    if isinstance(config, dict):
        return {key: _with_plain_values(value) for key, value in config.items()}
    return plain(config)


def commands():
    return re.findall(r"^  (\w+) ", _output_of("--help"), re.MULTILINE)


def describe_command(name):
    if name not in commands():
        return "not a command"
    if name == "list":
        return {}
    with _watching_argparse() as parsers:
        usage = _output_of(name, "--help")
    if parsers:
        return _describe_parser(parsers[0])
    description = {"flags": sorted(set(re.findall(r"(?<=\s)--?[a-z][\w-]*", usage)))}
    if name in COMMAND_KEYS:
        description["keys"] = list(internal(*COMMAND_KEYS[name]))
    if name in ("bench", "diagnose"):
        config = yaml.safe_load((ROOT / "conf" / f"{name}.yaml").read_text(encoding="utf-8"))
        description["config"] = _with_plain_values(config)
    return description


def describe_python_m(module):
    if not DOCUMENTED_MODULES[module]:
        source = inspect.getsource(importlib.import_module(module))
        return {"runs": '__name__ == "__main__"' in source}
    with (
        _watching_argparse() as parsers,
        _as_a_process(module, "--help") as output,
        warnings.catch_warnings(action="ignore", category=RuntimeWarning),  # imported already
    ):
        runpy.run_module(module, run_name="__main__")
    description = _describe_parser(parsers[0]) if parsers else {}
    return {"runs": "usage:" in output.getvalue().lower(), **description}


def _describe_parser(parser):
    description = {"defaults": {}, "choices": {}}
    for action in parser._actions:
        for flag in action.option_strings or [action.dest]:
            default = str(action.default) if isinstance(action.default, Path) else action.default
            description["defaults"][flag] = REQUIRED if action.required else plain(default)
            if action.choices:
                description["choices"][flag] = list(action.choices)
    return description


@contextlib.contextmanager
def _watching_argparse():
    """Yields a list, which receives each parser that prints its help."""
    parsers, print_help = [], argparse.ArgumentParser.print_help

    def noting(parser):
        parsers.append(parser)
        print_help(parser)

    with mock.patch.object(argparse.ArgumentParser, "print_help", noting):
        yield parsers


@contextlib.contextmanager
def _as_a_process(*argv):
    """Yields what is printed inside. Arguments, variables and a clean exit stay inside."""
    with (
        mock.patch.object(sys, "argv", list(argv)),
        mock.patch.dict(os.environ),
        contextlib.redirect_stdout(io.StringIO()) as output,
    ):
        try:
            yield output
        except SystemExit as stop:
            assert not stop.code, f"`{shlex.join(argv)}` ended with status {stop.code}."


def _output_of(*arguments):
    with _as_a_process("wanderlust", *arguments) as output:
        sys.exit(cli.main())
    return output.getvalue()
