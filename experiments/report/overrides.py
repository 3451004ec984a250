"""Configs as command-line overrides: what differs from the defaults, and the command for it."""

import os
import shlex
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from hydra.errors import HydraException
from omegaconf.errors import OmegaConfBaseException

from ...intrinsic import list_rewards
from ...intrinsic.registry import default_options, find_method, variant_key
from ..config.choices import USER, env_group, group_choices
from ..config.composer import OPEN_PREFIXES, Composer, hydra_left_as_found
from ..config.grammar import as_override
from ..config.overrides import search_path, task_values
from ..config.rewards import reward_options_from, with_discount
from ..config.user_folder import UserFolder
from .records import DECISIVE

TASK_PREFIXES = ("env.kwargs.", "env.eval_kwargs.")
WRAPPERS = "env.wrappers"
# Empty or null, these mean what their absence does in the runs of earlier releases.
OPTIONAL = (WRAPPERS, "reward.variant", "reward.shared_variant")
NAMES = ("env.id", "agent.name", "reward.name")

# By dotted key. Values are written in Hydra's grammar, so equal settings are equal text.
Settings = dict[str, str]
Options = tuple[tuple[str, str], ...]  # names and values, in a form that can be cached


def flatten(config: Mapping[str, Any]) -> Settings:
    """The decisive settings of a config."""
    flat = {}
    for key in DECISIVE:
        if isinstance(config.get(key), Mapping):
            flat |= {f"{key}.{name}": value for name, value in config[key].items()}
        elif key in config:
            flat[key] = config[key]
    for prefix in TASK_PREFIXES:
        flat |= {f"{prefix}{name}": value for name, value in flat.pop(prefix[:-1], {}).items()}
    flat = {key: value for key, value in flat.items() if value or key not in OPTIONAL}
    if flat["reward.name"] == "none":  # training ignores its options
        flat = {k: x for k, x in flat.items() if k == "reward.name" or not k.startswith("reward.")}
    # An environment may treat 1.0 and 1 differently. Our own options do not.
    return {key: as_override(x, key.startswith(TASK_PREFIXES)) for key, x in flat.items()}


def best_group(configs: Sequence[Mapping[str, Any]]) -> str:
    """The `env` group whose defaults lie nearest to these configs of one task."""
    distinct = {str(x): (x["agent"]["name"], flatten(x)) for x in configs}.values()

    def distance(group: str) -> tuple[int, bool]:
        changes = sum(
            settings.get(key, value) != value
            for agent, settings in distinct
            for key, value in _shipped_defaults(group, agent, "none").items()
            if key not in NAMES
        )
        return changes, group != env_group(configs[0]["env"]["id"])

    return min(group_choices("env"), key=distance)


def defaults_for(config: Mapping[str, Any], group: str, config_dir: str | None = None) -> Settings:
    """What a run would store that chose only `group` and this agent, reward and variant."""
    agent, reward = config["agent"], config["reward"]["name"]
    variant = _known_variant(config["reward"])
    choices = (group, agent["name"], reward, tuple(variant.items()))
    defaults = _defaults(*choices, config_dir) if config_dir else _shipped_defaults(*choices)
    if reward in list_rewards():
        discount = with_discount({"name": reward, **variant}, agent)
    else:
        discount = {} if reward == "none" else reward_options_from(agent)
    stated = {key: x for key, x in discount.items() if key not in variant}
    return defaults | {f"reward.{key}": as_override(x) for key, x in stated.items()}


def train_command(
    config: Mapping[str, Any], group: str, seeds: Sequence[int], imports: Sequence[str]
) -> str:
    """The shortest command that runs `config` again with each of `seeds`."""
    settings = flatten(config)
    choice, defaults = _own_group(config) or _shipped_group(config, group)
    words = ["wanderlust", "train", *["-m"] * (len(seeds) > 1)]
    if imports:
        words.append(f"imports={as_override(imports)}")
    words += [*choice, f"env.id={settings['env.id']}"]
    if settings["agent.name"] != "ppo":
        words.append(f"agent={settings['agent.name']}")
    words.append(f"reward={settings['reward.name']}")
    for key, value in settings.items():
        if key not in NAMES and value != defaults.get(key):
            is_known = key in defaults or key.startswith(OPEN_PREFIXES)
            words.append(f"{'' if is_known else '++'}{key}={value}")
    # The group may give the environment an argument that this run did not.
    words += [
        f"~{key}" for key in defaults if key.startswith(TASK_PREFIXES) and key not in settings
    ]
    return shlex.join([*words, "seed=" + ",".join(map(as_override, seeds))])


def _shipped_group(config: Mapping[str, Any], group: str) -> tuple[list[str], Settings]:
    """The words that choose a group, and the defaults that they bring."""
    is_implied = group == env_group(config["env"]["id"])
    return [] if is_implied else [f"env={group}"], defaults_for(config, group)


def _own_group(config: Mapping[str, Any]) -> tuple[list[str], Settings] | None:
    """Likewise for the user's group that the run had, as its files are now."""
    folder, _, group = str(config.get("env_file")).rpartition("/env/")
    if not folder:
        return None
    try:
        if not UserFolder(USER, folder).is_config(f"env/{group}"):
            return None
        defaults = defaults_for(config, group, folder)
    except (ValueError, OSError, HydraException, OmegaConfBaseException):
        return None  # a command from the shipped groups needs none of these files
    if Path(folder).is_relative_to(Path.cwd()):
        folder = os.path.relpath(folder)
    return ["--config-dir", folder, f"env={as_override(group)}"], defaults


def _known_variant(reward: Mapping[str, Any]) -> dict[str, str]:
    """The option that names the reward's variant, unless the installed release has no such one."""
    if reward["name"] not in list_rewards():
        return {}
    method = find_method(reward["name"])[1]
    key = variant_key(method)
    return {key: reward[key]} if reward.get(key) in list(method.variants) else {}


@cache
def _shipped_defaults(group: str, agent: str, reward: str, variant: Options = ()) -> Settings:
    return _defaults(group, agent, reward, variant)


def _defaults(
    group: str, agent: str, reward: str, variant: Options, config_dir: str | None = None
) -> Settings:
    """The values that `variant` stands for count as defaults. The choice of it does not."""
    if agent not in group_choices("agent"):
        return {}
    file = reward if reward in group_choices("reward") else "none"
    with hydra_left_as_found():
        choices = [f"env={as_override(group)}", f"agent={agent}", f"reward={file}"]
        choices += [f"reward.{key}={as_override(name)}" for key, name in variant]
        choices += [search_path(config_dir)] if config_dir else []
        config = task_values(Composer().load_choices(choices))
    if reward in list_rewards():
        defaults = default_options(find_method(reward)[1], dict(variant))
        options = {name: value for name, value in defaults.items() if not callable(value)}
        config["reward"] = options | config["reward"]
    config["reward"]["name"] = reward
    return flatten(config)
