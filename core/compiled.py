"""Compiled CPU loops beside the plain torch code that they equal.

On small networks torch spends most of its time on dispatch and temporaries. A part with a compiled
twin asks `compiles(tensor)` which of the two to run. The torch form is the reference, and serves
every other device.
"""

import functools
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import torch
from torch import Tensor, nn
from torch.jit import is_tracing  # pyright: ignore[reportPrivateImportUsage]

_enabled = os.environ.get("WANDERLUST_COMPILED") != "0"


def is_enabled() -> bool:
    """False if the user wants plain torch: no compiled loop, and no captured graph."""
    return _enabled


def compiles(tensor: Tensor) -> bool:
    """Whether work on `tensor` takes the compiled path."""
    is_recorded = is_tracing() or torch.compiler.is_compiling()  # they cannot see NumPy
    return _enabled and tensor.is_cpu and not is_recorded


def is_watched(module: nn.Module) -> bool:
    """Whether it has a hook, as pruning and `spectral_norm` add. Only torch's own call runs it."""
    return bool(module._forward_pre_hooks or module._forward_hooks or module._backward_hooks)


def has_hooks(module: nn.Module) -> bool:
    """Whether it or any of its parts `is_watched`."""
    return is_watched(module) or any(
        x is not None and has_hooks(x) for x in module._modules.values()
    )


@contextmanager
def plain_torch() -> Iterator[None]:
    """Inside, everything takes the torch path, as with WANDERLUST_COMPILED=0."""
    global _enabled
    before, _enabled = _enabled, False
    try:
        yield
    finally:
        _enabled = before


def loop(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile `function`, which takes arrays and numbers, when it is first called.

    Sums may be reordered, so that they vectorise. NaN and infinity keep their meaning.
    """

    @functools.cache
    def compiled() -> Callable[..., Any]:
        from .jit import jit  # here, so that importing Wanderlust does not wait for Numba

        return jit(nogil=True, fastmath={"reassoc", "contract"}, error_model="numpy")(function)

    return functools.wraps(function)(lambda *arguments: compiled()(*arguments))
