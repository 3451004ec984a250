"""The cores and the memory that this process may use, within the limits of its job or container.

Linux states such limits in control groups (cgroups). They form a tree, and the limit of every
group from the process's own up to the root applies.
"""

import math
import os
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

PROC = Path("/proc/self")
UNKNOWN_MEMORY = 1 << 40  # where the system does not tell


def available_cores() -> int:
    """The cores that this process may run on, or its CPU quota, rounded up, if that is less."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    limits = [cores or 1]
    for group in _cgroups("cpu"):
        match _numbers(group, "cpu.max", "cpu.cfs_quota_us", "cpu.cfs_period_us"):
            case [quota, period]:
                limits.append(math.ceil(quota / period))
    return min(limits)


def available_memory() -> int:
    """The bytes that this process could hold at most, whatever is in use now."""
    limits = []
    for group in _cgroups("memory"):
        limits += _numbers(group, "memory.max", "memory.limit_in_bytes")
    if hasattr(os, "sysconf"):
        limits.append(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"))
    return min(limits, default=UNKNOWN_MEMORY)


def _cgroups(controller: str) -> Iterator[Path]:
    """The folders of this process's cgroup and of its ancestors, under cgroup v1 and v2."""
    own = {}  # by controller; v2 has one tree for all, whose name is empty
    for line in _read(PROC / "cgroup").splitlines():
        _, controllers, path = line.split(":", 2)
        own |= dict.fromkeys(controllers.split(","), PurePosixPath(path))
    for line in _read(PROC / "mountinfo").splitlines():
        fields = line.split(" ")
        root, mount_point, file_system, options = fields[3], fields[4], fields[-3], fields[-1]
        if file_system == "cgroup2":
            group = own.get("")
        elif file_system == "cgroup" and controller in options.split(","):
            group = own.get(controller)
        else:
            continue
        # A container mounts only the part of the tree below `root`.
        if group is not None and group.is_relative_to(root):
            below = group.relative_to(root)
            yield from (Path(mount_point, path) for path in (below, *below.parents))


def _numbers(group: Path, *names: str) -> list[int]:
    """The numbers in a group's files, without the "max" and the -1 that stand for no limit."""
    return [int(word) for name in names for word in _read(group / name).split() if word.isdigit()]


def _read(path: Path) -> str:
    return os.fsdecode(path.read_bytes()) if os.access(path, os.R_OK) else ""
