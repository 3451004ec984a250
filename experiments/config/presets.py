"""Merges the files in conf/ as Hydra does, for runs that start from Python."""

from collections.abc import Mapping
from importlib import resources
from typing import Any

import yaml
from omegaconf import OmegaConf

from ...core.options import unknown
from .settings import as_plain

CONFIG_MODULE = "wanderlust.conf"
DEFAULT_REWARD = "e3b"
GROUPS_BY_ID = {
    "MiniGrid-": "minigrid",
    "BabyAI-": "minigrid",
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


def env_group(env_id: object) -> str:
    """The group whose settings suit an ID."""
    fitting = (group for start, group in GROUPS_BY_ID.items() if str(env_id).startswith(start))
    return next(fitting, "gym")


def build_config(env: Any, agent: Any, reward: Any, settings: Mapping[str, Any]) -> Any:
    """The config of these choices, each a name or a mapping with "name", as plain values.

    A `reward` of `...` is the recipe's, or else the default one.
    """
    settings = dict(settings)
    recipe_reward, recipe = read_recipe(settings.pop("recipe", None))
    reward = recipe_reward if reward is ... else reward
    if isinstance(env, str) and env not in group_choices("env"):
        env = {"id": env}
    given = {"env": env, "agent": agent, "reward": reward}
    given = {group: _as_options(group, choice) for group, choice in given.items()}
    names = {"env": given["env"].pop("name", env_group(given["env"].get("id", "MiniGrid-")))}
    names |= {group: given[group].get("name") for group in ("agent", "reward")}
    for group in ("env", "agent"):
        if names[group] not in group_choices(group):
            raise unknown(group, names[group], group_choices(group))
    if names["reward"] != recipe_reward:
        recipe.pop("reward", None)

    base = {key: value for key, value in _read("train").items() if key not in ("defaults", "hydra")}
    groups = {group: _read(f"{group}/{name}") for group, name in names.items()}
    preset = _read(f"preset/{names['agent']}/{names['env']}")
    layers = (base, groups, preset, recipe, as_plain(given), as_plain(settings))
    return OmegaConf.to_container(OmegaConf.merge(*layers))


def read_recipe(name: str | None) -> tuple[str, dict[str, Any]]:
    """The reward that a shipped recipe chooses, and its settings."""
    if name is None:
        return DEFAULT_REWARD, {}
    if name not in group_choices("recipe"):
        raise unknown("recipe", name, group_choices("recipe"))
    settings = _read(f"recipe/{name}")
    return settings.pop("defaults")[0]["override /reward"], settings


def _as_options(group: str, choice: Any) -> dict[str, Any]:
    if not isinstance(choice, str | Mapping):
        raise ValueError(f"{group} must be a name or a mapping of settings, not {choice!r}.")
    return {"name": choice} if isinstance(choice, str) else dict(choice)


def _read(name: str) -> dict[str, Any]:
    """A user's own reward, and most pairs of an agent and a suite, have no file."""
    file = resources.files(CONFIG_MODULE) / f"{name}.yaml"
    return yaml.safe_load(file.read_text(encoding="utf-8")) if file.is_file() else {}
