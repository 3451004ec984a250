"""docs/results.md says what the committed runs hold, and the shipped configs repeat those runs."""

import json
import re
import statistics
from pathlib import Path
from types import SimpleNamespace

import pytest

from support.command_line import CHECKOUT
from wanderlust.benchmarks.studies import publish, recipes, tracks
from wanderlust.benchmarks.studies.kept_runs import KeptRuns, median_steps, read_kept
from wanderlust.benchmarks.studies.recipe_report import recipe_table
from wanderlust.benchmarks.studies.track_report import read_tracks, track_figure, track_table
from wanderlust.experiments.config.from_python import build_config
from wanderlust.experiments.config.overrides import load_config
from wanderlust.experiments.config.settings import EnvSettings, agent_with_new_defaults
from wanderlust.experiments.run.folder import RunFolder

RESULTS = CHECKOUT / publish.RESULTS


def raw_steps(file, pattern):
    runs = json.loads((RESULTS / file).read_text())["runs"]
    return [x["result"]["solved_at_steps"] for x in runs if re.fullmatch(pattern, x["name"])]


def assert_repeats(config, run):
    assert EnvSettings.from_config(run["env"]) == EnvSettings.from_config(config["env"])
    assert run["reward"].items() >= config["reward"].items()
    assert agent_with_new_defaults(run["agent"]) == agent_with_new_defaults(config["agent"])
    assert all(run[key] == config[key] for key in ("total_steps", "stop_at_success"))


def test_the_page_is_up_to_date():
    assert publish.updated_page(CHECKOUT) == (CHECKOUT / publish.PAGE).read_text(encoding="utf-8")


def test_the_figure_has_a_mark_for_each_kept_run():
    figure = track_figure(read_tracks(RESULTS))
    marks = sum(len(line.get_xdata()) for axes in figure.axes for line in axes.lines)
    assert marks == sum(len(read_kept(file)) for file in RESULTS.glob("leaderboard_*.json"))


@pytest.mark.parametrize("label", ["none", "noveld", "e3b (tuned)"])
def test_a_track_is_what_its_published_runs_had(label):
    for task, runs in read_tracks(RESULTS).items():
        config = load_config("train", tracks.overrides_of(task, tracks.REWARDS[label], 0).split())
        assert_repeats(config, runs[label][0].config)


@pytest.mark.parametrize(
    ("steps", "median"),
    [([3, 1, 2], 2), ([None, 1, 5], 5), ([None, 1, None], None), ([1, None], None), ([1, 4], 2.5)],
)
def test_a_median_counts_the_runs_that_never_solved(steps, median):
    runs = [SimpleNamespace(result={"solved_at_steps": x, "env_steps": x or 9}) for x in steps]
    assert median_steps(runs) == median


@pytest.mark.parametrize("name", recipes.RECIPES)
def test_a_recipe_is_what_its_published_runs_had(name):
    config, kept = build_config(..., ..., ..., {"recipe": name}), read_kept(RESULTS / recipes.FILE)
    for seed in recipes.seeds_of(name):
        assert_repeats(config, kept[recipes.overrides_of(name, seed)].config)


def test_a_recipes_median_is_that_of_the_raw_file():
    steps = raw_steps(recipes.FILE, r"recipe=key_corridor_s3r3 seed=\d+")
    rows = dict(recipe_table(RESULTS).rows)
    assert rows["key_corridor_s3r3"][1].text == f"{statistics.median(steps) / 1000:.0f}k"


def test_a_tracks_entry_is_that_of_the_raw_file():
    steps = raw_steps("leaderboard_fixed_world.json", r"env=deep_sea .* reward=noveld seed=\d")
    table = track_table(read_tracks(RESULTS))
    entry = dict(table.rows)["noveld"][table.columns.index("DeepSea")]
    assert (entry.text, entry.detail) == (f"{statistics.median(steps) / 1000:.3g}k", "(5/5)")


def test_a_tracks_score_is_the_mean_of_the_raw_file():
    runs = json.loads((RESULTS / "leaderboard_crafter.json").read_text())["runs"]
    scores = [x["result"]["env_metrics"]["score"] for x in runs if "reward=noveld " in x["name"]]
    table = track_table(read_tracks(RESULTS))
    entry = dict(table.rows)["noveld"][table.columns.index("Crafter")]
    assert (entry.text, entry.detail) == (f"{sum(scores) / len(scores):.1f}", f"({len(scores)})")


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


def test_a_run_starts_from_an_earlier_one_that_is_trained_first(tmp_path):
    job = "env=deep_sea env.num_envs=2 eval.episodes=2 total_steps=64"
    kept = KeptRuns(tmp_path / "runs.json", tmp_path / "my runs")
    run = kept.run(f"{job} seed=1", starts_from=f"{job} seed=2")
    earlier = kept.folder / Path(run.config["init_from"]).name
    assert RunFolder(earlier).load_config()["seed"] == 2
    assert list(read_kept(kept.file)) == [f"{job} seed=1"]
    assert str(tmp_path) not in kept.file.read_text()
