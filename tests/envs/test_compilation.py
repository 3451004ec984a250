"""The random streams, and the cache of compiled kernels."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np

import wanderlust.envs
from wanderlust.envs.kernels.rng import random_bits

# Reports the cost of a move in DeepSea, and whether the kernel came from the cache.
SCRIPT = """
import sys
sys.modules["minigrid"] = None
from copied.envs import make_envs
from copied.envs.kernels.cpu import compile_kernel
envs = make_envs("DeepSea-v0", 2, size=2)
envs.reset()
print(envs.step([0, 1])[1].min(), len(compile_kernel(envs._task.rules).stats.cache_hits))
"""


def test_stream_is_xoshiro128_plus_plus():
    def rotated(word, bits):
        return word << np.uint32(bits) | word >> np.uint32(32 - bits)

    state = np.array([1, 2, 3, 0xFFFFFFFF], np.int64)
    s = state.astype(np.uint32)[:, None]  # the published form, on words that wrap around
    for _ in range(200):
        assert random_bits(state) == (rotated(s[0] + s[3], 7) + s[0])[0]
        t = s[1] << np.uint32(9)
        for target, source in [(2, 0), (3, 1), (1, 2), (0, 3)]:
            s[target] ^= s[source]
        s[2] ^= t
        s[3] = rotated(s[3], 11)


def test_cache_is_reused_until_a_source_file_changes(tmp_path):
    ignored = shutil.ignore_patterns("__pycache__")
    for folder in ("core", "envs"):
        source = Path(wanderlust.envs.__file__).parents[1] / folder
        shutil.copytree(source, tmp_path / "copied" / folder, ignore=ignored)
    environment = {**os.environ, "NUMBA_CACHE_DIR": str(tmp_path / "cache")}

    def run():
        command = [sys.executable, "-c", SCRIPT]
        return subprocess.check_output(command, cwd=tmp_path, env=environment, text=True).split()

    assert run() == ["-0.005", "0"]
    assert run() == ["-0.005", "1"]
    rules = tmp_path / "copied/envs/kernels/deep_sea.py"
    rules.write_text(rules.read_text().replace("- 0.01 / size", "- 0.5 / size"))
    assert run() == ["-0.25", "0"]
