"""Names under which compiled kernels are cached on disk."""

import functools
import hashlib
from pathlib import Path

from .task import Rules


def kernel_name(prefix: str, rules: Rules) -> str:
    """A name that changes with the rules and with any source file of the kernels.

    Numba keys its cache on a function's name, and watches only the file that defines it. It
    would go on using old code after an edit to a function that the kernel calls.
    """
    functions = " ".join(f"{function.__module__}.{function.__qualname__}" for function in rules)
    digest = hashlib.sha256(functions.encode() + source_digest(Path(__file__).parent))
    return f"{prefix}_{rules.begin.__name__}_{digest.hexdigest()[:16]}"


@functools.cache
def source_digest(folder: Path) -> bytes:
    digest = hashlib.sha256()
    for path in sorted(folder.rglob("*.py")):
        digest.update(path.read_bytes())
    return digest.digest()
