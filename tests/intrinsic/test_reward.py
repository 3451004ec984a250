"""What `IntrinsicReward` adds to any method: normalisers, schedules, memos and training."""

import numpy as np
import pytest
import torch
from gymnasium import spaces
from torch import nn

from support.streams import (
    LINE,
    THREE,
    VECTOR,
    Echo,
    close,
    in_pieces,
    same_state,
    scripted,
    stream,
)
from wanderlust.intrinsic import Method, Transitions, list_rewards, make_reward, register_reward

VALUES = np.random.default_rng(0).gamma(2, size=(30, 4))


def echo(num_envs=4, **options):
    return make_reward(Echo, LINE, THREE, num_envs=num_envs, **options)


def test_std_divides_each_row_by_the_deviation_so_far():
    expected = [VALUES[t] / VALUES[: t + 1].std() for t in range(30)]
    close(in_pieces(echo(normalize="std"), scripted(VALUES)), expected)


def test_centered_forgets_over_a_horizon_counted_in_transitions():
    expected = []
    for t in range(30):
        weights = np.repeat((1 - 1 / 20) ** (4 * np.arange(t, -1, -1)), 4)
        mean = np.average(VALUES[: t + 1].ravel(), weights=weights)
        variance = np.average((VALUES[: t + 1].ravel() - mean) ** 2, weights=weights)
        expected.append((VALUES[t] - mean) / np.sqrt(variance))
    close(in_pieces(echo(normalize="centered", normalize_horizon=20), scripted(VALUES)), expected)


def test_return_std_divides_by_the_deviation_of_each_envs_discounted_sums():
    values = np.tile([1.0, 5.0], (30, 1))
    sums = np.array([[c * (1 - 0.9 ** (t + 1)) / 0.1 for c in (1, 5)] for t in range(30)])
    done = np.zeros((30, 2))
    done[10] = 1  # the sums run on through episode ends
    bonus = in_pieces(echo(2, normalize="return_std", gamma=0.9), scripted(values, done))
    close(bonus, [values[t] / sums[: t + 1].std() for t in range(30)])


def test_minmax_uses_running_extremes():
    expected = [(VALUES[t] - VALUES[: t + 1].min()) / np.ptp(VALUES[: t + 1]) for t in range(30)]
    close(in_pieces(echo(normalize="minmax"), scripted(VALUES)), expected)


@pytest.mark.parametrize("normalize", ["std", "return_std", "centered", "minmax"])
@pytest.mark.parametrize("value", [0.0, 1e-12, 3.0, 1e20])
def test_equal_bonuses_stay_bounded(normalize, value):
    bonus = in_pieces(echo(1, normalize=normalize), scripted(np.full((300, 1), value)))
    assert bonus.abs().max() <= 100.001


@pytest.mark.parametrize(
    ("options", "weight"),
    [
        ({}, lambda steps: 2 + 0 * steps),
        (
            {"schedule": "linear", "decay_steps": 80, "final_weight": 0.5},
            lambda steps: np.interp(steps, [0, 80], [2, 0.5]),
        ),
        ({"schedule": "exponential", "decay_rate": 0.01}, lambda steps: 2 * 0.99**steps),
    ],
)
def test_the_weight_follows_environment_steps(options, weight):
    reward = echo(weight=2, **options)
    close(in_pieces(reward, scripted(VALUES)), VALUES * weight(4 * np.arange(30))[:, None])
    close(reward.weight, weight(np.array(120)))


def test_the_shift_comes_after_the_weight_and_skips_invalid_rows():
    bonus = echo(2, weight=0.1, shift=-1).compute(scripted([[2, 3]], valid=[[1, 0]]))
    close(bonus, [[-0.8, 0]])


def test_garbage_on_invalid_rows_is_harmless():
    reward, batch = make_reward("icm", VECTOR, THREE, num_envs=3), stream(8)
    batch.valid[2, 1] = False
    batch.next_obs[2, 1], batch.action[2, 1] = torch.nan, 99
    assert reward.compute(batch)[2, 1] == 0
    assert np.isfinite(reward.update(batch)["loss"])


def test_score_is_as_collected_until_something_moves_and_fresh_afterwards():
    reward, batch = echo(normalize="std"), scripted(VALUES)
    memo = reward.observe(batch)
    close(reward.score(batch, memo), echo(normalize="std").compute(batch))
    reward.observe(scripted(10 * VALUES))
    close(reward.score(batch, memo), VALUES / np.concatenate([VALUES, 10 * VALUES]).std())


def test_compute_never_trains():
    reward = make_reward("rnd", VECTOR, THREE, num_envs=3, normalize="none")
    assert torch.equal(reward.compute(stream()), reward.compute(stream()))


@pytest.mark.parametrize("context", [torch.no_grad, torch.inference_mode])
def test_works_inside_a_trainers_gradient_free_block(context):
    inside, outside = (make_reward("e3b", VECTOR, THREE, num_envs=3) for _ in "ab")
    with context():
        inside.compute(stream())
        inside.update(stream())
    outside.compute(stream())
    outside.update(stream())
    assert inside.update(stream()) == outside.update(stream())


def test_a_frozen_copy_scores_alike_and_leaves_the_original_alone():
    reward, batch = make_reward("rnd", VECTOR, THREE, num_envs=3), stream()
    reward.compute(batch)
    reward.update(batch)
    before, twin = reward.state_dict(), reward.frozen_copy(num_envs=1)
    close(twin.compute(batch[:, :1]), reward.eval().compute(batch)[:, :1])
    assert same_state(reward.state_dict(), before)


class Regression(Method):
    def __init__(self, spec, reduce: bool = False):
        super().__init__()
        self.level = nn.Parameter(torch.zeros(()))
        self.reduce, self.seen = reduce, []

    def score(self, batch, memo):
        return batch.reward

    def loss(self, batch, memo):
        self.seen.append(batch.next_obs[..., 0][batch.valid].tolist())
        errors = (self.level - batch.next_obs[..., 0]) ** 2
        return errors.mean() if self.reduce else errors


def test_each_epoch_trains_once_on_each_valid_row():
    reward = make_reward(Regression, LINE, THREE, num_envs=2, batch_size=3, epochs=2, lr=1e-9)
    metrics = reward.update(scripted([[1, 2], [3, 4], [5, 6], [7, 8]], valid=[[1, 1], [0, 1]] * 2))
    assert sorted(np.ravel(reward.method.seen)) == sorted([1, 2, 4, 5, 6, 8] * 2)
    close(metrics["loss"], np.mean(np.square([1, 2, 4, 5, 6, 8])))


def test_sequences_are_consecutive_true_steps_of_one_environment():
    reward = make_reward(Regression, LINE, THREE, num_envs=2, batch_size=3)
    reward.method.sequence_length = 3
    values = [[1, 11], [2, 12], [3, 13], [4, 14], [5, 15]]
    reward.update(scripted(values, valid=[[1, 1], [0, 1], [1, 1], [1, 1], [1, 1]]))
    assert sorted(reward.method.seen) == [[1, 3, 4], [5], [11, 12, 13], [14, 15]]


def test_a_loss_must_be_per_transition():
    with pytest.raises(ValueError, match="one value per transition"):
        make_reward(Regression, LINE, THREE, reduce=True).update(scripted([[1], [2]]))


def test_a_loss_that_overflows_is_reported():
    with pytest.raises(FloatingPointError, match="loss became inf"):
        make_reward(Regression, LINE, THREE).update(scripted([[1e30]]))


def test_whitening_refreshes_in_update_from_valid_rows():
    space = spaces.Box(-np.inf, np.inf, (1,))
    reward = make_reward("rnd", space, THREE, num_envs=4)
    valid = VALUES < 4
    for rows in (slice(0, 10), slice(10, 30)):
        reward.update(scripted(1000 * VALUES[rows], valid=valid[rows]))
    probe = np.array([500.0, 2500.0, 1e9])
    expected = (probe - 1000 * VALUES[valid].mean()) / (1000 * VALUES[valid].std())
    expected[2] = 5 + np.log1p(expected[2] - 5)
    close(reward.spec.whitener([torch.tensor(probe)[:, None]])[0][:, 0], expected)


def test_numeric_and_text_extras_reach_the_method():
    class Reader(Method):
        def observe(self, batch):
            return {"length": torch.tensor(np.vectorize(len)(batch.extras["caption"]))}

        def score(self, batch, memo):
            return memo["length"] * batch.extras["scale"]

    extras = {"caption": [["a {door}"], ["key"]], "scale": np.array([[1], [2]])}
    batch = Transitions(**{**vars(scripted([[0], [0]])), "extras": extras})
    close(make_reward(Reader, LINE, THREE, normalize="none").compute(batch), [[8], [6]])


def test_registering(private_registries):
    assert register_reward("echo")(Echo) is Echo
    register_reward("echo", Echo)
    assert "echo" in list_rewards()
    close(make_reward("echo", LINE, THREE, offset=1).compute(scripted([[2]])), [[3]])
    with pytest.raises(ValueError, match="'echo' is taken"):
        register_reward("echo", Regression)
    with pytest.raises(ValueError, match="subclass of Method"):
        register_reward("other", dict)
