"""Additions pass. Whatever would break an old program fails, and is named."""

from typing import NamedTuple

import pytest

from promises import command_line, signatures, surface
from promises.compare import broken_promises
from promises.signatures import describe, describe_class
from wanderlust import intrinsic


def complaints(released, today):
    return list(broken_promises(released, today, ["f"]))


def released(name, size=3, *, keys=("a",), **options): ...


@pytest.mark.parametrize(
    "today",
    [
        lambda name, size=3, *, keys=("a",), **others: None,
        lambda name, size=3, more=0, *, keys=("a",), variant=None, **options: None,
        lambda name="rnd", size=3, keys=("a",), **options: None,
    ],
)
def test_a_function_may_accept_more(today):
    assert complaints(describe(released), describe(today)) == []


@pytest.mark.parametrize(
    ("today", "complaint"),
    [
        (lambda name, size=3, **options: None, "arguments > keys is gone."),
        (lambda name, size=3, *, keys=("a",): None, "arguments > ** is gone."),
        (lambda name, *, size=3, keys=("a",), **options: None, "places > size is gone."),
        (
            lambda name, size=4, *, keys=("a",), **options: None,
            "arguments > size was 3, and is now 4.",
        ),
        (
            lambda name, size, *, keys=("a",), **options: None,
            "arguments > size was 3, and is now '(required)'.",
        ),
        (
            lambda name, size=3, *, keys=("a", "b"), **options: None,
            "arguments > keys was '[a]', and is now '[a, b]'.",
        ),
        (
            lambda name, more=0, size=3, *, keys=("a",), **options: None,
            "places > size was 2, and is now 3.",
        ),
        (
            lambda name, size=3, *, keys=("a",), seed, **options: None,
            "arguments > seed is new, and has no default.",
        ),
    ],
)
def test_a_break_in_a_function_is_named(today, complaint):
    assert complaints(describe(released), describe(today)) == [f"f > {complaint}"]


class Released:
    whitens = True

    def __init__(self):
        self.name, self.device, self._private = "rnd", "cpu", 0

    def reset(self, mask=None): ...


class Grown(Released):
    def health(self): ...


class Broken:
    whitens = False

    def __init__(self):
        self.name = "rnd"

    def reset(self, mask): ...


class Pair(NamedTuple):
    batch: int
    bonus: int


class Triple(NamedTuple):
    batch: int
    bonus: int
    metrics: int


def test_a_class_may_gain_members_but_not_lose_or_change_them(monkeypatch):
    monkeypatch.setattr(signatures, "_is_foreign", lambda cls: cls.__module__ != __name__)
    assert complaints(describe(Released), describe(Grown)) == []
    assert complaints(describe(Released), describe(Broken)) == [
        "f > members > device is gone.",
        "f > methods > reset > arguments > mask was None, and is now '(required)'.",
        "f > constants > whitens was True, and is now False.",
    ]
    assert complaints(describe_class(Pair), describe_class(Triple)) == [
        "f > fields was 'batch, bonus', and is now 'batch, bonus, metrics'."
    ]


def test_a_name_that_is_no_longer_exported_is_named(monkeypatch):
    before = surface.describe_module("wanderlust.intrinsic")
    monkeypatch.setattr(intrinsic, "__all__", [x for x in intrinsic.__all__ if x != "Spec"])
    after = surface.describe_module("wanderlust.intrinsic")
    assert complaints(before, after) == ["f > Spec is gone."]
    assert complaints(after, before) == []


def test_a_reward_may_not_begin_to_choose_a_shared_option(monkeypatch):
    before = surface.describe_reward("rnd")
    _, method = surface.internal("find_method")("rnd")
    monkeypatch.setattr(method, "defaults", {**method.defaults, "epochs": 4})
    assert complaints(before, surface.describe_reward("rnd")) == [
        "f > defaults > epochs was 1, and is now 4."
    ]


def test_a_config_may_not_change_a_value_or_begin_to_set_an_option():
    command = "wanderlust train reward=rnd"
    before = command_line.describe_config(command)
    after = command_line.describe_config(f"{command} agent.lr=0.5 reward.weight=2 +new=1")
    assert complaints(before, after) == [
        "f > agent > lr was 0.001, and is now 0.5.",
        "f > reward was '{name: rnd}', and is now '{name: rnd, weight: 2}'.",
    ]
