"""`wanderlust resume`: continue or extend a run."""

from ..experiments.run.train import RESUME_KEYS, resume
from .arguments import read_run_and_changes


def main(arguments: list[str], started: float) -> None:
    """Continue or extend a run."""
    if parsed := read_run_and_changes("resume", arguments, RESUME_KEYS):
        resume(*parsed, started)
