"""`python -m wanderlust.cli` is the `wanderlust` command."""

import sys

from .main import main

sys.exit(main())
