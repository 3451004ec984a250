"""Finds what today's surface has lost or changed against a release's.

A surface is made of mappings, which may gain entries, lists of names, which may gain names, and
single values, which must stay as they are.
"""

REQUIRED = "(required)"


def broken_promises(released, today, path=()):
    """One sentence for each thing that a program written for `released` would miss."""
    where = " > ".join(map(str, path))
    if isinstance(released, dict) and isinstance(today, dict):
        for name, value in released.items():
            if name in today:
                yield from broken_promises(value, today[name], (*path, name))
            else:
                yield f"{where} > {name} is gone."
        for name, value in today.items():
            if value == REQUIRED and name not in released:
                yield f"{where} > {name} is new, and has no default."
    elif isinstance(released, list) and isinstance(today, list):
        yield from (f"{where} > {name} is gone." for name in released if name not in today)
    elif released not in (today, REQUIRED):  # a required argument may gain a default
        yield f"{where} was {released!r}, and is now {today!r}."
