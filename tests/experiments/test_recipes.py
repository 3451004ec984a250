"""The tuned recipes in conf/recipe."""

import re
from pathlib import Path

import pytest

from support.command_line import wanderlust
from wanderlust.experiments.api import train
from wanderlust.experiments.config.choices import group_choices
from wanderlust.experiments.config.from_python import build_config
from wanderlust.experiments.config.overrides import expand_sweeps, load_config
from wanderlust.experiments.run.folder import RunFolder
from wanderlust.experiments.sweep.plan import Plan

ROOMS = "multi_room_n12_s10"


@pytest.mark.parametrize("name", group_choices("recipe"))
def test_a_recipe_trains_on_its_task_alike_from_python_and_hydra(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    config = load_config("train", [f"recipe={name}"])
    assert build_config("minigrid", "ppo", ..., {"recipe": name}) == config
    brief = {"total_steps": 256, "gif": False, "eval": {"episodes": 1, "max_steps": 8}}
    if earlier := config["init_from"]:
        train(recipe=Path(earlier).name, run_dir=earlier, threads=1, **brief)
    result = train(recipe=name, run_dir="run", threads=1, **brief)
    task = result["env_id"].removeprefix("MiniGrid-")[:-3]
    assert task.replace("-", "").lower() == re.sub("_tuned|_from_.*|_", "", name)
    assert RunFolder("run").load_config()["reward"].items() >= config["reward"].items()


@pytest.mark.parametrize("reward", ["none", "e3b", "counts"])
def test_another_reward_keeps_a_recipes_agent_but_not_its_reward_options(reward):
    own = load_config("train", [f"recipe={ROOMS}"])
    config = load_config("train", [f"recipe={ROOMS}", f"reward={reward}", "reward.weight=2"])
    usual = own if reward == "counts" else load_config("train", [f"reward={reward}"])
    assert config == own | {"reward": usual["reward"] | {"weight": 2}}
    chosen = {"name": reward, "weight": 2}
    assert build_config("minigrid", "ppo", chosen, {"recipe": ROOMS}) == config


def test_recipes_and_rewards_can_be_swept():
    plan = Plan([f"recipe={','.join(group_choices('recipe'))}", "reward=noveld,counts"])
    runs = [plan.request(values).settings for values in expand_sweeps(plan.swept)]
    assert len({repr(run) for run in runs}) == len(runs) == 2 * len(group_choices("recipe"))
    assert all("episodic" not in run.reward for run in runs if run.reward["name"] == "noveld")


def test_a_misspelt_recipe_is_named(capsys):
    assert wanderlust("train", "recipe=multi_room_n12") == 2
    assert ROOMS in capsys.readouterr().err
    with pytest.raises(ValueError, match=ROOMS):
        train(recipe="multi_room_n12")
