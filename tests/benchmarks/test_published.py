"""docs/results.md says what the committed runs hold, and the shipped configs repeat those runs."""

import json
import re
import statistics

import pytest

from support.command_line import CHECKOUT
from wanderlust.benchmarks.studies import publish, recipes, tracks
from wanderlust.benchmarks.studies.kept_runs import read_kept
from wanderlust.experiments.config.from_python import build_config
from wanderlust.experiments.config.overrides import expand_sweeps
from wanderlust.experiments.config.rewards import reward_label
from wanderlust.experiments.config.settings import EnvSettings, agent_with_new_defaults
from wanderlust.experiments.sweep.plan import Plan

RESULTS = CHECKOUT / publish.RESULTS


def raw_steps(file, pattern):
    runs = json.loads((RESULTS / file).read_text())["runs"]
    return [x["result"]["solved_at_steps"] for x in runs if re.fullmatch(pattern, x["name"])]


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


@pytest.mark.parametrize("name", recipes.RECIPES)
def test_a_recipe_is_what_its_published_runs_had(name):
    config, kept = build_config(..., ..., ..., {"recipe": name}), read_kept(RESULTS / recipes.FILE)
    for run in (kept[overrides].config for overrides in recipes.with_bonus(name)):
        assert EnvSettings.from_config(run["env"]) == EnvSettings.from_config(config["env"])
        assert run["reward"].items() >= config["reward"].items()
        assert agent_with_new_defaults(run["agent"]) == agent_with_new_defaults(config["agent"])
        assert all(run[key] == config[key] for key in ("total_steps", "stop_at_success"))


def test_a_recipes_median_is_that_of_the_raw_file():
    steps = raw_steps(recipes.FILE, r"recipe=key_corridor_s3r3 seed=\d+")
    rows = dict(publish.recipe_table(read_kept(RESULTS / recipes.FILE)).rows)
    assert rows["key_corridor_s3r3"][1].text == f"{statistics.median(steps) / 1000:.0f}k"


def test_a_tracks_entry_is_that_of_the_raw_file():
    steps = raw_steps("leaderboard_fixed_world.json", r"env=deep_sea .* reward=noveld seed=\d")
    table = publish.track_table(RESULTS)
    entry = dict(table.rows)["noveld"][table.columns.index("DeepSea")]
    assert (entry.text, entry.detail) == (f"{statistics.median(steps) / 1000:.3g}k", "(5/5)")


def test_a_track_trains_only_what_its_file_lacks(tmp_path, monkeypatch):
    job = "env=deep_sea env.num_envs=2 eval.episodes=2 total_steps=64"
    monkeypatch.setitem(tracks.TRACKS, "tiny", [tracks.Task("Tiny", job, "reward.weight=0.5")])
    monkeypatch.setattr(tracks, "SEEDS", 2)
    monkeypatch.setattr(tracks, "SEEDS_OF_SLOW_RUNS", 1)

    def fill(reward, out):
        tracks.main(["tiny", "--reward", reward, "--results", str(tmp_path), "--out", str(out)])
        return read_kept(tracks.track_file(tmp_path, "tiny"))

    first = fill("reward=counts", tmp_path / "first")
    assert [(x.seed, x.config["reward"]["weight"]) for x in first.values()] == [(0, 0.5), (1, 0.5)]
    assert fill("reward=counts", tmp_path / "again") == first
    assert not (tmp_path / "again").exists()

    monkeypatch.setattr(tracks, "SLOW_SECONDS", 0)
    assert fill("reward=none", tmp_path / "slow").keys() - first.keys() == {
        f"{job} reward=none seed=0"
    }
