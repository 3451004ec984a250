"""The `imports` setting."""

import importlib
import importlib.util
import sys
from pathlib import Path


def import_user_code(names: list[str] | str) -> None:
    """Run the modules or .py files that register a user's rewards and environments."""
    for name in map(str, names if isinstance(names, list) else [names]):
        path = Path(name if name.endswith(".py") else f"{name}.py").resolve()
        if path.is_file():
            loaded = sys.modules.get(path.stem)
            if loaded is not None and getattr(loaded, "__file__", None) != str(path):
                raise ValueError(f"imports: {name} has the name of another module. Rename it.")
            if str(path.parent) not in sys.path:
                sys.path.insert(0, str(path.parent))
            importlib.import_module(path.stem)
        elif name.endswith(".py") or importlib.util.find_spec(name.partition(".")[0]) is None:
            raise ValueError(f"imports: there is no file or module {name!r}.")
        else:
            importlib.import_module(name)
