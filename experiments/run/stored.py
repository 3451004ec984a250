"""Settings and agents from a run folder. Nothing that the folder names is ever imported."""

import os
from collections.abc import Collection, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import asdict
from typing import Any

from gymnasium.vector import VectorEnv

from ...agents.agent import Agent
from ...core.options import unknown
from ...core.torch_state import own_torch_state
from ...core.transitions import Transitions
from ...intrinsic.engine.saving import without_auto_weight
from ..config.rewards import reward_with_new_defaults
from ..config.settings import RunSettings
from ..config.user_code import import_user_code, loaded_module
from ..config.wrappers import own_modules
from ..tracking.loggers import read_loggers
from .assembly import build_agent, build_evaluation_envs
from .folder import RunFolder

LOAD_KEYS = ("device", "imports")


def stored_settings(
    config: Any, changes: Mapping[str, Any], changeable: Collection[str]
) -> RunSettings:
    """A stored config with the user's `changes`, whose keys may be dotted. Runs their `imports`."""
    if not isinstance(config, Mapping):
        raise ValueError(f"The stored settings are damaged: {config!r}.")
    for key, value in changes.items():
        if key not in changeable and f"{key.rpartition('.')[0]}.*" not in changeable:
            raise unknown("setting to change:", key, changeable)
        if key == "logger":
            value = read_loggers(value, read_loggers(config.get(key)))
        config = _with_value(config, key.split("."), value)
    settings = RunSettings.from_config(config)
    if "imports" in changes:
        import_user_code(settings.imports)
    else:
        _require_loaded(settings.imports)
    # Gymnasium would import the module of an ID such as "module:Task-v0".
    if ":" in str(settings.env.id) and "env.id" not in changes:
        _require_loaded([settings.env.id.partition(":")[0]])
    _require_loaded(own_modules(settings.env.wrappers))
    return settings


@own_torch_state()
def load_agent(
    run_dir: os.PathLike[str] | str,
    changes: Mapping[str, Any] | None = None,
    changeable: Collection[str] = LOAD_KEYS,
) -> tuple[Agent, RunSettings]:
    """A run's networks and frozen reward, in an agent whose one environment is closed."""
    folder = RunFolder(run_dir)
    checkpoint = folder.load_checkpoint()
    changes = {"device": "cpu", **(changes or {})}
    settings = stored_settings(checkpoint["config"], changes, changeable)
    with closing(build_evaluation_envs(settings, 1, 0)) as envs:
        agent = build_agent(settings, envs, small=True)
    with fitting(folder):
        agent.load_networks(checkpoint["agent"])
        if agent.reward is not None:
            agent.reward.load_state_dict(checkpoint["reward"], lifelong_only=True)
            agent.reward.eval()
    return agent, settings


def stored_play(
    run_dir: str, envs: VectorEnv, seed: int, device: str = "cpu"
) -> Iterator[Transitions]:
    """The steps of a run's policy in other `envs`."""
    agent, _ = load_agent(run_dir, {"device": device})
    if agent.envs.single_observation_space != envs.single_observation_space:
        raise ValueError(f"{run_dir} was trained on other observations.")
    return agent.play(envs, seed)


def start_from(settings: RunSettings, agent: Agent) -> None:
    """Give `agent` the networks of the run `init_from`, if the settings name one."""
    if settings.init_from is None:
        return
    folder = RunFolder(str(settings.init_from))
    checkpoint = folder.load_checkpoint()
    advice = "A policy with a context keeps needing it, such as by reward=irrl reward.weight=0. "
    with fitting(folder, advice):
        source = checkpoint["config"]
        if source["agent"]["name"] != settings.agent["name"]:
            raise ValueError(
                f"init_from needs agent={source['agent']['name']}, as in {folder.path}."
            )
        is_same = reward_with_new_defaults(source["reward"]) == settings.reward
        has_same_reward = is_same or bool(settings.pretrain)
        reward_state = checkpoint["reward"] if has_same_reward else None
        if reward_state and _task_rewards(source) != _task_rewards(asdict(settings)):
            reward_state = without_auto_weight(reward_state)
        agent.start_from(checkpoint["agent"], reward_state)
    taken = "networks" if reward_state is None else "networks and reward"
    print(f"Starting from the {taken} of {folder.path}.")


@contextmanager
def fitting(folder: RunFolder, advice: str = "") -> Iterator[None]:
    """Says which checkpoint it was whose contents did not fit."""
    try:
        yield
    except (RuntimeError, KeyError, TypeError, AttributeError) as error:
        detail = " ".join(repr(error).replace("\\n", " ").replace("\\t", "").split())[:300]
        raise ValueError(
            f"{folder.checkpoint_file} does not fit these spaces and settings. {advice}{detail}"
        ) from error


def _task_rewards(config: Mapping[str, Any]) -> list[Any]:
    """The settings that decide the task's rewards as the agent gets them."""
    env, agent = config["env"], config["agent"]
    scaling = [agent.get("extrinsic_weight"), agent.get("clip_rewards")]
    return [env["id"], env["kwargs"], env.get("wrappers", []), *scaling]


def _with_value(config: Any, path: list[str], value: Any) -> Any:
    if not path:
        return value
    if not isinstance(config, Mapping):
        raise ValueError(f"The run has {config!r} there, with no {path[0]!r} to change.")
    return {**config, path[0]: _with_value(config.get(path[0], {}), path[1:], value)}


def _require_loaded(names: list[str] | str) -> None:
    for name in map(str, [names] if isinstance(names, str) else names):
        if loaded_module(name) is None:
            raise ValueError(
                f"This run needs the code in {name!r}, and loading imports nothing by itself. "
                f"If you trust it, add imports=[{name}]."
            )
