"""A composed config, checked."""

import itertools
import os
from collections.abc import Mapping, MutableSequence
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Literal, TypeVar, get_origin

import numpy as np

from ...agents.registry import AGENTS, find_agent, list_agents
from ...core.options import (
    Count,
    NonNegative,
    PositiveFraction,
    Range,
    Width,
    parameters_of,
    pick_options,
    refuse_unknown,
)
from ...intrinsic.language.models.client import make_model
from ...intrinsic.methods.e3b import E3B
from ...intrinsic.registry import (
    default_options,
    find_method,
    list_rewards,
    variant_key,
    with_agent_discount,
)
from ...intrinsic.vision.labellers import make_vision_model
from ..tracking.loggers import read_loggers
from .wrappers import read_wrappers

PLAIN = (type(None), bool, int, float, str)
MAX_DEPTH, MAX_VALUES = 32, 250_000
MAX_PROCESSES = 1024

RunSeed = Annotated[int, Range(0, 2**32 - 1)]
Settings = TypeVar("Settings")


@dataclass(frozen=True)
class EnvSettings:
    id: str
    num_envs: Count
    backend: Literal["auto", "kernel", "reference"]
    kwargs: dict[str, Any]
    eval_kwargs: dict[str, Any]
    wrappers: list[dict[str, Any]] = field(default_factory=list)
    metrics: list[str] = field(default_factory=list)

    @staticmethod
    def from_config(env: Any) -> "EnvSettings":
        """The earliest runs have neither `wrappers` nor `metrics`."""
        if isinstance(env, Mapping):
            metrics = env.get("metrics") or []
            metrics = metrics if isinstance(metrics, list) else [metrics]
            if not all(isinstance(key, str) and key for key in metrics):
                raise ValueError(f"env.metrics takes keys of the info, as [A, B], not {metrics}.")
            env = {**env, "wrappers": read_wrappers(env.get("wrappers") or []), "metrics": metrics}
        return read_settings(EnvSettings, env, "env")


@dataclass(frozen=True)
class EvalSettings:
    episodes: Annotated[int, Range(1, 100_000)] | None
    every_steps: Count
    max_steps: Count

    def with_episodes(self, episodes: Any) -> "EvalSettings":
        return read_settings(EvalSettings, {**vars(self), "episodes": episodes}, "eval")


@dataclass(frozen=True)
class PretrainSettings:
    """What the key `pretrain` may hold.

    Attributes:
        steps: Of a run with the task's reward hidden, which this run then starts from.
        env_id: For that run, if it is not this one's.
        env_kwargs: For that run, on top of `env.kwargs`.
    """

    steps: Annotated[int, Range(0)]
    env_id: str | None
    env_kwargs: dict[str, Any]

    @staticmethod
    def read(pretrain: Any) -> dict[str, Any]:
        """Those that are set, checked. Without steps there is no pretraining, so they are none."""
        if isinstance(pretrain, Mapping):
            unset = {"env_id": None, "env_kwargs": {}} | ({} if pretrain else {"steps": 0})
            pretrain = {**unset, **pretrain}
        settings = read_settings(PretrainSettings, pretrain, "pretrain")
        return {key: x for key, x in vars(settings).items() if x and settings.steps}


@dataclass(frozen=True)
class RunSettings:
    """conf/train.yaml explains each setting."""

    env: EnvSettings
    agent: dict[str, Any]
    reward: dict[str, Any]
    eval: EvalSettings
    seed: RunSeed
    total_steps: Annotated[int, Range(1)]
    stop_at_success: PositiveFraction | None
    run_dir: str | None
    init_from: str | None
    checkpoint_every_seconds: NonNegative
    device: str
    threads: Width | None
    imports: list[str]
    gif: bool
    logger: dict[str, Any]
    env_file: str | None = None  # a user's own env group, for a leaderboard's command to name
    processes: Annotated[int, Range(1, MAX_PROCESSES)] = 1
    pretrain: dict[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if self.pretrain and self.processes > 1:
            raise ValueError(
                "pretrain works in one process. With several, pretrain in a run of its own, and "
                "give that as init_from."
            )
        if self.processes > self.env.num_envs:
            raise ValueError(
                f"processes={self.processes} share the env.num_envs={self.env.num_envs} "
                "environments among them, so each needs at least one. Raise env.num_envs."
            )

    @property
    def title(self) -> str:
        reward = reward_label(self.reward)
        return f"{self.env.id}: {self.agent['name']} with reward {reward}, seed {self.seed}"

    @property
    def label(self) -> str:
        """For a folder's name."""
        return f"{self.env.id}_{self.agent['name']}_{self.reward['name']}_seed{self.seed}"

    def with_reward_defaults(self, options: Mapping[str, Any]) -> "RunSettings":
        """Pin the defaults that can be saved, since a later release may change them."""
        pinned = {name: as_plain(x) for name, x in options.items() if _is_plain(x)}
        return replace(self, reward=self.reward | pinned)

    def with_agent_defaults(self) -> "RunSettings":
        """Pin the defaults of a user's agent, which may have no YAML file that states them."""
        agent_class = find_agent(self.agent.get("name"))
        if AGENTS.is_shipped(self.agent["name"]):
            return self
        defaults = vars(agent_class.read_settings(self.agent))
        pinned = {name: as_plain(x) for name, x in defaults.items() if _is_plain(x)}
        return replace(self, agent=self.agent | pinned)

    @staticmethod
    def from_config(config: Mapping[str, Any]) -> "RunSettings":
        config = as_plain(config)
        for options in text_rewards(config.get("reward")):
            if "model" in options:  # refuses a key among the settings before any is written
                make_model(options["model"])
        for options in text_rewards(config.get("reward"), "reads_frames"):
            if "model" in options:
                make_vision_model(options["model"])
        parts = {
            "env": EnvSettings.from_config(config.get("env")),
            "eval": read_settings(EvalSettings, config.get("eval"), "eval"),
            "logger": read_loggers(config.get("logger")),  # the earliest runs have no such key
            "env_file": config.get("env_file"),
            "processes": config.get("processes", 1),
            "pretrain": PretrainSettings.read(config.get("pretrain", {})),
        }
        return read_settings(RunSettings, {**config, **parts}, "run")


def reward_options_from(agent: Mapping[str, Any]) -> dict[str, Any]:
    """Shaping and "return_std" are only right with the discount that the agent gives bonuses."""
    if agent.get("name") in list_agents():
        discount = find_agent(agent["name"]).read_settings(agent).bonus_gamma
    else:  # a report reads runs without the code of their agents
        discount = agent.get("gamma")
    return {"gamma": discount} if discount else {}


def with_discount(reward: Mapping[str, Any], agent: Mapping[str, Any]) -> dict[str, Any]:
    """A reward's settings, with the agent's discount wherever it has none of its own."""
    if reward.get("name") not in list_rewards():
        return dict(reward)
    return with_agent_discount(reward["name"], reward, reward_options_from(agent).get("gamma"))


def with_newer_options(reward: Mapping[str, Any]) -> dict[str, Any]:
    """A stored reward's settings, with the defaults of options that its method has gained since."""
    name = reward.get("name")
    own = parameters_of(find_method(name)[1]) if name in list_rewards() else {}
    return {key: as_plain(x.default) for key, x in own.items() if _is_plain(x.default)} | {**reward}


def reward_variant(reward: Mapping[str, Any]) -> str | None:
    """The variant that a reward's settings name, if any."""
    is_known = reward.get("name") in list_rewards()
    return reward.get(variant_key(find_method(reward["name"])[1]) if is_known else "variant")


def reward_label(reward: Any) -> str:
    """A reward's name, with what must be known to read its results: "e3b (tuned, log)".

    That is its variant, whether E3B pays log(1 + b) or b, and the same for its members.
    """
    options = dict(reward) if isinstance(reward, Mapping) else {"name": reward}
    name, variant = str(options.get("name")), reward_variant(options)
    notes = [] if variant is None or name == "none" else [str(variant)]
    if name in list_rewards():
        _, method = find_method(name)
        is_offered = isinstance(variant, str) and variant in method.variants
        options = default_options(method, options if is_offered else None) | options
        if issubclass(method, E3B):
            notes.append("log" if options.get("log") else "no log")
        if isinstance(members := options.get("members"), list | tuple):
            notes += [label for label in map(reward_label, members) if label.endswith(")")]
    return f"{name} ({', '.join(notes)})" if notes else name


def with_newer_settings(agent: Mapping[str, Any]) -> dict[str, Any]:
    """A stored agent's settings, with the defaults of those that it has gained since."""
    if agent.get("name") not in list_agents():
        return dict(agent)
    defaults = parameters_of(find_agent(agent["name"]).settings_class)
    return {k: as_plain(x.default) for k, x in defaults.items() if _is_plain(x.default)} | {**agent}


def text_rewards(reward: Any, flag: str = "reads_captions") -> list[Mapping[str, Any]]:
    """The options of each language reward that `reward` is or holds, in the order of members.

    Args:
        flag: The attribute of a `Method` that marks such a reward.
    """
    options = reward if isinstance(reward, Mapping) else {"name": reward}
    if options.get("name") in list_rewards() and getattr(find_method(options["name"])[1], flag):
        return [options]
    members = options.get("members")
    members = members if isinstance(members, list) else []
    return [x for each in members for x in text_rewards(each, flag)]


def _is_plain(value: Any) -> bool:
    if isinstance(value, Mapping):
        return _is_plain([*value, *value.values()])
    return all(map(_is_plain, value)) if isinstance(value, list | tuple) else type(value) in PLAIN


def as_plain(value: Any, name: str = "") -> Any:
    """`value` in the types that a checkpoint can hold without pickling code."""
    counter = itertools.count(1)

    def convert(value: Any, name: str, depth: int) -> Any:
        if depth > MAX_DEPTH:
            raise ValueError(f"The setting {name[:80]} is nested more than {MAX_DEPTH} deep.")
        if next(counter) > MAX_VALUES:
            raise ValueError(f"The settings pass the limit of {MAX_VALUES:,} values in {name}.")
        if isinstance(value, Mapping):
            return {
                convert(key, name, depth): convert(x, f"{name}.{key}".lstrip("."), depth + 1)
                for key, x in value.items()
            }
        if isinstance(value, MutableSequence | tuple):  # Hydra's lists too
            return [convert(x, name, depth + 1) for x in value]
        return _plain_scalar(value, name)

    return convert(value, name, 0)


def _plain_scalar(value: Any, name: str) -> Any:
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, np.generic):
        value = value.item()
    if type(value) not in PLAIN:
        raise ValueError(
            f"A run's settings are saved, so they must be numbers, text, lists and mappings, but "
            f"{name} is {value!r}. For other objects, use wanderlust.agents directly."
        )
    return value


def read_settings(kind: type[Settings], values: Any, what: str) -> Settings:
    """Build the dataclass `kind` from a mapping that has exactly its fields."""
    if not isinstance(values, Mapping):
        raise ValueError(f"The {what} settings must be a mapping, not {values!r}.")
    refuse_unknown(f"{what} setting", values, kind)
    if missing := sorted(parameters_of(kind).keys() - values.keys()):
        raise ValueError(f"The {what} setting {missing[0]!r} is missing.")
    for name, parameter in parameters_of(kind).items():
        allowed = {dict: Mapping, list: (list, str)}.get(get_origin(parameter.annotation), object)
        if not isinstance(values[name], allowed):
            form = "{KEY: VALUE}" if allowed is Mapping else "[A, B]"
            raise ValueError(f"{name} must have the form {form}, not {values[name]!r}.")
    return kind(**pick_options(kind, values))
