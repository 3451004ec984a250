"""What a run supplies to language rewards, beside the options that the user gave."""

from collections.abc import Mapping
from typing import Any

from ...core.distributed import Ranks
from ...core.options import parameters_of
from ...intrinsic import IntrinsicReward
from ...intrinsic.demonstrations.ele import ELE, Deferred
from ...intrinsic.language import MotifFit
from ...intrinsic.language.ellm import ELLM
from ...intrinsic.language.motif import Motif
from ...intrinsic.language.text import DEFAULT_OBJECTIVE
from ..config.rewards import Options, map_rewards, method_of
from ..motif.settings import asking_options, split_options


def with_run_inputs(reward: Mapping[str, Any], env_metadata: Mapping[str, Any]) -> Options:
    """A reward's options, completed, and likewise those of its members."""

    def complete(options: Options) -> Options:
        method = method_of(options)
        if issubclass(method, Motif):
            # Blank until the run's stages or its checkpoint fill it in.
            return split_options(options)[1] | {"fitted": MotifFit(**asking_options(options))}
        if issubclass(method, ELE):
            return options | {"demonstrations": Deferred(options.get("demonstrations"))}
        if issubclass(method, ELLM) and options.get("candidates") is None:
            return options | {"candidates": env_metadata.get("caption_vocabulary")}
        return options

    return map_rewards(complete, dict(reward))


def with_objective(reward: Any, objective: str) -> Any:
    """A reward's options or its name, with `objective` in place of the general default."""

    def aim(options: Options) -> Options:
        method = method_of(options)
        if issubclass(method, Motif):
            default = DEFAULT_OBJECTIVE if options.get("fitted") is None else None
        else:
            default = getattr(parameters_of(method).get("objective"), "default", None)
        if default == DEFAULT_OBJECTIVE == options.get("objective", default):
            return options | {"objective": objective}
        return options

    return map_rewards(aim, reward)


def share_motifs(reward: IntrinsicReward, ranks: Ranks) -> None:
    """Give every process the reward models that the first has fitted."""
    for module in reward.method.modules():
        if isinstance(module, Motif) and not ranks.alone:
            module.fit.load_state_dict(ranks.gather_objects(module.fit.state_dict())[0])
