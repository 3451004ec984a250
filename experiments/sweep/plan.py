"""From a command line and its named sweep to the settings of each run."""

import hashlib
import os
from dataclasses import dataclass, replace
from pathlib import Path, PurePath
from typing import Any

from hydra._internal.callbacks import Callbacks
from hydra.core.hydra_config import HydraConfig
from hydra.types import HydraContext
from omegaconf import OmegaConf

from ..config.composer import Composer
from ..config.grammar import key_of, parse, top_key, uninterpolated
from ..config.overrides import task_values
from ..config.settings import RunSettings
from ..run.train import OPERATING_KEYS
from ..tracking.loggers import require_trackers
from .folder import NUMBER

DEFAULT_ENV = "minigrid"


@dataclass(frozen=True)
class Request:
    """A run that the sweep asks for. `name` is for its folder, if it has none yet."""

    settings: RunSettings
    title: str
    name: str
    variables: dict[str, str]
    overrides: tuple[str, ...]


class Plan:
    """A sweep's overrides.

    Attributes:
        config: What the lines that concern the whole sweep compose to, with the `hydra` node.
        lines: The named sweep's `hydra.sweeper.params`, and the command line on top.
        swept: Those of `lines` that have several values.
        stated: The keys on the command line.
        context: What Hydra's plugins need beside `config`.
    """

    def __init__(self, lines: list[str]) -> None:
        self.stated = set(map(key_of, lines))
        whole = [line for line in lines if _concerns_all_runs(line)]
        if line := next(filter(is_swept, whole), None):
            raise ValueError(f"{key_of(line)} takes one value for the whole sweep, not {line!r}.")
        self.composer = Composer()
        self.config = self.composer.load_configuration("train", whole)
        hydra = self.config.hydra
        params: Any = hydra.sweeper.get("params")
        params = OmegaConf.to_container(params) if params else {}
        named = [f"{key}={'null' if value is None else value}" for key, value in params.items()]
        # Without this, an ID would bring its own group in place of the sweep's.
        chosen = hydra.runtime.choices.env
        group = [f"env={chosen}"] if chosen != DEFAULT_ENV else []
        self.lines = _last_of_each_key([*group, *named, *lines])
        self.swept = list(filter(is_swept, self.lines))
        self.context = HydraContext(self.composer, Callbacks(self.config))
        self.path = self._choose_path()
        hydra.sweep.dir = uninterpolated(str(self.path.absolute()))

    def request(self, values: list[str]) -> Request:
        """The run with these `values`: one for each of `swept`, and any that a sweeper adds."""
        lines = _last_of_each_key([*self.lines, *values])
        config = self.composer.load_configuration("train", lines)
        sweep: Any = OmegaConf.to_container(config.hydra.sweep)
        config.hydra.sweep.subdir = str(sweep["subdir"]).replace("${hydra.job.num}", NUMBER)
        HydraConfig.instance().set_config(config)  # for ${hydra:...} in a user's files
        name = str(config.hydra.sweep.subdir)
        parts = PurePath(name).parts
        if not parts or PurePath(name).is_absolute() or any(x.startswith(".") for x in parts):
            raise ValueError(f"hydra.sweep.subdir must be a visible subfolder, not {name!r}.")

        settings = RunSettings.from_config(task_values(config))
        require_trackers(settings.logger)
        if settings.reward.get("name") == "none":  # one baseline, however many options are swept
            settings = replace(settings, reward={"name": "none"})
            values = [line for line in values if not key_of(line).startswith("reward.")]
        if (wandb := settings.logger.get("wandb")) is not None and not wandb.get("group"):
            wandb["group"] = os.environ.get("WANDB_RUN_GROUP") or self.path.resolve().name
        title = " ".join(line.lstrip("+") for line in values) or settings.title
        variables = {name: str(value) for name, value in config.hydra.job.env_set.items()}
        overrides = tuple(line for line in lines if top_key(line) != "hydra")
        return Request(settings, title, name, variables, overrides)

    def _choose_path(self) -> Path:
        """The same for the same command, so that running it again finds its runs."""
        hydra = self.config.hydra
        stated = self.config.run_dir if self.config.run_dir is not None else hydra.sweep.dir
        if stated != "":
            return Path(str(stated)).expanduser()
        if name := hydra.runtime.choices.get("sweep"):
            return Path("runs", name)
        free = {"seed", "hydra", "run_dir", *OPERATING_KEYS}
        defining = sorted(line for line in self.lines if top_key(line) not in free)
        digest = hashlib.sha256("\n".join(defining).encode(errors="replace")).hexdigest()
        return Path("runs", f"sweep_{digest[:8]}")


def is_swept(line: str) -> bool:
    return parse([line])[0].is_sweep_override()


def _last_of_each_key(lines: list[str]) -> list[str]:
    return list({key_of(line): line for line in lines}.values())


def _concerns_all_runs(line: str) -> bool:
    """Whether it can choose the launcher, the sweeper or the folder, as `+experiment=a` can."""
    if top_key(line) in ("hydra", "sweep", "run_dir"):
        return True
    adds_group = line.startswith("+") and "." not in key_of(line)
    return (adds_group or key_of(line) == "imports") and not is_swept(line)
