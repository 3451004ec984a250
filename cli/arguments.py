"""What commands share in reading their arguments."""

from collections.abc import Collection
from typing import Any

from ..experiments.config.overrides import plain_values


def answer_help(arguments: list[str], usage: str) -> bool:
    """Print `usage` if it is asked for. Returns whether it was."""
    is_asked = "-h" in arguments or "--help" in arguments
    if is_asked:
        print(usage)
    return is_asked


def read_run_and_changes(
    command: str, arguments: list[str], keys: Collection[str]
) -> tuple[str, dict[str, Any]] | None:
    """None if only help was asked for."""
    usage = f"Usage: wanderlust {command} RUN_DIR [KEY=VALUE ...]\nKeys: {', '.join(keys)}"
    if answer_help(arguments, usage):
        return None
    if not arguments:
        raise ValueError(f"Which run?\n{usage}")
    return arguments[0], plain_values(arguments[1:])
