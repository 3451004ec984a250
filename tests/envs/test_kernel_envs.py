"""The vector interface of the kernels: resets, seeds, arrays, saved state and pictures."""

import copy
import json
import pickle
from pathlib import Path

import gymnasium as gym
import numpy as np
import pytest
import torch
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode
from numpy.testing import assert_array_equal, assert_equal

from support.grid_levels import levels_of
from support.rollouts import play, random_actions, rollout
from wanderlust.envs import GridEnvs, make_envs

DOOR_KEY = "MiniGrid-DoorKey-8x8-v0"


def door_key(num_envs=4, **options):
    return make_envs(DOOR_KEY, num_envs, **{"max_steps": 7, **options})


def episodes_of(mode, actions):
    """The transitions of one environment, read as each autoreset mode asks."""
    envs = make_envs("MiniGrid-LavaCrossingS9N3-v0", max_steps=12, autoreset_mode=mode)
    obs, transitions = envs.reset()[0], []
    for action in actions:
        following, reward, terminated, truncated, info = envs.step([action])
        assert ("final_obs" in info) == (mode == "same_step")
        transitions.append((obs, info.get("final_obs", following), reward, terminated, truncated))
        obs, ended = following, terminated | truncated
        if ended[0] and mode == "next_step":
            obs, *outcome, _ = envs.step([2])
            assert not np.any(outcome)
        elif ended[0] and mode == "disabled":
            obs, _ = envs.reset(options={"reset_mask": ended})
    return transitions


@pytest.mark.parametrize("mode", ["next_step", "disabled"])
def test_autoreset_modes_give_the_same_transitions(mode):
    actions = np.random.default_rng(0).integers(3, size=200)
    expected = episodes_of("same_step", actions)
    assert any(row[3] for row in expected) and any(row[4] for row in expected)
    assert_equal(episodes_of(mode, actions), expected)


def test_final_obs_differs_from_obs_only_where_the_mask_says():
    envs = make_envs("MiniGrid-LavaCrossingS9N3-v0", 32)
    envs.reset()
    obs, _, terminated, _, info = envs.step(np.full(32, 2))
    assert 0 < terminated.sum() < 32
    assert_array_equal(info["_final_obs"], terminated)
    assert_array_equal((obs != info["final_obs"]).any(axis=(1, 2, 3)), terminated)


def test_masked_reset_leaves_the_others_and_the_options_alone():
    envs, twin = door_key(), door_key()
    rollout(envs, 3), rollout(twin, 3)
    options = {"reset_mask": np.array([True, False, False, True])}
    obs, _ = envs.reset(seed=5, options=options)
    assert_array_equal(obs[1:3], twin.observe()[1:3])
    assert_array_equal(obs[::3], door_key(seed=5).reset()[0][::3])
    assert options["reset_mask"].sum() == 2
    actions = random_actions(envs, 20)
    assert_array_equal(play(envs, actions)["obs"][:, 1:3], play(twin, actions)["obs"][:, 1:3])


@pytest.mark.parametrize("mode", ["next_step", "disabled"])
def test_an_ended_episode_waits_through_the_reset_of_another(mode):
    envs = door_key(2, max_steps=1, autoreset_mode=mode)
    rollout(envs, 1)
    envs.reset(options={"reset_mask": np.array([True, False])})
    if mode == "disabled":
        with pytest.raises(ResetNeeded, match="environment 1 has ended"):
            envs.step([0, 0])
    else:
        assert envs.step([0, 0])[3].tolist() == [True, False]


def test_results_do_not_depend_on_threads():
    assert_equal(rollout(door_key(50, num_threads=3), 30), rollout(door_key(50, num_threads=1), 30))


def test_an_environment_does_not_depend_on_the_size_of_its_batch():
    few, many = door_key(2), door_key(9)
    few.reset(), many.reset()
    actions = np.array(random_actions(many, 30))
    assert_array_equal(play(few, actions[:, :2])["obs"], play(many, actions)["obs"][:, :2])


def test_seeds():
    def layouts(first_seed, **reset):
        envs = make_envs("MiniGrid-MultiRoom-N6-v0", 3, first_seed)
        envs.reset(**reset)
        return [level.cells.tobytes() for level in levels_of(envs)]

    assert layouts(3) == layouts(9, seed=3)
    assert not set(layouts(3)) & set(layouts(4))
    assert layouts(0, seed=[4, None, 3]) == [layouts(4)[0], layouts(0)[1], layouts(3)[0]]
    assert layouts(None) != layouts(None)


@pytest.mark.parametrize("as_tensors", [False, True])
def test_returned_arrays_are_the_callers_own(as_tensors):
    envs = door_key(as_tensors=as_tensors)
    envs.reset()
    expected, kept = rollout(door_key(), 20), []
    for action in random_actions(envs, 20):
        obs, reward, terminated, truncated, info = envs.step(torch.tensor(action))
        assert isinstance(info["_final_obs"], torch.Tensor if as_tensors else np.ndarray)
        kept.append((info["final_obs"], reward, truncated))
        obs[:], terminated[:] = 0, True
    for name, values in zip(
        ("final_obs", "reward", "truncated"), zip(*kept, strict=True), strict=True
    ):
        assert_array_equal(np.stack(values), expected[name], strict=True)


@pytest.mark.parametrize(
    ("actions", "message"),
    [
        ([0, 7, 0, 0], "0 to 6, got 7 for environment 1"),
        ([0, 0, -1, 0], "got -1 for environment 2"),
        ([0, 0, 0], r"shape \[4\], got \[3\]"),
        ([0.0, 1.5, 0.0, 0.0], "must be integers"),
    ],
)
def test_bad_actions_are_refused_and_change_nothing(actions, message):
    envs = door_key()
    obs, _ = envs.reset()
    with pytest.raises(ValueError, match=message):
        envs.step(actions)
    assert_array_equal(envs.observe(), obs)


def test_bad_resets_are_refused():
    envs = door_key()
    with pytest.raises(ResetNeeded, match="before step"):
        envs.step([0, 0, 0, 0])
    with pytest.raises(ResetNeeded, match="every environment"):
        envs.reset(options={"reset_mask": np.array([True, False, True, True])})
    with pytest.raises(ValueError, match=r"bool \[4\]"):
        envs.reset(options={"reset_mask": np.array([0, 1, 2, 3])})
    with pytest.raises(ValueError, match="only reset option"):
        envs.reset(options={"mask": None})
    with pytest.raises(ValueError, match="2 seeds for 4"):
        envs.reset(seed=[1, 2])


@pytest.mark.parametrize("mode", ["same_step", "next_step"])
def test_saved_state_continues_identically(tmp_path, mode):
    envs, restored = door_key(autoreset_mode=mode), door_key(seed=99, autoreset_mode=mode)
    rollout(envs, 7)
    state, copies = envs.state_dict(), [copy.deepcopy(envs), pickle.loads(pickle.dumps(envs))]
    actions = random_actions(envs, 30)
    expected = play(envs, actions)
    torch.save(state, tmp_path / "state.pt")
    restored.load_state_dict(torch.load(tmp_path / "state.pt", weights_only=True))
    for other in [restored, *copies]:
        assert_equal(play(other, actions), expected)


def test_state_of_format_1_still_loads_and_plays_as_it_did():
    saved = json.loads((Path(__file__).parent / "state_format_1.json").read_text())
    dtypes = {"world": torch.int16, "status": torch.int64, "rng": torch.int64, "ended": torch.bool}
    state = saved["state"] | {
        k: torch.tensor(saved["state"][k], dtype=v) for k, v in dtypes.items()
    }
    envs = make_envs("MiniGrid-DoorKey-5x5-v0", max_steps=7, seed=1)
    envs.load_state_dict(state)
    obs = play(envs, np.array(saved["actions"])[:, None])["obs"]
    assert obs.sum(axis=(1, 2, 3, 4)).tolist() == saved["obs_sums"]


def test_foreign_state_is_refused():
    state = door_key().state_dict()
    for envs, given, message in [
        (door_key(), state | {"format_version": 2}, "format 2"),
        (door_key(), {"format_version": 1}, "lacks ended"),
        (door_key(), state | {"ended": torch.ones(4, dtype=torch.bool)}, "waiting for a reset"),
        (door_key(5), state, "num_envs=5"),
        (door_key(max_steps=8), state, "another task"),
    ]:
        with pytest.raises(ValueError, match=message):
            envs.load_state_dict(given)


def test_frames_show_the_agent_and_light_its_view():
    envs = make_envs("MiniGrid-Empty-16x16-v0", 2)
    envs.reset()
    envs.step([6, 2])
    still, moved = envs.render()
    assert still.shape == (512, 512, 3) and still.dtype == np.uint8

    def centre(frame, x, y):
        return frame[32 * y + 16, 32 * x + 16].astype(int)

    assert_array_equal(centre(still, 1, 1), centre(moved, 2, 1))
    assert centre(still, 1, 1).argmax() == 0 and centre(still, 14, 14).argmax() == 1
    assert (centre(still, 7, 4) > centre(still, 8, 4)).all()  # the view's far corner
    assert (centre(still, 7, 4) > centre(still, 7, 5)).all()
    assert_array_equal(centre(moved, 8, 4), centre(still, 7, 4))


def test_every_kind_of_thing_has_its_own_picture():
    envs = make_envs("MiniGrid-Empty-16x16-v0")
    envs.reset()
    cells = [1, 2, 3, 4, 4 | 1 << 7, 4 | 2 << 7, 5, 5 | 1 << 4, 6, 7, 8, 9]
    state = envs.state_dict()
    state["world"][0, 16 * 10 : 16 * 10 + len(cells)] = torch.tensor(cells)
    envs.load_state_dict(state)
    row = envs.render()[0][320:352]
    assert len({row[:, 32 * i : 32 * i + 32].tobytes() for i in range(len(cells))}) == len(cells)


def test_make_vec_and_gymnasium_wrappers():
    envs = gym.make_vec(f"wanderlust/{DOOR_KEY}", 3, max_steps=4, autoreset_mode="next_step")
    assert isinstance(envs, GridEnvs)
    assert envs.metadata["autoreset_mode"] == AutoresetMode.NEXT_STEP
    envs = gym.wrappers.vector.RecordEpisodeStatistics(gym.wrappers.vector.FlattenObservation(envs))
    envs.reset(seed=0)
    for _ in range(4):
        obs, *_, info = envs.step(np.zeros(3, int))
    assert obs.shape == (3, 147)
    assert info["episode"]["l"].tolist() == [4, 4, 4]


@pytest.mark.parametrize("mode", ["same_step", "next_step"])
@pytest.mark.parametrize("env_id", ["MiniGrid-DoorKey-5x5-v0", "PointMaze-v0"])
def test_step_into_fills_buffers_with_what_step_returns(env_id, mode):
    envs, twin = (make_envs(env_id, 3, autoreset_mode=mode, max_steps=4) for _ in range(2))
    obs, _ = envs.reset()
    twin.reset()
    buffers = [np.zeros((12, *obs.shape), obs.dtype) for _ in range(2)]
    buffers += [np.ones((12, 3), dtype) for dtype in (np.float64, bool, bool)]
    for step, actions in enumerate(random_actions(envs, 12)):
        envs.step_into(actions, *(buffer[step] for buffer in buffers))
        obs, *outcome, info = twin.step(actions)
        expected = [obs, info.get("final_obs", np.zeros_like(obs)), *outcome]
        np.testing.assert_equal([buffer[step] for buffer in buffers], expected)
    assert buffers[-1].any()


def test_the_state_keeps_its_addresses():
    envs = make_envs("PointMaze-v0", 3)
    arrays = dict(envs._state)
    envs.reset(seed=4)
    envs.load_state_dict(envs.state_dict())
    assert all(envs._state[name] is array for name, array in arrays.items())
