"""`load_runs` gives back what the runs stored."""

import csv
import json
import shutil
from pathlib import Path

import numpy as np
import pytest
import yaml

from wanderlust.experiments.report.loading import load_runs

DATA = Path(__file__).parents[1] / "data"


def test_a_folder_gives_every_setting_result_and_logged_value():
    runs = load_runs([DATA / "run_v1", DATA / "run_v1" / "ppo"])
    assert [run.name for run in runs] == ["run_v1/dqn", "run_v1/ppo", "run_v1/sac"]
    for run in runs:
        assert run.status == "finished"
        assert run.config == yaml.safe_load((run.path / "config.yaml").read_text())
        assert run.result == json.loads((run.path / "result.json").read_text())
        header, *rows = csv.reader((run.path / "metrics.csv").read_text().splitlines())
        assert list(run.curves) == header
        logged = [[float(cell or "nan") for cell in row] for row in rows]
        np.testing.assert_array_equal(np.stack(list(run.curves.values()), 1), logged)


def test_an_unfinished_run_has_its_whole_curve_and_a_damaged_one_says_why(tmp_path):
    rows = "".join(f"{step},0.5,{step / 7}\n" for step in range(2000))
    for name, text in {"going": rows, "hurt": f"{rows}1,2,x\n"}.items():
        (tmp_path / name).mkdir()
        shutil.copy(DATA / "run_v1" / "ppo" / "config.yaml", tmp_path / name)
        (tmp_path / name / "metrics.csv").write_text(f"env_steps,train_seconds,return\n{text}")
    going, hurt = load_runs(str(tmp_path))
    assert (going.status, going.result) == ("unfinished", {})
    np.testing.assert_array_equal(going.curves["return"], np.arange(2000) / 7)
    assert hurt.status == "damaged" and "metrics.csv" in hurt.error


def test_a_runs_json_gives_its_runs():
    stored = json.loads((DATA / "leaderboard_v1.json").read_text())["runs"]
    runs = load_runs(DATA / "leaderboard_v1.json")
    assert [(run.name, run.path) for run in runs] == [(entry["name"], None) for entry in stored]
    for run, entry in zip(runs, stored, strict=True):
        if run.status == "finished":
            assert run.result["final_return"] == entry["result"]["final_return"]
            assert run.curves["env_steps"].tolist() == entry["curve"]["env_steps"]


def test_a_table_of_scores_is_refused(tmp_path):
    (tmp_path / "scores.csv").write_text("method,task,seed,score\nA,T,0,1\n")
    with pytest.raises(ValueError, match="a score, not a run"):
        load_runs(tmp_path / "scores.csv")
