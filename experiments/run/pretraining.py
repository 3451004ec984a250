"""The run without a task that `pretrain.steps` puts before a run. Runs that can share it, do."""

import hashlib
import json
from collections.abc import Callable, Mapping
from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from typing import Any

from filelock import FileLock

from ...agents.zero_shot.agent import ZeroShotAgent, stated_goal
from ...core.torch_state import own_torch_state
from ..config.rewards import Options, map_rewards
from ..config.settings import RunSettings
from .assembly import build_agent, build_envs, build_evaluation_envs
from .captions import with_task_objective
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
    config |= {
        "pretrain": {},
        "logger": {},
        "reward": map_rewards(_drawing_skills, config["reward"]),
    }
    defining = {key: value for key, value in config.items() if key not in UNSHARED}
    digest = hashlib.sha256(json.dumps(defining, sort_keys=True).encode()).hexdigest()[:8]
    parent = Path("runs") if settings.run_dir is None else RunFolder(settings.run_dir).path.parent
    name = f"{settings.agent['name']}_{settings.reward['name']}_seed{settings.seed}_{digest}"
    return config | {"run_dir": str(parent / FOLDER / name)}


def pretrained(settings: RunSettings, finish: Callable[[Mapping[str, Any]], object]) -> Path:
    """The folder of the finished pretraining. `finish` trains or resumes a config in its folder."""
    config = pretraining_config(settings)
    _require_adaptable(with_task_objective(settings), RunSettings.from_config(config))
    folder = RunFolder(config["run_dir"])
    folder.path.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder.path}.lock"):  # the runs of other tasks wait here
        if not folder.result_file.exists():
            print(f"Pretraining for {config['total_steps']:,} steps in {folder.path}.")
            finish(config)
    return folder.path


def _drawing_skills(options: Options) -> Options:
    """Without the skill that this reward would hold."""
    if "skill" not in options:
        return options
    return {key: value for key, value in options.items() if key != "skill"}


@own_torch_state()
def _require_adaptable(second: RunSettings, first: RunSettings) -> None:
    """Find the second run's mistakes before the first has taken its time."""
    with closing(build_envs(second, 1, 0)) as envs, closing(build_envs(first, 1, 0)) as earlier:
        agent = build_agent(second, envs, small=True)
        for space in ("single_observation_space", "single_action_space"):
            own, other = getattr(envs, space), getattr(earlier, space)
            if type(own) is not type(other) or own.shape != other.shape:
                raise ValueError(f"The pretraining has the space {other}, and the task {own}.")
    if isinstance(agent, ZeroShotAgent):
        with closing(build_evaluation_envs(second, 1, 0)) as envs:
            if stated_goal(envs) is None:
                raise ValueError(
                    f"After pretraining, {agent.name} only heads for the task's goal, and this "
                    f"{second.env.id} states none. Train it without pretrain, and then give "
                    "wanderlust eval a goal= or a reward=."
                )
