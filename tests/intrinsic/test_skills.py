"""Skills are drawn, held and relabelled alike in every method that has them."""

import numpy as np
import pytest
import torch
from scipy import stats

from support.streams import THREE, VECTOR, close, raw_reward, stream
from wanderlust.intrinsic import make_reward

SKILLED = {
    "diayn": {"skills": 3},
    "irrl": {"skills": 3},
    "metra": {"width": 3},
    "rle": {"width": 3},
}
each_method = pytest.mark.parametrize("name", SKILLED)


def skilled(name, **options):
    return raw_reward(name, num_envs=3, hidden=16, **SKILLED[name] | options)


@each_method
def test_a_skill_is_held_through_resets_until_it_is_let_go(name):
    reward, drawing, batch = skilled(name), skilled(name), stream(60)
    reward.set_context(np.eye(3))
    reward.observe(batch)
    assert batch.done.any() and torch.equal(reward.context(), torch.eye(3))
    reward.set_context([0, 1, 0])
    close(reward.context(), [[0, 1, 0]] * 3)
    reward.set_context(None)
    drawing.observe(batch)
    assert torch.equal(reward.context(), drawing.context())


@each_method
def test_relabelled_steps_earn_what_they_would_have_under_that_skill(name):
    reward, holding, batch = skilled(name), skilled(name, skill=[0, 0, 1]), stream(30)
    memo, expected = reward.observe(batch), holding.compute(batch)
    own = reward.score(batch, memo)
    close(reward.score(batch, reward.relabel(memo, [0, 0, 1])), expected)
    assert torch.equal(reward.score(batch, memo), own) and not torch.equal(own, expected)


def test_a_combination_gives_each_member_its_part_of_the_context():
    members = [{"name": "rnd"}, {"name": "diayn", "skills": 2}, {"name": "metra", "width": 2}]
    members = [member | {"normalize": "none"} for member in members]
    reward, holding = (
        make_reward("hire", VECTOR, THREE, num_envs=3, members=members) for _ in "ab"
    )
    holding.set_context([0, 1, 3, 4])
    close(holding.context(), [[0, 1, 0.6, 0.8]] * 3)
    batch = stream(20)
    memo = reward.relabel(reward.observe(batch), [0, 1, 3, 4])
    close(reward.score(batch, memo), holding.compute(batch))


def test_directions_are_uniform_and_change_only_when_due():
    reward, batch = raw_reward("metra", num_envs=400, skill_steps=3), stream(6, 400)
    skills = reward.observe(batch)["skill"].numpy()
    angles = np.arctan2(*skills[0].T)
    assert stats.kstest(angles, stats.uniform(-np.pi, 2 * np.pi).cdf).pvalue > 0.01
    close(np.linalg.norm(skills, axis=-1), 1)
    whole = ~batch.done.any(0).numpy()
    changes = (skills[1:] != skills[:-1]).any(-1)
    assert (changes[:, whole].T == [False, False, True, False, False]).all()
    assert changes[batch.done[:-1]].all()


@pytest.mark.parametrize(
    ("name", "context", "message"),
    [
        ("diayn", [0.5, 0.5, 0], "one-hot"),
        ("metra", [0, 0, 0], "not all zeros"),
        ("metra", [1, np.nan, 0], "finite"),
        ("rle", [1, 0], r"shape \(3,\) or \(3, 3\)"),
    ],
)
def test_a_context_that_is_no_skill_is_refused(name, context, message):
    reward = skilled(name)
    before = reward.context()
    with pytest.raises(ValueError, match=message):
        reward.set_context(context)
    assert torch.equal(reward.context(), before)


def test_only_skills_can_be_set():
    with pytest.raises(ValueError, match="rnd has no skills"):
        raw_reward("rnd").set_context([1])
    with pytest.raises(ValueError, match="from 0 to 2, or a list of 3"):
        skilled("diayn", skill=3)


def test_a_skill_may_come_from_numpy():
    for skill in (np.int64(1), np.array([0, 1, 0])):
        close(skilled("diayn", skill=skill).context(), [[0, 1, 0]] * 3)


@pytest.mark.parametrize("name", ["cfn", "diayn", "metra"])
def test_a_method_with_its_own_replay_does_not_train_on_steps_that_it_never_saw(name):
    with pytest.raises(ValueError, match="trains on what it noted"):
        make_reward(name, VECTOR, THREE, num_envs=3).update(stream(4))


def test_metras_skills_set_its_width_and_another_is_refused():
    pinned = skilled("metra", skills=4, width=2)  # as a run's settings hold the default
    assert pinned.context_space.shape == (4,)
    with pytest.raises(ValueError, match="leave out width=7"):
        skilled("metra", skills=4, width=7)
