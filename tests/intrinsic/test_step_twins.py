"""What makes a single step cheap on the CPU equals the torch form, and never goes stale."""

import copy
import pickle

import numpy as np
import pytest
import torch
from gymnasium import spaces
from torch import nn

from wanderlust.core.clock import EpisodeClock
from wanderlust.core.compiled import plain_torch
from wanderlust.core.normalizers import RunningMoments, discounted_scan
from wanderlust.core.sampling import random_transitions
from wanderlust.core.spec import Spec
from wanderlust.core.transitions import SettledTransitions, Transitions
from wanderlust.core.validation import prepare
from wanderlust.intrinsic import make_reward

ACTIONS = spaces.Discrete(3)
VECTORS = spaces.Box(-1, 1, (4,))
GRID = spaces.Box(0, 255, (7, 7, 3), np.uint8)


def assert_twins(work, **tolerances):
    actual = work()
    with plain_torch():
        torch.testing.assert_close(actual, work(), **tolerances)


def flags(share, seed, shape=(12, 3)):
    return torch.from_numpy(np.random.default_rng(seed).random(shape) < share)


@pytest.mark.parametrize("decay_shape", [(9, 3), (9, 1)])
@pytest.mark.parametrize("initial_shape", [(3,), ()])
def test_discounted_scan(decay_shape, initial_shape):
    random = np.random.default_rng(0).random
    inputs = [torch.tensor(random(shape)) for shape in (decay_shape, (9, 3), initial_shape)]
    assert_twins(lambda: discounted_scan(*inputs))


@pytest.mark.parametrize("horizon", [None, 5])
def test_running_moments(horizon):
    values, valid = torch.from_numpy(np.random.default_rng(0).random((12, 3))), flags(0.6, 1)
    valid[0] = valid[8] = False
    values[:3] = 2.0  # no spread

    def work():
        moments = RunningMoments(horizon)
        first = moments.advance(values[:8], valid[:8])
        moments.expire()
        return first, moments.advance(values[8:], valid[8:]), moments.sums

    assert_twins(work)


def test_episode_clock():
    batch = random_transitions(Spec(VECTORS, ACTIONS, 3), 12, seed=0)
    ends = {"terminated": flags(0.2, 0), "truncated": flags(0.2, 1), "valid": flags(0.7, 2)}
    batch = Transitions(**{**vars(batch), **ends})

    def work():
        clock = EpisodeClock(3)
        return clock.advance(batch[:5]), clock.advance(batch[5:]), clock.state_dict()

    assert_twins(work)


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("has_statistics", [False, True])
def test_whitening(dtype, has_statistics):
    whitener = Spec(spaces.Box(-0.01, 0.01, (2, 2), dtype), ACTIONS, 1).whitener
    near = torch.from_numpy(np.random.default_rng(0).normal(0, 0.01, (8, 2, 2)).astype(dtype))
    if has_statistics:
        whitener.refresh(near[None], torch.arange(8))
    values = torch.cat([near, 100 * near, 3e38 * near.sign()])
    assert_twins(lambda: whitener([values]))


def test_whitening_of_one_frame():
    whitener = Spec(spaces.Box(0, 255, (4, 40, 40), np.uint8), ACTIONS, 1, whiten="all").whitener
    frames = torch.from_numpy(np.random.default_rng(0).integers(0, 256, (4, 4, 40, 40), np.uint8))
    whitener.refresh(frames[None], torch.arange(3))
    assert_twins(lambda: whitener([frames[3:]]))


@pytest.mark.parametrize("space", [VECTORS, spaces.Box(-9, 9, (2,), np.float64), GRID])
@pytest.mark.parametrize("convert", [np.asarray, torch.as_tensor])
def test_prepare(space, convert):
    spec = Spec(space, ACTIONS, 2)
    batch = random_transitions(spec, 5, seed=0).map(convert)
    assert_twins(lambda: vars(prepare(batch, spec, torch.device("cpu"), 2)), rtol=0, atol=0)


@pytest.mark.parametrize("name", ["rnd", "noveld", "e3b"])
@pytest.mark.parametrize("space", [VECTORS, GRID])
def test_single_steps(name, space):
    def work():
        reward = make_reward(name, space, ACTIONS, num_envs=3, hidden=16, shift=0.5)
        stream = random_transitions(reward.spec, 12, seed=0)
        stream = Transitions(**{**vars(stream), "valid": flags(0.8, 0)})
        memos = [reward.observe(stream[t : t + 1]) for t in range(11)]
        return memos, reward.eval().observe(stream[11:]), reward.take_raw_means()

    assert_twins(work, rtol=1e-4, atol=1e-5)


def scale_in_place(network):
    for parameter in network.parameters():
        parameter.detach().numpy()[...] *= 2  # as a compiled optimiser does, unseen by torch


def load_other_tensors(network):
    network.load_state_dict({key: 2 * x for key, x in network.state_dict().items()}, assign=True)


def move_and_scale(network):
    network.double().float().share_memory()
    scale_in_place(network)


def transpose_memory_and_scale(network):
    weight = network.target.head[1].weight
    weight.data = weight.T.contiguous().T
    network.distance(torch.zeros(1, 1, 4))
    scale_in_place(network)


def replace_layer(network):
    network.predictor[1] = nn.Tanh()


@pytest.mark.parametrize(
    "duplicate", [lambda x: x, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))]
)
@pytest.mark.parametrize(
    "change",
    [scale_in_place, load_other_tensors, move_and_scale, transpose_memory_and_scale, replace_layer],
)
@torch.no_grad()
def test_kept_views_follow_the_weights(duplicate, change):
    network = make_reward("rnd", VECTORS, ACTIONS, hidden=8).method.novelty
    obs = torch.linspace(-1, 1, 80).view(1, 20, 4)
    before = network.distance(obs)
    network = duplicate(network)
    change(network)
    assert_twins(lambda: (network.distance(obs), network.target(obs)))
    assert not torch.allclose(network.distance(obs), before)


def test_a_settled_batch_is_known_again_like_any_other():
    plain, settled = (make_reward("e3b", VECTORS, ACTIONS, hidden=8) for _ in range(2))
    batch = random_transitions(plain.spec, 3, seed=0)
    plain.observe(batch)
    settled.observe(SettledTransitions(**vars(batch)))
    states = (reward.state_dict()["last_sample"] for reward in (plain, settled))
    torch.testing.assert_close(*states, rtol=0, atol=0)


def test_hooks_on_the_networks_see_single_steps():
    reward, seen = make_reward("rnd", VECTORS, ACTIONS, hidden=8, width=5), []
    reward.method.novelty.target.register_forward_hook(lambda *call: seen.append(call[2].shape))
    reward.compute(random_transitions(reward.spec, 1, seed=0))
    assert seen == [(1, 1, 5)]
