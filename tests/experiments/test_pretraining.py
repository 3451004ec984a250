"""Runs that explore first: `pretrain`, datasets, prompts from `wanderlust eval`, and pictures."""

import re
import shlex
import shutil
from dataclasses import replace
from pathlib import Path
from unittest import mock

import numpy as np
import pytest
import torch
from PIL import Image

from support.command_line import CHECKOUT, read_rows, train, wanderlust, working_in, write
from support.streams import same_state
from wanderlust.experiments import evaluate, load_policy, resume
from wanderlust.experiments.config.choices import group_choices
from wanderlust.experiments.config.overrides import load_config
from wanderlust.experiments.config.settings import RunSettings
from wanderlust.experiments.config.user_code import import_user_code
from wanderlust.experiments.run.folder import RunFolder
from wanderlust.experiments.run.pretraining import pretrained, pretraining_config
from wanderlust.intrinsic.methods import RND

MAZE = ["env=point_maze", "env.num_envs=4", "env.kwargs.max_steps=20", "eval.episodes=4"]
TINY = ["agent.hidden=8", "agent.batch_size=16", "agent.buffer_size=1000", "agent.rollout_steps=16"]
ROUNDS = ["agent.learning_starts=40", "agent.train_every=8", "agent.gradient_steps=1"]
JOB = [*MAZE, *TINY, *ROUNDS]
PRETRAIN = ["pretrain.steps=128", "pretrain.env_kwargs.goal=none"]


def saved(folder):
    checkpoint = RunFolder(folder).load_checkpoint()
    return {name: checkpoint[name] for name in ("agent", "reward")}


def pretrainings(folder):
    return [path for path in (folder / ".pretrained").iterdir() if path.is_dir()]


@pytest.fixture(scope="module")
def explorer(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tldr")
    train(folder, *JOB, "agent=tldr", "total_steps=256", "gif=true")
    return folder


@pytest.mark.parametrize("method", group_choices("unsupervised"))
def test_each_method_pretrains_adapts_and_resumes_exactly(method, tmp_path):
    job = [*JOB, *PRETRAIN, f"unsupervised={method}"]
    train(tmp_path / "whole", *job, "total_steps=128")
    train(tmp_path / "parts", *job, "total_steps=64")
    (source,) = pretrainings(tmp_path)
    halves = shutil.copytree(source, tmp_path / "halves")
    resume(source, total_steps=256)
    for steps in (192, 256):
        resume(halves, total_steps=steps)
    assert same_state(saved(source), saved(halves))
    shutil.rmtree(tmp_path / ".pretrained")
    resume(tmp_path / "parts", total_steps=128)
    assert same_state(saved(tmp_path / "whole"), saved(tmp_path / "parts"))


def test_tasks_share_a_pretraining_that_hides_their_reward(tmp_path):
    job = [*JOB, *PRETRAIN, "unsupervised=metra", "total_steps=64", "agent.learning_starts=100"]
    folder = tmp_path / "runs"
    for number, (goal, seed) in enumerate([("[1,1]", 0), ("[0,1]", 0), ("[1,1]", 1)]):
        train(folder / str(number), *job, f"env.kwargs.goal={goal}", f"seed={seed}")
    sources = {RunFolder(x).load_checkpoint()["config"]["seed"]: x for x in pretrainings(folder)}
    assert len(pretrainings(folder)) == 2
    config = RunFolder(sources[0]).load_checkpoint()["config"]
    assert (config["agent"]["extrinsic_weight"], config["env"]["kwargs"]["goal"]) == (0, "none")
    before, after = (saved(run)["agent"]["policy"] for run in (sources[0], folder / "0"))
    actor = [name for name in before if name.startswith("actor.")]
    assert actor and all(before[name].equal(after[name]) for name in actor)
    assert float(read_rows(sources[0] / "metrics.csv")[-1]["bonus_std"]) > 0
    assert float(read_rows(folder / "0/metrics.csv")[-1]["bonus_std"]) == 0
    assert wanderlust("leaderboard", folder, "--out", tmp_path / "board") == 0
    assert len(read_rows(tmp_path / "board/ranking.csv")) == 1


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("pretrain.step=5", "steps"),
        ("pretrain.steps=-1", "steps"),
        ("processes=2", "pretrain works in one process"),
    ],
)
def test_bad_pretraining_is_refused(change, message, tmp_path, capsys):
    assert wanderlust("train", *MAZE, "pretrain.steps=64", change, f"run_dir={tmp_path}/run") == 2
    assert message in capsys.readouterr().err and not list(tmp_path.iterdir())


@pytest.mark.parametrize("agent", ["tldr", "hilp", "fb"])
def test_an_offline_run_learns_from_the_dataset_alone_and_keeps_it(agent, explorer, tmp_path):
    source = shutil.copytree(explorer, tmp_path / "source")
    job = [*JOB, f"agent={agent}", f"agent.dataset={source}"]
    train(tmp_path / "whole", *job, "total_steps=128")
    train(tmp_path / "parts", *job, "total_steps=64")
    shutil.rmtree(source)
    resume(tmp_path / "parts", total_steps=128)
    assert same_state(saved(tmp_path / "whole"), saved(tmp_path / "parts"))
    states = [saved(run)["agent"]["replay"]["frames"][0] for run in (explorer, tmp_path / "whole")]
    explored, learnt_from = ({*map(tuple, x.flatten(0, 1).tolist())} for x in states)
    assert learnt_from <= explored
    assert evaluate(tmp_path / "parts", reward="next_obs_0").episodes == 4


def test_prompts_reach_the_policy_from_the_command_line(explorer, monkeypatch):
    prompts = []
    monkeypatch.setattr("wanderlust.agents.TLDR.prompt", lambda _, **x: prompts.append(x))
    formula = "-abs(next_obs_0 - 0.5) * max(1, next_obs_1)"
    for change, prompt in [
        ("goal=[0.5,-0.25]", {"goal": [0.5, -0.25], "reward": None}),
        (f"reward={formula}", {"goal": None, "reward": formula}),
    ]:
        assert wanderlust("eval", explorer, change) == 0
        assert prompts[-1] == prompt  # loading the networks clears the prompt first


def test_a_loaded_policy_takes_a_prompt(explorer):
    def mean_action(**prompt):
        torch.manual_seed(0)
        return load_policy(explorer).prompt(**prompt)(np.zeros((64, 2), np.float32)).mean(0)

    assert (mean_action(goal=[0.5, 0.5]) == mean_action(goal=[0.5, 0.5])).all()
    assert (mean_action(goal=[0.5, 0.5]) != mean_action(reward=lambda obs: -obs[:, 0])).all()


def test_skills_are_drawn_and_can_be_chosen_for_evaluation(explorer, tmp_path, capsys):
    train(tmp_path, *JOB, "unsupervised=diayn", "reward.skills=3", "total_steps=64", "gif=true")
    for run in (tmp_path, explorer):
        with Image.open(run / "paths.png") as picture:
            assert np.ptp(np.array(picture.convert("RGB")), axis=-1).max() > 100  # coloured paths
    assert wanderlust("eval", tmp_path, "reward.skill=2") == 0
    for run, change, message in [
        (tmp_path, "reward.skill=3", "from 0 to 2"),
        (tmp_path, "goal=[0,0]", "SAC takes no goal or reward"),
        (explorer, "reward.skill=0", "whose reward has skills"),
    ]:
        assert wanderlust("eval", run, change) == 2
        assert message in capsys.readouterr().err


def test_a_chosen_skill_is_held_only_after_pretraining_and_no_schedule_brings_the_bonus_back(
    tmp_path,
):
    schedule = ["reward.schedule=linear", "reward.final_weight=1", "reward.decay_steps=10"]
    job = [*JOB, *PRETRAIN, *schedule, "unsupervised=diayn", "total_steps=64"]
    for skill in (0, 1):
        train(tmp_path / str(skill), *job, f"reward.skill={skill}")
    (source,) = pretrainings(tmp_path)
    assert RunFolder(source).load_config()["reward"]["skill"] is None
    assert RunFolder(tmp_path / "1").load_config()["reward"]["skill"] == 1
    assert {float(row["bonus_std"]) for row in read_rows(tmp_path / "1/metrics.csv")} == {0}


def test_an_agent_that_no_longer_trains_keeps_the_pretrainings_replay(tmp_path):
    train(tmp_path / "run", *JOB, *PRETRAIN, "agent=tldr", "total_steps=64")
    replays = (saved(x)["agent"]["replay"] for x in (tmp_path / "run", *pretrainings(tmp_path)))
    assert same_state(*replays)


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        ("agent=sac env.kwargs.goal=[9,9]", "column and row"),
        ("unsupervised=metra reward.widht=3", "'width'"),
        ("agent=tldr env.kwargs.goal=none", "states none"),
        (
            "env.id=Pendulum-v1 pretrain.env_id=MountainCarContinuous-v0",
            "pretraining has the space",
        ),
        ("env.id=FrozenLake8x8-v1 pretrain.env_id=FrozenLake-v1", "space of observations"),
        ("agent=sac run_dir=used", "used"),
    ],
)
def test_the_second_runs_mistakes_are_found_first(mistake, message, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    write("used/notes.txt", "mine")
    task = [] if "env.id" in mistake else ["env=point_maze"]
    assert wanderlust("train", *task, "pretrain.steps=128", *mistake.split()) == 2
    assert message in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["used"]


def test_the_guides_prompts_are_taken(explorer):
    guide = (CHECKOUT / "docs/unsupervised.md").read_text(encoding="utf-8")
    commands = re.findall(r"^wanderlust eval runs/explorer (.*)", guide, re.MULTILINE)
    assert {wanderlust("eval", explorer, *shlex.split(x, comments=True)) for x in commands} == {0}


@pytest.mark.parametrize("agent", ["tldr", "hilp", "fb", "dreamer"])
def test_a_kept_run_goes_on(agent, tmp_path):
    run = shutil.copytree(CHECKOUT / "tests/data/promptable_runs_v2" / agent, tmp_path / "run")
    before = saved(run)["agent"]
    assert resume(run, total_steps=128)["env_steps"] == 128
    after = saved(run)["agent"]
    assert after["gradient_steps"] > before["gradient_steps"] > 0
    kept = before["replay"]["frames"][0][:16]
    assert torch.equal(after["replay"]["frames"][0][:16], kept)


def test_a_methods_reward_options_are_forced_on_no_other_reward():
    assert load_config("train", ["unsupervised=metra"])["reward"]["skills"] == 16
    assert load_config("train", ["unsupervised=metra", "reward=rnd"])["reward"] == {"name": "rnd"}


@pytest.fixture(scope="module")
def adapting():
    return RunSettings.from_config(load_config("train", [*MAZE, *PRETRAIN, "reward=rnd"]))


def folder_of(settings):
    return Path(pretraining_config(settings)["run_dir"])


@pytest.mark.parametrize(("name", "file"), [("mine.py", "mine.py"), ("kit", "kit/part.py")])
def test_edited_code_gets_a_new_pretraining(name, file, adapting, tmp_path):
    settings = replace(adapting, imports=[name])
    with working_in(tmp_path):
        write("kit/__init__.py", "")
        write(file, "x = 1")
        import_user_code(name)
        before = folder_of(settings)
        write(file, "x = 2")
        assert folder_of(settings) != before
        write(file, "x = 1")
        assert folder_of(settings) == before


def test_a_changed_default_gets_a_new_pretraining_and_a_stated_one_does_not(adapting, monkeypatch):
    before = folder_of(adapting)
    assert folder_of(replace(adapting, reward=adapting.reward | RND.defaults)) == before
    monkeypatch.setattr(RND, "defaults", {**RND.defaults, "lr": 0.5})
    assert folder_of(adapting) != before


def test_evaluation_does_not_tell_pretrainings_apart(adapting):
    env = replace(adapting.env, eval_kwargs={"goal": [1, 1]})
    other = replace(adapting, env=env, eval=adapting.eval.with_episodes(50))
    assert folder_of(other) == folder_of(adapting)


def test_another_environment_gets_none_of_the_tasks_arguments(adapting):
    pretrain = {"steps": 1, "env_id": "Pendulum-v1", "env_kwargs": {"g": 1}}
    assert pretraining_config(replace(adapting, pretrain=pretrain))["env"]["kwargs"] == {"g": 1}


def test_a_reuse_is_announced_and_builds_no_agent(adapting, tmp_path, capsys):
    settings = replace(adapting, run_dir=str(tmp_path / "run"))
    write(folder_of(settings) / "result.json", "{}")
    with mock.patch("wanderlust.experiments.run.pretraining.build_agent") as never_called:
        assert pretrained(settings, never_called) == folder_of(settings)
    assert not never_called.called
    assert f"Reusing the pretraining in {folder_of(settings)}. Delete" in capsys.readouterr().out
