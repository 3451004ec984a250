"""Made-up transitions that fit any spaces."""

import numpy as np
import torch

from .leaves import Leaf
from .spec import Spec
from .transitions import Transitions


def random_transitions(spec: Spec, steps: int, seed: int, states: int = 12) -> Transitions:
    """[steps, N] transitions as tensors: walks among a few states, with episodes of all lengths."""
    rng = np.random.default_rng(seed)
    shape = (steps, spec.num_envs)
    terminated, truncated = torch.from_numpy(rng.random((2, *shape)) < 0.08)
    reached, restart = torch.from_numpy(rng.integers(states, size=(2, *shape)))
    left = torch.where(terminated | truncated, restart, reached).roll(1, 0)
    pool = [_values(leaf, (states,), rng) for leaf in spec.observations.leaves]
    return Transitions(
        obs=spec.observations.assemble([values[left] for values in pool]),
        action=spec.actions.assemble([_values(leaf, shape, rng) for leaf in spec.actions.leaves]),
        next_obs=spec.observations.assemble([values[reached] for values in pool]),
        reward=torch.from_numpy(rng.normal(size=shape)).float(),
        terminated=terminated,
        truncated=truncated,
        valid=torch.ones(shape, dtype=torch.bool),
    )


def _values(leaf: Leaf, leading: tuple[int, ...], rng: np.random.Generator) -> torch.Tensor:
    """Uniform within the leaf's bounds. An unbounded side ends a few units from the other."""
    low, high = leaf.low.astype(float), leaf.high.astype(float)
    low = np.where(low < -1e9, np.maximum(low, np.minimum(high, 3) - 6), low)
    high = np.where(high > 1e9, np.minimum(high, low + 6), high)
    fractions = rng.random((*leading, *leaf.shape))
    if leaf.is_float:
        return torch.from_numpy((low + fractions * (high - low)).astype(leaf.dtype))
    return torch.from_numpy(np.floor(low + fractions * (high - low + 1)).astype(leaf.dtype))
