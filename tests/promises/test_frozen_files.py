"""The examples and the stored files of each release, exactly as it had them."""

import re
import subprocess
import sys

import pytest

from promises.record import CHECKOUT, RELEASES, checksum
from support.suites import require_package

# Flags for a short run, and what it must print. `custom_agent` only defines and registers a class.
EXAMPLES = {
    "custom_agent": ("", ""),
    "custom_kernel": ("", r"[1-9]\d* of 4096 boats"),
    "custom_method": ("", "keeps the contract"),
    "frontier_method": ("", "keeps the contract"),
    "jax_ppo_deep_sea": ("--steps 10240", r"success \d"),
    "own_ddp_loop": ("--updates 50", r"\d+ of \d+"),
    "own_ppo_loop": ("--steps 40960", r"\d+ of \d+ episodes won"),
    "sb3_dqn_save_and_resume": ("--steps 1400 --out dqn", r"1400 steps; the bonus's loss is \d"),
    "sb3_ppo_minigrid": ("--steps 2048 --episodes 2", r"success \d"),
    "sb3_sac_mountain_car": ("--steps 640 --episodes 1", r"return -?\d"),
}


def in_releases(pattern):
    paths = sorted(RELEASES.glob(f"*/{pattern}"))
    return [pytest.param(path, id=path.relative_to(RELEASES).as_posix()) for path in paths]


@pytest.mark.parametrize("listing", in_releases("*.sha256"))
def test_no_frozen_file_is_changed_or_removed(listing):
    lines = [line.split("  ") for line in listing.read_text(encoding="utf-8").splitlines()]
    changed = [name for digest, name in lines if checksum(CHECKOUT / name) != digest]
    assert lines and not changed, f"Users have files like {changed}. Add new ones beside them."


@pytest.mark.parametrize("script", in_releases("examples/*.py"))
def test_a_released_example_still_runs(script, tmp_path, monkeypatch):
    flags, expected = EXAMPLES[script.stem]
    monkeypatch.setenv("OMP_NUM_THREADS", "1")

    def output():
        if script.stem.startswith("sb3_"):
            require_package("stable_baselines3", "sb3")
        command = [sys.executable, script, *flags.split()]
        return subprocess.check_output(command, cwd=tmp_path, text=True)

    todays = CHECKOUT / "examples" / script.name
    is_run_by_test_examples = todays.exists() and checksum(todays) == checksum(script)
    assert is_run_by_test_examples or re.search(expected, output())
