"""The limits of a job or container, read from trees laid out as Linux lays them out."""

import os

import pytest

from wanderlust.core import machine

GIB = 1 << 30
V2 = "30 25 0:26 {root} {folder} rw,nosuid shared:4 - cgroup2 cgroup2 rw,nsdelegate\n"
V1 = (
    "25 1 8:1 / / rw - ext4 /dev/sda1 rw\n"
    "31 25 0:27 {root} {folder}/cpu rw shared:5 - cgroup cgroup rw,cpu,cpuacct\n"
    "32 25 0:28 {root} {folder}/memory rw - cgroup cgroup rw,memory\n"
)
JOB = "slurm/uid_1/job_7"
CASES = {
    "SLURM on v2 limits an ancestor": (
        (f"0::/{JOB}/step_0\n", V2, "/"),
        {
            f"{JOB}/step_0/memory.max": "max",
            f"{JOB}/step_0/cpu.max": "max 100000",
            f"{JOB}/memory.max": 4 * GIB,
            "slurm/memory.max": 32 * GIB,
            "slurm/uid_1/job_8/memory.max": GIB,
        },
        (16, 4 * GIB),
    ),
    "SLURM on v1": (
        (f"4:memory:/{JOB}/step_0\n2:cpu,cpuacct:/\n0::/\n", V1, "/"),
        {
            f"memory/{JOB}/step_0/memory.limit_in_bytes": 9223372036854771712,
            f"memory/{JOB}/memory.limit_in_bytes": 3 * GIB,
            "cpu/cpu.cfs_quota_us": -1,
            "cpu/cpu.cfs_period_us": 100000,
        },
        (16, 3 * GIB),
    ),
    "Docker on v2": (
        ("0::/\n", V2, "/"),
        {"cpu.max": "250000 100000", "memory.max": 2 * GIB},
        (3, 2 * GIB),
    ),
    "Docker on v1 mounts a part of the tree": (
        ("4:memory:/docker/ab\n2:cpu,cpuacct:/docker/ab\n", V1, "/docker/ab"),
        {
            "cpu/cpu.cfs_quota_us": 50000,
            "cpu/cpu.cfs_period_us": 100000,
            "memory/memory.limit_in_bytes": GIB,
        },
        (1, GIB),
    ),
    "limits above the machine's": (
        ("0::/pod\n", V2, "/"),
        {"cpu.max": "6400000 100000", "pod/memory.max": 100 * GIB},
        (16, 64 * GIB),
    ),
    "no cgroups": (None, {}, (16, 64 * GIB)),
}


@pytest.mark.parametrize(("process", "files", "expected"), CASES.values(), ids=CASES)
def test_the_tightest_limit_counts(process, files, expected, tmp_path, monkeypatch):
    monkeypatch.setattr(machine, "PROC", tmp_path)
    monkeypatch.setattr(os, "sched_getaffinity", lambda pid: set(range(16)), raising=False)
    monkeypatch.setattr(os, "sysconf", {"SC_PHYS_PAGES": 16 << 20, "SC_PAGE_SIZE": 4096}.get)
    if process:
        groups, mounts, root = process
        (tmp_path / "cgroup").write_text(groups)
        (tmp_path / "mountinfo").write_text(mounts.format(root=root, folder=tmp_path / "fs"))
    for name, value in files.items():
        path = tmp_path / "fs" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"{value}\n")
    assert (machine.available_cores(), machine.available_memory()) == expected
