"""From the kernel's outputs to the advantages, a rollout never makes the host wait."""

import warnings

import pytest
import torch

from support.agents import build
from wanderlust.agents import PPO
from wanderlust.core.stand_in import StrictMeta
from wanderlust.envs import make_envs
from wanderlust.envs.kernels.cuda import CudaLauncher
from wanderlust.envs.kernels.vector import KernelEnvs

TASK = "MiniGrid-KeyCorridorS3R3-v0"


class MetaLauncher(CudaLauncher):
    """The CUDA launcher's arrays, on a device where any read by the host fails."""

    def launch(self, mode, arrays):
        assert all(array.is_meta for array in arrays)


@pytest.mark.parametrize("name", ["e3b", "ngu", "noveld"])
def test_nothing_is_read_between_kernel_and_advantage(name, monkeypatch):
    def launcher(envs, _):
        return MetaLauncher(envs._task.rules, envs.num_envs, torch.device("meta"))

    monkeypatch.setattr(KernelEnvs, "_make_launcher", launcher)
    agent = build(PPO, make_envs(TASK, 3, as_tensors=True), name, device="meta")
    with StrictMeta():
        advantages, _ = agent.advantages(agent.collect(4))
    assert advantages.is_meta and advantages.shape == (4, 3)


@pytest.mark.gpu
def test_a_longer_rollout_waits_for_the_gpu_no_more_often():
    agent = build(PPO, make_envs(TASK, 64, 0, "cuda", as_tensors=True), "e3b", device="cuda")
    agent.advance(2)

    def waits(steps):
        torch.cuda.set_sync_debug_mode("warn")
        try:
            with warnings.catch_warnings(record=True, action="always") as caught:
                agent.advantages(agent.collect(steps))
        finally:
            torch.cuda.set_sync_debug_mode("default")
        return sum("called a synchronizing" in str(warning.message) for warning in caught)

    assert 0 < waits(4) == waits(24)  # the input check of each call does wait
