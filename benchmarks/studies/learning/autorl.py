"""`sweep=autorl` on DoorKey-8x8, beside random search, equal weights and one long run.

The weights that a search finds are trained again on seeds that took no part in it.
"""

import shlex
from collections.abc import Iterator, Mapping
from pathlib import Path

from ....experiments.config.grammar import key_of
from ....experiments.folders import load_yaml
from ....experiments.sweep.plan import Plan
from ....experiments.sweep.start import sweep
from ..commands import Row
from ..new_seeds import on_new_seeds

SEEDS = range(3)
EQUAL_WEIGHT = 0.01
JOB = "sweep=autorl threads=1"
SAMPLERS = {"search": "tpe", "random search": "random"}


def study(folder: Path) -> Iterator[Row]:
    for seed in SEEDS:
        for case, sampler in SAMPLERS.items():
            line = f"{JOB} hydra/sweeper/sampler={sampler} hydra.sweeper.sampler.seed={seed}"
            command = f"wanderlust train {line} seed={seed}"
            # Both begin with the same random trials, whose runs they share in one folder.
            path = folder / f"search_{seed}"
            sweep([*shlex.split(command)[2:], f"run_dir={path}"], command)
            best = load_yaml(path / "optimization_results.yaml")
            weights = best["best_params"]
            yield {
                "case": case,
                "seed": seed,
                "selection_return": best["best_value"],
                **_tested(_overrides(weights), folder),
                **{key.rpartition(".")[2]: value for key, value in weights.items()},
                "command": command,
            }
    plan = Plan(shlex.split(JOB))
    equal = _overrides(dict.fromkeys(map(key_of, plan.swept), EQUAL_WEIGHT))
    yield {"case": "equal weights", **_tested(equal, folder)}
    yield {"case": "no bonus", **_tested("reward=none", folder)}
    budget = plan.config.total_steps * plan.config.hydra.sweeper.n_trials
    until_solved = f"reward=none total_steps={budget} stop_at_success=0.9"
    yield {"case": "one long run", **_tested(until_solved, folder)}


def _overrides(weights: Mapping[str, float]) -> str:
    return " ".join(f"{key}={value}" for key, value in weights.items())


def _tested(overrides: str, folder: Path) -> Row:
    return on_new_seeds(f"{JOB} {overrides}", folder)
