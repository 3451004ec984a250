"""Checks a user's prompt, and turns it into tensors or into a function that labels steps."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import torch
from torch import Tensor

from ..core.tree import Tree, tree_index, tree_map
from ..core.validation import as_tensor
from ..intrinsic import Spec, Transitions, make_reward

ASSIGNMENT = re.compile(r"\w\s*=(?!=)")
LABELLED_STEPS = 16_384  # drawn from replay for one prompt

RewardPrompt = Callable[[Tree], Any] | str
Labeller = Callable[[Transitions], Tensor]
"""Steps [T, B] to the reward [T, B] of the state that each has reached."""


def read_goal(goal: Tree, spec: Spec, device: torch.device) -> Tree:
    """A user's observation, as tensors [1, ...]."""
    arrays = []
    for leaf in spec.observations.leaves:
        name = f"The goal's entry {leaf.name!r}" if leaf.path else "The goal"
        try:
            given = leaf.read(goal)
        except (KeyError, IndexError, TypeError) as error:
            raise ValueError(f"{name} is missing. A goal is a whole observation.") from error
        array = as_tensor(given, torch.device("cpu"), name)
        if array.shape != leaf.shape:
            raise ValueError(
                f"{name} must have an observation's shape, {leaf.shape}, not {tuple(array.shape)}."
            )
        array = array.to(getattr(torch, leaf.dtype)) if leaf.is_float else array
        values = array.numpy()
        fits = np.isfinite(values) & (values >= leaf.low) & (values <= leaf.high)
        if not (fits.all() and (leaf.is_float or (values % 1 == 0).all())):
            raise ValueError(f"{name} lies outside the observation space: {given!r:.200}.")
        arrays.append(array[None].to(device, getattr(torch, leaf.dtype), copy=True))
    return spec.observations.assemble(arrays)


def make_labeller(reward: RewardPrompt, spec: Spec, device: torch.device) -> Labeller:
    """A user's reward function or formula, whose results are checked."""
    if isinstance(reward, str):
        score = _read_formula(reward, spec, device)
    elif callable(reward):
        score = partial(_call_on_host, reward)
    else:
        raise ValueError(f"reward must be a function of observations or a formula, not {reward!r}.")

    def label(batch: Transitions) -> Tensor:
        steps = replace(batch, extras=None)[batch.valid][None]  # [1, B]
        values = score(steps)
        _check_rewards(values, steps.shape[1])
        return torch.zeros_like(batch.reward).masked_scatter(batch.valid, values.float())

    return label


def _read_formula(text: str, spec: Spec, device: torch.device) -> Callable[[Transitions], Tensor]:
    """A function from steps [1, B] to the formula's values [B]."""
    both = (spec.observation_space, spec.action_space)
    keys = [leaf.name for leaf in spec.observations.leaves if leaf.path] or None
    code = text if ASSIGNMENT.search(text) else f"reward = {text}"
    formula = make_reward("expression", *both, device=device, code=code, keys=keys).method
    return lambda steps: formula.score(steps, {})[0]


def _call_on_host(reward: Callable[[Tree], Any], steps: Transitions) -> Tensor:
    """What a user's function gives for the states that steps [1, B] have reached."""
    obs = tree_map(lambda x: x.cpu().numpy(), tree_index(steps.next_obs, 0))
    return as_tensor(reward(obs), steps.reward.device, "The reward function's result")


def _check_rewards(values: Tensor, count: int) -> None:
    if values.shape != (count,):
        raise ValueError(
            f"The reward function got {count} observations, so it must give that many rewards, "
            f"not the shape {tuple(values.shape)}."
        )
    if not values.float().isfinite().all():
        raise ValueError("The reward is NaN or infinite on some of the agent's stored steps.")
    if (values == values[0]).all():
        raise ValueError(
            f"The reward is {float(values[0]):g} on all {count:,} stored steps that were drawn, so "
            "it tells the agent nothing. Reward a larger region, or let the agent explore longer."
        )
