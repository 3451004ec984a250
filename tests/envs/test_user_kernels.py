"""Users' own kernels: what they get, that edits take effect, and how mistakes are reported."""

import enum
import functools
import random
from collections import namedtuple
from types import ModuleType

import gymnasium as gym
import numba
import numpy as np
import pytest
import torch
from gymnasium import spaces
from scipy import stats

from support.rollouts import play, random_actions, rollout
from support.simulated_cuda import example_envs
from wanderlust.core.options import Count
from wanderlust.envs import make_envs
from wanderlust.envs.kernels import (
    Rules,
    Task,
    portable,
    random_normal,
    random_uniform,
    register_kernel,
    registry,
)
from wanderlust.envs.kernels.rng import seed_streams
from wanderlust.envs.kernels.snapshot import snapshot_of


@pytest.fixture(autouse=True)
def forget_registrations():
    tasks, specs = dict(registry.USER_TASKS), dict(gym.registry)
    yield
    for table, before in [(registry.USER_TASKS, tasks), (gym.registry, specs)]:
        table.clear()
        table.update(before)


def start(params, world, status, rng):
    world[0] = 0


def walk(params, world, status, rng, action):
    world[0] += action[0]
    return -params.sum() / params[0], world[0] == params[0], False


def look(params, world, status, obs):
    obs[world[0]] = 1


def corridor(length: int = 3, **changes):
    rules = [changes.pop(role, rule) for role, rule in Rules(start, walk, look)._asdict().items()]
    fields = {
        "rules": Rules(*rules),
        "observation_space": spaces.MultiBinary(length + 1),
        "action_space": spaces.Discrete(2),
        "params": [length],
        "world_size": 1,
    }
    return Task(**fields | changes)


def envs_of(task, **options):
    register_kernel("Mine-v0", task)
    return make_envs("Mine-v0", **options)


def test_three_plain_functions_make_an_environment():
    register_kernel("Corridor-v0", corridor)
    for envs in (
        make_envs("Corridor-v0", 2, length=2),
        gym.make_vec("wanderlust/Corridor-v0", 2, length=2),
    ):
        envs.reset()
        steps = play(envs, [[1, 0], [1, 1]])
        assert steps["obs"].tolist() == [[[0, 1, 0], [1, 0, 0]], [[1, 0, 0], [0, 1, 0]]]
        assert steps["final_obs"][1].tolist() == [[0, 0, 1], [0, 1, 0]]
        assert steps["terminated"].tolist() == [[False, False], [True, False]]
        assert (steps["reward"] == -1).all()
    assert (envs.metadata["success"], envs.metadata["render_modes"]) == (None, [])
    with pytest.raises(ValueError, match="no `draw`"):
        envs.render()


def test_the_example_has_float_state_frames_success_and_exact_resume(tmp_path):
    envs, restored = example_envs(), example_envs(seed=5)
    rollout(envs, 4)
    torch.save(envs.state_dict(), tmp_path / "state.pt")
    state = torch.load(tmp_path / "state.pt", weights_only=True)
    assert state["family"] == "Pond-v0" and (state["world"] % 1).any()
    restored.load_state_dict(state)
    actions = random_actions(envs, 30)
    np.testing.assert_equal(play(restored, actions), play(envs, actions))
    assert envs.metadata["success"] == "terminated" and envs.render()[0].shape == (200, 200, 3)
    with pytest.raises(ValueError, match="another task"):
        example_envs(wind=0.02).load_state_dict(state)


def test_a_users_id_wins_and_the_original_package_stays_within_reach():
    for env_id in ("DeepSea-v0", "MiniGrid-Empty-5x5-v0", "CartPole-v1"):
        register_kernel(env_id, corridor)
        assert make_envs(env_id).single_observation_space == spaces.MultiBinary(4)
    assert make_envs("CartPole-v1", backend="reference").single_observation_space.shape == (4,)
    gym.register("PointMaze-v0", gym.spec("CartPole-v1").entry_point)
    assert make_envs("PointMaze-v0").metadata["backend"] == "reference"
    assert make_envs("wanderlust/PointMaze-v0").metadata["backend"] == "kernel"


def test_random_numbers_follow_their_distributions():
    rng = seed_streams(0, 1)[0]
    uniform = [random_uniform(rng, -1.0, 3.0) for _ in range(3000)]
    assert stats.kstest(uniform, stats.uniform(-1, 4).cdf).pvalue > 0.01
    assert stats.kstest([random_normal(rng) for _ in range(3000)], "norm").pvalue > 0.01


RULES = """
def advance(params, world, status, rng, action):
    return helpers.pay(), False, False
"""


def module(name, source, **names):
    """As a notebook's cell does, this defines functions that have no file."""
    made = ModuleType(name)
    vars(made).update(names)
    exec(source, vars(made))
    return made


def test_edits_take_effect_and_leave_running_environments_alone(tmp_path, monkeypatch):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    helpers = module("helpers", "PRICE = 1.0\ndef pay(): return PRICE")
    portable(helpers.pay)
    task = corridor(advance=module("rules", RULES, helpers=helpers).advance)

    def started():
        envs = envs_of(task)
        envs.reset()
        return envs

    first = started()
    helpers.PRICE = 2.0
    second = started()
    exec("def pay(): return 10 * PRICE", vars(helpers))
    assert [envs.step([0])[1][0] for envs in (first, second, started())] == [1, 2, 20]


@pytest.mark.parametrize(
    "source",
    [
        "def pay(): return {}",
        "def pay(price={}): return price",
        "def pay(*, price={}): return price",
        "TABLE = np.zeros(5000); TABLE[2500] = {}\ndef pay(): return TABLE[2500]",
        "PRICES = ((0, np.float32({})),)\ndef pay(): return PRICES[0][1]",
        "SHOP = namedtuple('Shop', 'price')({})\ndef pay(): return SHOP.price",
        "Price = enum.IntEnum('Price', dict(LOW={}))\ndef pay(): return Price.LOW",
        "def priced(price): return lambda: price\npay = priced({})",
        "def inner(): return {}\ndef pay(): return inner()",
        "PRICE = {}\ndef pay():\n def inner(): return PRICE\n return inner()",
        "@numba.njit\ndef pay(): return {}",
        "wave = [np.sin, np.cos][{} - 1]\ndef pay(): return wave(0.0)",
        "shop = module('shop', 'PRICE = {}'); shop.shop = shop\ndef pay(): return shop.PRICE",
    ],
)
def test_the_compiled_code_is_named_by_all_that_the_rules_read(source):
    names = {"np": np, "enum": enum, "numba": numba, "namedtuple": namedtuple, "module": module}

    def snapshot(value):
        helpers = module("helpers", source.format(value), **names)
        return snapshot_of(Rules(start, module("rules", RULES, helpers=helpers).advance, look))

    assert snapshot(1) is snapshot(1) is not snapshot(2)


def advancing(line, **names):
    source = f"def advance(params, world, status, rng, action):\n {line}\n return 0.0, False, False"
    return {"advance": module("rules", source, np=np, **names).advance}


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        (advancing("world[1] = 0"), r"IndexError in advance \(<string>, line 2\)"),
        (advancing("world[0] += 0.5"), "line 2.*world holds int16, which would turn 0.5 into 0"),
        (advancing("world[0] = 40_000"), "world holds int16"),
        (advancing("params[0] = 1"), "all environments share it"),
        (advancing("return 0.0, False"), r"must return \(reward, terminated, truncated\)"),
        (advancing("return np.nan, False, False"), "a finite number"),
        (advancing("np.random.random()"), "advance reads np.random.*from `rng` alone"),
        (advancing("random.random()", random=random), "advance reads random"),
        (advancing("rand()", rand=np.random.rand), "advance reads rand"),
        (advancing("PRICES[0]", PRICES=[1]), "advance reads PRICES, a list"),
        (advancing("advance(params, world, status, rng, action)"), "calls itself"),
        ({"advance": look}, r"advance must be .* but look takes \(params, world, status, obs\)"),
        ({"begin": None}, "begin must be a plain function"),
        ({"observe": start}, "looking must not change the state"),
        ({"observe": lambda params, world, status, obs: world}, "must write into obs"),
        ({"observation_space": spaces.Box(0, 0.5, (4,))}, "outside Box"),
        ({"observation_space": spaces.Dict()}, "observation_space is a Box"),
        ({"action_space": spaces.Discrete(2, start=1)}, "starts at 0"),
        ({"draw": lambda params, world, status: np.zeros((4, 4, 3))}, "draw must return uint8"),
        ({"params": {"length": 3}}, "flat sequence of numbers"),
        ({"world_size": 10**12}, "world_size must be"),
        ({"world_dtype": np.float16}, "world_dtype must be"),
        ({"success": "goal"}, "positive_reward"),
    ],
)
def test_mistakes_are_named_before_anything_is_compiled(changes, message):
    with pytest.raises(ValueError, match=message):
        envs_of(corridor(**changes))


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("np.zeros(3)", r"\(<string>, line 2\): they make, copy or return an array"),
        ("status[0] = np.pad is None", r"\(<string>, line 2\): .*pad"),
        ("status[0] += 1; status[status[0] // 300] += 0", "IndexError.*NUMBA_DISABLE_JIT"),
    ],
)
def test_mistakes_that_only_compiled_code_meets(line, message, tmp_path, monkeypatch):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    envs = envs_of(corridor(status_size=1, **advancing(line)))
    with pytest.raises(ValueError, match=message):
        rollout(envs, 300)


@pytest.mark.parametrize(
    ("env_id", "task", "options", "message"),
    [
        ("lab/Mine-v0", corridor, {}, "An ID is"),
        ("Mine-v0", 3, {}, "needs a Task"),
        ("Mine-v0", lambda: None, {}, "must return a Task"),
        ("Mine-v0", lambda seed=0: corridor(), {}, "keeps 'seed'"),
        ("Mine-v0", lambda length: corridor(length), {}, "needs a value for length"),
        ("Mine-v0", corridor, {"lenght": 3}, "Did you mean 'length'"),
        ("Mine-v0", corridor, {"length": 2.5}, "whole number"),
    ],
)
def test_bad_registrations_and_options(env_id, task, options, message):
    with pytest.raises(ValueError, match=message):
        register_kernel(env_id, task)
        make_envs(env_id, **options)


@pytest.mark.parametrize("wrap", [functools.partial, torch.no_grad()])
def test_a_wrapped_function_s_options_are_checked_when_annotations_are_text(wrap):
    def pond(size: "Count" = 3):
        raise AssertionError(f"It was given {size}.")

    register_kernel("Pond-v0", wrap(pond))
    with pytest.raises(ValueError, match="size must be at least 1"):
        make_envs("Pond-v0", size=-1)
