"""Finds internal names, so that one tool can read every release, whatever its layout."""

import functools
import importlib
import re
from pathlib import Path

from wanderlust import intrinsic

ROOT = Path(intrinsic.__file__).parents[1]


def internal(name, file="*.py"):
    """What a module of the imported Wanderlust defines as `name`."""
    definition = re.compile(rf"^(class |def )?{name}\b[(: ]", re.MULTILINE)
    for path, text in _sources().items():
        if path.match(file) and definition.search(text):
            module = importlib.import_module(".".join(["wanderlust", *path.with_suffix("").parts]))
            if hasattr(module, name):
                return getattr(module, name)
    raise LookupError(f"No module defines {name}. If it was renamed, follow it in tests/promises.")


@functools.cache
def _sources():
    packages = (file.parent for file in ROOT.glob("*/__init__.py"))
    paths = sorted(path for package in packages for path in package.rglob("*.py"))
    return {path.relative_to(ROOT): path.read_text(encoding="utf-8") for path in paths}
