"""`wanderlust list`: the rewards with their options and variants, and the config groups."""

import sys
import textwrap
from collections.abc import Mapping

from ..core.options import parameters_of
from ..experiments.config.composer import Composer
from ..experiments.config.overrides import without_config_dir
from ..intrinsic import list_rewards
from ..intrinsic.registry import find_method, variant_key
from .arguments import answer_help

USAGE = """\
Usage: wanderlust list [imports=[FILE.py]] [--config-dir FOLDER]

Shows the rewards with their options and variants, and the choices of each config group.
`imports` and `--config-dir` add your own."""
HEADINGS = {
    "agent": "Agents (agent=NAME)",
    "env": "Environments (env=NAME env.id=ID)",
    "recipe": "Recipes (recipe=NAME)",
    "paper": "Papers' settings of the reward and the agent (paper=NAME)",
    "unsupervised": "Agents with rewards for pretraining (unsupervised=NAME pretrain.steps=N)",
    "sweep": "Sweeps (sweep=NAME)",
}


def main(arguments: list[str], started: float) -> None:
    """Print the catalogue. `imports=[...]` and `--config-dir` add a user's own."""
    if answer_help(arguments, USAGE):
        return
    composer, lines = Composer(), without_config_dir(arguments)
    composer.load_configuration("train", lines)
    print("Rewards (reward=NAME reward.OPTION=VALUE; docs/rewards.md has the shared options)")
    for name in list_rewards():
        _, method = find_method(name)
        purpose = (method.__doc__ or sys.modules[method.__module__].__doc__ or "").strip()
        own = {
            key: "(required)" if option.default is option.empty else option.default
            for key, option in parameters_of(method).items()
        }
        print(f"  {name:<14}{purpose.partition(chr(10))[0]}")
        print(_listed({**own, **method.defaults}))
        for variant, options in method.variants.items():
            print(_listed(options, f"{variant_key(method)}={variant}: "))
    for group, heading in HEADINGS.items():
        print(f"{heading}: {', '.join(composer.get_group_options(group, overrides=lines))}")


def _listed(options: Mapping[str, object], heading: str = "") -> str:
    text = heading + " ".join(f"{key}={value}" for key, value in options.items())
    indent = " " * 16
    return textwrap.fill(
        text, 100, initial_indent=indent, subsequent_indent=indent + "  " * bool(heading)
    )
