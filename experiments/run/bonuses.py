"""Each method's own bonus, which a reward hands on only after normalising and fusing."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

import torch
from torch import Tensor

from ...core.transitions import Memo
from ...intrinsic import IntrinsicReward, Method, Transitions
from ...intrinsic.engine.combination import Combination
from ...intrinsic.engine.member import Member

Visit = Callable[[Transitions], tuple[Tensor, Memo]]


@contextmanager
def raw_bonus_means(reward: IntrinsicReward | None) -> Iterator[dict[str, float]]:
    """Yields a dict that afterwards holds each method's mean raw bonus as `bonus/<label>`."""
    methods = {} if reward is None else dict(_methods(reward.method, reward.name, ""))
    totals: dict[str, Tensor] = {}
    means: dict[str, float] = {}

    def tapped(label: str, visit: Visit, batch: Transitions) -> tuple[Tensor, Memo]:
        raw, memo = visit(batch)
        if raw.shape == batch.shape:  # the reward itself refuses any other
            seen = torch.stack([torch.where(batch.valid, raw, 0).double().sum(), batch.valid.sum()])
            totals[label] = totals.get(label, 0) + seen
        return raw, memo

    # Only for the while, so that no copy of the reward carries the tap.
    for label, method in methods.items():
        vars(method)["visit"] = partial(tapped, label, method.visit)
    try:
        yield means
    finally:
        for method in methods.values():
            del vars(method)["visit"]
    for label, (total, count) in totals.items():
        means[f"bonus/{label}"] = float(total / count.clamp(min=1))


def _methods(method: Method, label: str, prefix: str) -> Iterator[tuple[str, Method]]:
    """The methods that are no combination. Those of an inner combination carry its label."""
    if not isinstance(method, Combination):
        yield label, method
        return
    for name, member in zip(method.labels, method.members, strict=True):
        assert isinstance(member, Member)
        yield from _methods(member.method, prefix + name, f"{prefix}{name}/")
