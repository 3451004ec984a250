"""Lets a sweeper such as Optuna's propose settings, and scores each by its runs' final return."""

import statistics
from collections.abc import Sequence
from typing import Any

from hydra.core.plugins import Plugins
from hydra.core.utils import JobReturn, JobStatus

from ..config.grammar import key_of
from ..config.overrides import expand_sweeps, task_values
from .batches import Batches, final_return
from .plan import Plan

# Tuning these would pick the luckiest seed or the easiest task, so each trial runs them all.
REPEATED_KEYS = ("seed", "env", "env.id")
OPTUNA = "hydra_plugins.hydra_optuna_sweeper."


class TrialLauncher:
    """Stands where the sweeper keeps its launcher."""

    def __init__(self, plan: Plan, batches: Batches, repeated: list[str]) -> None:
        self._plan, self._batches, self._repeats = plan, batches, expand_sweeps(repeated)
        self.has_score = False

    def launch(self, trials: Sequence[Sequence[str]], initial_job_idx: int) -> list[JobReturn]:
        runs = [[*trial, *repeat] for trial in trials for repeat in self._repeats]
        returns = map(final_return, self._batches.run([self._plan.request(run) for run in runs]))
        return [self._score(trial, [next(returns) for _ in self._repeats]) for trial in trials]

    def _score(self, trial: Sequence[str], returns: list[Any]) -> JobReturn:
        score = JobReturn(overrides=list(trial), status=JobStatus.COMPLETED)
        if None in returns:
            score.status = JobStatus.FAILED
            score.return_value = ChildProcessError("A run of this trial did not finish.")
        else:
            score.return_value, self.has_score = statistics.fmean(returns), True
        return score


def is_search(plan: Plan) -> bool:
    """Whether a sweeper proposes the runs.

    A named search whose every range the command line has replaced by a value is a plain grid.
    That is how its best trial is confirmed on new seeds.
    """
    options = plan.config.hydra.sweeper
    if options._target_.startswith(OPTUNA) and "hydra/sweeper" not in plan.stated:
        has_range = any(key_of(line) not in REPEATED_KEYS for line in plan.swept)
        return bool(has_range or options.search_space or options.custom_search_space)
    return not options._target_.endswith(".basic_sweeper.BasicSweeper")


def tune(plan: Plan, batches: Batches) -> None:
    """Run the study. The sweeper writes its best trial to optimization_results.yaml."""
    repeated = [line for line in plan.swept if key_of(line) in REPEATED_KEYS]
    tuned = [line for line in plan.swept if line not in repeated]
    options = plan.config.hydra.sweeper
    if "params" in options:
        options.params = None  # the plan has taken them in
    if options._target_.startswith(OPTUNA):
        _prepare_optuna(options, tuned, plan.stated)
    else:
        print("A trial's score is its mean final return, so the sweeper must be set to maximise.")
    # The launcher that it makes for this task is replaced below, and never runs it.
    sweeper = Plugins.instance().instantiate_sweeper(
        hydra_context=plan.context, task_function=task_values, config=plan.config
    )
    core: Any = getattr(sweeper, "sweeper", sweeper)  # many plugins only wrap their implementation
    if not hasattr(core, "launcher"):
        raise ValueError(f"{options._target_} has no `launcher` to start its runs through.")
    core.launcher = launcher = TrialLauncher(plan, batches, repeated)
    try:
        sweeper.sweep(tuned)
    except (ValueError, ChildProcessError) as error:
        # With no trial to call the best, or past max_failure_rate, the failed runs say more.
        if batches.jobs and (isinstance(error, ChildProcessError) or not launcher.has_score):
            batches.conclude()
        raise
    if (file := plan.path / "optimization_results.yaml").exists():
        print(f"The best trial, by its mean final return ({file}):")
        print(file.read_text("utf-8"), end="")


def _prepare_optuna(options: Any, tuned: list[str], stated: set[str]) -> None:
    if not (tuned or options.search_space or options.custom_search_space):
        raise ValueError("Optuna needs something to tune, such as 'reward.weight=interval(0,0.1)'.")
    if "hydra.sweeper.direction" not in stated:
        options.direction = "maximize"
    if options.max_failure_rate == 0 and "hydra.sweeper.max_failure_rate" not in stated:
        options.max_failure_rate = 1.0
    # A study that is run again then proposes the same trials, and finds their runs. A stored
    # study goes on instead, and must not repeat its first proposals.
    has_no_seed = "seed" in options.sampler and options.sampler.seed is None
    if has_no_seed and options.storage is None and "hydra.sweeper.sampler.seed" not in stated:
        options.sampler.seed = 0
