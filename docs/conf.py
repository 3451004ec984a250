"""How `make docs` turns this folder into a site."""

import re
from importlib.metadata import version as installed_version
from typing import Any

from sphinx.application import Sphinx

project = "Wanderlust"
release = installed_version("wanderlust")
extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx.ext.napoleon"]
html_theme = "furo"
html_show_copyright = False
html_static_path = ["_static"]
html_css_files = ["wide.css"]

myst_heading_anchors = 4  # named as on GitHub, so that one link serves the site and the plain files
myst_enable_extensions = ["html_image"]

default_role = "literal"  # docstrings put code between single backticks
napoleon_use_ivar = True
autodoc_default_options = {"members": True, "imported-members": True}
autodoc_member_order = "bysource"
autodoc_inherit_docstrings = False
autodoc_typehints = "none"
autodoc_preserve_defaults = True


def escape_shapes(*arguments: Any) -> None:
    """In a docstring, * and | are parts of shapes and formulas, and never markup."""
    lines = arguments[-1]
    lines[:] = [re.sub(r"(?<!\\)([*|])", r"\\\1", line) for line in lines]


def setup(app: Sphinx) -> None:
    app.connect("autodoc-process-docstring", escape_shapes, priority=600)  # after napoleon
