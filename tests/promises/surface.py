"""Describes what a program can rely on in whichever Wanderlust is imported.

Each of `SECTIONS` has a function that lists its entries, and one that describes an entry.
"""

import importlib
import importlib.util
import typing

import gymnasium as gym

from promises import command_line
from promises.internals import internal
from promises.signatures import (
    choices_of,
    defaults_of,
    describe,
    describe_class,
    describe_function,
    plain,
)
from wanderlust import agents, intrinsic
from wanderlust.benchmarks import api

# Those that docs/architecture.md calls public.
PUBLIC_MODULES = (
    "wanderlust.intrinsic",
    "wanderlust.intrinsic.methods",
    "wanderlust.intrinsic.parts",
    "wanderlust.intrinsic.language",
    "wanderlust.intrinsic.language.parts",
    "wanderlust.intrinsic.vision",
    "wanderlust.intrinsic.wrappers",
    "wanderlust.intrinsic.wrappers.sb3",
    "wanderlust.intrinsic.wrappers.jax",
    "wanderlust.intrinsic.wrappers.torchrl",
    "wanderlust.intrinsic.wrappers.pettingzoo",
    "wanderlust.envs",
    "wanderlust.envs.kernels",
    "wanderlust.envs.captions",
    "wanderlust.agents",
    "wanderlust.experiments",
    "wanderlust.benchmarks.api",
)
# Their results have classes that no module exports.
RETURNING = {
    "evaluate": api.evaluate,
    "load_policy": api.load_policy,
    "PPO.advance": agents.PPO.advance,
    "PPO.collect": agents.PPO.collect,
    "Spec.encoder": intrinsic.Spec.encoder,
    "Spec.action_coder": intrinsic.Spec.action_coder,
}
# The networks that a `Spec` builds are internal, apart from what the docs say of them.
NETWORK_MEMBERS = ("forward", "width")
SHARED_OPTION_OWNERS = ("Spec", "Normalization", "Learner", "WeightSchedule", "Adjustment")
AGENT_CLASSES = ("PPO", "DQN", "SAC", "IQL", "TLDR", "HILP", "FB", "Dreamer")
# What takes the keywords that a public function or a config key hands on.
OPTION_OWNERS = {
    "every reward": lambda: map(internal, SHARED_OPTION_OWNERS),
    **{name: lambda name=name: [getattr(agents, name).settings_class] for name in AGENT_CLASSES},
    "pretrain": lambda: [internal("PretrainSettings")],
    "a design": lambda: [internal("DesignSettings")],
    "a local model": lambda: [internal("LocalModel")],
    "a served model": lambda: [internal("ServedModel")],
    "Motif's stages": lambda: [internal("StageSettings")],
    "leaderboard": lambda: [internal("leaderboard", "report/build.py")],
}


def _options(*owners):
    return [option for owner in owners for option in internal("parameters_of")(owner).values()]


def describe_module(name):
    module = importlib.import_module(name)
    return {export: describe(getattr(module, export)) for export in sorted(module.__all__)}


def describe_result(function):
    result = describe_class(typing.get_type_hints(RETURNING[function])["return"])
    if function.startswith("Spec."):
        return {"members": [name for name in result["members"] if name in NETWORK_MEMBERS]}
    return result


def describe_options(owner):
    options = _options(*OPTION_OWNERS[owner]())
    return {"defaults": defaults_of(options), "choices": choices_of(options)}


def describe_reward(name):
    """The default that holds for each option, the shared ones included."""
    _, method = internal("find_method")(name)
    own = _options(method)
    chosen = {option: plain(value) for option, value in method.defaults.items()}
    shared = describe_options("every reward")["defaults"]
    return {"defaults": shared | defaults_of(own) | chosen, "choices": choices_of(own)}


def kernel_ids():
    importlib.import_module("wanderlust.envs")  # registers them
    prefix = "wanderlust/"
    return sorted(name.removeprefix(prefix) for name in gym.registry if name.startswith(prefix))


def describe_kernel(env_id):
    """The options of the task, with the defaults that this ID gives them."""
    if env_id not in kernel_ids():
        return "not registered"
    task = (internal("GRID_TASKS", "grid/*.py") | internal("OTHER_TASKS"))[env_id]
    return describe_function(task)["arguments"]


SECTIONS = {
    "modules": (lambda: PUBLIC_MODULES, describe_module),
    "results": (lambda: RETURNING, describe_result),
    "options": (lambda: OPTION_OWNERS, describe_options),
    "rewards": (intrinsic.list_rewards, describe_reward),
    "kernels": (kernel_ids, describe_kernel),
    "commands": (command_line.commands, command_line.describe_command),
    "python -m": (lambda: command_line.DOCUMENTED_MODULES, command_line.describe_python_m),
    "configs": (command_line.train_commands, command_line.describe_config),
}
