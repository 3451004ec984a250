"""A sweep's folder, and which of its runs has a job's settings."""

import itertools
import os
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

from filelock import FileLock

from ...core.files import check_version
from ..config.rewards import reward_with_new_defaults
from ..config.settings import EnvSettings, RunSettings, agent_with_new_defaults
from ..folders import LOCK, load_yaml, refuse_if_used, save_yaml
from ..run.folder import RunFolder
from ..run.train import BUDGET_KEYS, OPERATING_KEYS
from .job import REQUEST

FORMAT_VERSION = 1
COMMANDS = "commands.txt"
NUMBER = "<number>"

Config = dict[str, Any]


class SweepFolder:
    """Gives each job the run folder that has its settings, or a new one.

    Args:
        varied: The top-level keys that the sweep varies. They always tell runs apart.
    """

    def __init__(self, path: Path, command: str, varied: Collection[str]) -> None:
        self.path, self._command = path, command
        self._ignored = {"run_dir", "env_file", *OPERATING_KEYS} - set(varied)
        self._runs: dict[str, list[tuple[Path, Config]]] = defaultdict(list)
        self._known: set[Path] = set()
        self._numbers = (n for n in itertools.count() if not (path / str(n)).exists())
        if not (path / COMMANDS).exists():
            refuse_if_used(path)

    @contextmanager
    def planning(self) -> Iterator[None]:
        """Call `place` inside. Another sweep on this folder waits meanwhile."""
        self.path.mkdir(parents=True, exist_ok=True)
        with FileLock(self.path / LOCK):
            if self._command:
                with open(self.path / COMMANDS, "a", encoding="utf-8", errors="replace") as file:
                    file.write(f"{self._command}\n")
                self._command = ""
            for path in self._run_folders():
                if path not in self._known:
                    self._remember(path, _stored_request(path))
            yield

    def place(self, settings: RunSettings, name: str) -> Path:
        """The folder for these settings. A new one is called `name`, with `NUMBER` filled in."""
        request = asdict(settings.with_all_defaults())
        wanted = request | {"agent": agent_with_new_defaults(request["agent"])}
        for path, stored in self._runs[_bucket(request)]:
            if all(self._agree(key, value, stored.get(key)) for key, value in wanted.items()):
                return path
        name = name.replace(NUMBER, str(next(self._numbers)))
        names = itertools.chain([name], (f"{name}_{n}" for n in itertools.count(2)))
        path = next(self.path / name for name in names if not (self.path / name).exists())
        if self._known.intersection(path.parents):
            raise ValueError(f"hydra.sweep.subdir would put {path} inside another run.")
        path.mkdir(parents=True)
        save_yaml({"format_version": FORMAT_VERSION, **request}, path / REQUEST)
        # So that reports see a run that never starts, or that fails before it is built.
        RunFolder(path).save_config({**request, "run_dir": str(path)})
        self._remember(path, wanted)
        return path

    def _agree(self, key: str, wanted: Any, stored: Any) -> bool:
        if key == "imports" and key in self._ignored:
            # A file that is added for a further reward leaves the earlier runs as they are.
            return _files(wanted) <= _files(stored) or _files(stored) <= _files(wanted)
        return key in self._ignored or wanted == stored

    def _remember(self, path: Path, request: Config) -> None:
        self._known.add(path)
        self._runs[_bucket(request)].append((path, request))

    def _run_folders(self) -> Iterator[Path]:
        for parent, folders, files in os.walk(self.path):
            visible = [] if REQUEST in files else [name for name in folders if name[0] != "."]
            folders[:] = sorted(visible, key=lambda name: (len(name), name))  # the oldest first
            if REQUEST in files:
                yield Path(parent)


def _stored_request(path: Path) -> Config:
    """What a run was started with, but with the budget that `resume` may have given it since."""
    folder, request = RunFolder(path), load_yaml(path / REQUEST)
    config = folder.load_config() if folder.config_file.exists() else request
    for file, values in ((path / REQUEST, request), (folder.config_file, config)):
        if not isinstance(values, Mapping) or not values.keys() >= {"env", "seed", *BUDGET_KEYS}:
            raise ValueError(f"{file} is damaged, so no job can be matched with it. Move that run.")
    check_version(request, FORMAT_VERSION, f"sweep's job ({path / REQUEST})")
    for group in ("reward", "agent", "env"):
        if not isinstance(request.get(group), Mapping):
            raise ValueError(f"{path / REQUEST} is damaged: it names no {group}. Move that run.")
    budget = {key: config[key] for key in BUDGET_KEYS}
    # A setting that is newer than the run counts as being at its default.
    completed = {
        "env": asdict(EnvSettings.from_config(request["env"])),
        "agent": agent_with_new_defaults(request["agent"]),
        "reward": reward_with_new_defaults(request["reward"]),
        "processes": request.get("processes", 1),
        "pretrain": request.get("pretrain", {}),
    }
    return {**request, **budget, **completed}


def _bucket(request: Config) -> str:
    return f"{request['env'].get('id')} {request['seed']}"


def _files(imports: Any) -> set[str]:
    names = imports if isinstance(imports, list) else [imports]
    return {os.path.normpath(str(name)).removesuffix(".py") for name in names}
