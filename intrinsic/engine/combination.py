"""What HIRE and AIRS share: members that all see every step, and all keep learning."""

import copy
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import torch
from gymnasium import spaces
from torch import Tensor, nn

from ...core.leaves import Leaf
from ...core.normalizers import NormalizerName
from ...core.options import checked
from ...core.spec import Spec
from ...core.transitions import Memo, Transitions
from ..method import ON_ARRIVAL, Method
from ..registry import find_method, shared_name, variant_options
from .member import Member, members_in

MAX_MEMBERS = 32

Members = Sequence[str | type[Method] | Mapping[str, Any]]


class Combination(Method):
    """A method made of methods. Subclasses say how the members' bonuses become one.

    Args:
        members: Each a name or class, or a mapping with that as "name" and options. A member's
            `weight` is relative, and 1 by default.
        member_normalize: For the members that do not state their own.
    """

    defaults = {"weight": 0.005, "normalize": "none"}
    whitens = False  # the option is for its members

    def __init__(
        self, spec: Spec, members: Members, member_normalize: NormalizerName = "centered"
    ) -> None:
        super().__init__()
        if isinstance(members, str) or not isinstance(members, Sequence):
            raise ValueError(f"members must be a list, such as ['e3b', 'rnd'], not {members!r}.")
        if not 1 <= len(members) <= MAX_MEMBERS:
            raise ValueError(f"members must list 1 to {MAX_MEMBERS} rewards, not {len(members)}.")
        built = [_build_member(spec, member, member_normalize) for member in members]
        self.members = nn.ModuleList(member for member, _ in built)
        self.weights = [weight for _, weight in built]
        names = [member.name for member, _ in built]
        self.labels = [f"{n}_{i}" if names.count(n) > 1 else n for i, n in enumerate(names)]

        methods = [member.method for member, _ in built]
        self.loss_needs_memo = any(method.loss_needs_memo for method in methods)
        self.uses_task_value = any(method.uses_task_value for method in methods)
        self.reads_captions = any(method.reads_captions for method in methods)
        self.reads_frames = any(method.reads_frames for method in methods)
        self.needs_rendering = any(method.needs_rendering for method in methods)
        contexts = [m.context_space for m in methods if m.context_space is not None]
        if contexts:
            low = np.concatenate([context.low.ravel() for context in contexts])
            high = np.concatenate([context.high.ravel() for context in contexts])
            self.context_space = spaces.Box(low, high, dtype=np.float32)
            self.context_is_skill = all(m.context_is_skill for _, m in self._with_context())

    def fuse(self, bonuses: Tensor, memo: Memo) -> Tensor:
        """The members' bonuses [members, T, B] to one, [T, B]."""
        raise NotImplementedError

    @classmethod
    def options_for_copy(cls, options: Mapping[str, Any]) -> dict[str, Any]:
        options = dict(options)
        if isinstance(members := options.get("members"), list | tuple):
            options["members"] = [_member_for_copy(member) for member in members]
        return options

    def wants_frames(self) -> bool:
        return any(member.method.wants_frames() for _, member, _ in self._each())

    def visit(self, batch: Transitions) -> tuple[Tensor, Memo]:
        bonuses, memo = [], self.observe(batch)
        for label, member, weight in self._each():
            bonus, noted = member.visit(batch)
            bonuses.append(weight * bonus)
            memo |= {f"{label}/{name}": value for name, value in noted.items()}
        fused = self.fuse(torch.stack(bonuses), memo)
        return self.score(batch, {**memo, ON_ARRIVAL: fused}), memo

    def score(self, batch: Transitions, memo: Memo) -> Tensor:
        if ON_ARRIVAL in memo:
            return memo[ON_ARRIVAL]
        bonuses = [w * member.score(batch, _part(memo, label)) for label, member, w in self._each()]
        return self.fuse(torch.stack(bonuses), memo)

    def adapt(self, batch: Transitions, memo: Memo, task_value: float | None) -> dict[str, Tensor]:
        return {
            f"{label}/{name}": value
            for label, member, _ in self._each()
            for name, value in member.update(batch, _part(memo, label), task_value).items()
        }

    def context(self) -> Tensor:
        return torch.cat([method.context().flatten(1) for _, method in self._with_context()], 1)

    def set_context(self, context: Tensor | None) -> None:
        for label, method in self._with_context():
            method.set_context(None if context is None else self._shares(context)[label])

    def relabel(self, memo: Memo, context: Tensor) -> Memo:
        for label, method in self._with_context():
            noted = method.relabel(_part(memo, label), self._shares(context)[label])
            memo = memo | {f"{label}/{name}": value for name, value in noted.items()}
        return memo

    def centered_members(self) -> list[str]:
        """The names of the members, nested ones too, whose bonus has its mean taken off."""
        return [each.name for each in members_in(self) if each.scaling.normalize == "centered"]

    def _with_context(self) -> list[tuple[str, Method]]:
        methods = ((label, member.method) for label, member, _ in self._each())
        return [(label, method) for label, method in methods if method.context_space is not None]

    def _shares(self, context: Tensor) -> dict[str, Tensor]:
        """Each member's part of a joined `context` [..., width], by its label."""
        spaces = ((label, member.method.context_space) for label, member, _ in self._each())
        widths = {label: space.low.size for label, space in spaces if space is not None}
        return dict(zip(widths, context.split(list(widths.values()), -1), strict=True))

    def _each(self) -> Iterator[tuple[str, Member, float]]:
        return zip(self.labels, self.members, self.weights, strict=True)  # pyright: ignore[reportReturnType]


def plain_members(member: Member, label: str, prefix: str = "") -> Iterator[tuple[str, Member]]:
    """`member`, or those within it that are no combination. Inner ones carry the outer's label."""
    if not isinstance(member.method, Combination):
        yield label, member
        return
    for name, inner, _ in member.method._each():
        yield from plain_members(inner, prefix + name, f"{prefix}{name}/")


def _build_member(spec: Spec, description: Any, normalize: str) -> tuple[Member, float]:
    options = dict(description) if isinstance(description, Mapping) else {"name": description}
    if "name" not in options:
        raise ValueError(f"The member {description!r} has no 'name'.")
    _, method = find_method(options.pop("name"))
    weight = checked("A member's weight", options.pop("weight", 1.0), float)
    variant, normalize_key = variant_options(method, options), shared_name(method, "normalize")
    # Centring would charge a language reward for every step in which nothing happens.
    if not (issubclass(method, Combination) or method.reads_captions or normalize_key in variant):
        options.setdefault(normalize_key, normalize)
    # Copied, so that no two optimisers train one encoder.
    inherited = copy.deepcopy(spec.inherited)
    if "gamma" in method.defaults or "gamma" in variant:
        inherited.pop("gamma", None)
    options = {shared_name(method, name): value for name, value in inherited.items()} | options
    member = Member(method, spec.observation_space, spec.action_space, spec.num_envs, options)
    _check_keys(member.spec.observations.leaves, spec.observations.leaves)
    return member, weight


def _check_keys(read: Sequence[Leaf], offered: Sequence[Leaf]) -> None:
    """A member's batches hold only the combination's leaves, and it finds its own by name."""
    paths = {leaf.path for leaf in offered}
    for leaf in read:
        if leaf.path in paths or () in paths:
            continue
        if leaf.window:
            raise ValueError(
                f"A member reads {leaf.name!r}, but its ranges must be among the combination's, "
                f"which are {[each.name for each in offered]}. Give keys= to the members alone."
            )
        raise ValueError(f"A member reads {leaf.name!r}, which the combination's keys leave out.")


def _member_for_copy(description: Any) -> Any:
    if isinstance(description, Mapping) and "name" in description:
        return find_method(description["name"])[1].options_for_copy(description)
    return description


def _part(memo: Memo, label: str) -> Memo:
    prefix = f"{label}/"
    return {name.removeprefix(prefix): memo[name] for name in memo if name.startswith(prefix)}
