"""Sweeps under a launcher and a sweeper that this package does not know."""

import importlib
import subprocess
import sys
from pathlib import Path

import pytest
from hydra.core.config_store import ConfigStore
from hydra.core.plugins import Plugins

from support.command_line import CHECKOUT, wanderlust, working_in, write
from support.suites import require_package
from wanderlust.experiments.run.folder import RunFolder

SWEEP = [
    *("train", "-m", "env=gym", "env.num_envs=2", "agent.rollout_steps=8", "total_steps=16"),
    *("eval.episodes=1", "threads=1", "gif=false", "run_dir=out", "hydra/launcher=mailbox"),
]

PLUGIN = """
import pickle
from dataclasses import dataclass
from pathlib import Path
from hydra.core.config_store import ConfigStore
from hydra.core.plugins import Plugins
from hydra.core.utils import run_job
from hydra.plugins.launcher import Launcher
from hydra.plugins.sweeper import Sweeper

@dataclass
class LocalLauncher(Launcher):
    '''Sends each job through a pickle, as a launcher for other machines would.'''
    log: str

    def setup(self, *, hydra_context, task_function, config):
        self.parcel = pickle.dumps((hydra_context, task_function, config))

    def launch(self, job_overrides, initial_job_idx):
        return [self.deliver(n, x) for n, x in enumerate(job_overrides, initial_job_idx)]

    def deliver(self, number, overrides):
        context, task, sweep = pickle.loads(self.parcel)
        config = context.config_loader.load_sweep_config(sweep, list(overrides))
        config.hydra.job.num = number
        with open(self.log, "a") as log:
            print(number, config.reward.name, file=log)
        return run_job(task, config, "hydra.sweep.dir", "hydra.sweep.subdir", context)

class Halving(Sweeper):
    def setup(self, *, hydra_context, task_function, config):
        self.hydra_context, self.config = hydra_context, config
        make_launcher = Plugins.instance().instantiate_launcher
        self.launcher = make_launcher(hydra_context, task_function, config)

    def sweep(self, arguments):
        for number in range(2):
            batch = [[f"reward.weight={0.5 ** number}"]]
            self.validate_batch_is_legal(batch)
            with open("scores.txt", "a") as scores:
                print(self.launcher.launch(batch, number)[0].return_value, file=scores)

store = ConfigStore.instance().store
store("mailbox", {"_target_": f"{__name__}.LocalLauncher", "log": "sent.txt"}, "hydra/launcher")
store("halving", {"_target_": f"{__name__}.Halving"}, "hydra/sweeper")
"""


@pytest.fixture(autouse=True)
def installed_plugin(tmp_path, monkeypatch):
    Plugins.instance()
    write(tmp_path / "site/hydra_plugins/mailbox.py", PLUGIN)
    monkeypatch.syspath_prepend(tmp_path / "site")
    plugin = importlib.import_module("hydra_plugins.mailbox")
    for kind in (plugin.LocalLauncher, plugin.Halving):
        Plugins.instance().register(kind)  # Hydra scans for plugins only once in a process
    with working_in(tmp_path):
        yield
    del ConfigStore.instance().repo["hydra"]["launcher"]["mailbox.yaml"]
    del ConfigStore.instance().repo["hydra"]["sweeper"]["halving.yaml"]


def test_a_launcher_plugin_gets_the_unfinished_runs(capsys):
    assert wanderlust(*SWEEP, "reward=rnd,none", "reward.wdith=4") == 2
    assert "reward=rnd: failed. ValueError" in capsys.readouterr().err
    assert wanderlust(*SWEEP, "reward=none,counts") == 0
    assert Path("sent.txt").read_text().splitlines() == ["0 rnd", "1 none", "0 counts"]
    assert [RunFolder(f"out/{n}").load_result()["reward"] for n in (1, 2)] == ["none", "counts"]
    assert sorted(path.name for path in Path("out").iterdir() if path.is_dir()) == ["0", "1", "2"]


def test_a_sweeper_plugin_is_told_each_trials_return():
    assert wanderlust(*SWEEP, "hydra/sweeper=halving", "reward=counts") == 0
    runs = [RunFolder(f"out/{number}") for number in range(2)]
    assert [run.load_config()["reward"]["weight"] for run in runs] == [1, 0.5]
    scores = list(map(float, Path("scores.txt").read_text().split()))
    assert scores == [run.load_result()["final_return"] for run in runs]


def test_a_job_that_the_first_release_queued_loads_without_torch():
    require_package("submitit", "sweep")
    script = """
import pickle, sys
with open(sys.argv[1], "rb") as file:
    queued = pickle.load(file)
from wanderlust.experiments.sweep.job import Job, Requeueable
assert isinstance(queued.function, Requeueable) and "torch" not in sys.modules
assert queued.args == (Job({"run_dir": "out/0", "seed": 1}, "seed=1", b"request", {"A": "b"}),)"""
    queued = CHECKOUT / "tests/data/submitit_job_v1.pkl"
    subprocess.run([sys.executable, "-c", script, queued], check=True)
