"""`wanderlust bench` measures equal work and reports it truly. No test here judges a speed."""

import csv
import itertools

import numpy as np
import pytest

from support.suites import require_package, require_rlexplore
from wanderlust.benchmarks.speed import (
    catalogue,
    jobs,
    loop,
    rewards,
    rollouts,
    stepping,
    training,
    wrapping,
)
from wanderlust.benchmarks.speed.catalogue import GROUPS, Machine
from wanderlust.benchmarks.speed.report import Result, markdown, number
from wanderlust.benchmarks.speed.timing import Timer
from wanderlust.cli import main as cli
from wanderlust.cli.bench import choose_rows

MACHINE, BRIEF = Machine("cpu", 2, "rollouts.npz"), Timer(seconds=0)


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    path = str(tmp_path_factory.mktemp("bench") / "rollouts.npz")
    rollouts.record(BRIEF, path, count=5, steps=24, num_envs=2)
    return path


@pytest.fixture
def ticking(monkeypatch):
    """Each look at the clock takes one second."""
    ticks = itertools.count()
    monkeypatch.setattr(Timer, "now", lambda _: float(next(ticks)))


def test_a_row_without_its_peer_prints_our_side_and_the_install_command(
    tmp_path, capsys, monkeypatch
):
    monkeypatch.setattr(jobs, "is_installed", lambda _: False)
    out = tmp_path / "speed.csv"
    assert cli.main(["bench", "rows=MultiRoom-N6-v0", "seconds=0", "threads=1", f"out={out}"]) == 0
    text = capsys.readouterr().out
    assert text.count("| MultiRoom-N6-v0, 1,024 environments |") == 2
    assert "`pip install minigrid`" in text and "`pip install envpool`" in text
    first, second = csv.DictReader(out.read_text().splitlines())
    assert first["ours"] == second["ours"] != "" and first["peer"] == first["ratio"] == ""


@pytest.mark.parametrize(
    ("argument", "message"),
    [
        ("rows=e3b,scorin", "'scoring'"),
        ("device=meta", "cpu, cuda or cuda:N"),
        ("seconds=-1", "seconds must be"),
        ("baseline=nowhere", "a checkout"),
        ("clock=gpu", "wall"),
        ("out=no/such/folder.csv", "folder that exists"),
    ],
)
def test_bad_settings_are_refused_before_measuring(argument, message, capsys):
    assert cli.main(["bench", argument]) == 2
    output = capsys.readouterr()
    assert message in output.err and not output.out


def test_a_failed_job_is_kept_for_the_report_and_not_repeated():
    runner, job = jobs.JobRunner(BRIEF), MACHINE.job("stepping:no_such_function")
    assert runner.figures(job) == runner.figures(job) == {}
    (failure,) = runner.failures
    assert "AttributeError" in failure


def test_rows_are_chosen_by_table_or_by_name():
    chosen = choose_rows(MACHINE, ["ppo", "rnd"])
    assert {table: [row.name for row in rows] for table, rows in chosen.items()} == {
        "training": ["rnd"],
        "pixels": ["rnd"],
        "loop": ["rnd"],
        "ppo": ["ppo"],
        "wrapper_step": ["rnd"] * 4,
    }
    rows = [row for rows in choose_rows(MACHINE, []).values() for row in rows]
    assert all(row.ours.threads == row.peer.threads for row in rows if row.peer)
    on_gpu = choose_rows(Machine("cuda", 2, ""), "scoring")["scoring"]
    assert {(row.ours.device, row.peer.device) for row in on_gpu} == {("cuda", "cuda")}


def test_ratios_favour_high_rates_and_short_times():
    def result(table, ours, peer):
        row = next(GROUPS[table].rows(MACHINE))
        return Result(GROUPS[table], row, {row.figure: ours}, {row.figure: peer} if peer else {})

    assert (result("ppo", 60, 2).ratio, result("scoring", 2, 18).ratio) == (30, 9)
    table = markdown(GROUPS["training"], [result("training", 1, x) for x in (0.5, 8)], whole=True)
    assert "| Geometric mean | | | 2.00 |" in " ".join(table.split())
    assert [number(x) for x in (1_234_567, 12.34, 0.5)] == ["1,230,000", "12.3", "0.500"]


def test_a_baseline_runs_its_own_code_under_our_measurement(tmp_path):
    (tmp_path / "envs.py").write_text("raise ImportError('the other checkout')")
    runner = jobs.JobRunner(BRIEF)
    arguments = {"env_id": "MiniGrid-Empty-8x8-v0", "num_envs": 1}
    runner.figures(jobs.Job("stepping:kernel_levels", arguments, "cpu", 1, checkout=str(tmp_path)))
    assert "the other checkout" in runner.failures[0]


def test_the_matrix_share_counts_the_products_of_the_networks(ticking, monkeypatch):
    monkeypatch.setattr(loop, "steps", lambda *_: {"rate": 1e9})
    # One pass to act, and in each of two epochs one forward and two backward.
    expected = 7 * 2 * 128 * (128 + 7 + 1)
    assert loop.training_flops(BRIEF, "none")["gflops"] == pytest.approx(expected, rel=0.01)


@pytest.mark.parametrize("num_envs", [1, 8])
def test_a_wrappers_time_leaves_out_the_environments(num_envs, ticking):
    assert wrapping.per_step(BRIEF, "rnd", "vectors", num_envs) == {"time": 0, "first_call": 1}


def test_time_limits_are_the_tasks_own():
    require_package("minigrid", "minigrid")
    for name, time_limit in catalogue.GRID_TASKS.items():
        envs = stepping._minigrid_envs(f"MiniGrid-{name}", 1)
        assert envs.get_attr("max_steps") == (time_limit,)


def test_minigrid_can_build_the_levels_that_it_does_not_register(ticking):
    require_package("minigrid", "minigrid")
    (row,) = GROUPS["levels"].rows(MACHINE)
    assert stepping.minigrid_levels(BRIEF, **row.peer.arguments)["rate"] == 1


def test_rates_count_the_steps_of_all_environments(ticking):
    require_package("minigrid", "minigrid")
    for measure in (stepping.kernel_steps, stepping.minigrid_steps):
        assert measure(BRIEF, "MiniGrid-MultiRoom-N6-v0", 3, time_limit=5)["rate"] == 15
    assert training.ours(BRIEF, num_envs=2)["rate"] == 2 * training.ROLLOUT_STEPS


def test_recorded_rollouts_follow_each_other(recorded):
    obs, _, _, terminated, truncated, next_obs = map(
        np.concatenate, zip(*rollouts.replay(recorded), strict=True)
    )
    goes_on = ~(terminated | truncated)[:-1]
    assert (next_obs[:-1] == obs[1:])[goes_on].all() and not goes_on.all()


@pytest.mark.parametrize("name", rewards.METHODS)
def test_both_sides_time_their_training_apart(name, recorded, ticking):
    figures = rewards.ours(BRIEF, name, recorded)
    assert figures["total"] - figures["scoring"] == 1000
    require_rlexplore()
    figures = rewards.rlexplore(BRIEF, name, recorded)
    assert figures["total"] - figures["scoring"] == {"ngu": 2000, "re3": 0}.get(name, 1000)


def test_the_peers_train_end_to_end(ticking):
    require_rlexplore()
    assert training.sb3_with_rlexplore(BRIEF, num_envs=2)["rate"] == 2 * training.ROLLOUT_STEPS
