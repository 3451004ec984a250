"""Each example runs briefly, as a user would start it."""

import re
import subprocess
import sys

import pytest

from support.command_line import CHECKOUT

EXAMPLES = {
    "custom_method": ("", "keeps the contract"),
    "frontier_method": ("", "keeps the contract"),
    "own_ppo_loop": ("--steps 40960", r"\d+ of \d+ episodes won"),
    "sb3_dqn_save_and_resume": ("--steps 1400 --out dqn", r"1400 steps; the bonus's loss is \d"),
    "sb3_ppo_minigrid": ("--steps 2048 --episodes 2", r"success \d"),
    "sb3_sac_mountain_car": ("--steps 640 --episodes 1", r"return -?\d"),
}


@pytest.mark.parametrize("script", sorted(CHECKOUT.glob("examples/*.py")), ids=lambda p: p.stem)
def test_an_example_runs(script, tmp_path, monkeypatch):
    flags, expected = EXAMPLES[script.stem]
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    command = [sys.executable, script, *flags.split()]
    assert re.search(expected, subprocess.check_output(command, cwd=tmp_path, text=True))
