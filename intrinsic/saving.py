"""The saved form of a reward: plain values and tensors, so `weights_only=True` loads it."""

import copy
import os
import pickle
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

import torch
from torch import Tensor, nn

from .env_state import EnvState
from .learner import Learner
from .member import Member
from .tree import tree_map

FORMAT_VERSION = 1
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
    with _replacing(path) as file:
        torch.save(state, file)


def load_safely(path: Path) -> Any:
    """`torch.load` onto the CPU, running no code from the file. A large file is mapped."""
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


def snapshot(parts: nn.Module, signature: dict[str, str], num_envs: int) -> dict[str, Any]:
    """A copy of every tensor and optimiser in `parts`."""
    lifelong, per_env = _split(parts)
    optimizers = {name: learner.state_dict() for name, learner in _learners(parts).items()}
    tensors = {"lifelong": lifelong, "per_env": per_env, "optimizers": optimizers}
    return {
        "format_version": FORMAT_VERSION,
        "signature": signature,
        "num_envs": num_envs,
        **tree_map(lambda x: x.clone() if isinstance(x, Tensor) else copy.deepcopy(x), tensors),
    }


def restore(
    parts: nn.Module, signature: dict[str, str], num_envs: int | None, state: Mapping[str, Any]
) -> None:
    """Load a snapshot into `parts` whole, or raise and change nothing.

    Args:
        num_envs: What the snapshot must have. None loads only the lifelong state.
    """
    check_version(state, FORMAT_VERSION, "reward")
    for key in ("signature", "lifelong", "per_env", "optimizers"):
        if not isinstance(state.get(key), Mapping):
            raise ValueError(f"The saved reward is damaged: {key!r} is missing.")
    for what, own in signature.items():
        if (saved := state["signature"].get(what)) != own:
            raise ValueError(f"The state was saved for another {what}: {saved}, not {own}.")
    if num_envs is not None and state.get("num_envs") != num_envs:
        raise ValueError(
            f"The state was saved with num_envs={state.get('num_envs')}, not {num_envs}. "
            "Pass lifelong_only=True to load all but the memories of single environments."
        )
    lifelong, per_env = _split(parts)
    _check_fit(state["lifelong"], lifelong)
    if num_envs is not None:
        _check_fit(state["per_env"], per_env)
        per_env = state["per_env"]

    learners = _learners(parts)
    before = {name: learner.state_dict() for name, learner in learners.items()}
    try:
        for name, learner in learners.items():
            learner.load_state_dict(state["optimizers"][name])
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        for name, learner in learners.items():
            learner.load_state_dict(before[name])
        raise ValueError(f"The saved optimiser does not fit this reward: {error}") from error
    parts.load_state_dict({**state["lifelong"], **per_env})


def _learners(parts: nn.Module) -> dict[str, Learner]:
    return {name: part.learner for name, part in parts.named_modules() if isinstance(part, Member)}


def _split(parts: nn.Module) -> tuple[dict[str, Any], dict[str, Any]]:
    """The state of `parts`: what is lifelong, and what belongs to single environments."""
    modules = parts.named_modules(remove_duplicate=False)
    buffers = {
        f"{prefix}.{name}"
        for prefix, module in modules
        if isinstance(module, EnvState)
        for name, _ in module.named_buffers(recurse=False)
    }
    state = parts.state_dict()
    return (
        {name: value for name, value in state.items() if name not in buffers},
        {name: value for name, value in state.items() if name in buffers},
    )


def _check_fit(saved: Mapping[str, Any], own: Mapping[str, Any]) -> None:
    advice = "Build the reward with the options it was saved with."
    for name in sorted(saved.keys() ^ own.keys()):
        raise ValueError(f"Only one of the saved state and this reward has {name!r}. {advice}")
    for name, tensor in own.items():
        if not isinstance(tensor, Tensor):
            continue
        value = saved[name]
        shape = tuple(value.shape) if isinstance(value, Tensor) else type(value).__name__
        if shape != tensor.shape:
            raise ValueError(f"{name!r} was saved as {shape}, not {tuple(tensor.shape)}. {advice}")
        if not value.is_meta and value.isnan().any():
            raise ValueError(f"The saved reward is damaged: {name!r} holds NaN.")
