"""Files that are written whole or not at all, and read without running code."""

import os
import pickle
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

import torch

MAP_ABOVE_BYTES = 256 << 20
UNREADABLE = (
    *(RuntimeError, EOFError, OSError, ValueError, LookupError),
    *(pickle.PickleError, zipfile.BadZipFile, zlib.error),
)


def check_version(state: Any, current: int, what: str) -> None:
    """Refuse what is not a saved `what`, or comes from a later release."""
    version = state.get("format_version") if isinstance(state, Mapping) else None
    if not isinstance(version, int) or version < 1:
        raise ValueError(f"This is not a saved {what}: it has no format_version.")
    if version > current:
        raise ValueError(
            f"This {what} has format version {version}, and this release reads up to {current}. "
            "Upgrade Wanderlust."
        )


def _expanded(path: Path) -> Path:
    return Path(os.path.expanduser(path))  # Path.expanduser would refuse a file such as "~old.pt"


@contextmanager
def _replacing(path: Path) -> Iterator[BinaryIO]:
    """A reader finds the old file or the new one, never a part."""
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        with open(partial, "wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    except (OSError, RuntimeError) as error:
        # When a write fails, torch raises a RuntimeError of its own on top.
        cause = error if isinstance(error, OSError) else error.__context__
        if not isinstance(cause, OSError):
            raise
        raise OSError(cause.errno, cause.strerror, str(path)) from error
    finally:
        partial.unlink(missing_ok=True)


def write_atomically(path: Path, data: bytes) -> None:
    """Write whole or not at all."""
    with _replacing(path) as file:
        file.write(data)


def save_atomically(state: Mapping[str, Any], path: Path) -> None:
    """`torch.save`, whole or not at all."""
    with _replacing(_expanded(path)) as file:
        torch.save(state, file)


def load_safely(path: Path) -> Any:
    """`torch.load` onto the CPU, running no code from the file. A large file is mapped."""
    path = _expanded(path)
    with open(path, "rb") as file:
        try:
            # torch ignores the checksums that it writes, so a changed byte would pass unnoticed.
            archive = zipfile.ZipFile(file)
            # It also leaves a tensor unfilled whose entry is marked as a directory.
            if archive.testzip() or any(part.external_attr & 0x10 for part in archive.infolist()):
                raise zipfile.BadZipFile("A checksum or an attribute is wrong.")
            is_large = path.stat().st_size > MAP_ABOVE_BYTES
            return torch.load(path, map_location="cpu", weights_only=True, mmap=is_large)
        except UNREADABLE as error:
            message = f"{path} is damaged, or holds more than tensors and numbers."
            raise ValueError(message) from error
