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

from torch import Tensor

_enabled = os.environ.get("WANDERLUST_COMPILED") != "0"


def is_enabled() -> bool:
    """False if the user wants plain torch: no compiled loop, and no captured graph."""
    return _enabled


def compiles(tensor: Tensor) -> bool:
    """Whether work on `tensor` takes the compiled path."""
    return _enabled and tensor.is_cpu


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
