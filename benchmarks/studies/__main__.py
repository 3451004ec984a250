"""python -m wanderlust.benchmarks.studies NAME [--out FOLDER]"""

import argparse
import tempfile
from pathlib import Path

from ...experiments.run.machine import hardware
from ...experiments.tables.writing import write_table
from .catalogue import STUDIES


def main(arguments: list[str] | None = None) -> None:
    listing = "\n".join(f"  {name:<20}{study.__doc__}" for name, study in STUDIES.items())
    parser = argparse.ArgumentParser(
        "python -m wanderlust.benchmarks.studies",
        epilog=listing,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("name", choices=STUDIES, metavar="NAME")
    parser.add_argument(
        "--out", type=Path, default=Path("runs/studies"), help="where NAME.csv goes"
    )
    args = parser.parse_args(arguments)
    args.out.mkdir(parents=True, exist_ok=True)
    machine, rows = "{cpu}, {cores} cores".format(**hardware()), []
    with tempfile.TemporaryDirectory() as scratch:
        for row in STUDIES[args.name](Path(scratch)):
            print(row, flush=True)
            rows.append({**row, "hardware": machine})
            write_table(rows, args.out / f"{args.name}.csv")


if __name__ == "__main__":
    main()
