"""A design's own settings, apart from the overrides of its runs."""

from dataclasses import dataclass
from typing import Annotated, Any

from omegaconf import OmegaConf

from ...core.options import NonNegative, Range, checked, parameters_of, pick_options
from ...intrinsic.language.text import MAX_OBJECTIVE, checked_text
from ..config.grammar import key_of, top_key
from ..config.overrides import plain_values
from ..config.settings import RunSeed
from ..run.train import OPERATING_KEYS
from ..sweep.plan import is_swept

DEFAULT_WRITER = "HuggingFaceTB/SmolLM2-1.7B-Instruct"
MAX_SEEDS = 100
CODE_OPTIONS = {"expression": "code", "lare": "factors"}
"""The rewards that can be designed, with the option that holds what the model writes."""
# Keys of `train` that a design sets itself, and what to write in their place.
REPLACED_KEYS = {
    "seed": "Write seeds=[...] and test_seeds=[...].",
    "run_dir": "The runs go into the design's folder.",
    "sweep": "A design is a sweep of its own.",
    **{f"reward.{option}": "The model writes it." for option in CODE_OPTIONS.values()},
}


@dataclass(frozen=True)
class DesignSettings:
    """The usage in cli/design.py explains each setting."""

    objective: str
    model: Any = DEFAULT_WRITER
    temperature: NonNegative = 1.0
    rounds: Annotated[int, Range(1, 100)] = 3
    samples: Annotated[int, Range(1, 256)] = 4
    seeds: Any = (0,)
    test_seeds: Any = (1000, 1001, 1002)

    def __post_init__(self) -> None:
        checked_text("objective", self.objective, MAX_OBJECTIVE)
        for name, least in (("seeds", 1), ("test_seeds", 0)):
            seeds = getattr(self, name)
            if not isinstance(seeds, list | tuple) or not least <= len(seeds) <= MAX_SEEDS:
                raise ValueError(f"{name} must list {least} to {MAX_SEEDS} seeds, as in [0,1].")
            object.__setattr__(self, name, [checked(name, seed, RunSeed) for seed in seeds])
        if len({*self.seeds, *self.test_seeds}) < len(self.seeds) + len(self.test_seeds):
            raise ValueError(
                "No seed may stand twice in seeds and test_seeds: a test needs new ones."
            )


def split_arguments(lines: list[str]) -> tuple[DesignSettings, list[str]]:
    """The design's settings, and the overrides that are left for its runs."""
    own = [line for line in lines if top_key(line) in parameters_of(DesignSettings)]
    others = [line for line in lines if line not in own]
    for line in others:
        if key_of(line) in REPLACED_KEYS:
            raise ValueError(f"design takes no {key_of(line)}=. {REPLACED_KEYS[key_of(line)]}")
        if is_swept(line):
            raise ValueError(f"A design's runs differ only in reward and seed, so not in {line!r}.")
    resolved: Any = OmegaConf.to_container(OmegaConf.create(plain_values(own)), resolve=True)
    values = _with_model_nested(resolved)
    if "objective" not in values:
        raise ValueError("Say what the agent should do, as in objective='Reach the flag.'")
    return DesignSettings(**pick_options(DesignSettings, values)), others


def defining_overrides(lines: list[str]) -> dict[str, str]:
    """The overrides that change what a run learns, by their keys."""
    free = ("hydra", *OPERATING_KEYS)
    return {key_of(line): line.partition("=")[2] for line in lines if top_key(line) not in free}


def _with_model_nested(values: dict[str, Any]) -> dict[str, Any]:
    """`model=NAME model.request.top_p=0.9` as one mapping."""
    nested = {key: value for key, value in values.items() if "." not in key}
    model = nested.get("model", {})
    model = dict(model) if isinstance(model, dict) else {"name": model}
    for key in [key for key in values if "." in key]:
        match key.split("."):
            case ["model", setting]:
                model[setting] = values[key]
            case ["model", "request", field] if isinstance(model.get("request", {}), dict):
                model.setdefault("request", {})[field] = values[key]
            case _:
                raise ValueError(f"Unknown key {key!r}. See `wanderlust design --help`.")
    return nested | {"model": model}
