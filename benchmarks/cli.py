"""The `wanderlust` command."""

import difflib
import importlib
import os
import sys
import time

# Modules load only when their command runs, so that `wanderlust --help` answers at once.
COMMANDS = {
    "train": (".run.command", "Train an agent with an intrinsic reward"),
    "diagnose": (".diagnose.command", "Probe what a bonus is good for"),
    "list": (".listing", "Show the rewards, agents and environment groups"),
}


def main(arguments: list[str] | None = None) -> int:
    """Run a command and return its exit status. WANDERLUST_DEBUG=1 shows tracebacks."""
    started = time.monotonic()
    name, *rest = (sys.argv[1:] if arguments is None else arguments) or ["--help"]
    if name in ("-h", "--help"):
        print("Usage: wanderlust COMMAND [KEY=VALUE ...]\n")
        print("\n".join(f"  {command:<10}{text}" for command, (_, text) in COMMANDS.items()))
        return 0
    if name not in COMMANDS:
        near = difflib.get_close_matches(name, COMMANDS) or COMMANDS
        return _fail(f"Unknown command {name!r}. Did you mean {' or '.join(near)}?")

    from hydra.errors import HydraException
    from omegaconf.errors import OmegaConfBaseException

    explained = (ValueError, ImportError, OSError, FloatingPointError)
    try:
        importlib.import_module(COMMANDS[name][0], __package__).main(rest, started)
    except (*explained, HydraException, OmegaConfBaseException) as error:
        if os.environ.get("WANDERLUST_DEBUG"):
            raise
        return _fail(str(error))
    except KeyboardInterrupt:
        print("Interrupted.", file=sys.stderr)
        return 130
    return 0


def _fail(message: str) -> int:
    print(f"Error: {message}", file=sys.stderr)
    return 2


if __name__ == "__main__":
    sys.exit(main())
