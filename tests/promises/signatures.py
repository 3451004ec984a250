"""Describes functions and classes in the plain values that `compare.py` takes."""

import ast
import enum
import functools
import inspect
import itertools
import re
import textwrap
import typing

from promises.compare import REQUIRED

PLAIN = (type(None), bool, int, float, str)
PROTOCOLS = ("__call__", "__getitem__", "__iter__", "__len__")


def plain(value):
    """A default as one value, so that a list or a mapping may not even grow."""
    if type(value) in PLAIN:
        return value
    if isinstance(value, enum.Enum):
        return f"{type(value).__name__}.{value.name}"
    if isinstance(value, tuple | list):
        return f"[{', '.join(str(plain(item)) for item in value)}]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {plain(item)}" for key, item in value.items()) + "}"
    return getattr(value, "__name__", None) or repr(value)


def defaults_of(parameters):
    return {x.name: REQUIRED if x.default is x.empty else plain(x.default) for x in parameters}


def choices_of(parameters):
    """The values that each `Literal` parameter takes."""

    def literals(annotation):
        if typing.get_origin(annotation) is typing.Literal:
            return list(typing.get_args(annotation))
        return [value for part in typing.get_args(annotation) for value in literals(part)]

    return {x.name: values for x in parameters if (values := literals(x.annotation))}


def describe_function(function):
    """The default of each argument, and the place of those that may be given in order."""
    arguments, places = {}, {}
    for place, parameter in enumerate(inspect.signature(function).parameters.values(), 1):
        kind = parameter.kind
        if kind is parameter.VAR_KEYWORD:
            arguments["**"] = "any"
        elif kind is parameter.VAR_POSITIONAL:
            places["*"] = place
        elif kind is parameter.POSITIONAL_ONLY:  # its name is no part of any call
            arguments[f"#{place}"] = defaults_of([parameter])[parameter.name]
        else:
            arguments |= defaults_of([parameter])
            if kind is parameter.POSITIONAL_OR_KEYWORD:
                places[parameter.name] = place
    return {"arguments": arguments, "places": places}


def describe_class(cls):
    """The bases from other packages, and the public members that our own classes define."""
    ours = [base for base in cls.__mro__ if not _is_foreign(base)]
    bases = {base.__name__ for own in ours for base in own.__bases__ if _is_foreign(base)}
    names = {name for base in ours for name in _member_names(base)}
    names = sorted(name for name in names if name in PROTOCOLS or not name.startswith("_"))
    description = {
        "bases": sorted(bases - {"object"}),
        "members": names,
        "documented": [name for name in names if _is_documented(ours, name)],
        "methods": {},
        "constants": {},
    }
    for name in names:
        member = getattr(cls, name, NotImplemented)
        if inspect.isroutine(member) and callable(member):
            is_unbound = inspect.isfunction(inspect.getattr_static(cls, name))
            description["methods"][name] = describe_function(
                member.__get__(cls) if is_unbound else member
            )
        elif type(member) in PLAIN:
            description["constants"][name] = member
    if issubclass(cls, tuple):  # callers unpack it, so it may not grow either
        description["fields"] = ", ".join(cls._fields)
    return description


def describe(value):
    if inspect.isclass(value) and not _is_foreign(value):
        return describe_function(value) | describe_class(value)
    return describe_function(value) if inspect.isfunction(value) else {}


def without_undocumented(description):
    """For recording: each class keeps only the members that the API reference shows."""
    if not isinstance(description, dict):
        return description
    kept = {key: without_undocumented(value) for key, value in description.items()}
    if isinstance(shown := kept.get("documented"), list):
        del kept["documented"]
        kept["members"] = shown
        for kind in ("methods", "constants"):
            kept[kind] = {name: x for name, x in kept[kind].items() if name in shown}
    return kept


def _is_documented(classes, name):
    """Whether one of the classes documents it, and none marks it as private."""
    docs = [text for cls in classes for text in _docs_of(cls, name)]
    return bool(docs) and not any(":meta private:" in text for text in docs)


def _docs_of(cls, name):
    """Its docstring, the string after its assignment, or its entry under "Attributes:"."""
    if name in getattr(cls, "_fields", ()) or name in getattr(cls, "__dataclass_fields__", ()):
        yield "A field."
    attributes = (inspect.getdoc(cls) or "").partition("Attributes:")[2]
    yield from re.findall(rf"^ +{name}: .*", attributes, re.MULTILINE)
    for node in ast.walk(_syntax_of(cls)):
        if isinstance(node, ast.FunctionDef) and node.name == name and ast.get_docstring(node):
            yield ast.get_docstring(node)
        body = getattr(node, "body", None)
        for statement, following in itertools.pairwise(body if isinstance(body, list) else ()):
            is_text = isinstance(following, ast.Expr) and isinstance(following.value, ast.Constant)
            if is_text and re.match(rf"(self\.)?{name}(:| =)", ast.unparse(statement)):
                yield following.value.value


@functools.cache
def _syntax_of(cls):
    return ast.parse(textwrap.dedent(inspect.getsource(cls)))


def _is_foreign(cls):
    return not cls.__module__.startswith("wanderlust.")


def _member_names(cls):
    """What the class body defines, and what its methods assign to `self`."""
    yield from vars(cls)
    yield from inspect.get_annotations(cls)
    for node in ast.walk(_syntax_of(cls)):
        is_assigned = isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
        if is_assigned and ast.unparse(node.value) == "self":
            yield node.attr
