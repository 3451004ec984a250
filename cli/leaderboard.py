"""`wanderlust leaderboard PATH... --out DIR`"""

import argparse


def main(arguments: list[str], started: float) -> None:
    parser = argparse.ArgumentParser(
        "wanderlust leaderboard",
        description="Compare runs in tables, figures and a web page.",
        argument_default=argparse.SUPPRESS,  # the defaults are those of the Python function
        allow_abbrev=False,
    )
    add = parser.add_argument
    add(
        "paths",
        nargs="+",
        metavar="PATH",
        help="a folder with runs, a file of outside scores (CSV, JSON, .npy, .npz), or a runs.json",
    )
    add("--out", required=True, metavar="DIR", help="the folder to write into")
    add("--title", metavar="TEXT", help="the page's heading")
    add(
        "--metric",
        metavar="NAME",
        help="return (default), success, distinct_states, states_per_episode, a key of "
        "env.metrics, or a suite's own measure",
    )
    add(
        "--label",
        action="append",
        nargs=2,
        metavar=("METHOD", "TEXT"),
        help="what to call a method",
    )
    add(
        "--color",
        action="append",
        nargs=2,
        metavar=("METHOD", "COLOR"),
        help="a method's colour, such as teal or '#0072b2'",
    )
    add("--order", action="append", metavar="METHOD", help="a method to list next, before the rest")
    add(
        "--normalize",
        metavar="HOW",
        help="for the aggregates: none (default), minmax, or a CSV of task, low and high",
    )
    add("--per-task", action="append", metavar="KEY", help="a setting that was tuned per task")
    add("--ignore", action="append", metavar="KEY", help="a setting to average over, like the seed")
    add("--top", type=int, metavar="N", help="methods to draw as lines and to pair (default 10)")
    add("--decimal", choices=".,", metavar="MARK", help="the decimal mark of CSV files: . or ,")
    add("--method", metavar="NAME", help="for outside scores whose file names no method")
    add(
        "--task",
        action="append",
        metavar="NAME",
        help="for outside scores whose file names no task; once for each column of a matrix",
    )
    add(
        "--column",
        action="append",
        type=_column,
        metavar="KIND=HEADER",
        help="which column of a table holds the method, task, seed, step or score",
    )
    add(
        "--name-pattern",
        metavar="PATTERN",
        help="finds names in each file's path or run's name, as in '{method}/{task}_{seed}/*'",
    )
    options = vars(parser.parse_intermixed_args(arguments))
    for name in ("column", "label", "color"):
        options[name] = dict(options.get(name, ()))

    # Here, so that --help does not wait for torch.
    from ..experiments.report.build import leaderboard

    leaderboard(**options)


def _column(text: str) -> tuple[str, str]:
    kind, _, header = text.partition("=")
    if not header:
        raise argparse.ArgumentTypeError(f"write it like score=eval/mean_reward, not {text!r}")
    return kind, header
