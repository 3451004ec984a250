"""The files that Hydra is about to merge, and which of the shipped settings apply to them."""

import itertools
from collections.abc import Mapping
from typing import Any

from hydra._internal.config_repository import IConfigRepository
from hydra.core.default_element import ResultDefault
from omegaconf import OmegaConf

from ...agents.registry import AGENTS
from ...intrinsic.registry import REWARDS, default_options, variant_key
from .choices import HIDDEN, SHIPPED, USER, env_group, group_choices, registered_by_user

# These say how a task's observations are read, which no variant can know.
READING_OPTIONS = ("keys", "layout")


class Layers:
    """Hydra's defaults list. A later file wins over an earlier one.

    Args:
        given: The values of the overrides, by their keys.

    Attributes:
        env_id: The ID that an override, or a user's file such as a recipe, puts over the group's.
    """

    def __init__(
        self, defaults: list[ResultDefault], repository: IConfigRepository, given: Mapping[str, Any]
    ) -> None:
        self.defaults, self._repository = list(defaults), repository
        self._given = given
        own = [path for path in self.paths("", USER) if path not in self.paths("env")]
        in_files = self._settings("env", own).get("id")
        is_known = not str(in_files).startswith("${")
        self.env_id = given.get("env.id", in_files if is_known else None)

    def paths(self, group: str, provider: str = "") -> list[str]:
        """The files of a group, such as "env/gym": all, or one provider's. "" is every group."""
        paths = (str(default.config_path) for default in self.defaults)
        in_group = (path for path in paths if path.startswith(f"{group}/") or not group)
        return [path for path in in_group if self._file(path).provider.startswith(provider)]

    def drop_foreign_options(self) -> None:
        """Shipped options are tuned for a shipped agent and reward, and are forced on no other."""
        shipped_agents = {f"agent/{name}" for name in group_choices("agent")}
        if f"agent/{self._settings('agent').get('name')}" in registered_by_user() & shipped_agents:
            for group in ("recipe", "paper", "unsupervised", "sweep"):
                for path in self.paths(group, SHIPPED):
                    self._file(path).config.pop("agent", None)
        for group in ("recipe", "unsupervised"):
            if len(self.paths(group)) == len(self.paths(group, SHIPPED)) == 1:
                file = self._file(self.paths(group)[0])
                choices = (x for x in file.defaults_list if x.group == "/reward")
                tuned_for = [f"reward/{choice.value}" for choice in choices]
                if not tuned_for == self.paths("reward") == self.paths("reward", SHIPPED):
                    file.config.pop("reward", None)

    def make_way_for_variant(self) -> None:
        """Drop the shipped files' reward options, so that a variant means what it does in Python.

        A file that names the variant itself keeps them, as does every file of the user's.
        """
        reward = self._settings("reward", self.paths("")) | self._given_reward()
        if not isinstance(reward.get("name"), str) or reward["name"] not in REWARDS:
            return
        method = REWARDS[reward["name"]]
        key = variant_key(method)
        if reward.get(key) is None:
            return
        for path in self.paths("", SHIPPED):
            config, is_reward_file = self._file(path).config, path in self.paths("reward")
            options = config if is_reward_file else config.get("reward", {})
            if options.get(key) == reward[key]:
                continue
            # A reward's own file also holds its name, and may hold settings of the run.
            dropped = default_options(method) if is_reward_file else list(options)
            for option in dropped:
                if option not in READING_OPTIONS:
                    options.pop(option, None)

    def preset(self) -> str | None:
        """The nearest one, as "AGENT/ENV": for the chosen files, or else for what they build on."""
        agent = self._settings("agent").get("name")
        agents = [*map(_name, reversed(self.paths("agent"))), agent]
        envs = [*reversed(self.paths("env")), *self._base_env()]
        is_agent_shipped = f"agent/{agent}" not in registered_by_user()
        for name, env in itertools.product(agents, envs):
            choice = f"{name}/{_name(env)}"
            file = self._file(f"preset/{choice}")
            suits = name == agent and is_agent_shipped and self._file(env).provider == SHIPPED
            if file is not None and (suits or file.provider != SHIPPED):
                return choice
        return None

    def has_default_bonus(self) -> bool:
        """Whether the agent gets the default reward, if none is named."""
        name = str(self._settings("agent").get("name"))
        return name not in AGENTS or AGENTS[name].has_default_bonus

    def complete_env(self) -> None:
        """What a user's env file leaves out comes from the shipped group that suits its ID."""
        for path in self._base_env():
            for key in [*self._settings("env"), *(["id"] if self.env_id is None else [])]:
                self._file(path).config.pop(key, None)
            self.defaults.insert(0, ResultDefault(config_path=path, package="env"))

    def env_file(self) -> str | None:
        """The chosen env group as FOLDER/env/NAME, if it is in a folder of the user's."""
        chosen = [x.config_path for x in self.defaults if x.parent == "train"]
        for path in self.paths("env", USER):
            scheme, _, folder = self._file(path).path.partition("://")
            if path in chosen and scheme == "file":
                return f"{folder}/{path}"
        return None

    def put_own_values_over_presets(self) -> None:
        """A shipped preset is a default, so it goes below a user's agent and reward files."""
        own = {*self.paths("agent", USER), *self.paths("reward", USER)}
        first = next((i for i, x in enumerate(self.defaults) if x.config_path in own), None)
        if first is not None:
            presets = self.paths("preset", SHIPPED)
            later = self.defaults[first:]
            self.defaults[first:] = sorted(later, key=lambda x: x.config_path not in presets)

    def _given_reward(self) -> dict[str, Any]:
        """The overrides `reward.OPTION=VALUE`, by option."""
        given = {key: x for key, x in self._given.items() if key.startswith("reward.")}
        return {key.removeprefix("reward."): x for key, x in given.items()}

    def _base_env(self) -> list[str]:
        """The shipped group for a user's env files that build on none."""
        if self.paths("env", SHIPPED) or not self.paths("env"):
            return []
        return [f"env/{env_group(self.env_id or self._settings('env').get('id'))}{HIDDEN}"]

    def _settings(self, group: str, paths: list[str] | None = None) -> dict[str, Any]:
        """What the group's files, or these, say under its key. Interpolations stay as they are."""
        settings, paths = {}, self.paths(group) if paths is None else paths
        for default in (x for x in self.defaults if x.config_path in paths):
            values: Any = OmegaConf.to_container(self._file(str(default.config_path)).config)
            if default.package == "" and isinstance(values, dict):  # `# @package _global_`
                values = values.get(group, {})
            elif default.package not in ("", group):
                continue
            if not isinstance(values, dict):
                raise ValueError(f"In {default.config_path}, {group} must hold KEY: VALUE lines.")
            settings |= values
        return settings

    def _file(self, path: str) -> Any:
        return self._repository.load_config(path)


def _name(path: str) -> str:
    return path.partition("/")[2].removesuffix(HIDDEN)
