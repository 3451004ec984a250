"""One training run, from a composed config to a finished run folder."""

import math
import time
from collections.abc import Mapping
from contextlib import closing
from dataclasses import asdict
from typing import Any

import torch

from ...agents import PPO
from .assembly import build_agent, build_envs, build_evaluation_envs, env_seed
from .display import ProgressDisplay, summary
from .episodes import EpisodeLog
from .evaluation import Evaluation, evaluate
from .folder import RunFolder
from .machine import hardware, package_versions, peak_memory_mb
from .pictures import draw_curve, record_gif
from .settings import RunSettings, default_threads, import_user_code

SOLVED = 0.9
# Training success lags behind the policy, so evaluations start well before it reaches the goal.
EVALUATE_FROM_SHARE = 2 / 3


def train(config: Mapping[str, Any], started: float | None = None) -> dict[str, Any]:
    """Run `config` and return its result. Nothing is written until all parts are built.

    Args:
        started: The `time.monotonic()` that wall time counts from.
    """
    started = started or time.monotonic()
    settings = RunSettings.from_config(config)
    import_user_code(settings.imports)
    torch.set_num_threads(settings.threads or default_threads())
    with closing(build_envs(settings, settings.env.num_envs, env_seed(settings.seed))) as envs:
        if settings.stop_at_success is not None and not envs.metadata.get("success"):
            raise ValueError(
                f"stop_at_success needs a task with a goal; {settings.env.id} has none."
            )
        _warm_up(settings)
        run = Run(settings, build_agent(settings, envs))
        result = run.finish(run.train(), started)
    print(summary(result, run.folder.path))
    return result


def _warm_up(settings: RunSettings) -> None:
    """Take a throwaway update, so that compiling and late errors come before the run's clock."""
    with closing(build_evaluation_envs(settings, 1, settings.seed)) as envs:
        agent = build_agent(settings, envs)
        agent.learn(agent.collect(2))


class Run:
    """The training loop and its books."""

    def __init__(self, settings: RunSettings, agent: PPO) -> None:
        self.settings = settings
        self.agent = agent
        self.envs = agent.runner.envs
        names = (settings.env.id, settings.agent["name"], settings.reward["name"], settings.seed)
        self.title = "{}: {} with reward {}, seed {}".format(*names)
        self.config = asdict(settings)
        if agent.reward is not None:  # defaults too, since a later release may change them
            self.config["reward"] |= agent.reward.options
        label = "{}_{}_{}_seed{}".format(*names)
        self.folder = RunFolder.create(settings.run_dir, label, self.config)
        self.episodes = EpisodeLog(self.envs)
        self.env_steps = 0
        self.train_seconds = 0.0
        self.solved_at_steps: int | None = None
        self.solved_at_seconds: float | None = None
        self._evaluated_at = 0

    def train(self) -> Evaluation:
        """Train until the budget or the goal is reached. Returns the last evaluation."""
        settings = self.settings
        with ProgressDisplay(self.title, settings.total_steps) as display:
            while True:
                row = self._update()
                is_last = self.env_steps >= settings.total_steps
                evaluation = self._evaluate() if is_last or self._is_near_goal(row) else None
                row["eval_return"] = evaluation and evaluation.mean_return
                row["eval_success"] = evaluation and evaluation.success
                self.folder.log(row)
                display.show(row)
                goal = settings.stop_at_success or math.inf
                if evaluation and (is_last or (evaluation.success or 0) >= goal):
                    return evaluation

    def finish(self, evaluation: Evaluation, started: float) -> dict[str, Any]:
        """Write the checkpoint, the pictures and the result."""
        settings, reward, path = self.settings, self.agent.reward, self.folder.path
        self.folder.save_checkpoint(
            {
                "config": self.config,
                "env_steps": self.env_steps,
                "agent": self.agent.state_dict(),
                "reward": reward and reward.state_dict(),
            }
        )
        result = {
            "env_id": settings.env.id,
            "backend": self.envs.metadata.get("backend"),
            "agent": settings.agent["name"],
            "reward": settings.reward["name"],
            "seed": settings.seed,
            "env_steps": self.env_steps,
            "train_seconds": self.train_seconds,
            "steps_per_second": self.env_steps / self.train_seconds,
            "eval_episodes": evaluation.episodes,
            "final_return": evaluation.mean_return,
            "final_success": evaluation.success,
            "solved_at_steps": self.solved_at_steps,
            "solved_at_seconds": self.solved_at_seconds,
            "env_metrics": self._suite_metrics(),
            "versions": package_versions(),
            "hardware": hardware(settings.device),
        }
        try:
            draw_curve(self.folder.rows, self.title, path / "curve.png")
            if settings.gif and "MiniGrid-" in settings.env.id:
                record_gif(self.agent, settings, env_seed(settings.seed, 0), path / "agent.gif")
        finally:  # a picture that fails must not cost the result
            result["wall_seconds"] = time.monotonic() - started
            result["peak_memory_mb"] = peak_memory_mb()
            self.folder.save_result(result)
        return result

    def _update(self) -> dict[str, Any]:
        """One rollout and what is learnt from it, as a row of metrics.csv."""
        began = time.perf_counter()
        remaining = math.ceil((self.settings.total_steps - self.env_steps) / self.envs.num_envs)
        rollout = self.agent.collect(min(remaining, self.agent.settings.rollout_steps))
        metrics = self.agent.learn(rollout)
        self.episodes.record(rollout.batch)
        self.env_steps += int(rollout.batch.valid.sum())
        self.train_seconds += time.perf_counter() - began
        return {
            "env_steps": self.env_steps,
            "train_seconds": self.train_seconds,
            "steps_per_second": self.env_steps / self.train_seconds,
            **self.episodes.summary(),
            "bonus_mean": float(rollout.bonus.mean()),
            "bonus_std": float(rollout.bonus.std(correction=0)),
            **metrics,
            **{f"env/{name}": value for name, value in self._suite_metrics().items()},
        }

    def _suite_metrics(self) -> dict[str, float]:
        """A suite's own measures over all training steps, such as Crafter's score."""
        return getattr(self.envs, "metrics", dict)()

    def _is_near_goal(self, row: Mapping[str, Any]) -> bool:
        unsolved = SOLVED if self.solved_at_steps is None else math.inf
        goal = min(unsolved, self.settings.stop_at_success or math.inf)
        is_due = self.env_steps - self._evaluated_at >= self.settings.eval.every_steps
        return is_due and (row["success"] or 0) >= EVALUATE_FROM_SHARE * goal

    def _evaluate(self) -> Evaluation:
        self._evaluated_at = self.env_steps
        seed = env_seed(self.settings.seed, self.env_steps)
        evaluation = evaluate(self.agent, self.settings, seed)
        if self.solved_at_steps is None and (evaluation.success or 0) >= SOLVED:
            self.solved_at_steps, self.solved_at_seconds = self.env_steps, self.train_seconds
        return evaluation
