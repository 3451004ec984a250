"""From the arguments of Python's `train` to a config, composed as the command line's is."""

from collections.abc import Mapping
from typing import Any

from hydra.core.hydra_config import HydraConfig
from omegaconf import open_dict

from ...core.options import parameters_of
from .choices import group_choices
from .composer import GROUPS, Composer, hydra_left_as_found
from .grammar import as_override, uninterpolated
from .overrides import search_path, task_values
from .plain import as_plain
from .settings import RunSettings


def build_config(env: Any, agent: Any, reward: Any, settings: Mapping[str, Any]) -> Any:
    """The config of these choices, each a name or a mapping with "name", as plain values.

    A choice of `...` is the recipe's or the paper's, or else the default one.
    """
    given = {"env": env, "agent": agent, "reward": reward}
    given = {key: x for key, x in given.items() if x is not ...}
    for group, choice in given.items():
        if not isinstance(choice, str | Mapping):
            raise ValueError(f"{group} must be a name or a mapping of settings, not {choice!r}.")
    values = as_plain(given | dict(settings))
    with hydra_left_as_found():
        composer = Composer()
        config = composer.load_configuration("train", _take_choices(values, composer))
        with open_dict(config):  # the run's settings refuse unknown keys
            config.merge_with(_escaped(values))
        if not HydraConfig.initialized():
            HydraConfig.instance().set_config(config)  # for ${hydra:...} in a user's files
        return task_values(config)


def _take_choices(values: dict[str, Any], composer: Composer) -> list[str]:
    """Take the choices of files out of `values`, and return them as overrides."""
    config_dir = values.pop("config_dir", None)
    lines = [] if config_dir is None else [search_path(config_dir)]

    def own_choices(group: str) -> list[str]:
        return composer.get_group_options(group, overrides=lines) if config_dir else []

    env = values.get("env")
    if isinstance(env, str) and env not in group_choices("env") + own_choices("env"):
        values["env"] = {"id": env}
    chosen = {group: values.pop(group, None) for group in ("recipe", "paper", "unsupervised")}
    for group in ("env", "agent", "reward"):
        if isinstance(values.get(group), str):
            chosen[group] = values.pop(group)
        elif group in values:
            chosen[group] = values[group].pop("name", None)
    loggers = values.get("logger")
    names = loggers if isinstance(loggers, list) else [loggers]
    if names and all(name in own_choices("logger") for name in names):
        chosen["logger"] = values.pop("logger")
    elif isinstance(loggers, list):
        values["logger"] = {str(name): {} for name in names}
    for key, value in list(values.items()):
        is_setting = key in GROUPS or key in parameters_of(RunSettings)
        if not is_setting and value in own_choices(key):  # a further group, such as "experiment"
            chosen[f"+{key}"] = values.pop(key)
    # These decide which files the other choices stand for, and what is taken from them.
    for key in ("variant", "shared_variant"):
        chosen[f"reward.{key}"] = values.get("reward", {}).get(key)
    chosen |= {"env.id": values.get("env", {}).get("id"), "imports": values.get("imports")}
    return lines + [f"{key}={as_override(x)}" for key, x in chosen.items() if x is not None]


def _escaped(value: Any) -> Any:
    """Text from Python is never an interpolation."""
    if isinstance(value, dict):
        return {key: _escaped(x) for key, x in value.items()}
    if isinstance(value, list):
        return list(map(_escaped, value))
    return uninterpolated(value) if isinstance(value, str) else value
