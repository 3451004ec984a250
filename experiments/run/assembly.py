"""From settings to environments, a reward and an agent."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium.vector import VectorEnv

from ...agents.agent import Agent
from ...agents.registry import find_agent
from ...envs import make_envs
from ...intrinsic import IntrinsicReward, make_reward
from ...intrinsic.language import MotifFit
from ..config.settings import RunSettings, reward_options_from, text_rewards
from ..motif.settings import split_options


def env_seed(run_seed: int, *occasion: int) -> int:
    """Environments take consecutive seeds, so runs and evaluations must start far apart."""
    sequence = np.random.SeedSequence(run_seed, spawn_key=occasion)
    return int(sequence.generate_state(1)[0]) >> 2


def build_envs(settings: RunSettings, num_envs: int, seed: int, /, **kwargs: Any) -> VectorEnv:
    """The task's environments. Kernels run on the agent's device, and all others on the host."""
    env, options = settings.env, {**settings.env.kwargs, **kwargs}
    _refuse_reserved("env.kwargs", options, "env_id", "num_envs", "backend", "as_tensors")
    if text_rewards(settings.reward):
        options.setdefault("captions", True)
    return make_envs(
        str(env.id),
        num_envs,
        seed,
        settings.device,
        backend=env.backend,
        as_tensors=settings.device != "cpu",
        **options,
    )


def build_evaluation_envs(
    settings: RunSettings, num_envs: int, seed: int, /, **kwargs: Any
) -> VectorEnv:
    return build_envs(settings, num_envs, seed, **{**settings.env.eval_kwargs, **kwargs})


def build_reward(settings: RunSettings, envs: VectorEnv) -> IntrinsicReward | None:
    options = _completed(settings.reward, envs)
    name = options.pop("name", None)
    if name == "none":
        return None  # its options are ignored, so that a sweep can include the baseline
    _refuse_reserved("reward", options, "num_envs", "observation_space", "action_space")
    return make_reward(
        str(name),
        envs.single_observation_space,
        envs.single_action_space,
        num_envs=envs.num_envs,
        seed=settings.seed,
        device=settings.device,
        **(reward_options_from(settings.agent) | options),
    )


def build_agent(settings: RunSettings, envs: VectorEnv, small: bool = False) -> Agent:
    """The agent, holding its reward. A `small` one only acts or warms up."""
    options = dict(settings.agent)
    agent_class = find_agent(options.pop("name", None))
    _refuse_reserved("agent", options, "envs", "reward")
    if small:
        options |= agent_class.small_settings
    reward = build_reward(settings, envs)
    return agent_class(envs, reward, seed=settings.seed, device=settings.device, **options)


def _completed(reward: Any, envs: VectorEnv) -> dict[str, Any]:
    """A reward's options, with what a run supplies to the language rewards among them."""
    options: dict[str, Any] = dict(reward) if isinstance(reward, Mapping) else {"name": reward}
    if options.get("name") == "motif":
        # Blank until the run's stages or its checkpoint fill it in.
        return split_options(options)[1] | {"fitted": MotifFit()}
    if options.get("name") == "ellm" and options.get("candidates") is None:
        return options | {"candidates": envs.metadata.get("caption_vocabulary")}
    if isinstance(members := options.get("members"), list):
        completed = (_completed(member, envs) for member in members)
        options["members"] = [
            x if len(x) > 1 else old for x, old in zip(completed, members, strict=True)
        ]
    return options


def _refuse_reserved(group: str, options: dict[str, Any], *names: str) -> None:
    for key in sorted(options.keys() & {"seed", "device", *names}):
        raise ValueError(f"{group}.{key} cannot be set: the run's own settings decide it.")
