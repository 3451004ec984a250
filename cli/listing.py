"""`wanderlust list`: the rewards with their options, and the config groups."""

import sys
import textwrap

from ..core.options import parameters_of
from ..experiments.config.overrides import load_config
from ..experiments.config.presets import group_choices
from ..intrinsic import list_rewards
from ..intrinsic.registry import find_method


def main(arguments: list[str], started: float) -> None:
    """Print the catalogue. `imports=[...]` adds a user's own rewards."""
    load_config("train", arguments)
    print("Rewards (reward=NAME reward.OPTION=VALUE; docs/rewards.md has the shared options)")
    for name in list_rewards():
        _, method = find_method(name)
        purpose = (method.__doc__ or sys.modules[method.__module__].__doc__ or "").strip()
        own = {
            key: "(required)" if option.default is option.empty else option.default
            for key, option in parameters_of(method).items()
        }
        options = " ".join(f"{key}={value}" for key, value in {**own, **method.defaults}.items())
        print(f"  {name:<14}{purpose.partition(chr(10))[0]}")
        print(textwrap.fill(options, 100, initial_indent=" " * 16, subsequent_indent=" " * 16))
    print(f"Agents (agent=NAME): {', '.join(group_choices('agent'))}")
    print(f"Environments (env=NAME env.id=ID): {', '.join(group_choices('env'))}")
    print(f"Recipes (recipe=NAME): {', '.join(group_choices('recipe'))}")
    print(f"Sweeps (sweep=NAME): {', '.join(group_choices('sweep'))}")
