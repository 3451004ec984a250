"""Composes a command line with Hydra, and names the near match of a misspelt key or choice."""

import itertools
import math
import re
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

from hydra import compose, initialize_config_module
from hydra.core.config_store import ConfigStore
from hydra.core.global_hydra import GlobalHydra
from hydra.core.override_parser.overrides_parser import OverridesParser
from hydra.core.override_parser.types import Override, Quote, QuotedString
from hydra.errors import HydraException
from hydra.types import HydraContext
from omegaconf import DictConfig, OmegaConf

from ...core.extras import import_extra
from ...core.options import unknown
from ...intrinsic import list_rewards
from .presets import CONFIG_MODULE, env_group, group_choices, read_recipe
from .user_code import import_user_code

GROUPS = ("env", "agent", "reward", "logger", "recipe", "sweep")
PLUGINS = {
    "hydra/launcher/joblib": "hydra_plugins.hydra_joblib_launcher",
    "hydra/launcher/submitit_local": "hydra_plugins.hydra_submitit_launcher",
    "hydra/launcher/submitit_slurm": "hydra_plugins.hydra_submitit_launcher",
    "hydra/sweeper/optuna": "hydra_plugins.hydra_optuna_sweeper",
}
SWEPT_PATH_KEYS = ("init_from", "reward.fitted", "reward.captions", "reward.preferences")
PATH_KEYS = ("run_dir", "out", "video", "reward.collect_from", "reward.cache", *SWEPT_PATH_KEYS)
SENTENCE_KEYS = ("reward.objective", "reward.prompt")
# Their keys are too many to list in YAML. Whoever takes them refuses the unknown ones.
OPEN_PREFIXES = ("reward.", "env.kwargs.", "env.eval_kwargs.")
MAX_JOBS = 10_000


def load_config(name: str, overrides: list[str]) -> dict[str, Any]:
    """Compose the config `name` with command-line overrides, as plain values."""
    return task_values(compose_checked(name, overrides))


def compose_checked(name: str, lines: list[str]) -> DictConfig:
    """The config `name` with its `hydra` node. Only a mistake costs a second composition."""
    if name == "train":
        lines = with_implied(lines)
    try:
        return _compose(name, prepared(lines))
    except HydraException as error:
        _name_the_mistake(name, lines, error)
        raise


def task_values(config: DictConfig) -> Any:
    """All but the `hydra` node, as plain values."""
    task = OmegaConf.masked_copy(config, [str(key) for key in config if key != "hydra"])
    return OmegaConf.to_container(task, resolve=True)


def plain_values(lines: list[str]) -> dict[str, Any]:
    """KEY=VALUE arguments by their dotted keys, for commands that compose no config."""
    overrides = parse(lines)
    for line, override in zip(lines, overrides, strict=True):
        if override.is_sweep_override() or override.is_delete():
            raise ValueError(f"Expected KEY=VALUE with one value, not {line!r}.")
    return {override.key_or_group: override.value() for override in overrides}


def expand_sweeps(lines: list[str]) -> list[list[str]]:
    """The overrides of each job that `a=1,2 b=3,4` stands for."""
    choices = []
    for line, override in zip(lines, parse(lines), strict=True):
        if override.is_interval_sweep():
            raise ValueError(f"{line} has no end of values. It needs hydra/sweeper=optuna.")
        if override.is_sweep_override():
            values = itertools.islice(override.sweep_string_iterator(), MAX_JOBS + 1)
            choices.append([f"{override.get_key_element()}={value}" for value in values])
        else:
            choices.append([line])
        if not choices[-1]:
            raise ValueError(f"{line} has no values.")
    if math.prod(map(len, choices)) > MAX_JOBS:
        raise ValueError(f"A sweep can have at most {MAX_JOBS:,} runs. Split it.")
    return [list(job) for job in itertools.product(*choices)]


def prepared(lines: list[str]) -> list[str]:
    """The overrides as Hydra should get them. Runs `imports=`, which may add rewards."""
    for override in parse(lines):
        if override.key_or_group == "imports" and not override.is_delete():
            for names in _values(override):
                import_user_code(names)
    for reward in set(list_rewards()) - set(group_choices("reward")):
        ConfigStore.instance().store(group="reward", name=reward, node={"name": reward})
    return [f"++{x}" if x.startswith(OPEN_PREFIXES) else x for x in map(_with_quoted_text, lines)]


def with_implied(lines: list[str]) -> list[str]:
    """The overrides, after those that they imply.

    An ID without `env=` brings the group that suits it. A shipped recipe's reward options do not
    carry over to another reward.
    """
    given = {override.key_or_group: override for override in parse(lines)}

    def chosen(key: str) -> Any:
        return _values(given[key])[0] if key in given else None

    implied = []
    if "env.id" in given and "env" not in given:
        implied.append(f"env={env_group(chosen('env.id'))}")
    if "reward" in given and chosen("recipe") in group_choices("recipe"):
        reward, settings = read_recipe(chosen("recipe"))
        if chosen("reward") != reward:
            implied += [f"~reward.{option}" for option in settings.get("reward", {})]
    return [*implied, *lines]


def search_path(config_dir: str) -> str:
    """The override that adds a user's folder of config groups."""
    path = Path(config_dir).expanduser().absolute()
    if not config_dir or not path.is_dir():
        raise ValueError(f"--config-dir: there is no folder {config_dir!r}.")
    for group in GROUPS:
        for name in sorted(set(group_choices(group)) & set(_files(path, group))):
            raise ValueError(f"{group}={name} ships with Wanderlust. Rename yours in {path}.")
    return f"hydra.searchpath=[{quoted(f'file://{path}')}]"


def hydra_context(config: DictConfig) -> HydraContext:
    """What Hydra's sweepers and jobs need beside their config."""
    from hydra._internal.callbacks import Callbacks  # HydraContext takes nothing else

    with _initialized():
        return HydraContext(GlobalHydra.instance().config_loader(), Callbacks(config))


def parse(lines: list[str]) -> list[Override]:
    return OverridesParser.create().parse_overrides([_with_quoted_text(line) for line in lines])


def quoted(text: object) -> str:
    """`text` as a string in Hydra's override grammar."""
    return QuotedString(str(text), Quote.single).with_quotes()


def uninterpolated(text: str) -> str:
    """`text` with each ${ escaped, so that OmegaConf leaves it as it is."""
    return re.sub(r"(\\*)\$\{", r"\1\1\\${", text)


def _name_the_mistake(name: str, lines: list[str], error: HydraException) -> None:
    """Raise a clearer error than Hydra's, where there is one."""
    pairs = list(zip(lines, parse(lines), strict=True))
    paths = [x for _, o in pairs if o.key_or_group == "hydra.searchpath" for x in _values(o)[0]]
    folders = [Path(str(path).removeprefix("file://")) for path in paths]
    for choice, package in PLUGINS.items():
        if f"'{choice}'" in str(error):
            import_extra(package, "sweep", choice)
    selection = [line for line, override in pairs if override.key_or_group == "hydra.searchpath"]
    for _, override in pairs:
        group = override.key_or_group
        if group in GROUPS and not override.is_delete() and _values(override) != [None]:
            choices = group_choices(group) + [x for path in folders for x in _files(path, group)]
            choices += list_rewards() if group == "reward" else []
            for value in _values(override):
                for choice in value if isinstance(value, list) else [value]:
                    if choice not in choices:
                        raise unknown(group, choice, choices)
            selection.append(expand_sweeps([str(override.input_line)])[0][0])
    known = {*_keys(task_values(_compose(name, selection))), *GROUPS}
    for line, override in pairs:
        key = override.key_or_group
        is_checked = not line.startswith(("+", "~", "hydra.", "hydra/", *OPEN_PREFIXES))
        if is_checked and key not in known and not any((x / key).is_dir() for x in folders):
            raise unknown("key", key, known, list_all=False)
    if not str(error):  # Hydra leaves the words to the error beneath
        raise ValueError(str(error.__cause__)) from error


def _with_quoted_text(line: str) -> str:
    # Hydra's grammar would refuse a path's accents and brackets, and split a sentence at commas.
    key, _, value = line.partition("=")
    is_sweep = key in SWEPT_PATH_KEYS and "," in value and not Path(value).exists()
    if value == "null" or re.fullmatch(r"""(['"]).*['"]""", value, re.DOTALL) or is_sweep:
        return line
    if key in SENTENCE_KEYS:
        return f"{key}={quoted(uninterpolated(value))}"
    return f"{key}={quoted(value)}" if key in PATH_KEYS else line


def _initialized() -> AbstractContextManager[None]:
    return initialize_config_module(CONFIG_MODULE, "wanderlust", version_base="1.3")


def _compose(name: str, overrides: list[str]) -> DictConfig:
    with _initialized():
        return compose(name, overrides, return_hydra_config=True)


def _files(config_dir: Path, group: str) -> list[str]:
    return [file.stem for file in (config_dir / group).glob("*.yaml")]


def _values(override: Override) -> list[Any]:
    if override.is_discrete_sweep():
        return list(override.sweep_iterator())
    return [override.value()]


def _keys(config: Mapping[str, Any], prefix: str = "") -> Iterator[str]:
    for key, value in config.items():
        yield prefix + key
        if isinstance(value, Mapping):
            yield from _keys(value, f"{prefix}{key}.")
