"""`check_reward`: the contract that every method must keep, run on made-up transitions."""

from collections.abc import Callable
from typing import Any

from gymnasium import spaces

from ..engine.reward import IntrinsicReward
from ..method import Method
from . import novelty_rules, state_rules
from .trial import Trial

RULES: dict[Callable[[Trial], None], str] = {
    state_rules.finite_output: (
        "RunningMoments gives a deviation that is never 0, and k_nearest fills in for missing "
        "neighbours with infinity, which must be masked."
    ),
    state_rules.seeding: (
        "For random numbers in observe, draw a seed for each visit from VisitSeeds, and turn it "
        "into numbers with uniform_from or normal_from."
    ),
    state_rules.stepwise_equals_batched: (
        "Take statistics from RunningMoments and not from the batch, random numbers from "
        "VisitSeeds, and an episode's past from EpisodicCounts, EpisodeHistory or Carry."
    ),
    state_rules.scoring_is_pure: (
        "Change state in observe, and hand score what it needs in the memo, such as seeds from "
        "VisitSeeds or counts from EpisodicCounts."
    ),
    state_rules.episodes_are_isolated: (
        "EpisodicCounts, EpisodeHistory and Carry clear themselves. For a memory of your own, use "
        "EpisodeClock, or an EnvState that defines reset(mask)."
    ),
    state_rules.invalid_rows_leave_no_trace: (
        "Mask what you remember with batch.valid. RunningMoments, LifelongCounts and TensorBuffer "
        "take that mask, and EpisodeClock skips such rows."
    ),
    state_rules.exact_resume: (
        "Keep all state in parameters and buffers, or in parts such as RunningMoments, "
        "TensorBuffer and VisitSeeds."
    ),
    state_rules.evaluation_is_frozen: (
        "Move lifelong state only while self.training, as RunningMoments, LifelongCounts and "
        "TensorBuffer do, and keep the state of single environments in an EnvState."
    ),
    state_rules.ignores_torch_state: (
        "The reward sets torch's state around __init__ and the hooks. Make all tensors there, "
        "with mlp or register_buffer, and none in another thread or in a cache of your own."
    ),
    state_rules.ready_for_a_gpu: (
        "Make tensors with device=batch.valid.device, and choose with torch.where or replace_rows "
        "in place of if, .item() or a boolean index."
    ),
    novelty_rules.units: (
        "Read observations only through spec.encoder or Distillation. If the method reads raw "
        "values by design, add 'units' to its waived_rules."
    ),
    novelty_rules.far_states: (
        "spec.encoder whitens without clipping, so do not clip its input or output. If far states "
        "are alike by design, add 'far_states' to the method's waived_rules."
    ),
    novelty_rules.full_memory: (
        "A full memory must forget, as LifelongCounts, EpisodicCounts, EpisodeHistory and "
        "TensorBuffer do. If it need not, add 'full_memory' to the method's waived_rules."
    ),
}
"""Each rule, in the order of checking, with what helps to keep it."""


def check_reward(
    name: str | type[Method],
    observation_space: spaces.Space | None = None,
    action_space: spaces.Space | None = None,
    *,
    num_envs: int = 3,
    seed: int = 0,
    **options: Any,
) -> None:
    """Raise an AssertionError that names the first broken rule of the contract.

    Args:
        name: A registered method, or a `Method` subclass.
        observation_space: By default Box(4).
        action_space: By default Discrete(3).
        seed: Fixes the reward and the transitions.
        **options: As for `make_reward`.
    """
    if isinstance(name, IntrinsicReward):
        raise ValueError("check_reward builds its own rewards: pass a name or a Method subclass.")
    if observation_space is None:
        observation_space = spaces.Box(-1, 1, (4,))
    if action_space is None:
        action_space = spaces.Discrete(3)
    trial = Trial(name, observation_space, action_space, num_envs, seed, options)
    for rule, advice in RULES.items():
        try:
            rule(trial)
        except (AssertionError, RuntimeError, FloatingPointError) as error:
            raise AssertionError(
                f"{trial.sample.name} breaks this rule: {rule.__doc__}\n{error}\n"
                f"{advice} The parts are in wanderlust.intrinsic.parts."
            ) from error
