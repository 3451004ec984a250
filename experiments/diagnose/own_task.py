"""Diagnoses rewards on a user's environment, by short runs with and without the task's reward."""

import io
import itertools
import math
from collections.abc import Mapping, Sequence
from contextlib import closing, redirect_stdout
from pathlib import Path
from typing import Any

import torch
from rich.console import Console

from ...agents.registry import find_agent
from ...agents.runner import EnvRunner
from ..config.settings import RunSettings, read_settings
from ..run.assembly import build_agent, build_envs, env_seed
from ..run.coverage import NAMES, StateCoverage
from ..run.machine import using_threads
from ..run.train import train
from ..tables.writing import write_table
from . import own_task_report as report
from .own_task_report import Trial
from .settings import DiagnoseSettings, by_label, open_folder

NO_BONUS = {"name": "none"}
AGENTS_OWN_BONUSES = {"disagreement": "0", "max_info": "false"}  # and what turns each off
RANDOM_ROLLOUT = 128

Config = Mapping[str, Any]


def compare_on_task(own: Config, configs: Sequence[Config], command: str) -> None:
    """`own` is the config of `diagnose`, and `configs` are of `train`, one for each reward."""
    settings = read_settings(DiagnoseSettings, own, "diagnose")
    seeds = settings.seed_list()
    budget = {"total_steps": settings.steps, "stop_at_success": None, "threads": settings.threads}
    configs = [{**config, **budget, "gif": False} for config in configs]
    chosen = by_label([config["reward"] for config in configs])
    _require_comparison(configs[0]["agent"], chosen)
    methods = {report.BASELINE: {**configs[0], "reward": NO_BONUS}}
    methods |= {label: configs[position] for label, position in chosen.items()}
    for config in methods.values():
        _check(config)
    folder = open_folder(settings, command)

    console, trials = Console(markup=False, highlight=False), []
    for (number, label), seed in itertools.product(enumerate(methods), seeds):
        console.print(f"Trying {label}, seed {seed}")
        config = {**methods[label], "seed": seed}
        name = f"{number}_{config['reward']['name']}_seed{seed}"
        if label == report.BASELINE:
            alone = _random_policy(RunSettings.from_config(config))
        else:
            reward_free = {**config, "agent": {**config["agent"], "extrinsic_weight": 0.0}}
            alone = _quietly_train(reward_free, folder / "bonus_alone" / name)["env_metrics"]
        result = _quietly_train(config, folder / "with_task" / name)
        trials.append(Trial(label, seed, {key: alone[key] for key in NAMES}, result))
        write_table([trial.row() for trial in trials], folder / "diagnosis.csv")
    report.show(trials, console)
    print(f"Saved in {folder} (diagnosis.csv, and the runs in bonus_alone and with_task)")


def _require_comparison(agent: Config, rewards: Mapping[str, int]) -> None:
    for key, off in AGENTS_OWN_BONUSES.items():
        if agent.get(key):
            raise ValueError(
                f"diagnose compares rewards with no bonus at all, but agent.{key} is a bonus of "
                f"the agent's own. Set agent.{key}={off}, or compare runs of `wanderlust train`."
            )
    if not rewards:
        raise ValueError("There is no reward to compare with no bonus. Name one with reward=.")


def _check(config: Config) -> None:
    """Build all parts once, so that a mistake is named before any training."""
    settings = RunSettings.from_config(config)
    with closing(build_envs(settings, 1, 0)) as envs:
        build_agent(settings, envs, small=True)


def _quietly_train(config: Config, run_dir: Path) -> dict[str, Any]:
    with redirect_stdout(io.StringIO()):
        return train({**config, "run_dir": str(run_dir)})


def _random_policy(settings: RunSettings) -> dict[str, float]:
    """How far uniformly random actions explore in as many steps, measured as in a run."""
    seed, device = env_seed(settings.seed), torch.device(settings.device)
    agent = find_agent(settings.agent["name"]).read_settings(settings.agent)
    reading: dict[str, Any] = {"keys": agent.listed_keys, "layout": agent.layout}
    with (
        using_threads(settings.threads),
        closing(build_envs(settings, settings.env.num_envs, seed)) as envs,
    ):
        runner = EnvRunner(envs, None, device, seed, **reading)
        coverage = StateCoverage(envs.single_observation_space, envs.num_envs, **reading)
        envs.action_space.seed(seed)
        remaining = settings.total_steps
        while remaining > 0:
            for _ in range(min(RANDOM_ROLLOUT, math.ceil(remaining / envs.num_envs))):
                runner.step(torch.as_tensor(envs.action_space.sample(), device=device))
            batch = runner.drain().batch
            coverage.record(batch)
            remaining -= int(batch.valid.sum())
    return coverage.summary()
