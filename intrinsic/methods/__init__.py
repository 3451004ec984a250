"""One file per paper. Importing a file registers its method."""

from . import counts, e3b, icm, noveld, rnd

__all__ = ["counts", "e3b", "icm", "noveld", "rnd"]
