"""The run folder: config.yaml, metrics.csv, checkpoint.pt and result.json."""

import csv
import io
import itertools
import json
import os
import pickle
import re
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import torch
from omegaconf import OmegaConf

from ...intrinsic.saving import check_version

FORMAT_VERSION = 1

Row = Mapping[str, float | None]


class RunFolder:
    """Reads and writes one run's files. `create` makes a new one."""

    def __init__(self, path: Path | str) -> None:
        self.path = Path(path)
        self.rows: list[Row] = []
        self._columns: list[str] = []

    @staticmethod
    def create(path: str | None, label: str, config: Mapping[str, Any]) -> "RunFolder":
        """Claim `path`, or a new folder under runs/, by writing the config into it."""
        folder = RunFolder(new_directory(label) if path is None else Path(str(path)).expanduser())
        refuse_if_used(folder.path)
        folder.path.mkdir(parents=True, exist_ok=True)
        try:  # exclusive, since another process may have passed the same check just now
            with open(folder.path / "config.yaml", "x", encoding="utf-8") as file:
                file.write(OmegaConf.to_yaml(dict(config)))
        except FileExistsError as error:
            raise ValueError(f"Another run has just claimed {folder.path}.") from error
        return folder

    def log(self, row: Row) -> None:
        """Append to metrics.csv. None is left empty."""
        self.rows.append(row)
        new_columns = [name for name in row if name not in self._columns]
        self._columns += new_columns
        text = io.StringIO()
        writer = csv.DictWriter(text, self._columns, lineterminator="\n")
        if new_columns:
            writer.writeheader()
            writer.writerows(self.rows)
            write_atomically(self.path / "metrics.csv", text.getvalue().encode())
        else:
            writer.writerow(row)
            with open(self.path / "metrics.csv", "a", encoding="utf-8") as file:
                file.write(text.getvalue())

    def save_checkpoint(self, state: Mapping[str, Any]) -> None:
        data = io.BytesIO()
        torch.save({"format_version": FORMAT_VERSION, **state}, data)
        write_atomically(self.path / "checkpoint.pt", data.getvalue())

    def load_checkpoint(self) -> dict[str, Any]:
        """Never runs code from the file."""
        path = self.path / "checkpoint.pt"
        try:
            state = torch.load(path, map_location="cpu", weights_only=True)
        except (RuntimeError, EOFError, OSError, pickle.UnpicklingError) as error:
            raise ValueError(f"{path} cannot be read as a checkpoint: {error}") from error
        check_version(state, FORMAT_VERSION, "checkpoint")
        return state

    def save_result(self, result: Mapping[str, Any]) -> None:
        text = json.dumps({"format_version": FORMAT_VERSION, **result}, indent=2, allow_nan=False)
        write_atomically(self.path / "result.json", f"{text}\n".encode())

    def load_result(self) -> dict[str, Any]:
        result = json.loads((self.path / "result.json").read_text(encoding="utf-8"))
        check_version(result, FORMAT_VERSION, "result")
        return result


def refuse_if_used(path: Path) -> None:
    """Nothing that exists is ever written over."""
    if path.exists() and (not path.is_dir() or any(path.iterdir())):
        raise ValueError(f"{path} already exists and is not empty. Choose another run_dir.")


def new_directory(label: str) -> Path:
    """Make runs/<time>_<label>, with a number appended if that is taken."""
    name = time.strftime("%Y-%m-%d_%H-%M-%S_") + re.sub(r"[^\w.-]+", "-", label)[:120]
    for attempt in itertools.count():
        path = Path("runs", f"{name}_{attempt}" if attempt else name)
        if not path.exists():
            try:
                path.mkdir(parents=True)
            except FileExistsError:
                if not path.exists():  # then it is runs itself that is no folder
                    raise
            else:
                return path
    raise AssertionError("unreachable")


def write_atomically(path: Path, data: bytes) -> None:
    """A reader finds the old file or the new one, never a part."""
    partial = path.with_name(f".{path.name}.partial")
    with open(partial, "wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    partial.replace(path)
