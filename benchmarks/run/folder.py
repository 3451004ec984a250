"""The run folder: config.yaml, metrics.csv, checkpoint.pt and result.json."""

import csv
import io
import json
import re
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from omegaconf import OmegaConf

from ...intrinsic.saving import check_version, load_safely, save_atomically, write_atomically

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
        save_atomically({"format_version": FORMAT_VERSION, **state}, self.path / "checkpoint.pt")

    def load_checkpoint(self) -> dict[str, Any]:
        state = load_safely(self.path / "checkpoint.pt")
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
