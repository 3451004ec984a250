"""Hand-made and random transitions, and rewards whose features are the observations."""

from itertools import pairwise

import numpy as np
import torch
from gymnasium import spaces
from torch import nn

from wanderlust.core.sampling import random_transitions
from wanderlust.intrinsic import Method, Spec, Transitions, make_reward

LINE = spaces.Box(-np.inf, np.inf, (1,))
VECTOR = spaces.Box(-1, 1, (4,))
THREE = spaces.Discrete(3)


def episodes(*paths, truncate=False, end_last=False, action=0):
    """One environment walks through each path of states, as [T, 1] transitions."""
    rows = [
        (path[i], path[i + 1], i == len(path) - 2 and (end_last or number < len(paths) - 1))
        for number, path in enumerate(paths)
        for i in range(len(path) - 1)
    ]
    obs, next_obs, ends = zip(*rows, strict=True)
    obs, next_obs = (
        torch.tensor(np.array(x)).float().reshape(len(x), 1, -1) for x in (obs, next_obs)
    )
    ends = torch.tensor(ends)[:, None]
    never = torch.zeros_like(ends)
    flags = (never, ends) if truncate else (ends, never)
    return Transitions(obs, torch.full(ends.shape, action), next_obs, never.float(), *flags)


def scripted(values, done=None, reward=None, valid=None):
    """[T, N] transitions on which `Echo` earns `values`."""
    values = torch.tensor(np.array(values), dtype=torch.float32)
    never = torch.zeros(values.shape, dtype=torch.bool)
    return Transitions(
        obs=values[..., None],
        action=never.long(),
        next_obs=values[..., None],
        reward=never.float() if reward is None else torch.tensor(np.array(reward)).float(),
        terminated=never if done is None else torch.tensor(np.array(done)).bool(),
        truncated=never,
        valid=None if valid is None else torch.tensor(np.array(valid)).bool(),
    )


class Echo(Method):
    """The raw bonus is the state reached, plus `offset`."""

    defaults = {"normalize": "none"}

    def __init__(self, spec, offset: float = 0.0):
        super().__init__()
        self.offset = offset

    def score(self, batch, memo):
        return batch.next_obs[..., 0] + self.offset


def raw_reward(name, observation_space=VECTOR, action_space=THREE, **options):
    """No normaliser, and weight 1."""
    options = {"weight": 1.0, "normalize": "none", **options}
    return make_reward(name, observation_space, action_space, **options)


def plain_reward(name, observation_space=VECTOR, action_space=THREE, **options):
    """As `raw_reward`, with phi(s) = s."""
    return raw_reward(name, observation_space, action_space, encoder=nn.Flatten(), **options)


def stream(steps=40, num_envs=3, seed=0, states=12, observation_space=VECTOR, action_space=THREE):
    return random_transitions(Spec(observation_space, action_space, num_envs), steps, seed, states)


def episode_prefixes(batch):
    """Yields (t, env, the times of that episode's steps up to and including t)."""
    for env in range(batch.shape[1]):
        times = []
        for t in range(batch.shape[0]):
            times = [*times, t]
            yield t, env, times
            if batch.done[t, env]:
                times = []


def expected_by_episode(batch, formula):
    """[T, N] of formula(states of the episode so far [n, D], state reached [D]), in float64."""
    expected = np.zeros(batch.shape)
    for t, env, times in episode_prefixes(batch):
        states = batch.obs[times, env].double().numpy()
        expected[t, env] = formula(states, batch.next_obs[t, env].double().numpy())
    return expected


def in_pieces(reward, batch, cuts=(1, 7)):
    """The bonuses of `batch`, computed over several calls of different lengths."""
    edges = [0, *cuts, batch.shape[0]]
    return torch.cat([reward.compute(batch[a:b]) for a, b in pairwise(edges)])


def close(actual, expected, rtol=1e-4, atol=1e-6):
    actual, expected = (x.detach() if torch.is_tensor(x) else x for x in (actual, expected))
    assert np.shape(expected) in ((), np.shape(actual))
    np.testing.assert_allclose(np.asarray(actual), np.asarray(expected), rtol=rtol, atol=atol)


def same_state(a, b):
    if isinstance(a, dict):
        return a.keys() == b.keys() and all(same_state(a[key], b[key]) for key in a)
    if isinstance(a, list | tuple):
        return len(a) == len(b) and all(map(same_state, a, b))
    return torch.equal(a, b) if torch.is_tensor(a) else a == b


class Apply(nn.Module):
    """A network that a test replaces by a known function."""

    def __init__(self, function):
        super().__init__()
        self.function = function

    def forward(self, *inputs):
        return self.function(*inputs)
