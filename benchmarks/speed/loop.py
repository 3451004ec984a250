"""PPO's defaults on a grid kernel: steps per second, and their share of the machine's limit."""

from typing import Any

from .timing import Figures, Timer
from .training import NUM_ENVS, ROLLOUT_STEPS, TASK

WARM_UP_ROLLOUTS = 3
# The reward with its options, and PPO's settings.
CASES: dict[str, tuple[str | None, dict[str, Any], dict[str, Any]]] = {
    "none": (None, {}, {}),
    "counts": ("counts", {"episodic": True}, {}),
    "e3b": ("e3b", {"log": True}, {}),
    "noveld": ("noveld", {}, {}),
    "rnd": ("rnd", {}, {}),
    "recurrent": (None, {}, {"recurrent": True}),
}
PRODUCT = (1024, 128, 128)  # a minibatch through a hidden layer


def steps(timer: Timer, case: str) -> Figures:
    agent = _agent(case, timer.device)
    first_call = timer.once(agent.advance)
    for _ in range(WARM_UP_ROLLOUTS):
        agent.advance()
    return {"rate": timer.rate(agent.advance, ROLLOUT_STEPS * NUM_ENVS), "first_call": first_call}


def training_flops(timer: Timer, case: str) -> Figures:
    """The GFLOP/s of the matrix products that plain torch would need for the same steps."""
    from torch.utils.flop_counter import FlopCounterMode

    from ...core.compiled import plain_torch

    rate = steps(timer, case)["rate"]
    with plain_torch(), FlopCounterMode(display=False) as counter:
        _agent(case, "cpu").advance()
    return {"gflops": rate * counter.get_total_flops() / (ROLLOUT_STEPS * NUM_ENVS) / 1e9}


def machine_flops(timer: Timer) -> Figures:
    """Torch's float32 product, again and again."""
    import torch

    rows, terms, columns = PRODUCT
    shapes = ((rows, terms), (terms, columns), (rows, columns))
    left, right, out = (torch.ones(shape, device=timer.device) for shape in shapes)

    def multiply() -> None:
        for _ in range(100):
            torch.mm(left, right, out=out)

    return {"gflops": timer.rate(multiply, 100 * 2 * rows * terms * columns) / 1e9}


def _agent(case: str, device: str) -> Any:
    from ...agents import PPO
    from ...envs import make_envs
    from ...intrinsic import make_reward

    name, options, settings = CASES[case]
    envs = make_envs(TASK, NUM_ENVS, 0, device, as_tensors=device != "cpu")
    spaces, reward = (envs.single_observation_space, envs.single_action_space), None
    if name is not None:
        reward = make_reward(name, *spaces, num_envs=NUM_ENVS, device=device, **options)
    return PPO(envs, reward, device=device, **settings)
