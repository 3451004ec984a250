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
        help="a folder with runs, a CSV of method, task, seed and score, or an earlier runs.json",
    )
    add("--out", required=True, metavar="DIR", help="the folder to write into")
    add("--title", metavar="TEXT", help="the page's heading")
    add("--metric", metavar="NAME", help="return (default), success, or a suite's own measure")
    add(
        "--normalize",
        metavar="HOW",
        help="for the aggregates: none (default), minmax, or a CSV of task, low and high",
    )
    add("--per-task", action="append", metavar="KEY", help="a setting that was tuned per task")
    add("--ignore", action="append", metavar="KEY", help="a setting to average over, like the seed")
    add("--top", type=int, metavar="N", help="methods to draw as lines and to pair (default 10)")
    add("--decimal", choices=".,", metavar="MARK", help="the decimal mark of CSV files: . or ,")
    options = parser.parse_intermixed_args(arguments)

    from ..experiments.report.build import (
        leaderboard,  # here, so that --help does not wait for torch
    )

    leaderboard(**vars(options))
