"""The first release's home of what `wanderlust.experiments` now exports."""

from ..experiments.api import evaluate, leaderboard, load_policy, resume, train

__all__ = ["evaluate", "leaderboard", "load_policy", "resume", "train"]
