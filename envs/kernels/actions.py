"""Turns the caller's actions into the one array type that kernels are compiled for."""

from typing import Any

import numpy as np
import torch
from gymnasium import spaces

from ...core.autoreset import on_host


def flat_actions(actions: Any, space: spaces.Discrete | spaces.Box, like: Any) -> Any:
    """Actions [N, ...] as a contiguous [N, A] array of the kind, dtype and device of `like`.

    Values are checked unless both sides are on a GPU, where a check would wait for the device.
    """
    discrete = isinstance(space, spaces.Discrete)
    shape = (len(like), *(space.shape or ()))
    if isinstance(like, torch.Tensor) and getattr(actions, "device", None) == like.device:
        whole = not (actions.is_floating_point() or actions.dtype == torch.bool)
        _check_layout(actions, shape, whole or not discrete)
        return actions.detach().to(like.dtype).reshape(like.shape).contiguous()

    actions = on_host(actions)
    _check_layout(actions, shape, actions.dtype.kind in ("iu" if discrete else "iuf"))
    flat = actions.astype(np.int64 if discrete else np.float32, order="C").reshape(like.shape)
    if isinstance(space, spaces.Discrete):
        # Negative numbers are huge when read as unsigned, so one pass checks both bounds.
        if flat.view(np.uint64).max() >= space.n:
            env = ((flat < 0) | (flat >= space.n)).argmax()
            raise ValueError(
                f"Actions run from 0 to {space.n - 1}, got {actions[env]} for environment {env}."
            )
    elif not np.isfinite(flat).all():
        env = np.isfinite(flat).all(axis=1).argmin()
        raise ValueError(f"Actions must be finite, got {actions[env]} for environment {env}.")
    return torch.from_numpy(flat).to(like.device) if isinstance(like, torch.Tensor) else flat


def _check_layout(actions: Any, shape: tuple[int, ...], dtype_fits: bool) -> None:
    if actions.shape != shape:
        raise ValueError(f"Actions must have shape {list(shape)}, got {list(actions.shape)}.")
    if not dtype_fits:
        kind = "integers" if len(shape) == 1 else "real numbers"
        raise ValueError(f"Actions must be {kind}, got {actions.dtype}.")
