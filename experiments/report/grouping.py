"""Sorts runs into methods and tasks by what differs in their configs."""

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Any, TypeVar

from ...core.options import unknown
from ..config.choices import group_choices
from ..config.rewards import reward_label
from .overrides import NAMES, TASK_PREFIXES, WRAPPERS, Settings, best_group, defaults_for, flatten
from .records import Run, one_line

# These belong to a task's protocol: a method may have other values on another task.
# ELLM's candidates are the task's own vocabulary.
PER_TASK = ("total_steps", "stop_at_success", "env.*", "eval.*", "reward.candidates")
LONGEST_VALUE = 60
LABEL_OPTIONS = ("variant", "shared_variant", "log")
LOGGING = "env.metrics"  # changes nothing that is learnt
UNSET = ""  # no value is written so: empty text has quotes

Item = TypeVar("Item")
Key = TypeVar("Key", bound=Hashable)


@dataclass
class PlacedRun:
    """A run with its row and column. Runs with the same row and column have equal `settings`."""

    run: Run
    group: str
    settings: Settings
    defaults: Settings
    task: str
    method: str = ""

    def get(self, key: str) -> str:
        return self.settings.get(key, UNSET)


def place_runs(
    runs: Sequence[Run], per_task: Sequence[str] = (), ignore: Sequence[str] = ()
) -> list[PlacedRun]:
    """Name the task and method of runs that have a config.

    Args:
        per_task: Patterns of further keys that may differ between a method's tasks.
        ignore: Patterns of keys that may differ even within a task.
    """
    flat = [flatten(run.config) for run in runs]
    keys = {key for settings in flat for key in settings} - set(NAMES)
    ignored = _matching(keys, ignore, must_match=True) | {LOGGING}
    protocol = _matching(keys, PER_TASK) | _matching(keys, per_task, must_match=True)
    flat = [{key: x for key, x in settings.items() if key not in ignored} for settings in flat]

    placed = []
    tasks = _task_names(runs, flat)
    for task, indices in group_by(range(len(runs)), tasks.__getitem__).items():
        configs = [runs[i].config | {"seed": 0} for i in indices]
        group = best_group(configs)
        for i in indices:
            defaults = defaults_for(runs[i].config, group)
            defaults = {key: x for key, x in defaults.items() if key not in ignored}
            # An option that is newer than a run counts as being at its default.
            placed.append(PlacedRun(runs[i], group, defaults | flat[i], defaults, task))
    _name_methods(placed, protocol, ignored)
    return placed


def group_by(items: Iterable[Item], key: Callable[[Item], Key]) -> dict[Key, list[Item]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return dict(groups)


def varies(runs: Iterable[PlacedRun], key: str) -> bool:
    return len({run.get(key) for run in runs}) > 1


def _matching(keys: set[str], patterns: Sequence[str], must_match: bool = False) -> set[str]:
    found = set()
    for pattern in patterns:
        matches = {key for key in keys if fnmatchcase(key, pattern)}
        if must_match and not matches:
            raise unknown("setting", pattern, keys, list_all=False)
        found |= matches
    return found


def _task_names(runs: Sequence[Run], flat: Sequence[Settings]) -> list[str]:
    """The ID with the environment's own arguments and wrappers, since those make another task."""
    names = []
    for run, settings in zip(runs, flat, strict=True):
        arguments = sorted(
            f"{key.removeprefix('env.kwargs.').removeprefix('env.')}={value}"
            for key, value in settings.items()
            if key.startswith(TASK_PREFIXES) or key == WRAPPERS
        )
        names.append(" ".join([run.config["env"]["id"], *arguments]))
    return list(map(_readable(names).__getitem__, names))


def _name_methods(runs: list[PlacedRun], protocol: set[str], ignored: set[str]) -> None:
    """A family shares its agent and reward label. Its methods are named by what else differs."""
    usual = {
        task: {key: _commonest(run.get(key) for run in members) for key in protocol}
        for task, members in group_by(runs, lambda run: run.task).items()
    }
    by_agent = group_by(runs, lambda x: x.run.config["agent"]["name"])
    for agent, peers in by_agent.items():
        for label, family in _reward_names(peers, protocol | ignored):
            for run in family:
                run.method = f"{agent} + {label}" if len(by_agent) > 1 else label
            stated = _stated_in(label, family[0].run.config["reward"])
            keys = {key for run in family for key in run.settings} - {*NAMES, *stated}
            for key in sorted(keys, key=lambda key: (not key.startswith("reward."), key)):
                if key in protocol:
                    tasks = group_by(family, lambda run: run.task).values()
                    if any(varies(members, key) for members in tasks):
                        _mark(family, key, [usual[run.task][key] for run in family])
                elif varies(family, key):
                    _mark(family, key, [run.defaults.get(key, UNSET) for run in family])
                elif _is_notable(family, key, peers if key.startswith("agent.") else runs):
                    _mark(family, key, [UNSET] * len(family))
    readable = _readable([run.method for run in runs])
    for run in runs:
        run.method = readable[run.method]


def _reward_names(runs: list[PlacedRun], free: set[str]) -> Iterator[tuple[str, list[PlacedRun]]]:
    """Each label, such as "e3b (log)", with its runs.

    Where labels would part runs by a key that is `free` to vary, the bare name takes their place.
    """

    def label(run: PlacedRun, without: Collection[str] = ()) -> str:
        options = run.run.config["reward"].items()
        return reward_label({key: x for key, x in options if f"reward.{key}" not in without})

    for name, namesakes in group_by(runs, lambda x: x.run.config["reward"]["name"]).items():
        by_label = group_by(namesakes, label)
        if len({label(run, free) for run in namesakes}) < len(by_label):
            yield name, namesakes
        else:
            yield from by_label.items()


def _stated_in(label: str, reward: Mapping[str, Any]) -> set[str]:
    """The keys whose values can be read from `label`, since another value would change it."""
    if label != reward_label(reward):
        return set()
    changed = {key: {**reward, key: not reward.get(key)} for key in LABEL_OPTIONS}
    return {f"reward.{key}" for key, other in changed.items() if reward_label(other) != label}


def _mark(family: list[PlacedRun], key: str, expected: list[str]) -> None:
    """Add `key` to the runs' names: to all of them, or where its value is not the expected one.

    Defaults differ between suites, so a method may hold several values and yet be untuned.
    A sweep over values holds the same ones on each task. The reading with fewer rows is taken.
    """
    values = [run.get(key) for run in family]
    changes = [None if x == usual else x for x, usual in zip(values, expected, strict=True)]
    is_clear = UNSET not in changes  # None and UNSET would both leave no mark
    marks = changes if is_clear and len(set(changes)) <= len(set(values)) else values
    for run, mark in zip(family, marks, strict=True):
        if mark:
            run.method += f" {key.removeprefix('reward.')}={_shortened(mark)}"


def _is_notable(family: list[PlacedRun], key: str, others: list[PlacedRun]) -> bool:
    """Whether a setting that a whole family shares belongs in its name."""
    if all(run.get(key) == run.defaults.get(key) for run in family):
        return False
    if key.startswith("reward."):  # a user's own reward has defaults that are not known here
        return family[0].get("reward.name") in group_choices("reward")
    return varies(others, key)


def _shortened(value: str) -> str:
    """A prompt would fill the table. The digest keeps prompts apart that begin alike."""
    digest = hashlib.sha256(value.encode(errors="replace")).hexdigest()[:8]
    return value if len(value) <= LONGEST_VALUE else f"{value[: LONGEST_VALUE // 2]}…{digest}"


def _commonest(values: Iterable[str]) -> str:
    counts = Counter(values)
    return max(sorted(counts), key=counts.__getitem__)


def _readable(names: Iterable[str]) -> dict[str, str]:
    """Each name on one line and with a tuner's long numbers rounded, yet still distinct."""
    short = {
        name: one_line(re.sub(r"\d+\.\d{8,}(e-?\d+)?", lambda x: f"{float(x[0]):.3g}", name))
        for name in names
    }
    uses = Counter(short.values())
    return {name: x if uses[x] == 1 else repr(name)[1:-1] for name, x in short.items()}
