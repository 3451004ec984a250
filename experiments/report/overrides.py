"""Configs as command-line overrides: what differs from the defaults, and the command for it."""

import shlex
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from ...intrinsic import list_rewards
from ...intrinsic.registry import default_options, find_method
from ..config.choices import env_group, group_choices
from ..config.composer import OPEN_PREFIXES, Composer, hydra_left_as_found
from ..config.grammar import as_override
from ..config.overrides import task_values
from ..config.settings import reward_options_from, with_discount
from .records import DECISIVE

TASK_PREFIXES = ("env.kwargs.", "env.eval_kwargs.")
NAMES = ("env.id", "agent.name", "reward.name")

# By dotted key. Values are written in Hydra's grammar, so equal settings are equal text.
Settings = dict[str, str]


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


def defaults_for(config: Mapping[str, Any], group: str) -> Settings:
    """What a run would store that chose only this config's agent and reward, and `group`."""
    agent, reward = config["agent"], config["reward"]["name"]
    defaults = dict(_shipped_defaults(group, agent["name"], reward))
    if reward in list_rewards():
        discount = with_discount({"name": reward}, agent)
    else:
        discount = {} if reward == "none" else reward_options_from(agent)
    return defaults | {f"reward.{key}": as_override(x) for key, x in discount.items()}


def train_command(
    config: Mapping[str, Any], group: str, seeds: Sequence[int], imports: Sequence[str]
) -> str:
    """The shortest command that runs `config` again with each of `seeds`."""
    settings, defaults = flatten(config), defaults_for(config, group)
    words = ["wanderlust", "train", *["-m"] * (len(seeds) > 1)]
    if imports:
        words.append(f"imports={as_override(imports)}")
    if group != env_group(config["env"]["id"]):
        words.append(f"env={group}")
    words.append(f"env.id={settings['env.id']}")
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


@cache
def _shipped_defaults(group: str, agent: str, reward: str) -> Settings:
    if agent not in group_choices("agent"):
        return {}
    file = reward if reward in group_choices("reward") else "none"
    with hydra_left_as_found():
        choices = [f"env={group}", f"agent={agent}", f"reward={file}"]
        config = task_values(Composer().load_choices(choices))
    if reward in list_rewards():
        defaults = default_options(find_method(reward)[1])
        options = {name: value for name, value in defaults.items() if not callable(value)}
        config["reward"] = options | config["reward"]
    config["reward"]["name"] = reward
    return flatten(config)
