"""Checks of the arguments that every kind of environment takes."""

import difflib
from collections.abc import Collection, Iterable, Mapping
from numbers import Integral
from typing import Any

import numpy as np
import torch
from gymnasium.vector import AutoresetMode

_MODES = {
    "same_step": AutoresetMode.SAME_STEP,
    "next_step": AutoresetMode.NEXT_STEP,
    "disabled": AutoresetMode.DISABLED,
}
MAX_SEED = 2**64 - 1


def check_int(name: str, value: Any, low: int, high: int) -> int:
    """`value` as an int, if it is a whole number with low <= value <= high."""
    if isinstance(value, bool) or not isinstance(value, Integral) or not low <= int(value) <= high:
        raise ValueError(f"{name} must be an integer from {low:,} to {high:,}, got {value!r}.")
    return int(value)


def check_flag(name: str, value: Any) -> bool:
    if not isinstance(value, bool | np.bool_):
        raise ValueError(f"{name} must be True or False, got {value!r}.")
    return bool(value)


def check_choice(name: str, value: Any, choices: Iterable[Any]) -> None:
    choices = list(choices)
    if value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, got {value!r}.")


def check_options(
    env_id: str, given: Mapping[str, Any], valid: Iterable[str], hint: str = ""
) -> None:
    valid = sorted(valid)
    for name in given:
        if name not in valid:
            raise ValueError(
                f"{env_id} has no option {name!r}.{near_matches(name, valid)} "
                f"Its options are {', '.join(valid)}. {hint}".strip()
            )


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


def check_known(env_id: str, known: Collection[str]) -> None:
    if env_id not in known:
        raise ValueError(f"Unknown environment {env_id!r}.{near_matches(env_id, known)}")


def parse_autoreset_mode(mode: AutoresetMode | str) -> AutoresetMode:
    for name, member in _MODES.items():
        if mode in (name, member, member.value):
            return member
    raise ValueError(
        f"autoreset_mode must be an AutoresetMode or one of {', '.join(map(repr, _MODES))}, "
        f"got {mode!r}."
    )


def parse_device(device: torch.device | str) -> torch.device:
    try:
        parsed = torch.device(device)
    except (RuntimeError, TypeError) as error:
        raise ValueError(f"device must be like 'cpu' or 'cuda:0', got {device!r}.") from error
    if parsed.type == "cuda" and (parsed.index or 0) >= torch.cuda.device_count():
        raise ValueError(
            f"device={str(device)!r}, but torch sees {torch.cuda.device_count()} CUDA devices."
        )
    return parsed


def near_matches(name: str, known: Iterable[str]) -> str:
    """A sentence that suggests what `name` was meant to be, or nothing."""
    by_lower_case = {candidate.lower(): candidate for candidate in known}
    wanted = name.lower()
    containing = sorted((lower for lower in by_lower_case if wanted and wanted in lower), key=len)
    close = containing[:3] or difflib.get_close_matches(wanted, by_lower_case, n=3)
    return f" Did you mean {', '.join(by_lower_case[lower] for lower in close)}?" if close else ""
