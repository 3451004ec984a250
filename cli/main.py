"""The `wanderlust` command."""

import difflib
import gc
import os
import pkgutil
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

# Modules load only when their command runs, so that `wanderlust --help` answers at once.
COMMANDS = {
    "train": ("train:main", "Train an agent with an intrinsic reward"),
    "resume": ("resume:main", "Continue or extend a run"),
    "eval": ("eval:main", "Evaluate a run on fresh episodes"),
    "diagnose": ("diagnose:main", "Probe what a bonus is good for"),
    "leaderboard": ("leaderboard:main", "Compare runs in tables, figures and a web page"),
    "motif": ("motif:main", "Run Motif's stages: collect, annotate, fit, report"),
    "frames": ("frames:main", "Draw the frames that a prompt pays most and least"),
    "design": ("design:main", "Have a language model write rewards, and train on each"),
    "bench": ("bench:main", "Measure speed beside the peers"),
    "cite": ("cite:main", "Print BibTeX for a reward, an agent or a run"),
    "list": ("listing:main", "Show the rewards, agents, environments, recipes and sweeps"),
}


def main(arguments: list[str] | None = None) -> int:
    """Run a command and return its exit status. WANDERLUST_DEBUG=1 shows tracebacks."""
    started = time.monotonic()
    name, *rest = (sys.argv[1:] if arguments is None else arguments) or ["--help"]
    if name in ("-h", "--help"):
        print("Usage: wanderlust COMMAND [KEY=VALUE ...]\n")
        print("\n".join(f"  {command:<13}{text}" for command, (_, text) in COMMANDS.items()))
        return 0
    if name == "--version":
        from importlib import metadata

        print("Wanderlust", metadata.version("wanderlust"))
        return 0
    if name not in COMMANDS:
        near = difflib.get_close_matches(name, COMMANDS) or COMMANDS
        return _fail(f"Unknown command {name!r}. Did you mean {' or '.join(near)}?")

    is_own_process = arguments is None
    with _long_lived(is_own_process):
        from gymnasium.error import DependencyNotInstalled
        from hydra.errors import HydraException
        from omegaconf.errors import OmegaConfBaseException

    explained = (ValueError, ImportError, OSError, FloatingPointError, DependencyNotInstalled)
    try:
        with _long_lived(is_own_process):
            command = pkgutil.resolve_name(f"{__package__}.{COMMANDS[name][0]}")
        command(rest, started)
    except (*explained, HydraException, OmegaConfBaseException) as error:
        if os.environ.get("WANDERLUST_DEBUG"):
            raise
        # A worker's note is its whole traceback.
        notes = [note for note in getattr(error, "__notes__", []) if "\n" not in note]
        return _fail(" ".join([str(error), *notes]))
    except KeyboardInterrupt as interrupt:
        with suppress(OSError):  # the terminal may be gone
            print(f"Interrupted. {interrupt}", file=sys.stderr)
        return 128 + getattr(interrupt, "signal_number", signal.SIGINT)
    if is_own_process:
        gc.freeze()  # the collector's last walks would take most of the exit's time
    return 0


@contextmanager
def _long_lived(is_own_process: bool) -> Iterator[None]:
    """Spare the garbage collector the modules imported inside. It walks torch's many times."""
    if is_own_process:
        gc.disable()
    try:
        yield
    finally:
        if is_own_process:
            gc.freeze()
            gc.enable()


def _fail(message: str) -> int:
    print(f"Error: {message}", file=sys.stderr)
    return 2
