"""`wanderlust design`: a language model writes rewards, and the task's return judges them."""

import shlex
import statistics
from pathlib import Path

from ..experiments.config.overrides import without_config_dir
from ..experiments.design.loop import Design
from ..experiments.design.settings import DEFAULT_WRITER, split_arguments
from .arguments import answer_help

USAGE = f"""\
Usage: wanderlust design FOLDER objective=TEXT env.id=ID [reward.names=[A,B]] [KEY=VALUE ...]

A language model writes rewards, an agent trains on each, and the model is told how the best one
fared. The same command goes on where it was stopped.

  objective=TEXT               What the agent should do, and what its actions mean
  model=NAME                   By default {DEFAULT_WRITER}, in this process
  model.url=URL                An OpenAI-compatible server that has the model
  temperature=1                Of the model's sampling
  rounds=3 samples=4           How often the model is asked, and for how many rewards each time
  seeds=[0]                    A reward's score is the mean of the task's final return on these
  test_seeds=[1000,1001,1002]  The best reward is trained again on these, beside no bonus
  reward=lare                  Write LaRe's factors in place of a reward

All other keys are those of `wanderlust train`, such as total_steps and hydra/launcher."""
TEST_LABELS = {"best": "with it", "none": "with no bonus"}


def main(arguments: list[str], started: float) -> None:
    """Run or resume a design, and print its best reward."""
    if answer_help(arguments, USAGE):
        return
    if not arguments or "=" in arguments[0] or arguments[0].startswith("-"):
        raise ValueError(f"Which folder?\n{USAGE}")
    folder, command = Path(arguments[0]).expanduser(), ["wanderlust", "design", *arguments]
    design = Design(
        folder, *split_arguments(without_config_dir(arguments[1:])), shlex.join(command)
    )
    candidates, best, tests = design.run()
    if best is None:
        raise ValueError(
            f"None of the {len(candidates)} replies could be used, and {folder / 'candidates.csv'} "
            "says why. Raise rounds or model.max_tokens, or use a larger model in a new folder."
        )
    print(f"\nThe best reward, from round {best.round}, reached a return of {best.score:,.2f}:")
    print(f"  {best.code}")
    for name, returns in tests.items():
        mean, each = statistics.fmean(returns), ", ".join(f"{x:,.2f}" for x in returns)
        print(f"Return on the test seeds {TEST_LABELS[name]}: {mean:,.2f} ({each})")
    print(f"To train on it: {design.command_for(best)}")
