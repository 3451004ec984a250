"""The run without a task that `pretrain.steps` puts before a run. Runs that can share it, do."""

import hashlib
import json
from collections.abc import Callable, Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

from filelock import FileLock

from ..config.settings import RunSettings
from .folder import RunFolder

FOLDER = ".pretrained"  # hidden, so that no leaderboard takes it for a task
UNSHARED = ("run_dir", "checkpoint_every_seconds", "device", "threads", "gif", "env_file")


def pretraining_config(settings: RunSettings) -> dict[str, Any]:
    """The settings of that run, with its folder beside this run's."""
    config, pretrain = asdict(settings), settings.pretrain
    config["env"]["id"] = pretrain.get("env_id") or settings.env.id
    config["env"]["kwargs"] |= pretrain.get("env_kwargs") or {}
    config["agent"]["extrinsic_weight"] = 0.0
    config |= {"total_steps": pretrain["steps"], "stop_at_success": None}
    config |= {"pretrain": {}, "logger": {}}
    defining = {key: value for key, value in config.items() if key not in UNSHARED}
    digest = hashlib.sha256(json.dumps(defining, sort_keys=True).encode()).hexdigest()[:8]
    parent = Path("runs") if settings.run_dir is None else RunFolder(settings.run_dir).path.parent
    name = f"{settings.agent['name']}_{settings.reward['name']}_seed{settings.seed}_{digest}"
    return config | {"run_dir": str(parent / FOLDER / name)}


def pretrained(settings: RunSettings, finish: Callable[[Mapping[str, Any]], object]) -> Path:
    """The folder of the finished pretraining. `finish` trains or resumes a config in its folder."""
    config = pretraining_config(settings)
    folder = RunFolder(config["run_dir"])
    folder.path.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder.path}.lock"):  # the runs of other tasks wait here
        if not folder.result_file.exists():
            print(f"Pretraining for {config['total_steps']:,} steps in {folder.path}.")
            finish(config)
    return folder.path
