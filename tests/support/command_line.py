"""Runs `wanderlust` in this process, and reads what it wrote."""

import csv
import json
import sys
from contextlib import chdir, contextmanager
from pathlib import Path
from unittest import mock

import gymnasium as gym

from wanderlust.agents.registry import AGENTS
from wanderlust.cli.main import main
from wanderlust.intrinsic.registry import REWARDS

CHECKOUT = Path(__file__).parents[2]


def wanderlust(*arguments):
    """The exit status. Hydra's own arguments and variables do not leak into other tests."""
    with mock.patch.object(sys, "argv", ["wanderlust"]), mock.patch.dict("os.environ"):
        return main([str(argument) for argument in arguments])


def train(run_dir, *overrides):
    """The result of a run that must succeed."""
    assert wanderlust("train", "threads=1", "gif=false", *overrides, f"run_dir={run_dir}") == 0
    return json.loads((run_dir / "result.json").read_text())


@contextmanager
def working_in(folder):
    """Afterwards, the code that was imported from there is forgotten, with what it registered."""
    with (
        chdir(folder),
        mock.patch.object(sys, "path", sys.path.copy()),
        mock.patch.dict(AGENTS),
        mock.patch.dict(REWARDS),
        mock.patch.dict(gym.registry),
    ):
        yield
    for name, module in list(sys.modules.items()):
        if str(getattr(module, "__dict__", {}).get("__file__")).startswith(str(folder)):
            del sys.modules[name]


def write(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text, encoding="utf-8")


def read_rows(path):
    with open(path, encoding="utf-8") as file:
        return list(csv.DictReader(file))
