"""A composed config, checked."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Literal, TypeVar, get_origin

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
from ...intrinsic.registry import (
    default_options,
    list_rewards,
)
from ...intrinsic.vision.labellers import make_vision_model
from ..tracking.loggers import read_loggers
from .plain import as_plain, plain_defaults, plain_entries
from .rewards import method_of, reward_label, with_discount, with_members
from .wrappers import read_wrappers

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
        env_id: For that run. With it, that run takes none of this one's `env.kwargs`.
        env_kwargs: For that run, on top of those that it takes.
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
        return replace(self, reward=self.reward | plain_entries(options))

    def with_agent_defaults(self) -> "RunSettings":
        """Pin the defaults of a user's agent, which may have no YAML file that states them."""
        agent_class = find_agent(self.agent.get("name"))
        if AGENTS.is_shipped(self.agent["name"]):
            return self
        defaults = vars(agent_class.read_settings(self.agent))
        return replace(self, agent=self.agent | plain_entries(defaults))

    def with_all_defaults(self) -> "RunSettings":
        """For telling runs apart: stating a default changes nothing, and a changed one does."""
        settings = self.with_agent_defaults()
        if settings.reward.get("name") not in list_rewards():
            return settings
        defaults = default_options(method_of(settings.reward), settings.reward)
        stated = with_discount(settings.reward, settings.agent)
        return settings.with_reward_defaults(defaults | stated)

    @staticmethod
    def from_config(config: Mapping[str, Any]) -> "RunSettings":
        config = as_plain(config)
        for options in with_members(config.get("reward")):
            # These refuse a key among a model's settings before any is written.
            if "model" in options and method_of(options).reads_captions:
                make_model(options["model"])
            if "model" in options and method_of(options).reads_frames:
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


def agent_with_new_defaults(agent: Mapping[str, Any]) -> dict[str, Any]:
    """A stored agent's settings, with the defaults of those that it has gained since."""
    if agent.get("name") not in list_agents():
        return dict(agent)
    return plain_defaults(find_agent(agent["name"]).settings_class) | {**agent}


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
