"""The run without a task that `pretrain.steps` puts before a run. Runs that can share it, do."""

import hashlib
import json
from collections.abc import Callable, Mapping
from contextlib import closing
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from filelock import FileLock
from gymnasium.vector import VectorEnv

from ...agents.agent import AgentSettings
from ...agents.registry import find_agent
from ...agents.zero_shot.agent import ZeroShotAgent, stated_goal
from ...core.leaves import ActionLayout
from ...core.observations import ObservationLayout
from ...core.torch_state import own_torch_state
from ..config.rewards import Options, map_rewards
from ..config.settings import EnvSettings, RunSettings
from ..config.user_code import code_digest
from .assembly import build_agent, build_envs, build_evaluation_envs
from .captions import with_task_objective
from .folder import RunFolder

FOLDER = ".pretrained"  # hidden, so that no leaderboard takes it for a task
UNSHARED = ("run_dir", "checkpoint_every_seconds", "device", "threads", "gif", "env_file")


def pretraining_config(settings: RunSettings) -> dict[str, Any]:
    """The settings of that run, with its folder beside this run's."""
    first = replace(
        settings,
        env=_pretraining_env(settings),
        agent=settings.agent | {"extrinsic_weight": 0.0},
        reward=map_rewards(_drawing_skills, settings.reward),
        total_steps=settings.pretrain["steps"],
        stop_at_success=None,
        pretrain={},
        logger={},
    )
    parent = Path("runs") if settings.run_dir is None else RunFolder(settings.run_dir).path.parent
    name = f"{first.agent['name']}_{first.reward['name']}_seed{first.seed}_{_digest(first)}"
    return asdict(first) | {"run_dir": str(parent / FOLDER / name)}


def pretrained(settings: RunSettings, finish: Callable[[Mapping[str, Any]], object]) -> Path:
    """The folder of the finished pretraining. `finish` trains or resumes a config in its folder."""
    config, second = pretraining_config(settings), with_task_objective(settings)
    folder = RunFolder(config["run_dir"])
    _require_adaptable(second, RunSettings.from_config(config))
    if not folder.result_file.exists():
        _try_building(second)
    folder.path.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder.path}.lock"):  # the runs of other tasks wait here
        if folder.result_file.exists():
            print(f"Reusing the pretraining in {folder.path}. Delete that folder to train it anew.")
        else:
            print(f"Pretraining for {config['total_steps']:,} steps in {folder.path}.")
            finish(config)
    return folder.path


def _pretraining_env(settings: RunSettings) -> EnvSettings:
    env = settings.env
    if env_id := settings.pretrain.get("env_id"):
        # These are of the task's environment, and another may not know them.
        env = replace(env, id=env_id, kwargs={}, eval_kwargs={}, metrics=[])
    return replace(env, kwargs=env.kwargs | settings.pretrain.get("env_kwargs", {}))


def _digest(first: RunSettings) -> str:
    """Of all that decides what the pretraining learns. Evaluation changes nothing in an agent."""
    config = asdict(first.with_all_defaults())
    del config["eval"], config["env"]["eval_kwargs"]
    defining = {key: value for key, value in config.items() if key not in UNSHARED}
    defining["imports"] = code_digest(first.imports)
    return hashlib.sha256(json.dumps(defining, sort_keys=True).encode()).hexdigest()[:8]


def _drawing_skills(options: Options) -> Options:
    """Without the skill that this reward would hold."""
    if "skill" not in options:
        return options
    return {key: value for key, value in options.items() if key != "skill"}


@own_torch_state()
def _require_adaptable(second: RunSettings, first: RunSettings) -> None:
    """Refuse a task that the pretrained agent could not take up."""
    agent_class = find_agent(second.agent["name"])
    reading = agent_class.read_settings(second.agent)
    with closing(build_envs(second, 1, 0)) as envs, closing(build_envs(first, 1, 0)) as earlier:
        own, other = _spaces_as_read(envs, reading), _spaces_as_read(earlier, reading)
    for kind in own:
        if own[kind] != other[kind]:
            raise ValueError(
                f"The pretraining has the space of {kind} {other[kind]!r}, "
                f"and the task {own[kind]!r}."
            )
    if issubclass(agent_class, ZeroShotAgent):
        with closing(build_evaluation_envs(second, 1, 0)) as envs:
            if stated_goal(envs) is None:
                raise ValueError(
                    f"After pretraining, {agent_class.__name__} only heads for the task's goal, "
                    f"and this {second.env.id} states none. Train it without pretrain, and then "
                    "give wanderlust eval a goal= or a reward=."
                )


def _spaces_as_read(envs: VectorEnv, agent: AgentSettings) -> dict[str, str]:
    """What must be equal for networks to fit. A Box's bounds and unread entries may differ."""
    observations = ObservationLayout(envs.single_observation_space, agent.listed_keys, agent.layout)
    actions = ActionLayout(envs.single_action_space)
    return {"observations": observations.describe(), "actions": actions.describe()}


@own_torch_state()
def _try_building(second: RunSettings) -> None:
    """Find the second run's mistakes before the first has taken its time."""
    with closing(build_envs(second, 1, 0)) as envs:
        build_agent(second, envs, small=True)
