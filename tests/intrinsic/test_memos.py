"""Without a memo, `update` uses the last one only for the batch that it was made for."""

from dataclasses import replace

import pytest
from gymnasium import spaces

from support.streams import THREE, VECTOR, close, stream
from wanderlust.intrinsic import make_reward


def skills(space=VECTOR):
    return make_reward("irrl", space, THREE, num_envs=3, hidden=8)


def test_another_batch_of_the_same_shape_is_refused_also_after_loading():
    reward, loaded, first, second = skills(), skills(), stream(8), stream(8, seed=1)
    reward.compute(first)
    reward.compute(second)
    loaded.load_state_dict(reward.state_dict())
    for each in (reward, loaded):
        with pytest.raises(ValueError, match="Pass memo="):
            each.update(first)
    assert loaded.update(second) == reward.update(second)


@pytest.mark.parametrize("features", [4, 4096])
def test_a_buffer_that_was_refilled_is_another_batch(features):
    space = spaces.Box(-1, 1, (features,))
    reward, batch = skills(space), stream(16, observation_space=space)
    reward.compute(batch)
    batch.next_obs[..., 1] *= -1
    with pytest.raises(ValueError, match="Pass memo="):
        reward.update(batch)


def test_the_same_steps_are_known_in_another_form():
    space = spaces.Box(-1, 1, (4,), float)
    reward, twin, batch = skills(space), skills(space), stream(8, observation_space=space)
    memo = twin.observe(batch)
    bonus = reward.compute(batch)
    stored = replace(batch, reward=batch.reward + bonus, valid=bonus.cumsum(0) < bonus.sum(0))
    stored = stored.map(lambda x: x.float().numpy())
    assert reward.update(stored) == twin.update(stored, memo)


def test_a_method_that_can_do_without_gets_no_other_batchs_memo():
    reward, twin = (make_reward("deir", VECTOR, THREE, num_envs=3, hidden=8) for _ in range(2))
    first, second = stream(8), stream(8, seed=1)
    twin.compute(first)
    reward.compute(first)
    reward.compute(second)
    twin.compute(second[:3])  # a memo of another shape was never used
    twin.compute(second[3:])
    close(reward.update(first)["loss"], twin.update(first)["loss"], rtol=1e-5)
