"""Checks of the arguments that are particular to environments: IDs, seeds, masks and sizes."""

import difflib
import math
from collections.abc import Collection, Iterable
from typing import Annotated, Any, Literal

import numpy as np
import torch
from gymnasium import spaces

from ..core.options import Range, checked, unknown

MAX_SEED = 2**64 - 1
MAX_EPISODE_STEPS = 10**9  # the highest step limit, which also stands for none
_OBSERVATION_COPIES = 4  # the two bounds of the batch's space, and two batches of observations
RenderMode = Literal["rgb_array"] | None


def check_int(name: str, value: Any, low: int, high: int) -> int:
    """`value` as an int, if it is a whole number with low <= value <= high."""
    return checked(name, value, Annotated[int, Range(low, high)])


def check_options(
    env_id: str, given: Iterable[str], valid: Collection[str], hint: str = ""
) -> None:
    for name in given:
        if name not in valid:
            raise ValueError(f"{unknown(f'{env_id} option', name, valid)} {hint}".strip())


def check_seed(seed: Any) -> int | None:
    return None if seed is None else check_int("seed", seed, 0, MAX_SEED)


def check_reset_mask(mask: Any, num_envs: int) -> Any:
    """`mask` as a bool [num_envs] array or tensor."""
    if not isinstance(mask, torch.Tensor):
        mask = np.asarray(mask)
    if mask.dtype not in (torch.bool, np.bool_) or mask.shape != (num_envs,):
        raise ValueError(
            f"reset_mask must be bool [{num_envs}], got {mask.dtype} {list(mask.shape)}."
        )
    return mask


def check_fits(num_envs: int, obs_bytes: int, memory: int, state_bytes: int = 0) -> None:
    """Refuse a batch that `memory` bytes cannot hold, given the bytes of one environment."""
    needed = num_envs * (state_bytes + _OBSERVATION_COPIES * obs_bytes)
    if needed > memory:
        raise ValueError(
            f"{num_envs:,} environments with observations of {obs_bytes:,} bytes need about "
            f"{needed / 1e9:,.1f} GB, but this job has {memory / 1e9:,.1f} GB. Lower num_envs or "
            "the observations' size."
        )


def bytes_of(space: spaces.Space[Any]) -> int:
    """The size of one value of `space`, without any parts that have no fixed size."""
    if isinstance(space, spaces.Dict | spaces.Tuple):
        return sum(map(bytes_of, space.values() if isinstance(space, spaces.Dict) else space))
    return math.prod(space.shape or ()) * np.dtype(space.dtype).itemsize


def check_known(env_id: str, known: Collection[str]) -> None:
    if env_id not in known:
        raise ValueError(f"Unknown environment {env_id!r}.{near_matches(env_id, known)}")


def near_matches(name: str, known: Collection[str]) -> str:
    """A sentence that suggests what `name` was meant to be, or nothing."""
    # An ID also goes by what follows its suite's prefix, which users leave out.
    spellings = {candidate.rpartition("/")[2].lower(): candidate for candidate in known}
    spellings |= {candidate.lower(): candidate for candidate in known}
    wanted = name.lower()
    containing = sorted((lower for lower in spellings if wanted and wanted in lower), key=len)
    close = containing or difflib.get_close_matches(wanted, spellings, n=6, cutoff=0.75)
    meant = list(dict.fromkeys(spellings[lower] for lower in close))[:3]
    return f" Did you mean {', '.join(meant)}?" if meant else ""
