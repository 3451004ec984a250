"""Bonuses hold in any units, far from the first observations, and past a table's capacity."""

import warnings

import numpy as np
import pytest
import torch
from gymnasium import spaces

from support.language import NUMERIC_REWARDS
from support.streams import THREE, close, raw_reward
from wanderlust.core.nets.whitening import soft_clip
from wanderlust.intrinsic import Transitions, make_reward

PLANE = spaces.Box(-np.inf, np.inf, (2,))
FROZEN = [("re3", {}), ("counts", {"simhash_bits": 32})]


def walk(states, action=0):
    """[T + 1, N, ...] states as the transitions of endless episodes."""
    never = np.zeros((len(states) - 1, states.shape[1]), bool)
    return Transitions(states[:-1], never + action, states[1:], never * 0.0, never, never)


def live(reward, *rollouts):
    bonuses = []
    for states in rollouts:
        bonuses.append(reward.compute(walk(states)))
        reward.update(walk(states))
    return torch.cat(bonuses)


def noise(steps, seed=0, shape=(2,), num_envs=4):
    return np.random.default_rng(seed).normal(size=(steps + 1, num_envs, *shape))


def test_soft_clip_is_linear_within_five_and_logarithmic_beyond():
    z = torch.tensor([-np.inf, -105, -5, 0.3, 5, 6, 1e30])
    largest = np.log(np.finfo(np.float32).max)
    close(
        soft_clip(z), [-5 - largest, -5 - np.log(101), -5, 0.3, 5, 5 + np.log(2), 5 + np.log(1e30)]
    )


@pytest.mark.parametrize("name", NUMERIC_REWARDS)
def test_the_units_change_no_bonus_from_the_first_step_on(name):
    # On this grid the conversions are exact. The second coordinate wakes up late.
    rollouts = [np.round(64 * noise(6, seed)) / 64 for seed in range(3)]
    rollouts[0][..., 1] = rollouts[1][:3, :, 1] = 0.5
    bonuses = [
        live(
            make_reward(name, PLANE, THREE, num_envs=4, hidden=16), *(convert(x) for x in rollouts)
        )
        for convert in (lambda x: x, lambda x: (x * [2.0**-90, 2.0**90]) + [0, 2.0**94])
    ]
    close(bonuses[1], bonuses[0], rtol=1e-3, atol=0.01 * bonuses[0].abs().max().item())


@pytest.mark.parametrize(("name", "options"), [("rnd", {}), ("e3b", {}), *FROZEN])
def test_first_moves_do_not_depend_on_how_steps_are_batched(name, options):
    whole, stepwise = (make_reward(name, PLANE, THREE, num_envs=4, **options) for _ in "ab")
    for seed, (still, steps) in enumerate([(1, 7), (1, 3)]):
        states = 100 + noise(6, seed)
        states[:steps, :, still] = 3
        states[:2, :, 0] = 100
        batch = walk(states)
        batch = Transitions(**vars(batch) | {"valid": np.arange(24).reshape(6, 4) % 5 > 0})
        rows = torch.cat([stepwise.compute(batch[t : t + 1]) for t in range(6)])
        close(rows, whole.compute(batch), rtol=1e-2, atol=1e-4)
        for reward in (whole, stepwise):
            reward.update(batch)


@pytest.mark.parametrize("normalize", ["std", "centered", "return_std", "minmax"])
@pytest.mark.parametrize("name", ["rnd", "ngu_re3", "e3b_rnd"])
def test_loose_bounds_leave_no_trace_after_the_first_update(name, normalize):
    def second_bonus(bound):
        space = spaces.Box(-bound, bound, (2,))
        reward = make_reward(name, space, THREE, num_envs=4, hidden=16, normalize=normalize)
        live(reward, noise(6))
        reward.reset()
        return live(reward, noise(6, seed=1))

    close(second_bonus(1e4), second_bonus(5))


def test_the_normaliser_starts_again_after_the_first_update():
    raw, scaled = (raw_reward("rnd", PLANE, num_envs=4, normalize=x) for x in ("none", "std"))
    raw, scaled = (live(reward, noise(50), noise(50, seed=1)) for reward in (raw, scaled))
    close(scaled[-1], raw[-1] / raw[50:].std(correction=0))


@pytest.mark.parametrize("first_spread", [1, 1e-4, 0])
@pytest.mark.parametrize(("name", "options"), FROZEN)
def test_frozen_statistics_tell_far_states_apart(name, options, first_spread):
    reward = raw_reward(name, PLANE, num_envs=4, **options)
    live(reward, noise(256) * [first_spread, 1], np.full((11, 4, 2), [100.0, 0]))
    probe = np.zeros((2, 4, 2))
    probe[..., 0] = [100, 200, 1e4, 1e30]
    familiar, *unseen = reward.eval().compute(walk(probe))[0].tolist()
    if name == "counts":
        close([familiar, *unseen], [41**-0.5, 1, 1, 1])
    else:
        assert familiar < 0.01 and 0.1 < unseen[0] < unseen[1] < unseen[2]


def test_a_pixel_that_was_still_shows_its_brightness():
    reward = raw_reward(
        "re3", spaces.Box(0, 255, (1, 36, 36), np.uint8), num_envs=2, whiten_steps=4
    )
    frames = np.zeros((5, 2, 1, 36, 36), np.uint8)
    live(reward, frames, frames + 100)
    frames[:, 0], frames[:, 1] = 100, 200
    familiar, unseen = reward.eval().compute(walk(frames[:2]))[0]
    assert familiar < 0.01 < 0.1 < unseen


@pytest.mark.parametrize(("name", "options"), FROZEN)
def test_states_of_the_first_rollout_stay_familiar_under_the_statistics(name, options):
    reward, states = raw_reward(name, PLANE, num_envs=4, **options), 50 + noise(8)
    live(reward, np.concatenate([states] * 3))
    bonus = reward.eval().compute(walk(states))
    assert bonus.max() <= (0.5 if name == "counts" else 0.01)


@pytest.mark.parametrize(
    ("dtype", "start", "step"), [(np.float64, 1e9, 1e-3), (np.int64, 2**50, 1)], ids=str
)
def test_wide_spaces_keep_their_precision(dtype, start, step):
    space = spaces.Box(0, 2**60, (2,), dtype)
    steps = np.random.default_rng(0).permutation(72).reshape(9, 4, 2)
    states = (start + step * steps).astype(dtype)
    close(raw_reward("counts", space, num_envs=4).compute(walk(states)), 1)
    shifted, plain = (live(raw_reward("rnd", space, num_envs=4), x, x) for x in (states, steps))
    close(shifted, plain, rtol=0.01)


@pytest.mark.parametrize(
    ("name", "options"),
    [("counts", {}), ("counts", {"episodic": True}), ("noveld", {"alpha": 0}), ("ride", {})],
)
def test_a_full_table_pays_new_states_as_a_large_one_does_and_warns_once(name, options):
    small, large = (raw_reward(name, PLANE, num_envs=4, capacity=x, **options) for x in (32, 8192))
    rollouts = [noise(60, seed) for seed in range(3)]
    with pytest.warns(UserWarning, match="capacity=32") as said:
        bonuses = live(small, *rollouts)
        small.compute(walk(noise(60, 3)))
        assert small.update(walk(noise(60, 3)))["table_fill"] == 1
    assert len(said) == 1
    with warnings.catch_warnings(action="error"):
        close(bonuses, live(large, *rollouts))
    states = 180 + 1 if options.get("episodic") or name != "counts" else 4 * 180
    close(large.update(walk(rollouts[-1]))["table_fill"], states / 8192)


@pytest.mark.filterwarnings("ignore:A count table")
def test_a_full_table_keeps_familiar_states_and_learns_new_ones():
    reward, home, later = raw_reward("counts", PLANE, num_envs=4, capacity=64), 7.0, 9.0
    live(reward, np.full((3, 4, 2), home), noise(100), np.full((4, 4, 2), later), noise(100, 1))
    probe = np.array([[[home] * 2, [later] * 2, [1, 2], [3, 4]]] * 2)
    close(reward.eval().compute(walk(probe))[0], np.array([9, 13, 1, 1]) ** -0.5)


@pytest.mark.filterwarnings("ignore:A count table")
def test_empowerment_finds_room_for_new_states_and_starts_their_channels_empty():
    reward = raw_reward("empowerment", spaces.Discrete(999), capacity=32)
    live(reward, np.arange(100)[:, None])
    # From 500, each of two actions leads to its own state, and back: one bit.
    batch = walk(np.array([500, 501, 500, 502, 500])[:, None], np.array([[0], [0], [1], [0]]))
    reward.compute(batch)
    reward.update(batch)
    close(reward.compute(batch)[:, 0], [0, 1, 0, 1], atol=1e-4)


def test_doubles_keep_their_keys_through_saving():
    space, states = spaces.Box(0, 2, (2,), np.float64), 1 + 1e-12 * noise(3)
    reward, resumed = (raw_reward("counts", space, num_envs=4) for _ in "ab")
    reward.compute(walk(states))
    resumed.load_state_dict(reward.state_dict())
    close(resumed.compute(walk(states)), 2**-0.5)


@pytest.mark.parametrize("jitter", [1e-4, 1e-9])
def test_a_coordinate_that_only_jitters_at_first_does_not_shrink_the_bonus(jitter):
    def late_spread(factor):
        reward = make_reward("rnd", PLANE, THREE, num_envs=4, weight=1.0, hidden=32)
        live(reward, noise(32) * [1, factor], *(noise(32, seed) for seed in range(1, 8)))
        return float(live(reward, noise(32, seed=8)).std())

    assert late_spread(jitter) == pytest.approx(late_spread(1.0), rel=0.5)


def test_simhash_tells_far_states_apart_by_their_direction():
    reward = raw_reward("counts", PLANE, simhash_bits=64, whiten="all")
    live(reward, noise(1000, num_envs=1), np.full((50, 1, 2), [1000.0, 10.0]))
    close(reward.compute(walk(np.full((2, 1, 2), [10.0, 1000.0]))), [[1]])


def test_re3_knows_its_states_again_when_the_first_update_is_on_a_later_batch():
    reward, later = raw_reward("re3", PLANE, k=1, whiten="all"), walk(noise(8, 1, num_envs=1))
    reward.observe(walk(noise(8, num_envs=1)))
    memo = reward.observe(later)
    reward.update(later, memo)
    assert reward.score(later, memo).min() > 1e-3  # or a state would be its own neighbour
