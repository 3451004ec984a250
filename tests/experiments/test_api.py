"""`wanderlust eval`, and the commands from Python."""

import itertools
import subprocess
import sys

import gymnasium as gym
import numpy as np
import pytest
from PIL import Image

from support.command_line import wanderlust
from support.suites import require_suite
from wanderlust import experiments
from wanderlust.envs import make_envs
from wanderlust.experiments.api import evaluate, load_policy, resume, train
from wanderlust.experiments.config.choices import group_choices
from wanderlust.experiments.config.from_python import build_config
from wanderlust.experiments.config.overrides import load_config
from wanderlust.experiments.run.evaluation import Evaluation

BRIEF = {"total_steps": 64, "threads": 1, "gif": False, "eval": {"episodes": 1}}


@pytest.fixture(scope="module")
def cart_pole(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cart_pole")
    train("CartPole-v1", reward=None, run_dir=folder, **BRIEF | {"total_steps": 8192})
    return folder


def test_python_and_hydra_compose_the_same_settings():
    for env, agent in itertools.product(group_choices("env"), group_choices("agent")):
        lines = [f"env={env}", f"agent={agent}", "reward=e3b", "reward.weight=2", "eval.episodes=3"]
        config = build_config(env, agent, {"name": "e3b", "weight": 2}, {"eval": {"episodes": 3}})
        assert config == load_config("train", lines)
    assert build_config("Acrobot-v1", "ppo", "e3b", {}) == load_config(
        "train", ["env.id=Acrobot-v1"]
    )


def test_paths_and_a_methods_own_objects_do_not_spoil_the_checkpoint(
    tmp_path, monkeypatch, private_registries
):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    (tmp_path / "squashed.py").write_text("""
import torch
from wanderlust.intrinsic import Method, register_reward
@register_reward("squashed")
class Squashed(Method):
    def __init__(self, spec, squash=torch.tanh):
        super().__init__()
        self.squash = squash
    def score(self, batch, memo):
        return self.squash(batch.next_obs[..., 0])""")
    imports = [tmp_path / "squashed.py"]
    train("CartPole-v1", reward="squashed", imports=imports, run_dir=tmp_path / "run", **BRIEF)
    resume(tmp_path / "run", imports=imports, total_steps=np.int64(128))
    assert evaluate(tmp_path / "run").episodes == 1


def test_training_from_python_loads_no_launcher_or_tracker(tmp_path):
    script = f"""
import sys
from wanderlust.experiments import train
assert train("DeepSea-v0", "dqn", "counts", **{BRIEF})["env_steps"] == 64
assert not {{"joblib", "submitit", "optuna", "wandb", "tensorboard"}} & set(sys.modules)"""
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)
    assert len(list(tmp_path.glob("runs/*/result.json"))) == 1


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"agent": "pp0"}, "ppo"),
        ({"total_step": 1}, "total_steps"),
        ({"reward": {"name": "rnd", "encoder": object()}}, "are saved"),
        ({"env": gym.Env()}, "name or a mapping"),
    ],
)
def test_mistakes_from_python_are_named(settings, message):
    with pytest.raises(ValueError, match=message):
        train(**settings)


def test_a_loaded_policy_plays_one_environment_or_a_batch(cart_pole):
    policy, env, steps = load_policy(cart_pole), gym.make("CartPole-v1"), 0
    for seed in range(10):
        (obs, _), done = env.reset(seed=seed), False
        while not done:
            obs, _, terminated, truncated, _ = env.step(policy(obs))
            steps, done = steps + 1, terminated or truncated
    assert steps / 10 > 60  # random play lasts about 22
    assert policy(np.zeros((5, 4))).shape == (5,)
    with pytest.raises(ValueError, match=r"\(4,\)"):
        policy(np.zeros(3))


def test_a_loaded_policy_takes_its_context_and_clears_its_memory(tmp_path):
    agent = {"name": "ppo", "recurrent": True}
    train({"id": "PointMaze-v0", "num_envs": 2}, agent, "irrl", run_dir=tmp_path, **BRIEF)
    policy, (obs, _) = load_policy(tmp_path), make_envs("PointMaze-v0", 2).reset()
    assert policy(obs, context=np.eye(8)[3]).shape == (2, 2)
    policy.reset([True, False])
    assert policy._memory.any(1).tolist() == [False, True]
    with pytest.raises(ValueError, match="context"):
        policy(obs)


def test_eval_is_seeded_and_only_reads(cart_pole, tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    before = {path: path.read_bytes() for path in cart_pole.iterdir()}
    changes = {"episodes": 8, "eval.max_steps": 1000}
    first, other = (evaluate(cart_pole, seed=seed, **changes) for seed in (0, 1))
    assert first.success is None and not np.array_equal(first.returns, other.returns)
    lines = [f"{key}={value}" for key, value in changes.items()]
    assert wanderlust("eval", cart_pole, *lines, f"video={tmp_path / 'a.gif'}") == 0
    assert f"{first.mean_return:.3f}  (95%:" in capsys.readouterr().out
    with Image.open(tmp_path / "a.gif") as video:
        assert video.n_frames > 10
    assert wanderlust("eval", cart_pole, f"video={tmp_path / 'a.gif'}") == 2
    assert before == {path: path.read_bytes() for path in cart_pole.iterdir()}


def test_a_pixel_task_is_filmed_as_the_agent_sees_it(tmp_path):
    require_suite("ALE/")
    env = {"id": "ALE/Breakout-v5", "num_envs": 2, "kwargs": {"max_num_frames_per_episode": 40}}
    agent = {"name": "dqn", "learning_starts": 56, "buffer_size": 1000}
    train(env, agent, "rnd", run_dir=tmp_path / "run", **BRIEF)
    evaluate(tmp_path / "run", video=tmp_path / "a.gif")
    with Image.open(tmp_path / "a.gif") as video:
        assert video.size == (336, 336) and video.n_frames > 3


def test_intervals_by_hand():
    result = Evaluation(np.array([1.0, 2, 3, 6]), np.array([1.0, 1, 1, 1]))
    half = 3.182446 * (14 / 3 / 4) ** 0.5
    assert result.return_interval == pytest.approx((3 - half, 3 + half))
    assert result.success_interval == pytest.approx((4 / (4 + 1.959964**2), 1))
    assert Evaluation(np.ones(1), None).return_interval is None


def test_dir_shows_the_public_names():
    assert set(experiments.__all__) <= set(dir(experiments))
