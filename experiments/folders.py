"""Folders that one process writes to and that are never written over, and their YAML files."""

import os
import re
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import yaml
from filelock import FileLock, Timeout

from ..core.files import write_atomically

LOCK = ".lock"
YAML_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)  # libyaml is ten times as fast


class FolderBusy(ValueError):
    """The folder at this path is not this process's to write to."""


class LockedFolder:
    """Write only inside `claim`."""

    def __init__(self, path: os.PathLike[str] | str) -> None:
        self.path = Path(path).expanduser()
        self._claimed: os.stat_result | None = None  # of the lock file

    @contextmanager
    def claim(self) -> Iterator[None]:
        """Keep other processes out. The system frees the lock if this one is killed."""
        lock = FileLock(self.path / LOCK, timeout=0)
        try:
            lock.acquire()
        except Timeout as error:
            raise FolderBusy(f"Another process is writing to {self.path}.") from error
        try:
            self._claimed = (self.path / LOCK).stat()
            for leftover in self.path.glob(".*.partial"):
                leftover.unlink()
            yield
        finally:
            self._claimed = None
            lock.release()

    def require_own(self) -> None:
        """Stop if the claimed folder has left its path, where another run may now be."""
        lock = self.path / LOCK
        if self._claimed and not (lock.exists() and os.path.samestat(self._claimed, lock.stat())):
            raise FolderBusy(
                f"{self.path} was moved, or its {LOCK} file deleted, while this run was using it. "
                "The run stops and writes nothing more. Resume it wherever its folder is now."
            )

    def save_file(self, name: str, data: bytes) -> None:
        self.require_own()
        write_atomically(self.path / name, data)


def save_yaml(values: Mapping[str, Any], path: Path) -> None:
    write_atomically(path, yaml.safe_dump(values, sort_keys=False).encode())


def load_yaml(path: Path) -> Any:
    try:
        return yaml.load(path.read_bytes(), YAML_LOADER)
    except (yaml.YAMLError, RecursionError) as error:
        raise ValueError(f"{path} is damaged: {error}") from error


def refuse_if_used(path: Path) -> None:
    """Nothing that exists is ever written over."""
    if path.exists() and (not path.is_dir() or any(x.name != LOCK for x in path.iterdir())):
        is_run = (path / "config.yaml").exists()
        advice = f"`wanderlust resume {path}` continues that run." if is_run else ""
        raise ValueError(f"{path} already exists and is not empty. Choose another folder. {advice}")


def new_directory(label: str) -> Path:
    """Make runs/<time>_<label>, with a number appended if that is taken."""
    name = time.strftime("%Y-%m-%d_%H-%M-%S_") + re.sub(r"[^\w.-]+", "-", label)[:120]
    Path("runs").mkdir(exist_ok=True)
    path, attempt = Path("runs", name), 1
    while True:
        try:
            path.mkdir()
        except FileExistsError:
            attempt += 1
            path = Path("runs", f"{name}_{attempt}")
        else:
            return path
