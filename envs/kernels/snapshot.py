"""Copies of a task's rules that no later edit can reach, named by all that they contain.

Numba builds the helpers and constants that a function reads into its code. It then keeps that
code, in memory and on disk, without watching them. So it is given copies: of the rules, of
every function that they reach, and of every value that these read. A change to any of them
gives other copies under another name, which Numba has not seen.
"""

import dis
import enum
import functools
import hashlib
import pickle
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any

import numba
import numpy as np
from numba.extending import register_jitable

from .episode import run_env
from .task import Rules, plain_function

# Numba has its own code for what is in these.
_LIBRARIES = {"builtins", "math", "cmath", "operator", "_operator", "numpy"}
_CONSTANTS = (int, float, complex, str, bytes, type(None), np.generic, np.dtype)


class Snapshot(ModuleType):
    """Holds `begin`, `advance`, `observe` and `run_env`. Numba reads a module's attributes."""

    def __reduce__(self) -> tuple[Any, ...]:
        return str, (self.__name__,)  # Numba's cache key holds the pickle of a kernel's closure


_SNAPSHOTS: dict[str, Snapshot] = {}


def snapshot_of(rules: Rules, check_bounds: bool = False) -> Snapshot:
    """The rules as they stand now. Equal rules give the same object.

    Args:
        check_bounds: Make users' functions raise on an index past the end of an array.
    """
    copier = _Copier()
    originals = {**rules._asdict(), "run_env": run_env}
    copies = {role: copier.copy(function, role) for role, function in originals.items()}
    copier.note(check_bounds)
    name = f"rules_{copier.digest.hexdigest()[:24]}"
    if name not in _SNAPSHOTS:
        for original, copy in copier.functions.items():
            copy.__qualname__ = f"{name}.{original.__qualname__}"  # names its machine code
            is_ours = str(original.__module__).startswith(f"{__package__}.")
            checks = {"boundscheck": True} if check_bounds and not is_ours else {}
            register_jitable(forceinline=True, **checks)(copy)
        _SNAPSHOTS[name] = Snapshot(name)
        vars(_SNAPSHOTS[name]).update(copies)
    return _SNAPSHOTS[name]


class _Copier:
    """Copies values, and notes each in one digest."""

    def __init__(self) -> None:
        self.digest = hashlib.sha256()
        self.functions: dict[FunctionType, FunctionType] = {}  # each original's copy
        self._callers: list[FunctionType] = []

    def note(self, *facts: Any) -> None:
        self.digest.update(repr(facts).encode())

    def copy(self, value: Any, name: str, attributes: frozenset[str] = frozenset()) -> Any:
        """A copy of what a function reads as `name`. Of a module, only `attributes` are kept."""
        value = plain_function(value)
        self.note(name, type(value).__name__)
        if isinstance(value, enum.Enum | enum.EnumType):
            members: Any = value if isinstance(value, enum.EnumType) else type(value)
            self.note(value, [(member.name, member.value) for member in members])
        elif isinstance(value, _CONSTANTS):
            self.digest.update(pickle.dumps(value))
        elif isinstance(value, np.ndarray):
            self.note(value.dtype, value.shape)
            self.digest.update(value.tobytes())
            return value.copy()
        elif isinstance(value, tuple):
            self.note(len(value), getattr(value, "_fields", None))
            return tuple.__new__(type(value), [self.copy(item, name) for item in value])
        elif isinstance(value, type) and hasattr(value, "_fields"):  # a named tuple's class
            self.note(
                value.__name__, vars(value).get("_fields"), vars(value).get("_field_defaults")
            )
        elif _is_from_a_library(value):
            if value is np and "random" in attributes:
                raise self._refusal(f"{name}.random", np.random)
            self.note(getattr(value, "__module__", None), getattr(value, "__name__", value))
        elif isinstance(value, FunctionType):
            return self._copy_function(value)
        elif isinstance(value, ModuleType) and value.__name__ not in ("random", "numpy.random"):
            return self._copy_module(value, name, attributes)
        else:
            raise self._refusal(name, value)
        return value

    def _copy_module(self, module: ModuleType, name: str, attributes: frozenset[str]) -> ModuleType:
        copy = ModuleType(module.__name__)
        for key in sorted(attributes & vars(module).keys()):
            # Without `key`, the search ends even among modules that import each other.
            setattr(copy, key, self.copy(vars(module)[key], f"{name}.{key}", attributes - {key}))
        return copy

    def _copy_function(self, function: FunctionType) -> FunctionType:
        if function in self._callers:
            raise ValueError(f"{function.__name__} calls itself, which rules cannot. Use a loop.")
        if function not in self.functions:
            self._callers.append(function)
            self.functions[function] = self._copy_with_all_that_it_reads(function)
            self._callers.pop()
        self.note(list(self.functions).index(function))
        return self.functions[function]

    def _copy_with_all_that_it_reads(self, function: FunctionType) -> FunctionType:
        code = function.__code__
        self.note(_meaning(code))
        global_names, names = _names_in(code)
        scope = {"__name__": __name__}
        for name in sorted(global_names & function.__globals__.keys()):
            scope[name] = self.copy(function.__globals__[name], name, names)
        cells = zip(code.co_freevars, function.__closure__ or (), strict=True)
        closure = [CellType(self.copy(cell.cell_contents, name, names)) for name, cell in cells]
        defaults = self.copy(function.__defaults__, "a default argument")
        copy = FunctionType(code, scope, function.__name__, defaults, tuple(closure))
        keywords = function.__kwdefaults__ or {}
        copy.__kwdefaults__ = {name: self.copy(value, name) for name, value in keywords.items()}
        return copy

    def _refusal(self, name: str, value: Any) -> ValueError:
        return ValueError(
            f"{self._callers[-1].__name__} reads {name}, a {type(value).__name__}. Rules can read "
            "numbers, tuples, NumPy arrays, enums and plain functions. They draw random numbers "
            "from `rng` alone, with random_int, random_uniform or random_normal."
        )


def _is_from_a_library(value: Any) -> bool:
    if value is numba or isinstance(value, np.ufunc | numba.types.Type):
        return True
    home = value.__name__ if isinstance(value, ModuleType) else getattr(value, "__module__", None)
    return str(home).partition(".")[0] in _LIBRARIES and not str(home).startswith("numpy.random")


def _meaning(code: CodeType) -> tuple[Any, ...]:
    """What decides the behaviour of `code`, without its place in a file."""
    constants = [_meaning(x) if isinstance(x, CodeType) else x for x in code.co_consts]
    names = code.co_names, code.co_varnames, code.co_freevars, code.co_cellvars
    return code.co_code, code.co_exceptiontable, code.co_argcount, code.co_flags, constants, names


@functools.cache
def _names_in(code: CodeType) -> tuple[frozenset[str], frozenset[str]]:
    """The global names that `code` reads, and the attributes, with those of its inner functions."""
    steps = list(dis.get_instructions(code))
    global_names = {step.argval for step in steps if step.opname == "LOAD_GLOBAL"}
    attributes = {step.argval for step in steps if step.opname in ("LOAD_ATTR", "LOAD_METHOD")}
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            inner_globals, inner_attributes = _names_in(constant)
            global_names |= inner_globals
            attributes |= inner_attributes
    return frozenset(global_names), frozenset(attributes)
