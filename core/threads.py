"""Shares work among Python threads, which compiled loops let run at once.

Numba's `prange` would bring a second OpenMP runtime, to clash with torch's or to abort a forked
process.
"""

import functools
import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import pairwise
from typing import TypeVar

from .machine import available_cores

Share = TypeVar("Share")
Result = TypeVar("Result")


def shares_of(count: int, threads: int) -> list[slice]:
    """`range(count)` in nearly equal parts, at least one and at most one per thread."""
    parts = max(1, min(threads, count))
    return [slice(*ends) for ends in pairwise(count * i // parts for i in range(parts + 1))]


def in_parallel(work: Callable[[Share], Result], shares: Sequence[Share]) -> list[Result]:
    """`work` on each share, the first on the calling thread. The results keep their order."""
    if len(shares) == 1:
        return [work(shares[0])]
    others = [_pool().submit(work, share) for share in shares[1:]]
    try:
        return [work(shares[0]), *(future.result() for future in others)]
    finally:
        wait(others)  # after an error too, no thread may go on writing


@functools.cache
def _pool() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(available_cores(), thread_name_prefix="wanderlust")


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_pool.cache_clear)  # threads do not survive a fork
