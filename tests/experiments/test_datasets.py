"""The one reader of offline data: Minari's datasets, and a run's replay or policy."""

import json
import shutil
from dataclasses import replace
from itertools import chain

import gymnasium as gym
import numpy as np
import pytest
import torch
from gymnasium import spaces
from hypothesis import given
from hypothesis import strategies as st

from support.command_line import CHECKOUT, train, working_in, write
from support.datasets import PLACE, numbered, write_minari
from wanderlust.core import dataset as dataset_module
from wanderlust.core.dataset import Dataset, Episode
from wanderlust.experiments import load_dataset
from wanderlust.experiments.run.folder import RunFolder
from wanderlust.intrinsic import Spec

THREE = spaces.Discrete(3)


@pytest.fixture(autouse=True)
def minari_root(tmp_path, monkeypatch):
    monkeypatch.setenv("MINARI_DATASETS_PATH", str(tmp_path / "minari"))
    return tmp_path / "minari"


def all_steps(dataset):
    return dataset.transitions(torch.arange(len(dataset)))


@given(st.lists(st.integers(1, 9), min_size=1, max_size=7), st.integers(1, 9), st.integers(1, 5))
def test_rollouts_give_each_step_once_and_whole_episodes_in_order(lengths, num_envs, length):
    dataset = numbered(lengths)
    parts = list(dataset.rollouts(num_envs, length))
    steps, batch = torch.cat([x for x, _ in parts]), parts[0][1].concatenate([x for _, x in parts])
    assert steps.T[batch.valid.T].tolist() == list(range(sum(lengths)))
    assert (batch.obs[0, :, 1] == 0).all()
    seen = batch[batch.valid]
    episode, time = seen.obs.long().T
    is_last = time + 1 == torch.tensor(lengths)[episode]
    assert torch.equal(seen.next_obs, seen.obs + torch.tensor([0, 1]))
    assert torch.equal(seen.reward, 100.0 * episode + time)
    assert torch.equal(seen.terminated, is_last & (episode % 2 == 0))
    assert torch.equal(seen.truncated, is_last & (episode % 2 == 1))


def test_a_minari_dataset_reads_as_it_was_played(minari_root):
    played = write_minari("pole/random-v0", gym.make("CartPole-v1", max_episode_steps=15), 4)
    columns = list(map(np.array, zip(*chain(*played), strict=True)))
    assert columns[4].any() and columns[5].any()
    columns[5] &= ~columns[4]
    folder = minari_root / "pole/random-v0"
    for source in ("pole/random-v0", folder, folder / "data"):
        fields = vars(all_steps(load_dataset(source))).values()
        for ours, theirs in zip(fields, columns, strict=False):
            np.testing.assert_array_equal(ours, theirs)

    lengths = [len(episode) for episode in played]
    assert load_dataset(folder, episodes=2).lengths.tolist() == lengths[:2]
    assert load_dataset(folder, min_return=15).lengths.tolist() == [x for x in lengths if x == 15]
    mixed = load_dataset([{"source": folder, "episodes": 1}, folder])
    assert mixed.lengths.tolist() == lengths[:1] + lengths
    with pytest.raises(ValueError, match=r"min_return=16.*best has 15"):
        load_dataset(folder, min_return=16)


class Talking(gym.Env):
    """Shaped like Minari's recordings of MiniGrid, with a caption in the info."""

    action_space = THREE
    observation_space = spaces.Dict(place=PLACE, turn=THREE, mission=spaces.Text(9))

    def reset(self, *, seed=None, options=None):
        self.time = -1
        obs, *_, info = self.step(0)
        return obs, info

    def step(self, action):
        self.time += 1
        obs = {"place": np.full(2, self.time, np.float32), "turn": 1, "mission": "go"}
        return obs, 0.0, self.time == 2, False, {"caption": f"step {self.time}"}


def test_text_is_left_out_captions_are_kept_and_one_entry_can_stand_for_the_dict():
    write_minari("talking-v0", Talking(), 2)
    dataset = load_dataset("talking-v0")
    assert sorted(dataset.observations) == ["place", "turn"]
    assert dataset.extras["caption"].tolist() == ["step 1", "step 2"] * 2
    assert dataset.extras["mission"].tolist() == ["go"] * 4
    assert dataset.read_as(Spec(PLACE, THREE, 1)).observations[:, 0].tolist() == [0, 1, 2] * 2


def test_what_is_missing_or_damaged_is_named_and_nothing_is_fetched_or_run(minari_root):
    with pytest.raises(ValueError, match=r"downloads nothing.*minari download"):
        load_dataset("D4RL/door/human-v2")
    assert not minari_root.exists()
    for source in (None, 3, [], {"episodes": 3}):
        with pytest.raises(ValueError, match="A dataset is"):
            load_dataset(source)
    with pytest.raises(ValueError, match="Did you mean 'episodes'"):
        load_dataset({"source": "x", "episode": 3})

    write_minari("talking-v0", Talking(), 1)
    data = minari_root / "talking-v0/data"
    (data / "main_data.hdf5").write_bytes(b"cut short")
    with pytest.raises(ValueError, match=r"talking-v0.* cannot be read"):
        load_dataset("talking-v0")
    metadata = json.loads((data / "metadata.json").read_text())
    del metadata["action_space"]
    (data / "metadata.json").write_text(json.dumps(metadata))
    with pytest.raises(ValueError, match="does not state its spaces"):
        load_dataset("talking-v0")


def test_data_that_does_not_fit_is_refused(monkeypatch):
    dataset, spec = numbered([3, 2]), Spec(PLACE, THREE, 1)
    with pytest.raises(ValueError, match=r"actions are Discrete\(3\), but .* Discrete\(4\)"):
        dataset.read_as(Spec(PLACE, spaces.Discrete(4), 1))
    assert len(dataset.read_as(Spec(PLACE, spaces.Box(1, 2, (2,)), 1), with_actions=False)) == 5
    with pytest.raises(ValueError, match=r"has shape \(3,\), but .* \(2,\)"):
        dataset.read_as(Spec(spaces.Box(0, 1, (3,)), THREE, 1))
    with pytest.raises(ValueError, match=r"dataset, reward holds NaN or infinity at step 3\."):
        replace(dataset, reward=torch.tensor([0, 0, 0, torch.nan, 0])).read_as(spec)
    with pytest.raises(ValueError, match="action is outside"):
        replace(dataset, action=dataset.action + 1).read_as(spec)
    with pytest.raises(ValueError, match="needs 3 rows of observations, not 2"):
        Dataset.from_episodes([Episode(np.zeros((2, 2)), [0, 0], [0, 0], True)], PLACE, THREE)
    with pytest.raises(ValueError, match="no steps"):
        numbered([0])
    monkeypatch.setattr(dataset_module, "MAX_STATE_BYTES", 1000)
    with pytest.raises(ValueError, match=r"passes the limit .* at episode 1\."):
        numbered([30] * 5)


def test_a_run_gives_its_replay_or_fresh_episodes_of_its_policy(tmp_path):
    task = ["env.id=CartPole-v1", "env.num_envs=2", "env.kwargs.max_episode_steps=20"]
    task += ["reward=none", "agent.hidden=8", "eval.episodes=1", "total_steps=100"]
    train(tmp_path / "dqn", *task, "agent=dqn", "agent.buffer_size=2000")
    replay, played = load_dataset(tmp_path / "dqn"), load_dataset(tmp_path / "dqn", episodes=23)
    assert len(replay) == 100 and len(played.lengths) == 23

    pole = gym.make("CartPole-v1").unwrapped
    for dataset in (replay, played):
        assert dataset.lengths.max() <= 20 and dataset.terminated.any()
        assert (all_steps(dataset).obs[dataset.starts].abs() <= 0.05).all()
        for step in map(all_steps(dataset).__getitem__, range(len(dataset))):
            pole.reset()
            pole.state = step.obs.double().numpy()
            next_obs, _, terminated, *_ = pole.step(int(step.action))
            assert np.allclose(next_obs, step.next_obs, atol=1e-5) and terminated == step.terminated

    again, other = (load_dataset(tmp_path / "dqn", episodes=3, seed=seed) for seed in (0, 1))
    assert torch.equal(again.observations[0], played.observations[0])
    assert not torch.equal(other.observations[0], played.observations[0])
    train(tmp_path / "ppo", *task, "agent.epochs=1")
    with pytest.raises(ValueError, match=r"keeps no replay buffer.*episodes: 200"):
        load_dataset(tmp_path / "ppo")


@pytest.fixture
def kept_run(tmp_path):
    """Gives a stored run with other settings."""

    def with_settings(**changes):
        folder = RunFolder(tmp_path / "run")
        shutil.copytree(CHECKOUT / "tests/data/promptable_runs_v2/tldr", folder.path)
        checkpoint = folder.load_checkpoint()
        folder.save_checkpoint(checkpoint | {"config": checkpoint["config"] | changes})
        return folder.path

    with working_in(tmp_path):
        yield with_settings


def test_a_runs_code_is_imported_by_the_keyword_alone(kept_run):
    run = kept_run(imports=["theirs.py"])
    write("theirs.py", "")
    with pytest.raises(ValueError, match=r"add imports=\[theirs.py\]"):
        load_dataset(run)
    with pytest.raises(ValueError, match="Unknown dataset option 'imports'"):
        load_dataset({"source": run, "imports": ["theirs.py"]})
    assert len(load_dataset([{"source": run}], imports=["theirs.py"])) == 64


def test_an_episode_that_is_cut_is_kept_with_a_warning(kept_run):
    run = kept_run(eval={"episodes": 1, "every_steps": 1, "max_steps": 3})
    with pytest.warns(UserWarning, match="eval.max_steps=3"):
        assert load_dataset(run, episodes=2).lengths.tolist() == [3, 3]
