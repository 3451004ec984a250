"""A `wanderlust` command that the first release installed starts here."""

import sys

from ..cli.main import main

if __name__ == "__main__":
    sys.exit(main())
