"""Generalised advantage estimation (Schulman et al., 2016)."""

import torch
from torch import Tensor

from ..core.normalizers import discounted_scan


def estimate_advantages(
    rewards: Tensor,
    values: Tensor,
    last_value: Tensor,
    ends: Tensor,
    end_values: Tensor,
    valid: Tensor,
    gamma: float,
    gae_lambda: float,
) -> Tensor:
    """Advantages [T, N]. Rows that are not `valid` get 0 and are stepped over.

    Args:
        rewards: [T, N].
        values: [T, N], of the observation that each step started from.
        last_value: [N], of the observation after the last step.
        ends: [T, N], the steps after which the return stops.
        end_values: [T, N], what follows such a step: 0 if it terminated, else the value of the
            episode's true final observation.
    """

    def backwards(decay: Tensor, terms: Tensor, after: Tensor) -> Tensor:
        return discounted_scan(decay.flip(0), terms.flip(0), after).flip(0)

    real = valid.float()
    upcoming = backwards(1 - real, values * real, last_value)
    next_values = torch.where(ends, end_values, torch.cat([upcoming[1:], last_value[None]]))
    errors = (rewards + gamma * next_values - values) * real
    decay = torch.where(valid, gamma * gae_lambda * ~ends, 1)
    return backwards(decay, errors, torch.zeros_like(last_value)) * real
