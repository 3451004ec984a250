"""Errors in a user's rules, cut down to their cause and their line."""

import re
import traceback
from concurrent import futures
from pathlib import Path

import numba
import numpy as np

from ...core import threads

_NOT_THE_USERS = [
    Path(file).resolve().parent
    for file in (__file__, threads.__file__, numba.__file__, np.__file__, futures.__file__)
]
_PLACE = re.compile(r'File "(.+)", line (\d+)|(?: at|Raised from) (.+) \((\d+)\)')


def describe_run_error(error: Exception) -> str:
    """Such as "IndexError in advance (pond.py, line 9): ...". Compiled code has no lines."""
    frames = traceback.extract_tb(error.__traceback__)
    frame = next((x for x in reversed(frames) if _is_the_users(x.filename)), None)
    if frame is None:
        return (
            f"{type(error).__name__}: {error}. To see the line, run again with the environment "
            "variable NUMBA_DISABLE_JIT=1."
        )
    return (
        f"{type(error).__name__} in {frame.name} ({frame.filename}, line {frame.lineno}): {error}"
    )


def describe_compile_error(error: Exception) -> str:
    """The innermost cause in Numba's report, which spends a dozen lines on each caller."""
    report = re.sub(r"\x1b\[\d*m", "", str(error))  # its colours
    innermost = re.split(r"Failed in .* pipeline.*", report)[-1]
    cause = " ".join(
        re.split(r"There are|Return of|File |During|Raised from", innermost)[0].split()
    )
    if re.search(r"NRT required|_allocate|returning of array", report):
        cause = (
            "they make, copy or return an array or a list. Copy elements in a loop, and use "
            "`status` as working space."
        )
    for match in _PLACE.finditer(report):
        path, line = filter(None, match.groups())
        if _is_the_users(path):
            return f"Numba cannot compile the rules ({path}, line {line}): {cause}"
    return f"Numba cannot compile the rules: {cause}"


def _is_the_users(path: str) -> bool:
    return not any(Path(path).resolve().is_relative_to(folder) for folder in _NOT_THE_USERS)
