"""Reads a command line before Hydra does, to name the near match of a misspelt key or choice."""

import itertools
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from hydra import compose, initialize_config_module
from hydra.core.config_store import ConfigStore
from hydra.core.override_parser.overrides_parser import OverridesParser
from hydra.core.override_parser.types import Override, Quote, QuotedString
from omegaconf import OmegaConf

from ..intrinsic import list_rewards
from ..intrinsic.options import unknown
from .presets import CONFIG_MODULE, env_group, group_choices
from .run.settings import import_user_code

GROUPS = ("env", "agent", "reward")
PATH_KEYS = ("run_dir", "init_from", "out", "video")
# Their keys are too many to list in YAML. Whoever takes them refuses the unknown ones.
OPEN_PREFIXES = ("reward.", "env.kwargs.", "env.eval_kwargs.")


def load_config(name: str, overrides: list[str]) -> dict[str, Any]:
    """Compose the config `name` with command-line overrides, as plain values."""
    return _compose(name, checked_overrides(name, overrides))


def plain_values(lines: list[str]) -> dict[str, Any]:
    """KEY=VALUE arguments by their dotted keys, for commands that compose no config."""
    overrides = _parse(lines)
    for line, override in zip(lines, overrides, strict=True):
        if override.is_sweep_override() or override.is_delete():
            raise ValueError(f"Expected KEY=VALUE with one value, not {line!r}.")
    return {override.key_or_group: override.value() for override in overrides}


def expand_sweeps(lines: list[str]) -> list[list[str]]:
    """The overrides of each job that `a=1,2 b=3,4` stands for."""
    choices = [
        [f"{override.get_key_element()}={value}" for value in override.sweep_string_iterator()]
        if override.is_sweep_override()
        else [line]
        for line, override in zip(lines, _parse(lines), strict=True)
    ]
    return [list(job) for job in itertools.product(*choices)]


def checked_overrides(name: str, lines: list[str]) -> list[str]:
    """The overrides as Hydra should get them. Runs `imports=`, which may add rewards."""
    lines = _with_env_group(lines) if name == "train" else lines
    overrides = _parse(lines)
    for override in overrides:
        if override.key_or_group == "imports":
            for names in _values(override):
                import_user_code(names)
    for reward in set(list_rewards()) - set(group_choices("reward")):
        ConfigStore.instance().store(group="reward", name=reward, node={"name": reward})

    selection = []
    for override in overrides:
        group = override.key_or_group
        if group in GROUPS and not override.is_delete():
            choices = group_choices(group) + (list_rewards() if group == "reward" else [])
            for choice in _values(override):
                if choice not in choices:
                    raise unknown(group, choice, choices)
            selection.append(f"{group}={_values(override)[0]}")
    known = set(_keys(_compose(name, selection)))

    checked = []
    for line, override in zip(lines, overrides, strict=True):
        key, is_plain = override.key_or_group, line[0] not in "+~"
        if is_plain and key.startswith(OPEN_PREFIXES):
            line = f"++{line}"
        elif is_plain and key not in known and not key.startswith(("hydra.", "hydra/")):
            raise unknown("key", key, known, list_all=False)
        checked.append(_with_quoted_path(line))
    return checked


def _with_env_group(lines: list[str]) -> list[str]:
    """An ID without `env=` brings the group that suits it."""
    given = {override.key_or_group: override for override in _parse(lines)}
    if "env" in given or "env.id" not in given:
        return lines
    first, *others = sorted({env_group(env_id) for env_id in _values(given["env.id"])})
    if others:
        raise ValueError(f"These IDs suit different settings. Choose, such as with env={first}.")
    return [f"env={first}", *lines]


def _parse(lines: list[str]) -> list[Override]:
    return OverridesParser.create().parse_overrides([_with_quoted_path(line) for line in lines])


def _with_quoted_path(line: str) -> str:
    # A path is text: Hydra's grammar would refuse its accents and brackets, or make it a number.
    key, _, value = line.partition("=")
    is_sweep = key == "init_from" and "," in value and not Path(value).exists()
    if key in PATH_KEYS and value != "null" and not value.startswith(("'", '"')) and not is_sweep:
        return f"{key}={quoted(value)}"
    return line


def quoted(text: object) -> str:
    """`text` as a string in Hydra's override grammar."""
    return QuotedString(str(text), Quote.single).with_quotes()


def _compose(name: str, overrides: list[str]) -> Any:
    with initialize_config_module(CONFIG_MODULE, version_base="1.3"):
        return OmegaConf.to_container(compose(name, overrides), resolve=True)


def _values(override: Override) -> list[Any]:
    if override.is_sweep_override():
        return list(override.sweep_iterator())
    return [override.value()]


def _keys(config: Mapping[str, Any], prefix: str = "") -> Iterator[str]:
    for key, value in config.items():
        yield prefix + key
        if isinstance(value, Mapping):
            yield from _keys(value, f"{prefix}{key}.")
