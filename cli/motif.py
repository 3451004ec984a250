"""`wanderlust motif`: Motif's stages one by one, each leaving a file for the next."""

from pathlib import Path

from ..core.options import unknown
from ..experiments.config.overrides import CONFIG_DIR_FLAGS, load_config, without_config_dir
from ..experiments.config.settings import RunSettings
from ..experiments.motif.folder import STAGES, MotifFolder
from ..experiments.run.captions import collect_captions, with_task_objective
from ..experiments.run.machine import using_threads
from .arguments import answer_help

USAGE = """\
Usage: wanderlust motif STAGE FOLDER [KEY=VALUE ...]

  collect    Plays the environment, and writes captions.csv
  annotate   Asks the model about pairs of them, and writes preferences.csv
  fit        Fits the reward model, and writes motif.pt
  report     Lists the captions that earn most and least, and writes report.csv
  all        All four

The keys are those of `wanderlust train reward=motif`, such as env.id, reward.objective,
reward.captions=FILE and reward.preferences=FILE. Then train with reward.fitted=FOLDER."""


def main(arguments: list[str], started: float) -> None:
    """Run one stage, or all."""
    if answer_help(arguments, USAGE):
        return
    if len(arguments) < 2 or any("=" in word or word in CONFIG_DIR_FLAGS for word in arguments[:2]):
        raise ValueError(f"Which stage, and which folder?\n{USAGE}")
    stage, folder, overrides = *arguments[:2], without_config_dir(arguments[2:])
    if stage not in (*STAGES, "all"):
        raise unknown("stage", stage, (*STAGES, "all"))
    settings = RunSettings.from_config(load_config("train", [*overrides, "reward=motif"]))
    settings = with_task_objective(settings)
    with using_threads(settings.threads):
        MotifFolder(Path(folder).expanduser(), settings, collect_captions).run(stage)
