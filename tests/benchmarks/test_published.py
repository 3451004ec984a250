"""docs/results.md says what the committed runs hold, and the shipped configs repeat those runs."""

import json
import statistics

import pytest

from support.command_line import CHECKOUT
from wanderlust.benchmarks.studies import publish
from wanderlust.experiments.config.choices import group_choices
from wanderlust.experiments.config.from_python import build_config
from wanderlust.experiments.config.overrides import expand_sweeps
from wanderlust.experiments.config.rewards import reward_label
from wanderlust.experiments.config.settings import EnvSettings
from wanderlust.experiments.config.settings import agent_with_new_defaults as with_newer_settings
from wanderlust.experiments.report.export import read_export
from wanderlust.experiments.sweep.plan import Plan

RESULTS = CHECKOUT / publish.RESULTS


def test_the_page_is_up_to_date():
    assert publish.updated_page(CHECKOUT) == (CHECKOUT / publish.PAGE).read_text(encoding="utf-8")


def test_the_leaderboard_has_every_reward_and_seed_of_its_sweep():
    jobs = [
        dict(x.split("=") for x in job) for job in expand_sweeps(Plan(["sweep=leaderboard"]).swept)
    ]
    board = publish.read_board(RESULTS / "leaderboard.json")
    rows = {run.config["reward"]["name"]: reward_label(run.config["reward"]) for run in board.runs}
    assert {job["reward"] for job in jobs} == set(rows)
    assert set(rows.values()) == set(board.methods)  # no "rnd weight=2"
    assert all(x["seed"] in board.cells[rows[x["reward"]], x["env.id"]].scores for x in jobs)
    (extra,) = set(board.tasks) - set(board.compared)
    assert {x for x, task in board.cells if task == extra} == {"none", *publish.by_speed(board)[:6]}
    marks = sum(
        len(line.get_xdata()) for x in publish.leaderboard_figure(board).axes for line in x.lines
    )
    assert marks == len(board.runs)


@pytest.mark.parametrize("name", group_choices("recipe"))
def test_a_recipe_is_what_its_published_runs_had(name):
    config = build_config("minigrid", "ppo", ..., {"recipe": name})
    env = EnvSettings.from_config(config["env"])
    runs = [
        run.config
        for run in read_export(RESULTS / "recipes.json")[0]
        if EnvSettings.from_config(run.config["env"]) == env
        and run.config["reward"]["name"] != "none"
    ]
    assert runs and name in publish.RECIPES
    for run in runs:
        assert run["reward"].items() >= config["reward"].items()
        assert with_newer_settings(run["agent"]) == with_newer_settings(config["agent"])
        assert all(run[key] == config[key] for key in ("total_steps", "stop_at_success"))


def test_a_recipes_median_is_that_of_the_raw_file():
    raw = json.loads((RESULTS / "recipes.json").read_text())
    steps = [
        run["result"]["solved_at_steps"]
        for run in raw["runs"]
        if "S3R3" in (config := raw["configs"][run["config"]])["env"]["id"]
        and config["reward"]["name"] != "none"
    ]
    rows = dict(publish.recipe_table(read_export(RESULTS / "recipes.json")[0]).rows)
    assert rows["key_corridor_s3r3"][1].text == f"{statistics.median(steps) / 1000:.0f}k"
