"""Composes configs with Hydra, for the command line, for sweeps and for Python."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from hydra import version
from hydra._internal.config_loader_impl import ConfigLoaderImpl
from hydra._internal.config_repository import IConfigRepository
from hydra._internal.defaults_list import create_defaults_list
from hydra._internal.utils import create_config_search_path
from hydra.core.default_element import ResultDefault
from hydra.core.hydra_config import HydraConfig
from hydra.core.override_parser.types import Override
from hydra.core.utils import setup_globals
from hydra.errors import HydraException, MissingConfigException
from hydra.types import RunMode
from omegaconf import DictConfig, OmegaConf

from ...core.extras import import_extra
from ...core.options import unknown
from .choices import (
    CONFIG_MODULE,
    REGISTERED,
    REGISTRIES,
    SHIPPED,
    Choices,
    env_group,
    registered_by_user,
)
from .grammar import parse, quoted, uninterpolated, with_quoted_text
from .layers import Layers
from .limits import check_interpolations, flattened
from .user_code import import_user_code

GROUPS = ("env", "agent", "reward", "logger", "recipe", "paper", "unsupervised", "sweep")
PLUGINS = {
    "hydra/launcher/joblib": "hydra_plugins.hydra_joblib_launcher",
    "hydra/launcher/submitit_local": "hydra_plugins.hydra_submitit_launcher",
    "hydra/launcher/submitit_slurm": "hydra_plugins.hydra_submitit_launcher",
    "hydra/sweeper/optuna": "hydra_plugins.hydra_optuna_sweeper",
}
# Their keys are too many to list in YAML. Whoever takes them refuses the unknown ones.
OPEN_PREFIXES = ("reward.", "env.kwargs.", "env.eval_kwargs.", "pretrain.")
UNKNOWN_KEY = re.compile(r"Could not override '(.+)'\.\nTo append to your config")
HYDRAS_RESOLVERS = ("now", "hydra", "python_version")


class Composer(ConfigLoaderImpl):
    """Hydra's loader with this package's rules. It stands apart from Hydra's global one."""

    def __init__(self, config_path: str | None = None) -> None:
        version.setbase("1.3")
        if not any(map(OmegaConf.has_resolver, HYDRAS_RESOLVERS)):
            setup_globals()
        self.config_search_path = create_config_search_path(config_path or f"pkg://{CONFIG_MODULE}")
        self.repository = Choices(self.config_search_path)
        # Of the latest composition: its values by key, its keys, and its choices that have no file.
        self._given: dict[str, Any] = {}
        self._keys: set[str] = set()
        self._registered: list[str] = []

    def load_configuration(
        self,
        config_name: str | None,
        overrides: list[str],
        run_mode: RunMode = RunMode.RUN,
        from_shell: bool = False,
        validate_sweep_overrides: bool = True,
    ) -> DictConfig:
        """The config with its `hydra` node. A misspelt key or choice is named with its match."""
        arguments = (config_name, overrides, run_mode, from_shell, validate_sweep_overrides)
        try:
            config = super().load_configuration(*arguments)
            check_interpolations(OmegaConf.to_container(config))
            if config.get("imports"):
                before = registered_by_user()
                import_user_code(config.imports)
                if registered_by_user() != before:
                    config = super().load_configuration(*arguments)
        except HydraException as error:
            self._name_the_mistake(error)
            raise
        except RecursionError as error:
            raise ValueError("The configs refer to each other in a circle.") from error
        for group, _, name in (path.partition("/") for path in self._registered):
            if name not in REGISTRIES[group]:
                raise unknown(group, name, self.get_group_options(group, overrides=overrides))
        return config

    def load_choices(self, choices: list[str]) -> DictConfig:
        """What choices of files alone come to, with no `imports` run and none of Hydra's settings.

        Those settings take most of a composition's time.
        """
        overrides, repository = self._parse_overrides_and_create_caching_repo("train", choices)
        defaults = create_defaults_list(repository, "train", overrides, True, False).defaults
        wanted = [x for x in defaults if not str(x.config_path).startswith("hydra/")]
        return self._compose_config_from_defaults_list(wanted, repository)

    def _parse_overrides_and_create_caching_repo(
        self, config_name: str | None, overrides: list[str]
    ) -> Any:
        single = (x for x in parse(overrides) if not x.is_sweep_override() and not x.is_delete())
        self._given = {override.key_or_group: override.value() for override in single}
        if "imports" in self._given:
            import_user_code(self._given["imports"])  # they may bring configs or plugins
        lines = [with_quoted_text(line) for line in overrides]
        lines = [f"++{line}" if line.startswith(OPEN_PREFIXES) else line for line in lines]
        if config_name == "train" and "env.id" in self._given and "env" not in self._given:
            lines.insert(0, f"env={env_group(self._given['env.id'])}")
        parsed, repository = super()._parse_overrides_and_create_caching_repo(config_name, lines)
        for key, value in self._given.items():
            if isinstance(value, list) and repository.group_exists(key):
                _check_listed_choices(key, value)
        if config_name == "train":
            parsed += self._implied(parsed, repository)
        return parsed, repository

    def _implied(self, parsed: list[Override], repository: IConfigRepository) -> list[Override]:
        """The env group that suits an ID, no bonus where none is the default, and a preset."""
        found = create_defaults_list(repository, "train", parsed, True, True)
        layers, chosen = Layers(found.defaults, repository, self._given), found.overrides
        left_open = chosen.known_choices.keys() - chosen.override_choices.keys()
        if "env" in left_open and layers.env_id is not None:
            env = parse([f"env={env_group(layers.env_id)}"])
            return env + self._implied(parsed + env, repository)
        if "reward" in left_open and not layers.has_default_bonus():
            reward = parse(["reward=none"])
            return reward + self._implied(parsed + reward, repository)
        if "preset" not in left_open:
            return []
        preset = layers.preset()
        if preset is None:
            return parse(["~preset"] if layers.paths("preset") else [])
        return parse(
            [] if preset == chosen.known_choices["preset"] else [f"preset={quoted(preset)}"]
        )

    def _compose_config_from_defaults_list(
        self, defaults: list[ResultDefault], repo: IConfigRepository
    ) -> DictConfig:
        layers = Layers(defaults, repo, self._given)
        layers.drop_foreign_options()
        layers.complete_env()
        layers.put_own_values_over_presets()
        layers.make_way_for_variant()
        config = super()._compose_config_from_defaults_list(layers.defaults, repo)
        for group in ("preset", "recipe", "paper", "unsupervised", "sweep"):
            if group in config:
                raise ValueError(f"A {group}'s file must begin with `# @package _global_`.")
        if OmegaConf.is_dict(config.get("agent")) and not layers.paths("agent", SHIPPED):
            OmegaConf.set_struct(config.agent, False)  # no file lists all its options
        if env_file := layers.env_file():
            config.env_file = uninterpolated(env_file)
        self._keys = {*dict(flattened(OmegaConf.to_container(config))), *GROUPS}
        self._registered = [path for x in REGISTRIES for path in layers.paths(x, REGISTERED)]
        return config

    def _name_the_mistake(self, error: HydraException) -> None:
        """Raise a clearer error than Hydra's, where there is one."""
        if isinstance(error, MissingConfigException) and (path := error.missing_cfg_file):
            if path in PLUGINS:
                import_extra(PLUGINS[path], "sweep", path)
            group, _, name = path.rpartition("/")
            if group:
                choices = error.options or self.repository.get_group_options(group)
                raise unknown(group, name, choices) from error
        if key := UNKNOWN_KEY.match(str(error)):
            is_hydras = key[1].startswith("hydra.")
            known = [x for x in self._keys if x.startswith("hydra") == is_hydras]
            raise unknown("key", key[1], known, list_all=False) from error
        if not str(error):  # Hydra leaves the words to the error beneath
            raise ValueError(str(error.__cause__)) from error


@contextmanager
def hydra_left_as_found() -> Iterator[None]:
    """For a caller that may be a Hydra app itself."""
    base, config = version.VersionBase.instance().version_base, HydraConfig.instance().cfg
    absent = [name for name in HYDRAS_RESOLVERS if not OmegaConf.has_resolver(name)]
    try:
        yield
    finally:
        version.VersionBase.instance().version_base, HydraConfig.instance().cfg = base, config
        for name in absent:
            OmegaConf.clear_resolver(name)


def _check_listed_choices(group: str, names: list[Any]) -> None:
    """Hydra merges the files of a list, so of two rewards only the last would be trained."""
    if not all(isinstance(name, str) for name in names):
        raise ValueError(f"{group} takes names, not {names}.")
    if group in REGISTRIES and len(set(names) & set(REGISTRIES[group])) > 1:
        advice = " Combine them with `reward=hire reward.members=[A,B]`." * (group == "reward")
        raise ValueError(f"{group} takes one name. Compare several with `-m {group}=A,B`.{advice}")
