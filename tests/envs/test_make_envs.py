"""`make_envs`: choosing a back end, metadata, seeds and errors."""

import subprocess
import sys
from inspect import Parameter, Signature

import gymnasium as gym
import numpy as np
import pytest
import torch
from gymnasium.vector import AutoresetMode

import wanderlust.envs
from support.rollouts import random_actions
from support.toy_envs import Counter
from wanderlust.core.options import parameters_of
from wanderlust.envs import make_envs
from wanderlust.envs.kernels import register_kernel

EMPTY = "MiniGrid-Empty-5x5-v0"


def test_exports():
    assert wanderlust.envs.__all__ == ["GridEnvs", "make_envs"]


@pytest.mark.parametrize(
    ("env_id", "asked", "backend", "success"),
    [
        (EMPTY, "auto", "kernel", "positive_reward"),
        (f"wanderlust/{EMPTY}", "auto", "kernel", "positive_reward"),
        (EMPTY, "reference", "reference", "positive_reward"),
        ("MiniGrid-MemoryS7-v0", "auto", "reference", "positive_reward"),
        ("MountainCarContinuous-v0", "auto", "reference", "terminated"),
        ("Acrobot-v1", "auto", "reference", "terminated"),
        ("CartPole-v1", "auto", "reference", None),
    ],
)
def test_metadata(env_id, asked, backend, success):
    envs = make_envs(env_id, 2, backend=asked)
    other = make_envs(env_id, 2, backend=asked, autoreset_mode="next_step")
    assert (envs.metadata["backend"], envs.metadata["success"]) == (backend, success)
    assert envs.metadata["autoreset_mode"] == AutoresetMode.SAME_STEP
    assert envs.unwrapped.metadata["autoreset_mode"] == AutoresetMode.SAME_STEP
    assert other.metadata["autoreset_mode"] == AutoresetMode.NEXT_STEP
    assert envs.reset()[0] in envs.observation_space
    assert envs.metrics() == {}


def test_only_tasks_that_need_their_mission_keep_it():
    view = gym.spaces.Box(0, 255, (7, 7, 3), np.uint8)
    assert make_envs("MiniGrid-MemoryS7-v0").single_observation_space == view
    for env_id in ("MiniGrid-Fetch-5x5-N2-v0", "BabyAI-GoToObj-v0"):
        obs, _ = make_envs(env_id, 2, as_tensors=True).reset()
        assert obs["image"].shape == (2, 7, 7, 3) and isinstance(obs["mission"][1], str)


def test_a_single_wrapper_or_key_needs_no_list():
    wrapper = gym.wrappers.FlattenObservation
    envs = make_envs("FrozenLake-v1", is_slippery=False, env_wrappers=wrapper, info_metrics="prob")
    assert envs.reset()[0].shape == (1, 16)
    envs.step(np.array([0]))
    assert envs.metrics() == {"prob": 1, "prob/mean": 1, "prob/max": 1}


@pytest.mark.parametrize(
    ("options", "mean"), [(None, 1), ({"reset_mask": [True, False]}, (1 + 2) / 2)]
)
def test_a_reset_drops_the_info_of_the_episodes_that_it_cuts_short(options, mean):
    wrappers = [lambda _: Counter(length=4)]
    envs, actions = make_envs("CartPole-v1", 2, env_wrappers=wrappers, info_metrics="count"), [0, 0]
    envs.reset(), envs.step(actions), envs.step(actions)
    envs.reset(options=options), envs.step(actions)
    assert envs.metrics()["count/mean"] == mean
    for _ in range(3):
        envs.step(actions)
    envs.reset(options=options)  # finished episodes stay
    assert envs.metrics() == {"count": 4, "count/mean": 2.5, "count/max": 4}


def test_a_kernel_can_have_no_option_that_make_envs_would_take():
    def task(): ...

    for name in parameters_of(make_envs):
        task.__signature__ = Signature([Parameter(name, Parameter.KEYWORD_ONLY)])
        with pytest.raises(ValueError, match=f"keeps '{name}' for itself"):
            register_kernel("Refused-v0", task)


def test_only_the_first_reset_uses_the_seed():
    envs = make_envs("CartPole-v1", 2, seed=7)
    first, second = envs.reset()[0], envs.reset()[0]
    np.testing.assert_array_equal(first, make_envs("CartPole-v1", 2).reset(seed=7)[0])
    assert (first != second).all()


@pytest.mark.parametrize("env_id", ["CartPole-v1", "Blackjack-v1"])
def test_reference_tensors_have_a_dense_final_obs(env_id):
    plain, tensors = make_envs(env_id, 3), make_envs(env_id, 3, as_tensors=True)
    plain.reset(), tensors.reset()
    ends = 0
    for action in random_actions(plain, 40):
        obs, reward, terminated, _, info = plain.step(action)
        _, tensor_reward, _, _, tensor_info = tensors.step(torch.tensor(action))
        expected = list(gym.vector.utils.iterate(plain.observation_space, obs))
        for env in np.flatnonzero(terminated):
            expected[env], ends = info["final_obs"][env], ends + 1
        dense = tensor_info["final_obs"]
        dense = torch.stack(dense, dim=1) if isinstance(dense, tuple) else dense
        assert dense.tolist() == np.array(expected).tolist()
        assert tensor_info["_final_obs"].tolist() == terminated.tolist()
        assert tensor_reward.tolist() == reward.tolist()
    assert ends > 0


@pytest.mark.parametrize(
    ("env_id", "options", "message"),
    [
        ("MiniGrid-Multiroom-N6-v0", {}, "Did you mean MiniGrid-MultiRoom-N6-v0"),
        ("KeyCorridorS3R3", {}, "Did you mean .*MiniGrid-KeyCorridorS3R3-v0"),
        ("CartPole-v7", {}, "Did you mean CartPole-v"),
        (EMPTY, {"backend": "reference", "size": 10**6}, "size must be"),
        ("not an id", {}, "Unknown environment"),
        (None, {}, "env_id must be a string"),
        ("FrozenLake-v1", {"backend": "kernel"}, "no kernel for 'FrozenLake-v1'"),
        ("CartPole-v1", {"num_envs": 10**6}, "num_envs must be at least 1 and at most 4096"),
        ("CartPole-v1", {"gravity": 1}, "gravity"),
        ("CartPole-v1", {"env_wrappers": "TimeLimit"}, "env_wrappers must be a function"),
        ("CartPole-v1", {"info_metrics": [3]}, "info_metrics must be a string"),
        ("DeepSea-v0", {"backend": "reference"}, "only as a kernel"),
        ("DeepSea-v0", {"size": 256, "num_envs": 10**5}, "num_envs must be"),
        (EMPTY, {"backend": "fast"}, "auto, kernel, reference"),
        (EMPTY, {"num_envs": 0}, "num_envs must be"),
        (EMPTY, {"num_envs": 10**9}, "num_envs must be"),
        (EMPTY, {"num_envs": 2.5}, "num_envs must be"),
        (EMPTY, {"seed": -1}, "seed must be"),
        (EMPTY, {"device": "gpu"}, "device must be"),
        (EMPTY, {"device": "cuda:99"}, "CUDA devices"),
        (EMPTY, {"device": "meta"}, "'cpu', 'cuda'"),
        (EMPTY, {"autoreset_mode": "never"}, "disabled, next_step, same_step"),
        (EMPTY, {"render_mode": "human"}, "render_mode value 'human'.*rgb_array"),
        (EMPTY, {"max_step": 5}, "Did you mean 'max_steps'"),
        (EMPTY, {"agent_view_size": 5}, 'backend="reference"'),
        (EMPTY, {"size": 10**6}, "size must be at least 4 and at most 255"),
        ("MiniGrid-MultiRoom-N6-v0", {"maxNumRooms": 40}, "at least 6 and at most 12"),
        ("MiniGrid-LavaCrossingS9N1-v0", {"size": 8}, "odd"),
        ("MiniGrid-ObstructedMaze-1Q-v1", {"agent_room": (0, 0)}, "agent_room"),
    ],
)
def test_bad_arguments(env_id, options, message):
    with pytest.raises(ValueError, match=message):
        make_envs(env_id, **options)


def test_a_suite_that_is_not_installed_gets_no_far_fetched_stand_in(monkeypatch):
    monkeypatch.setattr("wanderlust.envs.reference.is_installed", lambda package: False)
    with pytest.raises(ValueError, match=r"'HeistEasy-v0'\. The IDs .* procgen/"):
        make_envs("HeistEasy-v0")


@pytest.mark.parametrize(
    ("module", "backend"), [("kernels.vector", "kernel"), ("batching", "reference")]
)
def test_a_batch_beyond_the_jobs_memory_is_refused(module, backend, monkeypatch):
    monkeypatch.setattr(f"wanderlust.envs.{module}.available_memory", lambda: 10**6)
    assert make_envs(EMPTY, 2, backend=backend).num_envs == 2
    with pytest.raises(ValueError, match="4,096 environments with observations of 147 bytes"):
        make_envs(EMPTY, 4096, backend=backend)


def test_kernels_work_without_minigrid_and_the_reference_says_how_to_get_it():
    script = f"""
import sys
sys.modules["minigrid"] = None
from wanderlust.envs import make_envs
envs = make_envs("{EMPTY}")
print(envs.reset()[0].shape, envs.render()[0].shape)
make_envs("{EMPTY}", backend="reference")
"""
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert result.stdout.strip() == "(1, 7, 7, 3) (160, 160, 3)"
    assert 'pip install ".[minigrid]"' in result.stderr
