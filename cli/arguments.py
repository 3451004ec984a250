"""The arguments of commands that take a run folder, then KEY=VALUE changes."""

from collections.abc import Collection
from typing import Any

from ..experiments.config.overrides import plain_values


def read_run_and_changes(
    command: str, arguments: list[str], keys: Collection[str]
) -> tuple[str, dict[str, Any]] | None:
    """None if only help was asked for."""
    usage = f"Usage: wanderlust {command} RUN_DIR [KEY=VALUE ...]\nKeys: {', '.join(keys)}"
    if {"-h", "--help"} & set(arguments):
        print(usage)
        return None
    if not arguments:
        raise ValueError(f"Which run?\n{usage}")
    return arguments[0], plain_values(arguments[1:])
