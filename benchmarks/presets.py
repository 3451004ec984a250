"""Merges the files in conf/ as Hydra does, for runs that start from Python."""

import os
from collections.abc import Mapping
from importlib import resources
from typing import Any

import yaml
from omegaconf import OmegaConf
from omegaconf.errors import OmegaConfBaseException

from ..intrinsic.options import unknown

CONFIG_MODULE = "wanderlust.conf"
GROUPS_BY_ID = {
    "MiniGrid-": "minigrid",
    "DeepSea-": "deep_sea",
    "PointMaze-": "point_maze",
    "ALE/": "atari",
    "procgen/": "procgen",
    "NetHack": "nethack",
    "MiniHack-": "nethack",
    "Crafter": "crafter",
    "dm_control/": "control",
}


def group_choices(group: str) -> list[str]:
    """The configs that ship in a group."""
    files = (resources.files(CONFIG_MODULE) / group).iterdir()
    return sorted(file.name.removesuffix(".yaml") for file in files if file.name.endswith(".yaml"))


def build_config(env: Any, agent: Any, reward: Any, settings: Mapping[str, Any]) -> Any:
    """The config of these choices, each a name or a mapping with "name", as plain values."""
    if isinstance(env, str) and env not in group_choices("env"):
        env = {"id": env}
    given = {"env": env, "agent": agent, "reward": reward}
    given = {group: _as_options(group, choice) for group, choice in given.items()}
    env_id = str(given["env"].get("id", "MiniGrid-"))
    guess = next(
        (group for start, group in GROUPS_BY_ID.items() if env_id.startswith(start)), "gym"
    )
    names = {"env": given["env"].pop("name", guess)}
    names |= {group: given[group].get("name") for group in ("agent", "reward")}
    for group in ("env", "agent"):
        if names[group] not in group_choices(group):
            raise unknown(group, names[group], group_choices(group))

    base = {key: value for key, value in _read("train").items() if key not in ("defaults", "hydra")}
    groups = {group: _read(f"{group}/{name}") for group, name in names.items()}
    preset = _read(f"preset/{names['agent']}/{names['env']}")
    paths = {key: os.fspath(x) for key, x in settings.items() if isinstance(x, os.PathLike)}
    try:
        return OmegaConf.to_container(OmegaConf.merge(base, groups, preset, given, settings, paths))
    except OmegaConfBaseException as error:
        raise ValueError(
            "A run's settings are saved, so they must be numbers, text, lists and mappings. "
            f"Use wanderlust.agents directly for other objects.\n{error}"
        ) from error


def _as_options(group: str, choice: Any) -> dict[str, Any]:
    if not isinstance(choice, str | Mapping):
        raise ValueError(f"{group} must be a name or a mapping of settings, not {choice!r}.")
    return {"name": choice} if isinstance(choice, str) else dict(choice)


def _read(name: str) -> dict[str, Any]:
    """A user's own reward, and most pairs of an agent and a suite, have no file."""
    file = resources.files(CONFIG_MODULE) / f"{name}.yaml"
    return yaml.safe_load(file.read_text(encoding="utf-8")) if file.is_file() else {}
