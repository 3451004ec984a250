"""`wanderlust diagnose`: what is this bonus good for?"""

import shlex

from ..experiments.config.grammar import top_key
from ..experiments.config.overrides import expand_sweeps, load_config, without_config_dir
from ..experiments.diagnose.comparison import compare_rewards
from ..experiments.diagnose.own_task import compare_on_task
from ..experiments.diagnose.settings import ONLY_REWARDS_VARY
from .arguments import answer_help

USAGE = """\
Usage: wanderlust diagnose reward=NAME[,NAME...] [reward.OPTION=VALUE ...]
                           [seeds=[0]] [steps=200_000] [out=FOLDER] [threads=N] [imports=[FILE.py]]
                           [noises=[blocks,pixels]]
                           [env.id=ID] [env.KEY=VALUE ...] [agent=NAME] [agent.KEY=VALUE ...]

Trains PPO on the bonus alone in three small mazes, and follows the bonus over repeated visits.

With an environment, named as for `wanderlust train`, it trains on that instead: once on the bonus
alone, and once with the task's reward. It shows how far each explores, and the bonus's health."""

OWN_KEYS = ("seeds", "steps", "out", "threads")
# Keys of `train` that this command sets itself, and what to write in their place.
REPLACED_KEYS = {"seed": "seeds", "total_steps": "steps", "run_dir": "out"}


def main(arguments: list[str], started: float) -> None:
    """Probe each reward that the command line names, beside a random policy."""
    if answer_help(arguments, USAGE):
        return
    lines = [word for word in without_config_dir(arguments) if word not in ("-m", "--multirun")]
    command = shlex.join(["wanderlust", "diagnose", *(a for a in arguments if a[:4] != "out=")])
    if {"env", "recipe"}.isdisjoint(map(top_key, lines)):
        if needless := sorted({"agent", "eval", "paper"}.intersection(map(top_key, lines))):
            raise ValueError(f"The mazes take no {needless[0]} settings. Name a task with env.id=.")
        compare_rewards([load_config("diagnose", job) for job in expand_sweeps(lines)], command)
        return
    if "noises" in map(top_key, lines):
        raise ValueError("noises= is for the mazes, and cannot be added to another environment.")
    if replaced := sorted(REPLACED_KEYS.keys() & map(top_key, lines)):
        key = replaced[0]
        raise ValueError(f"diagnose takes {REPLACED_KEYS[key]}= in place of {key}=.")
    if len(expand_sweeps([line for line in lines if top_key(line) != "reward"])) > 1:
        raise ValueError(ONLY_REWARDS_VARY)
    own = load_config("diagnose", [line for line in lines if top_key(line) in OWN_KEYS])
    jobs = expand_sweeps([line for line in lines if top_key(line) not in OWN_KEYS])
    compare_on_task(own, [load_config("train", job) for job in jobs], command)
