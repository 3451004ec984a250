"""`wanderlust frames`: a contact sheet of the frames that `vlm` would pay most and least."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

from ..core.options import Range, checked, pick_options
from ..experiments.config.overrides import load_config, plain_values, without_config_dir
from ..experiments.config.settings import RunSettings
from ..experiments.run.assembly import build_envs, build_reward
from ..experiments.run.frames import collect_frames
from ..experiments.run.machine import using_threads
from ..intrinsic.methods import VLM
from ..intrinsic.registry import default_options
from ..intrinsic.vision import contact_sheet
from ..intrinsic.vision.scorer import FrameScorer
from ..intrinsic.vision.sheet import Shown
from .arguments import answer_help

USAGE = """\
Usage: wanderlust frames FILE.png reward.goal=TEXT [KEY=VALUE ...]

Plays the environment, scores some of its frames, and draws the best and the worst.
The keys are those of `wanderlust train reward=vlm`, such as env.id and reward.baseline, and:

  count=64           The frames to score
  steps=2000         The steps to choose them from
  shown=6            How many of the best to draw, and of the worst
  collect_from=RUN   A run folder whose policy plays; by default the actions are random"""

OWN_KEYS = ("count", "steps", "shown", "collect_from")


def main(arguments: list[str], started: float) -> None:
    """Write the sheet, and say how far the scores spread."""
    if answer_help(arguments, USAGE):
        return
    if not arguments or not arguments[0].lower().endswith(".png"):
        raise ValueError(f"Which PNG file?\n{USAGE}")
    file, lines = Path(arguments[0]).expanduser(), without_config_dir(arguments[1:])
    own_lines = [line for line in lines if line.partition("=")[0] in OWN_KEYS]
    own = plain_values(own_lines)
    count = checked("count", own.get("count", 64), Annotated[int, Range(2, 10_000)])
    steps = checked("steps", own.get("steps", max(2000, count)), Annotated[int, Range(count, 1e7)])
    shown = checked("shown", own.get("shown", 6), Shown)
    overrides = ["reward=vlm", *(line for line in lines if line not in own_lines)]
    settings = RunSettings.from_config(load_config("train", overrides))
    if settings.reward["name"] != "vlm":
        raise ValueError("A contact sheet shows the scores of reward=vlm, and of no other reward.")
    with closing(build_envs(settings, 1, 0)) as envs:
        build_reward(settings, envs)  # refuses whatever training would
    file.parent.mkdir(parents=True, exist_ok=True)

    options = pick_options(FrameScorer, default_options(VLM, settings.reward) | settings.reward)
    with using_threads(settings.threads):
        run_dir = None if own.get("collect_from") is None else str(own["collect_from"])
        frames = collect_frames(settings, count, steps, run_dir)
        sheet = contact_sheet(frames, shown=shown, **options)
    sheet.save(file)
    print(f"{count:,} frames scored {sheet.scores.min():.4g} to {sheet.scores.max():.4g}.")
    print(f"The best and the worst are in {file}.")
