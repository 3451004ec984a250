"""Environments in worker processes: the same results, clear errors and nothing left behind."""

import contextlib
import gc
import multiprocessing
import os
import select
import signal
import subprocess
import sys

import gymnasium as gym
import numpy as np
import pytest

from support.rollouts import random_actions
from wanderlust.envs import make_envs


class Fragile(gym.Env):
    """Action 1 raises, and action 2 kills its process."""

    observation_space, action_space = gym.spaces.Discrete(1), gym.spaces.Discrete(3)

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        return 0, {}

    def step(self, action):
        if action == 1:
            raise KeyError("broken")
        if action == 2:
            os.kill(os.getpid(), signal.SIGKILL)
        return 0, 0.0, False, False, {}


class Echo(gym.Env):
    """Shows each nested action back."""

    observation_space = action_space = gym.spaces.Dict(
        a=gym.spaces.Tuple([gym.spaces.Discrete(9), gym.spaces.Box(0, 1, (2,))]),
        b=gym.spaces.MultiBinary(3),
    )

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        return self.observation_space.sample(), {}

    def step(self, action):
        return action, 0.0, False, False, {}


class Verdict(gym.Env):
    """Action 0 goes on, 1 fails and 2 succeeds. Environments state that in various types."""

    observation_space, action_space = gym.spaces.Discrete(1), gym.spaces.Discrete(3)

    def __init__(self, kind):
        self.kind = kind

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        return 0, {"is_success": self.kind(False)}

    def step(self, action):
        return 0, 0.0, bool(action), False, {"is_success": self.kind(action == 2)} if action else {}


@pytest.fixture
def new_children(monkeypatch):
    monkeypatch.setitem(
        gym.registry, "Fragile-v0", gym.envs.registration.EnvSpec("Fragile-v0", Fragile)
    )
    before = set(multiprocessing.active_children())
    return lambda: set(multiprocessing.active_children()) - before


def plain(value):
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, np.ndarray | tuple | list):
        return [plain(item) for item in value]
    return value


@pytest.mark.parametrize("mode", ["same_step", "next_step"])
@pytest.mark.parametrize(
    ("env_id", "options"),
    [
        ("FrozenLake-v1", {"is_slippery": False}),
        ("Pendulum-v1", {}),
        ("MiniGrid-Fetch-5x5-N2-v0", {}),
    ],
)
def test_workers_give_what_one_process_gives(env_id, options, mode):
    runs, mask = [], np.array([False, False, False, True, False])
    for workers in (0, 2):
        envs = make_envs(env_id, 5, autoreset_mode=mode, num_workers=workers, **options)
        with contextlib.closing(envs):
            results = [envs.reset(), *map(envs.step, random_actions(envs, 40))]
            results += [envs.reset(options={"reset_mask": mask})]
            results += map(envs.step, random_actions(envs, 5))
            runs.append(plain(results))
    assert runs[0] == runs[1]


def test_nested_actions_reach_their_own_environments(monkeypatch):
    monkeypatch.setitem(gym.registry, "Echo-v0", gym.envs.registration.EnvSpec("Echo-v0", Echo))
    with contextlib.closing(make_envs("Echo-v0", 5, num_workers=3)) as envs:
        envs.reset()
        (actions,) = random_actions(envs, 1)
        assert plain(envs.step(actions)[0]) == plain(actions)


@pytest.mark.parametrize("mode", ["same_step", "next_step"])
@pytest.mark.parametrize("options", [{}, {"num_workers": 3, "as_tensors": True}])
@pytest.mark.parametrize("kind", [bool, np.bool_, np.float32])
def test_a_users_is_success_arrives(kind, options, mode, monkeypatch):
    spec = gym.envs.registration.EnvSpec("Verdict-v0", Verdict)
    monkeypatch.setitem(gym.registry, spec.id, spec)
    envs = make_envs(spec.id, 5, autoreset_mode=mode, kind=kind, **options)
    with contextlib.closing(envs):
        envs.reset()
        info = envs.step(np.array([0, 0, 2, 1, 2]))[-1]
    last = info["final_info"] if mode == "same_step" else info
    assert last["_is_success"].tolist() == [False, False, True, True, True]
    assert last["is_success"].astype(bool).tolist() == [False, False, True, False, True]


UNGUARDED_SCRIPT = """
import dataclasses
import gymnasium as gym
from wanderlust.envs import make_envs, workers

@dataclasses.dataclass
class Note:
    action: int

class Mine(gym.Env):
    observation_space = action_space = gym.spaces.Discrete(3)

    def reset(self, *, seed=None, options=None):
        return 0, {}

    def step(self, action):
        return action, 0.0, False, False, {"note": Note(action)}

workers.START_METHOD = "spawn"
gym.register("Mine-v0", "__main__:Mine")
envs = make_envs("Mine-v0", 2, num_workers=1, captions=lambda obs, action, *_: f"did {action}")
envs.reset()
info = envs.step([1, 2])[-1]
print(list(info["caption"]), info["note"][1] == Note(2))
"""


def test_spawned_workers_need_no_main_guard_and_take_a_lambda(tmp_path):
    (tmp_path / "script.py").write_text(UNGUARDED_SCRIPT)
    output = subprocess.check_output([sys.executable, tmp_path / "script.py"], text=True)
    assert output == "['did 1', 'did 2'] True\n"


def test_workers_render():
    envs = make_envs("MiniGrid-MemoryS7-v0", 3, num_workers=2, render_mode="rgb_array")
    with contextlib.closing(envs):
        envs.reset()
        assert [frame.shape for frame in envs.render()] == [(224, 224, 3)] * 3


@pytest.mark.parametrize(
    ("action", "message"),
    [(1, "KeyError: 'broken'"), (2, r"worker 1 \(environments 2 to 3\) died with signal 9")],
)
def test_a_failing_worker_stops_them_all(new_children, action, message):
    envs = make_envs("Fragile-v0", 4, num_workers=2)
    envs.reset()
    assert len(new_children()) == 2
    with pytest.raises(RuntimeError, match=message):
        envs.step(np.array([0, 0, 0, action]))
    assert not new_children()
    with pytest.raises(RuntimeError, match="closed"):
        envs.reset()


def test_failed_construction_leaves_no_process(new_children):
    with pytest.raises(ValueError, match="gravity"):
        make_envs("CartPole-v1", 2, num_workers=2, gravity=1)
    assert not new_children()


def test_workers_end_when_closed_or_forgotten(new_children):
    closed, forgotten = (make_envs("Fragile-v0", 2, num_workers=2) for _ in range(2))
    workers = new_children()
    closed.close()
    del forgotten
    gc.collect()
    assert [worker.exitcode for worker in workers] == [0] * 4


def test_workers_end_when_their_parent_is_killed():
    script = """
import os, signal
from wanderlust.envs import make_envs
envs = make_envs("CartPole-v1", 2, num_workers=2)
envs.reset()
os.kill(os.getpid(), signal.SIGKILL)
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as parent:
        assert parent.wait() == -signal.SIGKILL
        # The workers hold its output open, so that ends only when they all have.
        assert select.select([parent.stdout], [], [], 60)[0] and parent.stdout.read() == b""
