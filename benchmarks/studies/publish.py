"""python -m wanderlust.benchmarks.studies.publish

Run from the checkout, it rewrites the tables of docs/results.md and its figure from the runs in
benchmarks/results.
"""

import re
from pathlib import Path

import matplotlib.style

from ...experiments.report.figures import STYLE
from ...experiments.report.markup import markdown_table
from .kept_runs import RESULTS
from .recipe_report import recipe_table
from .track_report import read_tracks, track_figure, track_table

PAGE, FIGURE = Path("docs/results.md"), Path("docs/tracks.png")


def main(checkout: Path) -> None:
    (checkout / PAGE).write_text(updated_page(checkout), encoding="utf-8")
    with matplotlib.style.context(["default", STYLE]):
        track_figure(read_tracks(checkout / RESULTS)).savefig(checkout / FIGURE, dpi=120)


def updated_page(checkout: Path) -> str:
    """Each table replaces the one that follows the comment `<!-- table: NAME -->`."""
    page, results = (checkout / PAGE).read_text(encoding="utf-8"), checkout / RESULTS
    for table in (recipe_table(results), track_table(read_tracks(results))):
        before, mark, rest = page.partition(f"<!-- table: {table.name} -->\n\n")
        if not mark:
            raise ValueError(f"{PAGE} has no place for the table {table.name!r}.")
        page = before + mark + markdown_table(table) + "\n" + re.sub(r"\A(\|.*\n)*", "", rest)
    return page


if __name__ == "__main__":
    main(Path())
