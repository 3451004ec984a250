"""`wanderlust diagnose`: what is this bonus good for?"""

import shlex

from ..experiments.config.overrides import expand_sweeps, load_config
from ..experiments.diagnose.comparison import compare_rewards

USAGE = """\
Usage: wanderlust diagnose reward=NAME[,NAME...] [reward.OPTION=VALUE ...]
                           [seeds=[0]] [steps=200_000] [out=FOLDER] [threads=N] [imports=[FILE.py]]

Trains PPO on the bonus alone in three small mazes, and follows the bonus over repeated visits."""


def main(arguments: list[str], started: float) -> None:
    """Probe each reward that the command line names, beside a random policy."""
    if {"-h", "--help"} & set(arguments):
        print(USAGE)
        return
    jobs = expand_sweeps([a for a in arguments if a not in ("-m", "--multirun")])
    command = shlex.join(["wanderlust", "diagnose", *(a for a in arguments if a[:4] != "out=")])
    compare_rewards([load_config("diagnose", job) for job in jobs], command)
