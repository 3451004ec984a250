"""The run folder: config.yaml, metrics.csv, checkpoint.pt, and result.json or error.txt."""

import csv
import io
import json
import os
import traceback
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from ...core.files import check_version, load_safely, save_atomically
from ..folders import FolderBusy, LockedFolder, load_yaml, new_directory, refuse_if_used, save_yaml
from ..tables.writing import write_rows
from .metrics import read_intact_rows

CHECKPOINT_VERSION, RESULT_VERSION = 2, 1

Row = Mapping[str, Any]


class RunFolder(LockedFolder):
    """Reads one run's files. Write only inside `create` or `claim`."""

    def __init__(self, path: os.PathLike[str] | str) -> None:
        super().__init__(path)
        self.config_file, self.metrics_file = self.path / "config.yaml", self.path / "metrics.csv"
        self.checkpoint_file = self.path / "checkpoint.pt"
        self.result_file = self.path / "result.json"
        self.error_file = self.path / "error.txt"
        self._columns: list[str] = []

    @property
    def has_begun(self) -> bool:
        return self.checkpoint_file.exists() or self.metrics_file.exists()

    @staticmethod
    @contextmanager
    def create(path: str | None, label: str, config: Row) -> Iterator["RunFolder"]:
        """Claim the unused `path`, or a new folder under runs/, and write the config into it."""
        folder = RunFolder(new_directory(label) if path is None else str(path))
        refuse_if_used(folder.path)
        folder.path.mkdir(parents=True, exist_ok=True)
        with folder.claim():
            refuse_if_used(folder.path)  # another process may have been quicker
            folder.save_config(config)
            yield folder

    @contextmanager
    def noting_errors(self) -> Iterator[None]:
        """The run goes on: error.txt is removed, and comes back if it fails before its result."""
        self.require_own()
        self.error_file.unlink(missing_ok=True)
        try:
            yield
        except FolderBusy:
            raise
        except Exception as error:
            try:
                self.save_error(error)
            except (OSError, FolderBusy) as failure:
                error.add_note(f"Writing error.txt failed as well: {failure}.")
            raise

    def save_error(self, error: Exception) -> None:
        """The traceback, whose last line is the error. A run with a result has not failed."""
        lines = "".join(traceback.format_exception(error)).splitlines()
        last = " ".join(f"{type(error).__name__}: {error}".split())
        if not self.result_file.exists():
            text = "\n".join(lines if lines[-1] == last else [*lines, "", last])
            self.save_file(self.error_file.name, f"{text}\n".encode(errors="backslashreplace"))

    def load_error(self) -> str | None:
        """The last line of error.txt, if the run has failed."""
        if not self.error_file.exists():
            return None
        text = self.error_file.read_text(encoding="utf-8", errors="replace")
        return text.strip().rpartition("\n")[2]

    def require_run(self) -> None:
        if not (self.config_file.is_file() or self.checkpoint_file.is_file()):
            raise ValueError(f"{self.path} is no run folder: it has no config.yaml or checkpoint.")

    def save_config(self, config: Row) -> None:
        self.require_own()
        save_yaml(config, self.config_file)

    def load_config(self) -> Any:
        return load_yaml(self.config_file)

    def log(self, row: Row) -> None:
        """Append to metrics.csv. None is left empty."""
        self.require_own()
        if not self._columns or not row.keys() <= set(self._columns):
            self._write_rows([*read_intact_rows(self.metrics_file), row])
            return
        with open(self.metrics_file, "a", encoding="utf-8", newline="") as file:
            csv.DictWriter(file, self._columns, lineterminator="\n").writerow(row)

    def read_rows(self) -> list[dict[str, str]]:
        """The rows of metrics.csv, without a last one that a crash has cut short."""
        if not self.metrics_file.exists():
            return []
        text = self.metrics_file.read_bytes().decode("utf-8-sig", errors="replace")
        return list(csv.DictReader(io.StringIO(text[: text.rfind("\n") + 1], newline=None)))

    def keep_rows(self, count: int, env_steps: int) -> int:
        """Drop what was logged after a checkpoint, which is about to be logged again.

        The checkpoint counts `count` rows up to `env_steps`. Returns how many of them there are.
        """
        rows = read_intact_rows(self.metrics_file, count)
        rows = [row for row in rows if float(row["env_steps"]) <= env_steps]
        if len(rows) < count:
            warnings.warn(f"{self.metrics_file} lacks {count - len(rows)} rows.", stacklevel=2)
        if self.metrics_file.exists():
            self._write_rows(rows)
        return len(rows)

    def _write_rows(self, rows: Sequence[Row]) -> None:
        self.require_own()
        self._columns = write_rows(rows, self.metrics_file)

    def save_checkpoint(self, state: Row) -> None:
        self.require_own()
        if self.metrics_file.exists():  # the rows that it counts must outlast a power cut as well
            with open(self.metrics_file, "ab") as file:
                os.fsync(file.fileno())
        self.require_own()  # that may have taken a while
        save_atomically({"format_version": CHECKPOINT_VERSION, **state}, self.checkpoint_file)

    def load_checkpoint(self) -> dict[str, Any]:
        self.require_run()
        if not self.checkpoint_file.is_file():
            raise ValueError(f"{self.path} has no checkpoint.pt.")
        state = load_safely(self.checkpoint_file)
        check_version(state, CHECKPOINT_VERSION, "checkpoint")
        if missing := sorted({"config", "progress", "agent", "reward"} - state.keys()):
            raise ValueError(
                f"{self.checkpoint_file} is no run's checkpoint: it lacks {missing[0]!r}."
            )
        return state

    def save_result(self, result: Row) -> None:
        text = json.dumps({"format_version": RESULT_VERSION, **result}, indent=2, allow_nan=False)
        self.save_file(self.result_file.name, f"{text}\n".encode())

    def load_result(self) -> dict[str, Any]:
        try:
            result = json.loads(self.result_file.read_bytes())
        except (ValueError, RecursionError) as error:
            raise ValueError(f"{self.result_file} is damaged: {error}") from error
        check_version(result, RESULT_VERSION, "result")
        return result

    def shelve_result(self) -> None:
        """A run that goes on is not finished, but what it had reached is kept."""
        self.require_own()
        if self.result_file.exists():
            self.result_file.replace(self.path / f"result_{self.load_result()['env_steps']}.json")
