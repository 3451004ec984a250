"""Imports of optional packages."""

import importlib
import importlib.util
from typing import Any


def import_extra(module: str, extra: str, purpose: str) -> Any:
    """Import `module`, or say which extra installs it."""
    package = module.partition(".")[0]
    if not is_installed(package):
        raise ModuleNotFoundError(
            f"{purpose} needs the package {package}. "
            f'Install it from the Wanderlust checkout with: pip install ".[{extra}]"',
            name=package,
        )
    return importlib.import_module(module)


def is_installed(package: str) -> bool:
    return importlib.util.find_spec(package) is not None
