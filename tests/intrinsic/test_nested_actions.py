"""Rewards take Dict and Tuple action spaces."""

import math
from dataclasses import replace

import pytest
import torch
from gymnasium import spaces

from support.streams import THREE, VECTOR, close, raw_reward, stream
from wanderlust.core.nets.actions import ActionCoder
from wanderlust.intrinsic import check_reward

HYBRID = spaces.Dict(
    arm=spaces.Tuple([spaces.Box(0, 4, (2,)), spaces.MultiBinary(1)]),
    gear=spaces.Discrete(3, start=1),
)


def test_each_entry_is_coded_and_predicted_as_its_own_kind():
    coder = ActionCoder(HYBRID)
    action = {"arm": (torch.tensor([[3.0, -9.0]]), torch.tensor([[1]])), "gear": torch.tensor([2])}
    close(coder(action), [[0, 1, 0, 0.5, -1, 1]])
    prediction = torch.tensor([[0, math.log(2), 0, 1.5, 1, math.log(3)]])
    gear, forces, grip = -math.log(2 / 4), (1.5 - 0.5) ** 2 + (1 + 1) ** 2, -math.log(3 / 4)
    close(coder.loss(prediction, action), [(gear + forces + grip) / 4])
    assert (coder.digits(action).tolist(), coder.bases) == ([[1, 1, 0, 1]], [3, 2, 2, 2])


@pytest.mark.parametrize("name", ["icm", "deir", "byol_explore"])
def test_a_tuple_of_discretes_learns_like_the_same_multi_discrete(name):
    flat, nested = spaces.MultiDiscrete([3, 2]), spaces.Tuple([THREE, spaces.Discrete(2)])
    batch, results = stream(8, 2, action_space=flat), []
    for space, action in ((flat, batch.action), (nested, batch.action.unbind(-1))):
        reward, steps = raw_reward(name, VECTOR, space, num_envs=2), replace(batch, action=action)
        reward.compute(steps)
        results.append((reward.update(steps), reward.compute(steps).tolist()))
    assert results[0] == results[1]


def test_the_contract_holds_on_a_hybrid_space():
    check_reward("ride", action_space=HYBRID, hidden=16)


def test_errors_name_the_entry():
    reward, batch = raw_reward("icm", VECTOR, HYBRID), stream(4, 1, action_space=HYBRID)
    with pytest.raises(ValueError, match=r"action\['gear'\] is missing"):
        reward.compute(replace(batch, action={"arm": batch.action["arm"]}))
    with pytest.raises(ValueError, match=r"action\['gear'\] is outside"):
        reward.compute(replace(batch, action={**batch.action, "gear": batch.action["gear"] + 3}))
    with pytest.raises(ValueError, match="another action space"):
        reward.load_state_dict(raw_reward("icm", VECTOR, spaces.Tuple([THREE])).state_dict())
