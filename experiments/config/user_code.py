"""The `imports` setting."""

import hashlib
import importlib
import importlib.util
import sys
from collections.abc import Sequence
from pathlib import Path
from types import ModuleType


def import_user_code(names: Sequence[str] | str) -> None:
    """Run the files, modules or packages that register a user's rewards, agents and tasks."""
    is_several = isinstance(names, Sequence) and not isinstance(names, str)
    for name in map(str, names if is_several else [names]):
        file = Path(name if name.endswith(".py") else f"{name}.py").resolve()
        if file.is_file():
            _import_from(file.parent, file.stem, file)
        elif Path(name).name != name and (init := Path(name, "__init__.py").resolve()).is_file():
            _import_from(init.parents[1], init.parent.name, init)
        else:
            _import_module(name)


def loaded_module(name: str) -> ModuleType | None:
    """The module that a name in `imports` stands for, if it has been imported."""
    return sys.modules.get(name) or sys.modules.get(Path(name).name.removesuffix(".py"))


def code_digest(names: Sequence[str] | str) -> str:
    """Changes with the text of these imported files, and of every module in these packages."""
    digest = hashlib.sha256()
    for name in map(str, [names] if isinstance(names, str) else names):
        module = loaded_module(name)
        folders, own = getattr(module, "__path__", ()), getattr(module, "__file__", None)
        files = sorted(file for folder in folders for file in Path(folder).rglob("*.py"))
        for file in files or ([Path(own)] if own else []):
            if file.is_file():  # not within a zip file
                digest.update(file.read_bytes())
    return digest.hexdigest()


def _import_from(folder: Path, module: str, file: Path) -> None:
    if module in sys.modules and getattr(sys.modules[module], "__file__", None) != str(file):
        raise ValueError(f"imports: {file} has the name of another module. Rename it.")
    _search_in(folder)
    importlib.import_module(module)


def _import_module(name: str) -> None:
    """An installed one, or one in the working folder, which a command does not search by itself."""
    package = name.partition(".")[0]
    if package.isidentifier() and Path(package).is_dir() and package not in sys.modules:
        _search_in(Path.cwd())
    is_module = package.isidentifier() and not name.endswith(".py")
    if not is_module or (package not in sys.modules and not importlib.util.find_spec(package)):
        raise ValueError(f"imports: there is no file, module or package {name!r}.")
    importlib.import_module(name)


def _search_in(folder: Path) -> None:
    if str(folder) not in sys.path:
        sys.path.insert(0, str(folder))
