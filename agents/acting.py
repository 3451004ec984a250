"""PPO's rollout: the policy chooses and the environments step, into preallocated tensors."""

from typing import NamedTuple, Protocol

import torch
from torch import Tensor

from ..core.capture import Captured, Footprint
from ..core.tree import Tree
from ..intrinsic import Transitions
from .actor_critic import ActorCritic, Choices
from .compiled import compiled_form
from .kernel_steps import KernelSteps
from .runner import EnvRunner, Steps


class Acted(NamedTuple):
    """T steps of N environments.

    Attributes:
        choices: [T, N, ...].
        memories: [T + 1, N, memory_width], before each step and after the last.
    """

    steps: Steps
    choices: Choices
    memories: Tensor


class _Stepper(Protocol):
    def step(self, time: int, action: Tensor) -> Tree: ...
    def restarts(self, time: int) -> Tensor: ...


class _RunnerSteps:
    """Any environments, through the runner, in the form of `KernelSteps`."""

    def __init__(self, runner: EnvRunner) -> None:
        self.runner = runner

    def step(self, time: int, action: Tensor) -> Tree:
        self.latest = self.runner.step(action)
        return self.runner.obs

    def restarts(self, time: int) -> Tensor:
        return self.runner.restarts(self.latest)


def act(
    policy: ActorCritic, runner: EnvRunner, memory: Tensor, steps: int, captured: Captured
) -> Acted:
    """Take `steps` steps from `memory` [N, memory_width]. On a GPU, kernels' are `captured`."""
    if not runner.steps_in_place:
        choices, memories = _choose_and_step(
            policy, _RunnerSteps(runner), runner.obs, memory, steps
        )
        return Acted(runner.drain(), choices, memories)

    def on_kernel(obs: Tensor, memory: Tensor) -> Tree:
        kernel = KernelSteps(runner.envs, obs, steps)
        choices, memories = _choose_and_step(policy, kernel, obs, memory, steps)
        return vars(kernel.batch), kernel.shown[-1], choices, memories

    def footprint() -> Footprint:
        return Footprint.of(policy, *runner.kernel_state(), settings=steps)

    fields, last_obs, choices, memories = captured(
        runner.device, on_kernel, footprint, runner.obs, memory
    )
    return Acted(runner.adopt(Transitions(**fields), last_obs), Choices(*choices), memories)


def _choose_and_step(
    policy: ActorCritic, envs: _Stepper, obs: Tree, memory: Tensor, steps: int
) -> tuple[Choices, Tensor]:
    choices = policy.empty_choices(steps, len(memory))
    memories = memory.new_empty(steps + 1, *memory.shape)
    memories[0] = memory
    choose = (compiled_form(policy) or policy).chooser(choices, memories)
    for time in range(steps):
        obs = envs.step(time, choose(time, obs))
        if policy.memory_width:
            torch.mul(choices.memories[time], ~envs.restarts(time)[:, None], out=memories[time + 1])
    return choices, memories
