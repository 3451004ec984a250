"""Sweeps under each launcher and sweeper, with the real plugins."""

import importlib.util
import multiprocessing
import os
import shutil
import signal
import sys
from collections import Counter
from pathlib import Path

import pytest
import yaml

from support.command_line import CHECKOUT, read_rows, wanderlust, write
from support.suites import require_package
from wanderlust.core.machine import available_cores
from wanderlust.experiments.config.choices import group_choices
from wanderlust.experiments.config.overrides import expand_sweeps
from wanderlust.experiments.config.settings import RunSettings
from wanderlust.experiments.run.folder import RunFolder
from wanderlust.experiments.run.pretraining import pretraining_config
from wanderlust.experiments.run.signals import StopRequest
from wanderlust.experiments.sweep import launchers
from wanderlust.experiments.sweep.batches import Batches
from wanderlust.experiments.sweep.folder import SweepFolder
from wanderlust.experiments.sweep.job import _stop_when_closed, run_job
from wanderlust.experiments.sweep.plan import Plan

# Importing submitit closes all logging handlers. Within a test, absl's would close pytest's stderr.
if importlib.util.find_spec("submitit"):
    importlib.import_module("submitit")

SMALL = ["env.num_envs=2", "agent.hidden=8", "agent.rollout_steps=16", "eval.episodes=2"]
BRIEF = [*SMALL, "env=gym", "total_steps=64", "gif=false"]
JOBLIB = ["hydra/launcher=joblib", "hydra.launcher.n_jobs=2"]

USER_CODE = """
import os, signal, time
from pathlib import Path
import gymnasium as gym
from gymnasium.envs.classic_control import CartPoleEnv
from wanderlust.intrinsic import Method, register_reward

gym.register("MyPole-v0", CartPoleEnv, max_episode_steps=20)
HERE = Path(__file__).parent

@register_reward("moody")
class Moody(Method):
    '''Misbehaves in its third update, for as long as the file `trouble` exists.'''

    def __init__(self, spec, mood="fine"):
        super().__init__()
        self.mood, self.updates = mood, 0

    def score(self, batch, memo):
        return batch.next_obs[..., 0]

    def adapt(self, batch, memo, task_value):
        self.updates += 1
        if self.updates == 3 and (HERE / "trouble").exists():
            if self.mood == "raise":
                raise RuntimeError("out of\\nsorts")
            if self.mood == "die":
                os.kill(os.getpid(), signal.SIGKILL)
            if self.mood in ("SIGUSR2", "SIGTERM", "SIGHUP"):
                (HERE / "trouble").unlink()
                os.kill(int(os.environ.get("SWEEP_PID", os.getppid())), signal.Signals[self.mood])
                time.sleep(1)
        return {}
"""


@pytest.fixture(autouse=True)
def workplace(tmp_path, monkeypatch, private_registries):
    """A user's folder, with their own reward and environment in `mine.py`."""
    require_package("hydra_plugins", "sweep")
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("OMP_NUM_THREADS", raising=False)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    Path("mine.py").write_text(USER_CODE)
    Path("trouble").touch()
    yield
    if sys.modules.pop("mine", None):
        del sys.modules["gymnasium"].registry["MyPole-v0"]


def files(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("[!.]*") if path.is_file()}


def steps_logged(folder):
    return [int(row["env_steps"]) for row in read_rows(Path(folder, "metrics.csv"))]


def placed(*lines):
    """The names of the folders that a sweep gives its jobs. Nothing is run."""
    plan = Plan([*BRIEF, "run_dir=out", *lines])
    batches = Batches(plan, "wanderlust train")
    with batches.folder.planning():
        requests = [plan.request(values) for values in expand_sweeps(plan.swept)]
        return [batches.folder.place(x.settings, x.name).name for x in requests]


def test_joblib_runs_a_users_sweep_past_failures_and_again_only_what_is_left(capsys):
    write("my conf/env/pole.yaml", "{defaults: [gym], id: MyPole-v0}")
    write(
        "my conf/sweep/moods.yaml",
        """# @package _global_
defaults: [{override /env: pole}]
imports: [mine.py]
checkpoint_every_seconds: 0
hydra: {sweeper: {params: {reward: moody, reward.mood: "die,raise,fine"}}}""",
    )
    sweep = ["train", "--config-dir", "my conf", "sweep=moods", *SMALL, "total_steps=128", *JOBLIB]
    assert wanderlust(*sweep) == 2
    error = capsys.readouterr().err
    assert "2 of 3 runs" in error and "reward.mood=fine" not in error
    assert "reward.mood=die: failed. ChildProcessError: The run's process ended with sig" in error
    died, raised, fine = (RunFolder(f"runs/moods/{number}") for number in range(3))
    text = raised.error_file.read_text()
    assert "Traceback" in text and text.endswith("\nRuntimeError: out of sorts\n")
    assert died.error_file.exists() and not died.result_file.exists()
    result = fine.load_result()
    assert (result["env_id"], result["reward"]) == ("MyPole-v0", "moody")
    share = max(1, available_cores() // 2)
    assert result["hardware"]["threads"] == min(share, 4)
    assert result["hardware"]["cores"] in (share, available_cores() - share)

    Path("trouble").unlink()
    before = files(fine.path)
    assert wanderlust(*sweep, "reward.mood=fine,raise,die") == 0
    assert "2 to run, 1 already finished" in capsys.readouterr().out
    assert files(fine.path) == before and not list(Path().rglob("error.txt"))
    for folder, mood in ((died, "die"), (raised, "raise")):
        assert folder.load_config()["reward"]["mood"] == mood
        assert "Resuming at 64 steps" in (folder.path / "log.txt").read_text()
        assert steps_logged(folder.path) == [32, 64, 96, 128]


def test_a_job_that_submitit_preempts_saves_requeues_and_resumes(capsys):
    job = ["imports=[mine.py]", "reward=moody", "reward.mood=SIGUSR2", "total_steps=160"]
    folder = "a sweep, née [1]"
    launcher = ["hydra/launcher=submitit_local", f"run_dir={folder}"]
    assert wanderlust("train", "-m", *BRIEF, *job, *launcher) == 0
    assert "Resuming at 96 steps" in Path(folder, "0/log.txt").read_text()
    assert steps_logged(f"{folder}/0") == [32, 64, 96, 128, 160]
    assert "Requeued job" in next(Path(folder).glob(".submitit/*/*.out")).read_text()


@pytest.mark.parametrize(("name", "status"), [("SIGTERM", 143), ("SIGHUP", 129)])
def test_a_stopped_sweep_saves_and_starts_no_more(name, status, capsys, monkeypatch):
    monkeypatch.setenv("SWEEP_PID", str(os.getpid()))
    job = ["imports=[mine.py]", "reward=moody", f"reward.mood={name}", "total_steps=1e6"]
    assert wanderlust("train", "-m", *BRIEF, *job, "seed=0,1", "run_dir=out") == status
    assert "The same command goes on" in capsys.readouterr().err
    assert RunFolder("out/0").load_checkpoint()["progress"]["env_steps"] == 96
    assert not RunFolder("out/1").has_begun and not list(Path().rglob("error.txt"))


def test_a_run_is_asked_to_stop_without_os_kill(monkeypatch):
    monkeypatch.delattr(os, "kill")  # on Windows it ends a process before any handler runs
    lifeline, watchers_end = multiprocessing.Pipe(duplex=False)
    watchers_end.close()
    with lifeline, StopRequest() as stop:
        _stop_when_closed(lifeline)
    assert stop.received == {signal.SIGTERM}


def test_optuna_maximises_the_mean_over_seeds_and_replays_its_trials(capsys):
    space = ["reward.weight=tag(log,interval(1,100))", "reward.fusion=sum,max", "seed=0,1"]
    members = "reward.members=[rnd,re3]"
    sweep = ["train", "sweep=tune", *BRIEF, members, *space, "hydra.sweeper.n_trials=2", *JOBLIB]
    sweep += ["env.id=Pendulum-v1", "env.kwargs.max_episode_steps=10"]  # no two returns are equal
    assert wanderlust(*sweep) == 0
    returns = {}
    for folder in (RunFolder(f"runs/tune/{number}") for number in range(4)):
        reward = folder.load_config()["reward"]
        trial = returns.setdefault((reward["weight"], reward["fusion"]), [])
        trial.append(folder.load_result()["final_return"])
    means = {trial: sum(pair) / 2 for trial, pair in returns.items()}
    best = yaml.safe_load(Path("runs/tune/optimization_results.yaml").read_text())
    assert len(set(means.values())) == 2
    assert best["best_value"] == max(means.values()) == means[tuple(best["best_params"].values())]
    capsys.readouterr()
    assert wanderlust(*sweep) == 0
    assert "0 to run, 4 already finished" in capsys.readouterr().out


def test_optuna_goes_on_after_a_failed_trial(capsys):
    study = ["hydra/sweeper=optuna", "hydra.sweeper.n_trials=2", "hydra.sweeper.n_jobs=1"]
    space = ["reward=rnd", "reward.weight=interval(0,1)", "reward.wdith=4", "run_dir=out"]
    assert wanderlust("train", "-m", *BRIEF, *study, *space) == 2
    assert "2 of 2 runs" in capsys.readouterr().err
    folder = RunFolder("out/1")
    assert "Did you mean 'width'" in folder.load_error() and folder.config_file.exists()


def test_jobs_are_matched_by_their_settings():
    assert placed("reward=none,rnd", "seed=0,1") == ["0", "1", "2", "3"]
    assert placed("seed=2,1", "reward=rnd,none") == ["4", "5", "3", "1"]
    same = ["reward.weight=0.01", "threads=3", "logger=tensorboard", "total_steps=6.4e1"]
    assert placed("reward=rnd", *same, "imports=[mine.py]") == ["2"]
    assert placed("reward=none,rnd", "reward.weight=1,2") == ["0", "0", "6", "7"]
    assert placed("reward=rnd", "total_steps=128") == ["8"]

    Path("out/3").rename("out/moved")
    extended = RunFolder("out/2")
    extended.save_config(extended.load_config() | {"total_steps": 256})
    assert placed("reward=rnd", "seed=1,0") == ["moved", "3"]
    assert placed("reward=rnd", "total_steps=256") == ["2"]
    assert placed("seed=7", "reward=rnd,icm", "hydra.sweep.subdir=s${seed}") == ["s7", "s7_2"]
    assert placed("reward=rnd", "threads=1,2") == ["9", "10"]


def test_a_run_that_another_process_has_is_left_alone(capsys):
    placed()
    with RunFolder("out/0").claim():
        assert wanderlust("train", "-m", *BRIEF, "run_dir=out") == 2
    assert "another process is running it" in capsys.readouterr().err
    assert not Path("out/0/error.txt").exists()


def test_a_waiting_job_does_not_enter_a_folder_that_has_gone_to_other_settings(monkeypatch):
    def overtaken(job, *arguments):
        shutil.rmtree("out/0")
        assert placed("seed=1") == ["0"]
        run_job(job, *arguments)

    monkeypatch.setattr(launchers, "run_job", overtaken)
    assert wanderlust("train", "-m", *BRIEF, "run_dir=out") == 2
    assert not RunFolder("out/0").has_begun and RunFolder("out/0").load_error() is None


def test_the_default_folder_follows_the_settings_but_not_the_seeds():
    folders = [
        Plan(lines).path
        for lines in (["reward=rnd", "seed=0,1"], ["seed=2", "reward=rnd", *JOBLIB], ["reward=icm"])
    ]
    assert folders[0] == folders[1] != folders[2]


def test_runs_side_by_side_share_out_the_cores(monkeypatch):
    monkeypatch.setattr(os, "sched_getaffinity", lambda pid: {0, 1, 2, 3, 8}, raising=False)
    assert launchers.core_shares(2) == [[0, 2, 8], [1, 3]]
    assert launchers.core_shares(6) == [None] * 6


@pytest.mark.parametrize(
    "name", sorted(set(group_choices("sweep")) - {"autorl", "explore_first", "tune"})
)
def test_a_named_sweep_composes_with_its_suites_settings(name):
    plan = Plan([f"sweep={name}", "seed=7"])
    jobs = expand_sweeps(plan.swept)
    settings = plan.request(jobs[-1]).settings
    assert settings.seed == 7 and f"env.id={settings.env.id}" in jobs[-1]
    assert f"reward={settings.reward['name']}" in jobs[-1] and "reward=none" in jobs[0]
    assert ("MiniGrid" in settings.env.id) == (settings.env.num_envs == 128)


def test_explore_first_gives_every_method_one_pretraining_for_its_three_goals():
    plan = Plan(["sweep=explore_first", "seed=7"])
    runs = [plan.request(job).settings for job in expand_sweeps(plan.swept)]
    shared = Counter(Path(pretraining_config(run)["run_dir"]).name for run in runs)
    assert list(shared.values()) == [3] * len(group_choices("unsupervised"))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["sweep=quik"], "'quick'"),
        (["-m", "reward=none,rdn"], "'rnd'"),
        (["-m", "sed=0,1"], "'seed'"),
        (["-m", "seed=0,-1"], "seed must be"),
        (["-m", "seed=range(100000000)"], "10,000"),
        (["-m", "reward.weight=interval(0,1)"], "hydra/sweeper=optuna"),
        (["-m", "seed=0,1", "hydra/sweeper=optuna"], "something to tune"),
        (["-m", "hydra.sweep.subdir=../up"], "subdir"),
        (["-m", "run_dir=."], "not empty"),
        (["-m", "--config-dir", "nowhere"], "nowhere"),
        (["sweep=bare", "-cd", "headless"], "@package _global_"),
    ],
)
def test_a_mistake_is_named_before_anything_is_written(arguments, message, capsys):
    write("headless/sweep/bare.yaml", "seed: 1")
    assert wanderlust("train", *arguments) == 2
    assert message in capsys.readouterr().err and not Path("runs").exists()


def test_a_sweep_folder_of_format_version_1_is_still_matched():
    shutil.copytree(CHECKOUT / "tests/data/sweep_v1", "out")
    config = yaml.safe_load(Path("out/0/config.yaml").read_text())
    folder = SweepFolder(Path("out"), "", [])
    with folder.planning():
        places = [
            folder.place(RunSettings.from_config(config | {"seed": s}), "new") for s in (0, 1)
        ]
    assert [place.name for place in places] == ["0", "new"]


@pytest.mark.parametrize("change", ["processes=2", "env.metrics=[x]", "agent.anneal_lr=true"])
def test_a_released_sweep_s_run_has_today_s_newer_settings_at_their_defaults(change):
    def place(*lines):
        request = Plan(["reward=rnd", "total_steps=10000", *lines]).request([])
        return folder.place(request.settings, "new").name

    folder = SweepFolder(shutil.copytree(CHECKOUT / "tests/data/sweep_v1", Path("out")), "", [])
    with folder.planning():
        assert (place(), place(change)) == ("0", "new")


def test_an_option_that_is_newer_than_a_run_makes_no_new_run_at_its_default():
    def place(*lines):
        folder = SweepFolder(Path("out"), "a command", [])
        with folder.planning():
            return folder.place(Plan(["reward=re3", *lines]).request([]).settings, "run")

    job = place() / "job.yaml"
    job.write_text(job.read_text().replace("\n  episodic: false", ""))
    assert "episodic" not in yaml.safe_load(job.read_text())["reward"]
    assert place() == job.parent != place("reward.episodic=true")
