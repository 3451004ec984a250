"""Each mistake raises a ValueError that names it, and changes nothing."""

from dataclasses import replace

import numpy as np
import pytest
import torch
from gymnasium import spaces
from torch import nn

from support.streams import THREE, VECTOR, same_state, stream
from wanderlust.intrinsic import make_reward


def poisoned(field, value):
    def change(batch):
        array = getattr(batch, field).double()
        array[4, 2] = value
        return replace(batch, **{field: array})

    return change


BAD_BATCHES = [
    (poisoned("obs", np.nan), "obs holds NaN or infinity at step 4, env 2"),
    (poisoned("next_obs", np.inf), "next_obs holds NaN or infinity at step 4, env 2"),
    (poisoned("next_obs", 1e300), "next_obs holds NaN or infinity"),
    (poisoned("reward", -np.inf), "reward holds NaN or infinity at step 4, env 2"),
    (poisoned("action", np.nan), "action holds NaN"),
    (poisoned("action", 0.5), "action holds .* integers cannot hold at step 4, env 2"),
    (poisoned("action", 3), "action is outside its space's range at step 4, env 2"),
    (poisoned("terminated", np.nan), "terminated holds NaN"),
    (lambda b: b.map(lambda x: x.transpose(0, 1)), "axes swapped"),
    (lambda b: replace(b, obs=b.obs.transpose(0, 1)), r"obs has shape \(3, 8, 4\).*swapped"),
    (lambda b: b[:, :2], "2 environments, but this reward was built with num_envs=3"),
    (lambda b: b[0], "time axis of length 1"),
    (lambda b: b[:0], "at least one"),
    (lambda b: replace(b, next_obs=b.next_obs[..., :3]), "next_obs has shape"),
    (lambda b: replace(b, reward=b.reward[..., None]), "reward has shape"),
    (lambda b: replace(b, obs=None), "obs must hold numbers"),
    (lambda b: replace(b, obs={"image": b.obs}), "obs must hold numbers"),
    (lambda b: replace(b, extras={"caption": ["a"]}), "extras"),
    (vars, "Expected Transitions"),
]


@pytest.mark.parametrize(("spoil", "message"), BAD_BATCHES, ids=[m for _, m in BAD_BATCHES])
def test_bad_batches(spoil, message):
    reward, batch = make_reward("noveld", VECTOR, THREE, num_envs=3), stream(8)
    reward.compute(batch)
    before = reward.state_dict()
    for call in (reward.compute, reward.observe, reward.update):
        with pytest.raises(ValueError, match=message):
            call(spoil(batch))
    assert same_state(reward.state_dict(), before)


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("novld", {}, "Did you mean 'noveld'"),
        ("e3b", {"ridgee": 0.1}, "Did you mean 'ridge'.*Valid choices: .*weight"),
        ("e3b", {"normalize": "RMS"}, "Valid choices: centered, minmax, none, return_std, std"),
        ("e3b", {"ridge": 0}, "ridge must be above 0"),
        ("e3b", {"width": 2.5}, "width must be a whole number"),
        ("e3b", {"log": "yes"}, "log must be True or False"),
        ("e3b", {"weight": float("nan")}, "weight must be a finite number"),
        ("e3b", {"num_envs": 0}, "num_envs must be at least 1"),
        ("e3b", {"num_envs": 1_000_000, "width": 1024}, "GiB; the limit is 16"),
        ("e3b", {"device": "gpu"}, "Unknown device"),
        ("e3b", {"device": "cuda:99"}, "torch finds"),
        ("e3b", {"schedule": "linear"}, "decay_steps"),
        ("e3b", {"decay_rate": 0.1}, "schedule='exponential'"),
        ("e3b", {"shaping": "grm", "shaping_delay": 5000}, "The limit is 1374"),
        ("e3b", {"keys": ["image"]}, "no Dict or Tuple"),
        ("e3b", {"layout": "nchw"}, "Unknown layout"),
        ("e3b", {"layout": "channels_last"}, "needs 2 to 4 axes"),
        ("e3b", {"encoder": nn.Linear(7, 3)}, "encoder= must turn a batch"),
        ("hire", {"members": "rnd"}, "must be a list"),
        ("hire", {"members": []}, "1 to 32"),
        ("hire", {"members": [{"ridge": 1}]}, "no 'name'"),
        ("hire", {"members": [{"name": "rnd", "ridge": 1}]}, "Unknown rnd option 'ridge'"),
        ("hire", {"fusion": "mean"}, "cycle, max, product, sum"),
    ],
    ids=str,
)
def test_bad_options(name, options, message):
    with pytest.raises(ValueError, match=message):
        make_reward(name, VECTOR, THREE, **options)


@pytest.mark.parametrize(
    ("observation", "action", "message"),
    [
        (spaces.Sequence(THREE), THREE, "Unsupported observation space"),
        (spaces.Dict(a=VECTOR, b=spaces.Graph(VECTOR, None)), THREE, "Unsupported .* entry 'b'"),
        (spaces.Text(5), THREE, "no numeric entry"),
        (spaces.Discrete(10**9), THREE, "the limit is 262,144"),
        (spaces.Box(0, 1, (0,)), THREE, "no elements"),
        (VECTOR, spaces.Dict(a=spaces.Text(5)), "Unsupported action entry 'a'"),
        (VECTOR, spaces.Tuple([]), "Unsupported action space"),
        (None, THREE, "Unsupported observation space"),
    ],
    ids=str,
)
def test_unsupported_spaces(observation, action, message):
    with pytest.raises(ValueError, match=message):
        make_reward("rnd", observation, action)


def test_a_missing_entry_and_scaled_pixels():
    space = spaces.Dict(pixels=spaces.Box(0, 255, (3, 16, 16), np.uint8), speed=VECTOR)
    reward, batch = make_reward("rnd", space, THREE, num_envs=3), stream(4, observation_space=space)
    with pytest.raises(ValueError, match=r"obs\['speed'\] is missing"):
        reward.compute(replace(batch, obs={"pixels": batch.obs["pixels"]}))
    with pytest.raises(ValueError, match=r"obs\['pixels'\] holds"):
        reward.compute(replace(batch, obs={**batch.obs, "pixels": batch.obs["pixels"] / 255}))


def test_bad_memos_and_masks():
    reward, batch = make_reward("irrl", VECTOR, THREE, num_envs=3), stream(8)
    memo = reward.observe(batch)
    with pytest.raises(ValueError, match="Index a memo exactly as its transitions"):
        reward.score(batch[:4], memo)
    with pytest.raises(ValueError, match="lacks 'skill'"):
        reward.score(batch, {key: memo[key] for key in memo if key != "skill"})
    with pytest.raises(ValueError, match="Pass memo="):
        reward.update(batch[:4])
    for mask in ([True], torch.tensor([0, 1, 2])):
        with pytest.raises(ValueError, match="3 booleans"):
            reward.reset(mask)
