"""`wanderlust design` on MountainCar with a local model, beside no feedback and random formulas.

Each way gets 12 rewards. Its best one is then trained on seeds that took no part in the choice.
"""

import random
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ....experiments.design.loop import Design
from ....experiments.design.settings import split_arguments
from ....intrinsic.language import LanguageModel, Reply
from ..commands import Row
from ..new_seeds import on_new_seeds

SEEDS = range(3)
OBJECTIVE = (
    "A weak car must reach the flag on the hill at position 0.5. Action 0 pushes left, 1 does "
    "nothing, and 2 pushes right. Each step costs 1."
)
JOB = (
    "env.id=MountainCar-v0 env.backend=kernel env.num_envs=16 agent.rollout_steps=128 "
    "agent.epochs=4 agent.lr=1e-3 agent.hidden=64 agent.shared_encoder=true "
    "agent.entropy_weight=0.01 total_steps=100_000 eval.episodes=50 threads=1 gif=false"
)
# The model cannot know what size of reward suits the agent, so each is standardised.
READING = "reward.names=[position,velocity] reward.normalize=centered"
WAYS = {
    "feedback": "rounds=3 samples=4",
    "no feedback": "rounds=1 samples=12",
    "random formulas": "rounds=1 samples=12",
}
KNOWN_GOOD = "reward = abs(velocity)"


class RandomFormulas(LanguageModel):
    """Answers with a signed sum of one to three terms, each a function of one input."""

    INPUTS = ("position", "next_position", "velocity", "next_velocity", "action")
    FORMS = ("{}", "abs({})", "{} ** 2", "sign({})", "cos({})", "({} > 0)")

    def __init__(self, seed: int) -> None:
        self.seed = seed

    @property
    def identity(self) -> dict[str, Any]:
        return {"name": "random formulas"}

    def reply(self, prompts: Sequence[str], yes_no: bool) -> Iterator[tuple[int, Reply]]:
        rng = random.Random(f"{self.seed} {len(prompts)}")
        for position in range(len(prompts)):
            forms = rng.choices(self.FORMS, k=rng.randint(1, 3))
            terms = (
                f"{rng.uniform(-1, 1):.2f} * {x.format(rng.choice(self.INPUTS))}" for x in forms
            )
            yield position, Reply(f"reward = {' + '.join(terms)}")


def study(folder: Path) -> Iterator[Row]:
    yield {"way": "no bonus", **_tested(None, folder)}
    yield {"way": "known good", "best_code": KNOWN_GOOD, **_tested(KNOWN_GOOD, folder)}
    for seed in SEEDS:
        for way, shape in WAYS.items():
            own = f"{shape} seeds=[{seed}] test_seeds=[] model.max_tokens=56"
            arguments = [f"objective={OBJECTIVE}", *f"{own} {JOB} {READING}".split()]
            command = shlex.join(["wanderlust", "design", "FOLDER", *arguments])
            settings, lines = split_arguments(arguments)
            if way == "random formulas":
                settings = replace(settings, model=RandomFormulas(seed))
                command = "python -m wanderlust.benchmarks.studies design"
            path = folder / f"{way.replace(' ', '_')}_{seed}"
            candidates, best, _ = Design(path, settings, lines, command).run()
            yield {
                "way": way,
                "seed": seed,
                "usable_replies": sum(x.score is not None for x in candidates),
                "best_round": best and best.round,
                "best_code": best and best.code,
                "selection_return": best and best.score,
                **_tested(best and best.code, folder),
                "command": command,
            }


def _tested(code: str | None, folder: Path) -> Row:
    """A design that has found no usable reward leaves the agent without a bonus."""
    written = f"reward=expression {READING} {shlex.quote(f'reward.code={code}')}"
    reward = written if code else "reward=none"
    return on_new_seeds(f"{JOB} {reward}", folder)
