"""From settings to environments, a reward and an agent."""

from enum import IntEnum, unique
from functools import partial
from typing import Any

import numpy as np
from gymnasium.vector import VectorEnv

from ...agents.agent import Agent
from ...agents.registry import find_agent
from ...envs import make_envs
from ...intrinsic import IntrinsicReward, make_reward
from ...intrinsic.registry import find_method, shared_name
from ..config.rewards import text_rewards, with_discount
from ..config.settings import RunSettings
from ..config.wrappers import make_wrappers
from .language import with_run_inputs
from .rendering import RENDERING, frame_sources
from .success import reading_success


@unique
class Occasion(IntEnum):
    """What environments are seeded for. A changed number changes the results of that occasion."""

    RESUMING = 1
    EVAL_COMMAND = 2
    CAPTIONS = 3
    DATASET = 4
    FRAMES = 5


def env_seed(run_seed: int, *occasion: int) -> int:
    """Environments take consecutive seeds, so runs and evaluations must start far apart.

    Args:
        occasion: Nothing for training. For a run's own evaluations its steps so far, and 0 for
            its pictures. For all else a number, such as a user's seed, and then an `Occasion`.
    """
    sequence = np.random.SeedSequence(run_seed, spawn_key=occasion)
    return int(sequence.generate_state(1)[0]) >> 2


def build_envs(settings: RunSettings, num_envs: int, seed: int, /, **kwargs: Any) -> VectorEnv:
    """The task's environments. Kernels run on the agent's device, and all others on the host."""
    env, options = settings.env, {**settings.env.kwargs, **kwargs}
    _refuse_reserved("env.kwargs", options, "env_id", "num_envs", "backend", "as_tensors")
    _refuse_reserved("env.kwargs", env.kwargs, "env_wrappers", "info_metrics")
    if text_rewards(settings.reward):
        options.setdefault("captions", True)
    make = partial(
        make_envs,
        str(env.id),
        num_envs,
        seed,
        settings.device,
        backend=env.backend,
        as_tensors=settings.device != "cpu",
        env_wrappers=make_wrappers(env.wrappers),
    )
    envs = make(**options)
    # Only the environments tell whether their observations are pictures already.
    sources = frame_sources(settings.reward, envs.single_observation_space)
    if any(source.is_rendered for source in sources):
        envs.close()
        envs = make(**RENDERING | options)
    return reading_success(envs, str(env.id))


def build_evaluation_envs(
    settings: RunSettings, num_envs: int, seed: int, /, **kwargs: Any
) -> VectorEnv:
    return build_envs(settings, num_envs, seed, **{**settings.env.eval_kwargs, **kwargs})


def build_reward(
    settings: RunSettings, envs: VectorEnv, distributed: bool = False
) -> IntrinsicReward | None:
    options = with_run_inputs(with_discount(settings.reward, settings.agent), envs.metadata)
    name = options.pop("name", None)
    if name == "none":
        return None  # its options are ignored, so that a sweep can include the baseline
    _refuse_reserved("reward", options, "num_envs", "observation_space", "action_space")
    key = distributed_key(str(name))
    _refuse_distributed("reward", options, key)
    if distributed:
        options[key] = True
    if settings.pretrain:  # the bonus has done its work, but a policy still needs its context
        options |= dict.fromkeys(weight_keys(str(name)), 0.0)
    return make_reward(
        str(name),
        envs.single_observation_space,
        envs.single_action_space,
        num_envs=envs.num_envs,
        seed=settings.seed,
        device=settings.device,
        **options,
    )


def build_agent(settings: RunSettings, envs: VectorEnv, small: bool = False) -> Agent:
    """The agent, holding its reward. A `small` one only acts or warms up, and does so alone."""
    options = dict(settings.agent)
    agent_class = find_agent(options.pop("name", None))
    _refuse_reserved("agent", options, "envs", "reward")
    _refuse_distributed("agent", options, "distributed")
    distributed = settings.processes > 1 and not small
    options.pop("contrastive_data", None)  # a new run reads it, and its checkpoint holds the result
    if settings.pretrain:
        options |= agent_class.adapting_settings
    if small:
        options |= agent_class.small_settings
    if distributed:
        options["distributed"] = True
    reward = build_reward(settings, envs, distributed)
    return agent_class(envs, reward, seed=settings.seed, device=settings.device, **options)


def distributed_key(reward_name: str) -> str:
    """The reward's option `distributed`, which has another name if its method has one too."""
    return shared_name(find_method(reward_name)[1], "distributed")


def weight_keys(reward_name: str) -> list[str]:
    """Likewise for the options that set the weight."""
    return [shared_name(find_method(reward_name)[1], name) for name in ("weight", "final_weight")]


def _refuse_distributed(group: str, options: dict[str, Any], key: str) -> None:
    if options.get(key):
        raise ValueError(f"{group}.{key} cannot be set: processes=N decides it.")


def _refuse_reserved(group: str, options: dict[str, Any], *names: str) -> None:
    if reserved := sorted(options.keys() & {"seed", "device", *names}):
        raise ValueError(f"{group}.{reserved[0]} cannot be set: the run's own settings decide it.")
