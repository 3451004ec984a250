"""A user's own config groups, rewards, agents and packages."""

import logging
import sys
from pathlib import Path

import hydra
import pytest
from hydra.core.config_store import ConfigStore
from hydra.core.global_hydra import GlobalHydra
from hydra.core.hydra_config import HydraConfig
from hydra.core.singleton import Singleton
from omegaconf import OmegaConf

from support.command_line import wanderlust, working_in, write
from wanderlust.experiments import api
from wanderlust.experiments.config.overrides import load_config, search_path
from wanderlust.experiments.run.folder import RunFolder

BRIEF = ["env.num_envs=2", "total_steps=16", "eval.episodes=1", "threads=1", "gif=false"]
OWN_CODE = """
from dataclasses import dataclass
from wanderlust.agents import PPO, register_agent
from wanderlust.intrinsic import Method, register_reward

class Flat(Method):
    def score(self, batch, memo):
        return batch.next_obs[..., 0] * 0

class Patient(PPO):
    @dataclass(frozen=True)
    class settings_class(PPO.settings_class):
        patience: int = 1

for name in {rewards}:
    register_reward(name, Flat)
for name in {agents}:
    register_agent(name, Patient)
"""


@pytest.fixture(autouse=True)
def workplace(tmp_path):
    with working_in(tmp_path):
        yield


def write_code(path, rewards=(), agents=()):
    write(path, OWN_CODE.format(rewards=rewards, agents=agents))


def composed(*lines):
    return load_config("train", [search_path("conf"), *lines])


@pytest.fixture
def from_python(monkeypatch):
    """`train`, returning the config that it would run."""
    monkeypatch.setattr(api.runs, "train", lambda config, callback: config)
    return api.train


def test_python_takes_a_users_groups_as_the_command_line_does(from_python):
    write("conf/env/pole.yaml", "{defaults: [gym], num_envs: 3}")
    write("conf/reward/slow.yaml", "{name: rnd, lr: '${agent.lr}'}")
    write("conf/logger/team.yaml", "wandb: {entity: us}")
    write("conf/size/long.yaml", "# @package _global_\ntotal_steps: 7")
    recipe = "defaults: [{override /env: pole}, {override /agent: dqn}, {override /reward: slow}]"
    write("conf/recipe/mine.yaml", f"# @package _global_\n{recipe}\nrun_dir: ${{hydra:job.name}}")
    choices = {"recipe": "mine", "logger": "team", "size": "long"}
    config = from_python(agent={"lr": 0.5}, config_dir="conf", **choices)
    assert (config["env"]["num_envs"], config["agent"]["name"]) == (3, "dqn")
    assert config["reward"] == {"name": "rnd", "lr": 0.5}
    assert (config["logger"], config["total_steps"]) == ({"wandb": {"entity": "us"}}, 7)
    lines = ["recipe=mine", "logger=team", "+size=long", "agent.lr=0.5", "run_dir=wanderlust"]
    assert config == composed(*lines)
    stated = from_python("minigrid", "ppo", recipe="mine", config_dir="conf")
    assert (stated["env"]["num_envs"], stated["agent"]["name"]) == (128, "ppo")


def test_values_from_python_arrive_as_they_are(from_python):
    kwargs = {"texts": ["${seed}", "\\${a}", "${", "1e3", "é, [b]"], "table": {1: 2.0, "a b": None}}
    config = from_python({"id": "CartPole-v1", "kwargs": kwargs}, logger=["wandb", "tensorboard"])
    assert config["env"]["kwargs"] == kwargs
    assert config["logger"] == {"wandb": {}, "tensorboard": {}}


def test_python_composes_inside_a_callers_hydra_app(from_python, monkeypatch):
    usual, seen = from_python("gym", reward={"name": "rnd", "keys": ["a"]}), []
    monkeypatch.setattr(ConfigStore.instance(), "repo", dict(ConfigStore.instance().repo))
    ConfigStore.instance().store(group="agent", name="ppo", node={"theirs": 1})
    ConfigStore.instance().store(name="app", node={"reward": {"name": "rnd", "keys": ["a"]}})
    monkeypatch.setattr(sys, "argv", ["app", "hydra/job_logging=none", "hydra/hydra_logging=none"])

    def state():
        theirs = (GlobalHydra.instance().hydra, HydraConfig.instance().cfg)
        return *map(id, theirs), hydra.version.getbase(), OmegaConf.create({"a": "${now:%Y}"}).a

    @hydra.main(str(Path.cwd()), "app", version_base="1.2")
    def app(config):
        OmegaConf.register_new_resolver("now", lambda pattern: "theirs", replace=True)
        seen.extend([state(), from_python("gym", reward=config.reward), state()])
        assert hydra.compose("app").reward.name == "rnd"

    try:
        app()
    finally:
        hydra.core.utils.setup_globals()
    assert seen[1] == usual and seen[0] == seen[2]


def test_python_leaves_an_unused_hydra_unused(from_python, monkeypatch):
    monkeypatch.delitem(Singleton._instances, hydra.version.VersionBase, raising=False)
    monkeypatch.setattr(HydraConfig.instance(), "cfg", None)
    OmegaConf.clear_resolvers()
    unset = hydra.version.getbase()
    assert from_python()["reward"] == {"name": "e3b", "log": True}
    assert hydra.version.getbase() is unset and not OmegaConf.has_resolver("now")
    assert not HydraConfig.initialized() and not GlobalHydra.instance().is_initialized()


def test_a_users_file_wins_over_a_shipped_one_and_can_build_on_it(capsys):
    write("conf/reward/e3b.yaml", "{name: e3b, ridge: 2}")
    write("conf/env/atari.yaml", "{defaults: [atari], num_envs: 3}")
    write("conf/train.yaml", "the_users_own_app: true")
    config = composed("env=atari")
    assert config["reward"] == {"name": "e3b", "ridge": 2}
    assert (config["env"]["id"], config["env"]["num_envs"]) == ("ALE/MontezumaRevenge-v5", 3)
    assert wanderlust("train", "-cd", "conf", "--cfg", "job", "-p", "reward.ridge") == 0
    assert capsys.readouterr().out == "2\n"


def test_shipped_options_are_not_forced_on_a_users_class_of_the_same_name():
    write_code("mine.py", rewards=["e3b", "counts"], agents=["ppo"])
    write("conf/recipe/mine.yaml", "# @package _global_\nimports: [mine.py]")
    config = composed("recipe=mine", "env=nethack")
    assert (config["agent"], config["reward"]) == ({"name": "ppo"}, {"name": "e3b"})
    config = composed("recipe=key_corridor_s3r3")
    assert (config["agent"], config["reward"]) == ({"name": "ppo"}, {"name": "counts"})
    assert config["env"]["num_envs"] == 64
    write("conf/preset/ppo/gym.yaml", "# @package _global_\nagent: {patience: 4}")
    assert composed("env=gym")["agent"] == {"name": "ppo", "patience": 4}


def test_an_agent_in_a_package_beside_the_command_trains_and_resumes(capsys):
    write("my_package/__init__.py", "from . import parts")
    write_code("my_package/parts.py", rewards=["flat"], agents=["patient"])
    job = ["imports=[my_package]", "env=gym", "agent=patient", "reward=flat", *BRIEF]
    assert wanderlust("train", *job, "agent.patience=3", "agent.rollout_steps=8", "run_dir=a") == 0
    assert RunFolder("a").load_config()["agent"]["patience"] == 3
    assert wanderlust("resume", "a", "imports=[my_package/]", "total_steps=32") == 0
    assert RunFolder("a").load_result()["env_steps"] == 32
    assert wanderlust("list", "imports=[my_package.parts]") == 0
    assert "dqn, dreamer, fb, hilp, iql, patient, ppo" in capsys.readouterr().out
    for mistake, match in (("agent.patiense=3", "'patience'"), ("agent=patent", "'patient'")):
        assert wanderlust("train", *job, mistake) == 2
        assert f"Did you mean {match}" in capsys.readouterr().err
    assert not Path("runs").exists()


@pytest.mark.parametrize(
    ("flags", "shown"),
    [
        ("--help", "env: atari, control"),
        ("--hydra-help", "--config-dir,-cd"),
        ("--cfg job --resolve ~gif env.id=Acrobot-v1", "rollout_steps: 256"),
        ("--info defaults env=gym", "preset/ppo/gym"),
    ],
)
def test_hydras_flags_are_answered(flags, shown, capsys, caplog, monkeypatch):
    # From Python 3.14 on, argparse refuses the parser that Hydra builds.
    monkeypatch.setattr(sys.modules["hydra.main"], "get_args_parser", None)
    monkeypatch.setattr(logging.root, "handlers", [])  # --info prints through the root logger
    # Hydra closes every handler, and with absl's that would close the stream that pytest captures.
    monkeypatch.setattr(logging, "_handlerList", [])
    caplog.set_level(logging.root.level)
    assert wanderlust("train", *flags.split()) == 0
    assert shown in capsys.readouterr().out
