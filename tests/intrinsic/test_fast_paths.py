"""Each shortcut against the plain way of doing the same."""

import copy
from dataclasses import replace

import numpy as np
import pytest
import torch
from gymnasium import spaces
from torch import nn
from torch.testing import assert_close

from support.language import NUMERIC_REWARDS
from support.streams import close, expected_by_episode, plain_reward, stream
from wanderlust.core.adam import Adam
from wanderlust.core.compiled import plain_torch
from wanderlust.core.nets import layers
from wanderlust.core.randomness import mix, mix_with_torch
from wanderlust.core.sampling import random_transitions
from wanderlust.core.tree import replace_rows
from wanderlust.intrinsic import Spec, Transitions, make_reward
from wanderlust.intrinsic.memory import ellipse


def test_adam_takes_over_from_torchs_and_keeps_to_its_path():
    theirs = nn.ModuleList([nn.Linear(3, 3), nn.Linear(3, 3), nn.Linear(3, 3)])
    reference, x = torch.optim.Adam(theirs.parameters(), 0.1, eps=1e-3), torch.randn(5, 3)

    def train(network, optimizer, used):
        for layer in used:
            optimizer.zero_grad()
            network[layer](x).square().sum().backward()
            optimizer.step()

    train(theirs, reference, [0, 0, 2])
    ours = copy.deepcopy(theirs)
    optimizer = Adam(ours.parameters(), 0.1, eps=1e-3)
    optimizer.load_state_dict(reference.state_dict()["state"])
    train(theirs, reference, [0, 1, 2, 1])
    train(ours, optimizer, [0, 1, 2, 1])
    assert_close(ours.state_dict(), theirs.state_dict())
    assert_close(optimizer.state_dict(), reference.state_dict()["state"])
    with pytest.raises(ValueError, match="other parameters"):
        Adam(nn.Linear(3, 4).parameters(), 0.1).load_state_dict(optimizer.state_dict())


@pytest.mark.parametrize("max_norm", [0.1, 100.0])
def test_the_compiled_adam_clips_as_torch_does(max_norm):
    def by_arrays(optimizer):
        optimizer.step_by({x: x.grad.numpy() for x in optimizer.parameters}, max_norm)

    def by_torch(optimizer):
        nn.utils.clip_grad_norm_(optimizer.parameters, max_norm)
        optimizer.step()

    def trained(take_step):
        network = copy.deepcopy(start)
        optimizer = Adam(network.parameters(), 0.1, eps=0.1)
        for step in range(4):
            optimizer.zero_grad()
            network(x).square().sum().backward()
            take_step(optimizer)
            if step == 1:  # a copy must train its own tensors
                network, optimizer = copy.deepcopy((network, optimizer))
        return network.state_dict(), optimizer.state_dict()

    start, x = nn.Linear(3, 2), torch.randn(5, 3)
    with plain_torch():
        expected = trained(by_torch)
    assert_close(trained(by_arrays), expected)


@pytest.mark.filterwarnings("ignore:A count table")
@pytest.mark.parametrize("episodic", [False, True])
def test_the_compiled_counts_equal_torchs_also_in_a_full_table(episodic):
    def bonuses():
        options = {"episodic": episodic, "capacity": 32, "normalize": "none", "num_envs": 2}
        reward = make_reward("counts", spaces.Discrete(90), spaces.Discrete(2), **options)
        batch, results = random_transitions(reward.spec, 240, seed=0, states=90), []
        batch.truncated[:150], batch.terminated[:150], batch.valid[::7, 0] = False, False, False
        for part in (batch[t : t + 60] for t in range(0, 240, 60)):
            results.append(reward.compute(part))
            reward.update(part)
        return results

    with plain_torch():
        expected = bonuses()
    assert_close(bonuses(), expected, rtol=0, atol=0)


@pytest.mark.parametrize("name", NUMERIC_REWARDS)
def test_every_reward_scores_and_learns_alike_on_both_paths(name):
    def results():
        both = (spaces.Box(0, 255, (7, 7, 3), np.uint8), spaces.Discrete(3))
        reward = make_reward(name, *both, num_envs=8, hidden=16, lr=1e-5)
        batch = random_transitions(reward.spec, 32, seed=0)
        batch = replace(batch, obs=batch.obs % 4, next_obs=batch.next_obs % 4)
        return reward.compute(batch[:16]), reward.update(batch[:16]), reward.compute(batch[16:])

    with plain_torch():
        expected = results()
    assert_close(results(), expected, rtol=1e-2, atol=1e-2 * float(expected[0].abs().max()))


def test_mix_is_the_same_on_every_device():
    keys = torch.randint(-(1 << 63), (1 << 63) - 1, (40, 3))
    for x in (keys, keys.T, keys[::2, 1], keys[0, 0], keys[:1].expand(4, 3), keys[:0]):
        assert torch.equal(mix(x), mix_with_torch(x))


@torch.no_grad()
def test_shared_features_equal_those_encoded_apart():
    space = spaces.Dict(a=spaces.Discrete(2), b=spaces.Box(0, 1, (2,)))
    encoder = Spec(space, spaces.Discrete(2), 5).encoder(8)
    # So few states that steps which stay, follow, or differ in one entry only all occur.
    obs, next_obs = (
        {"a": torch.randint(2, (60, 5)), "b": torch.randint(2, (60, 5, 2)).float()} for _ in "12"
    )
    before, after = encoder.before_and_after(Transitions(obs, None, next_obs, None, None, None))
    assert_close((before, after), (encoder(obs), encoder(next_obs)))
    stays = (obs["a"] == next_obs["a"]) & (obs["b"] == next_obs["b"]).all(-1)
    assert stays.any() and torch.equal(before[stays], after[stays])


@pytest.mark.parametrize("name", ["disagreement", "icm"])
def test_chunks_change_no_bonus(name, monkeypatch):
    def bonus():
        space = spaces.Box(-9, 9, (4,))
        return make_reward(name, space, plain_reward("rnd").action_space, num_envs=3).compute(batch)

    batch = stream(30)
    whole = bonus()
    monkeypatch.setattr(layers, "CACHED_ROWS", 7)
    assert_close(bonus(), whole)


def e3b_and_its_formula():
    batch = stream(80, states=40)
    expected = expected_by_episode(
        batch, lambda z, x: x @ np.linalg.inv(0.1 * np.eye(4) + z.T @ z) @ x
    )
    return plain_reward("e3b", num_envs=3).compute(batch), expected


def test_the_ellipse_in_groups_of_environments(monkeypatch):
    monkeypatch.setattr(ellipse, "CACHED_ELEMENTS", 2 * 4**2)
    with plain_torch():
        close(*e3b_and_its_formula())


def test_the_ellipse_in_threads(monkeypatch):
    monkeypatch.setattr(ellipse, "MIN_STEPS_PER_THREAD", 1)
    monkeypatch.setattr(torch, "get_num_threads", lambda: 2)
    close(*e3b_and_its_formula())


def test_the_ellipse_as_a_gpu_computes_it(monkeypatch):
    monkeypatch.setattr(torch.Tensor, "is_cpu", False)
    close(*e3b_and_its_formula())
    seen = []
    replace_rows(torch.zeros(3), torch.arange(3) == 1, lambda x: seen.append(x) or x, torch.ones(3))
    assert seen[0].shape == (3,)


def test_finite_values_whose_sum_overflows_are_accepted():
    batch = stream(4)
    batch.reward[:] = 3e38
    assert plain_reward("e3b", num_envs=3).compute(batch).isfinite().all()
