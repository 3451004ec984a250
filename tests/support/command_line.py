"""Runs `wanderlust` in this process, and reads what it wrote."""

import csv
import json
import sys
from pathlib import Path
from unittest import mock

from wanderlust.cli.main import main

CHECKOUT = Path(__file__).parents[2]


def wanderlust(*arguments):
    """The exit status. Hydra's own arguments and variables do not leak into other tests."""
    with mock.patch.object(sys, "argv", []), mock.patch.dict("os.environ"):
        return main([str(argument) for argument in arguments])


def train(run_dir, *overrides):
    """The result of a run that must succeed."""
    assert wanderlust("train", "threads=1", "gif=false", *overrides, f"run_dir={run_dir}") == 0
    return json.loads((run_dir / "result.json").read_text())


def read_rows(path):
    with open(path, encoding="utf-8") as file:
        return list(csv.DictReader(file))
