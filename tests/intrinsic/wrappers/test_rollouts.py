"""`RolloutBonus` on arrays and tensors. tests/intrinsic/adapters has it on JAX."""

import numpy as np
import pytest
import torch
from gymnasium import spaces

from support.corridor import (
    CELLS,
    ENDS,
    EPISODIC,
    GOALS,
    LAKE_ACTIONS,
    LOSS_WARNING,
    STARTED_ON,
    check_auto_weight_and_health,
    check_bonuses,
)
from support.recorder import Recorder
from wanderlust.intrinsic.language import MotifFit
from wanderlust.intrinsic.wrappers import RolloutBonus

pytestmark = pytest.mark.filterwarnings(f"ignore:.*{LOSS_WARNING}")

SPACES = (spaces.Box(0, 3, (1,)), spaces.Discrete(4))


def rollout(lost=False):
    arrays = {
        "obs": STARTED_ON[..., None],
        "action": LAKE_ACTIONS,
        "next_obs": (CELLS * ~ENDS)[..., None],
        "reward": GOALS,
        "terminated": ENDS,
    }
    if not lost:
        arrays["final_obs"] = np.where(ENDS, CELLS, np.nan)[..., None]
    return {key: array.astype(np.float32) for key, array in arrays.items()}


def in_parts(bonus, arrays, length):
    starts = range(0, len(ENDS), length)
    return [bonus(**{key: x[t : t + length] for key, x in arrays.items()}) for t in starts]


@pytest.mark.parametrize("lost", [False, True])
@pytest.mark.parametrize("length", [1, 3, 8])
@pytest.mark.parametrize("kind", [np.asarray, torch.as_tensor])
def test_counts_across_episode_ends_however_the_steps_are_batched(kind, length, lost):
    arrays = {key: kind(x) for key, x in rollout(lost).items()}
    parts = in_parts(RolloutBonus("counts", *SPACES, num_envs=2, **EPISODIC), arrays, length)
    assert type(parts[0]) is type(arrays["reward"])
    check_bonuses([row for part in parts for row in part], lost)


@pytest.mark.parametrize("name", ["e3b", "noveld", "byol_explore", "etd"])
def test_a_whole_rollout_with_lost_steps_equals_its_single_steps(name):
    def bonuses(length):
        bonus = RolloutBonus(name, *SPACES, num_envs=2, weight="auto")
        parts = in_parts(bonus, rollout(lost=True), length)
        check_auto_weight_and_health(bonus)
        return np.concatenate(parts)

    whole, single = bonuses(8), bonuses(1)
    assert whole.any() and not whole[ENDS].any()
    np.testing.assert_allclose(whole, single, rtol=1e-3, atol=1e-6)


@pytest.mark.parametrize("lost", [False, True])
def test_it_trains_on_true_transitions_though_the_caller_refills_its_buffers(lost):
    bonus, arrays = RolloutBonus(Recorder, *SPACES, num_envs=2, update_every=16), rollout(lost)
    buffers = {key: x[:1].copy() for key, x in arrays.items()}
    for t in range(len(ENDS)):
        for key, buffer in buffers.items():
            buffer[:] = arrays[key][t]
        bonus(**buffers)
    codes = (10 * STARTED_ON + CELLS)[~(ENDS & lost)]
    assert sorted(bonus.intrinsic.method.trained_on) == sorted(codes)


def test_reset_clears_the_chosen_memories():
    bonus = RolloutBonus("counts", *SPACES, num_envs=2, **EPISODIC)
    first = {key: x[:1] for key, x in rollout().items()}
    bonus(**first)
    bonus.reset(np.array([False, True]))
    # Without the reset, the second environment's count would be 3.
    np.testing.assert_allclose(bonus(**first) ** -2, [[2, 2]], rtol=1e-6)


def test_a_context_that_the_policy_cannot_have_seen_is_refused():
    bonus = RolloutBonus("irrl", *SPACES, num_envs=2)
    assert len(in_parts(bonus, rollout(), 1)) == len(ENDS)
    with pytest.raises(ValueError, match="one step at a time"):
        bonus(**rollout())


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"final_obs": np.zeros((8, 2, 3))}, r"final_obs.*\(8, 2, 3\)"),
        ({"final_obs": np.full((8, 2, 1), np.nan)}, "final_obs.*NaN.*step 2, env 0"),
        ({"terminated": ENDS[0]}, "time axis"),
        ({"terminated": ENDS.T}, "swapped"),
    ],
)
def test_a_misshapen_rollout_is_refused(change, message):
    with pytest.raises(ValueError, match=message):
        RolloutBonus("counts", *SPACES, num_envs=2)(**rollout() | change)


@pytest.mark.parametrize(
    ("name", "options", "refuser"),
    [
        ("lare", {}, "LaRe"),
        ("llm_judge", {}, "Judge"),
        ("eager", {"reader": None}, "EAGER"),
        ("hire", {"members": [{"name": "irrl", "every_step": False}]}, "IRRL"),
    ],
)
def test_a_method_that_needs_last_steps_is_refused_without_them(name, options, refuser):
    last = {key: x[2:3] for key, x in rollout(lost=True).items()}
    with pytest.raises(ValueError, match=f"{refuser}.*final_obs="):
        RolloutBonus(name, *SPACES, num_envs=2, **options)(**last)


def test_eager_needs_no_last_steps_if_it_takes_nothing_back():
    bonus = RolloutBonus("eager", *SPACES, num_envs=2, reader=None, repay=False)
    assert not bonus.intrinsic.method.needs_last_steps


def test_saving_and_loading_know_the_home_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    first, second = (RolloutBonus("rnd", *SPACES, num_envs=2, seed=seed) for seed in (0, 1))
    first.save("~/bonus.pt")
    MotifFit().save("~/motif.pt")
    assert sorted(file.name for file in tmp_path.iterdir()) == ["bonus.pt", "motif.pt"]
    assert np.array_equal(second.load("~/bonus.pt")(**rollout()), first(**rollout()))
