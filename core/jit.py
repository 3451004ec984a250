"""Numba's compilers, with a cache on disk wherever one can be written."""

import warnings
from collections.abc import Callable
from operator import attrgetter
from typing import Any

import numba

Function = Callable[..., Any]


def jit(*, allocates: bool = True, **options: Any) -> Callable[[Function], Any]:
    """A decorator like `numba.njit(cache=True, **options)`.

    Numba renews the cached code when the function's own file changes, but not when a function
    that it calls from another file does.

    Args:
        allocates: False promises that the function makes no array. Its views of arrays then need
            no reference counts, which would only cost time.
    """
    if not allocates and _can_drop_reference_counts():
        options["_nrt"] = False
    return lambda function: cached(numba.njit, function, **options)


def cached(compiler: Function, function: Function, **options: Any) -> Any:
    """`compiler(function, cache=True, **options)`, or without the cache if it has no place."""
    try:
        return compiler(function, cache=True, **options)
    except RuntimeError as error:
        if "no locator available" not in str(error):
            raise
    warnings.warn(
        "Numba finds no writable folder for its cache, so every process compiles anew. "
        "To save that time, set NUMBA_CACHE_DIR to a folder that you can write to.",
        stacklevel=1,  # one place, so that it is shown once
    )
    return compiler(function, **options)


def _can_drop_reference_counts() -> bool:
    """The option for this is private, so a later Numba may lack it."""
    try:
        attrgetter("core.cpu.CPUTargetOptions._nrt")(numba)
    except AttributeError:
        return False
    return True
