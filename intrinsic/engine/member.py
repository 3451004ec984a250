"""A method with its own whitening, normaliser and optimiser: the unit that rewards combine."""

import math
import warnings
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np
import torch
from gymnasium import spaces
from torch import Tensor, nn

from ...core.compiled import compiles, loop
from ...core.minibatches import valid_rows
from ...core.nets.encoders import SpaceEncoder
from ...core.nets.whitening import LeafWhitening, Whitener
from ...core.normalizers import Normalizer, make_normalizer
from ...core.options import pick_options
from ...core.registered import Registered
from ...core.spec import Spec
from ...core.transitions import Memo, Transitions
from ..memory.counts import CountTable
from ..method import Method
from ..nets.convolutions import ConvEncoder
from ..registry import default_options, find_method, variant_options
from .learner import Learner
from .options import Normalization, inherited_options, own_options, with_defaults


class Member(nn.Module):
    """Gives a method's normalised, unweighted bonus.

    Args:
        options: For the method, its `Spec`, its `Normalization` and its `Learner`.
        owners: Whatever else takes some of `options`. Any other option is refused.
    """

    whitener = Registered[Whitener]()
    normalizer = Registered[Normalizer]()
    method = Registered[Method]()
    raw_sums = Registered[Tensor]()  # of the raw bonuses, and of the valid rows
    untracked = ("_was_outgrown",)

    def __init__(
        self,
        method: str | type[Method],
        observation_space: spaces.Space,
        action_space: spaces.Space,
        num_envs: int,
        options: Mapping[str, Any],
        owners: tuple[Callable[..., Any], ...] = (),
    ) -> None:
        super().__init__()
        self.name, method = find_method(method)
        self.options = with_defaults(self.name, method, options, owners)
        stated = variant_options(method, options) | dict(options)

        spec_options = pick_options(Spec, self.options)
        if not method.whitens:
            spec_options["whiten"] = "none"
        self.spec = Spec(observation_space, action_space, num_envs, **spec_options)
        self.spec.inherited = inherited_options(method, stated, self.options)
        self.whitener = self.spec.whitener
        self.scaling = scaling = Normalization(**pick_options(Normalization, self.options))
        self.normalizer = make_normalizer(
            scaling.normalize, scaling.normalize_horizon, num_envs, scaling.gamma
        )
        self.method = method(self.spec, **own_options(self.name, method, self.options))
        self.learner = Learner(self.method, self.whitener, **pick_options(Learner, self.options))
        parts = list(_own_modules(self.method))
        has_encoder = any(isinstance(part, SpaceEncoder | ConvEncoder) for part in parts)
        self.reads_whitened = has_encoder and any(self.whitener.is_whitened)
        whitened = [scale for scale in self.whitener.scales if isinstance(scale, LeafWhitening)]
        self._warm_up_statistics = whitened if self.spec.warm_up_steps else []
        self._was_outgrown = False  # in the latest update
        self._inner = [part for part in parts if isinstance(part, Member)]
        self._tables = [part for part in parts if isinstance(part, CountTable) and part.evicts]
        self.register_buffer("raw_sums", torch.zeros(2, dtype=torch.float64), persistent=False)
        if not whitened and not self._inner:  # a combination hands the option to its members
            self._warn_of_idle_warm_up(default_options(method, options).get("warm_up_steps", 0))

    def visit(self, batch: Transitions) -> tuple[Tensor, Memo]:
        """Observe [T, N] new transitions. Returns their bonus [T, N] and their memo."""
        if self.reads_whitened and self.training:
            self.whitener.scale_by_first_moves(batch)
        raw, memo = self.method.visit(batch)
        for name, value in memo.items():
            if not isinstance(value, Tensor) or value.shape[:2] != batch.shape:
                raise ValueError(f"{self.name}'s memo entry {name!r} is not a [T, N, ...] tensor.")
        raw = self._tallied(raw, batch)
        if not self._warm_up_statistics:
            return self.normalizer.advance(raw, batch.valid), memo
        is_paid = batch.valid & self._is_warm()
        return torch.where(is_paid, self.normalizer.advance(raw, is_paid), 0), memo

    def take_raw_mean(self) -> float:
        """The method's mean bonus before normalising, over the visits since the last call."""
        total, count = self.raw_sums.tolist()
        self.raw_sums.zero_()
        return total / max(count, 1)

    def score(self, batch: Transitions, memo: Memo) -> Tensor:
        """The bonus [T, B] under the present networks and statistics."""
        bonus = self.normalizer(self._checked(self.method.score(batch, memo), batch))
        return torch.where(self._is_warm(), bonus, 0) if self._warm_up_statistics else bonus

    def update(self, batch: Transitions, memo: Memo, task_value: float | None) -> dict[str, Tensor]:
        """Refresh the whitening and train. Returns scalars to log."""
        was_provisional, scales = self.is_provisional(), self.whitener.vector_scales()
        was_warm = all(each.seen >= self.spec.warm_up_steps for each in self._warm_up_statistics)
        self.whitener.refresh(batch.next_obs, valid_rows(batch))
        if was_provisional and self.reads_whitened and not self.whitener.is_provisional:
            self.method.after_whitening(batch, memo)
        metrics = self.learner.fit(batch, memo) if was_warm else {}
        if self._tables:
            metrics["table_fill"] = torch.stack([table.fill() for table in self._tables]).max()
        for table in self._tables:
            table.make_room()
        metrics |= self.method.adapt(batch, memo, task_value)
        # The bonuses so far were on another scale, and would skew the statistics for good.
        is_outgrown = self.reads_whitened and self.whitener.has_outgrown(scales)
        self._was_outgrown = is_outgrown or any(member._was_outgrown for member in self._inner)
        if self._was_outgrown or (was_provisional and not self.is_provisional()):
            self.normalizer.expire()
        return metrics

    def is_provisional(self) -> bool:
        """Whether the bonus, or that of a member within, still rests on provisional scaling."""
        own = self.reads_whitened and self.whitener.is_provisional
        return own or any(member.is_provisional() for member in self._inner)

    def warm_up_left(self) -> int:
        """How many more steps the whitening must see before a bonus is paid."""
        seen = (int(each.count) for each in self._warm_up_statistics)
        return max(0, self.spec.warm_up_steps - next(seen, self.spec.warm_up_steps))

    def _warn_of_idle_warm_up(self, preset: int) -> None:
        """A run's settings repeat the variant's value, `preset`, so only another is the user's."""
        if self.spec.warm_up_steps not in (0, preset):
            warnings.warn(
                f"warm_up_steps={self.spec.warm_up_steps} has no effect on {self.name}, which "
                "whitens no part of this observation. Its bonus is paid from the first step.",
                stacklevel=2,
            )

    def _is_warm(self) -> Tensor:
        """Whether the warm-up is over, as a scalar on the device, which a graph can read."""
        return self._warm_up_statistics[0].count >= self.spec.warm_up_steps

    def _tallied(self, raw: Tensor, batch: Transitions) -> Tensor:
        """`_checked`, and added to `raw_sums`."""
        valid = batch.valid
        if compiles(raw) and raw.shape == valid.shape:
            masked = raw.float().numpy().copy()
            if _mask_and_tally(masked, valid.contiguous().numpy(), self.raw_sums.numpy()):
                return torch.from_numpy(masked)
        raw = self._checked(raw, batch)
        self.raw_sums.add_(torch.stack([raw.double(), valid.double()]).sum((1, 2)))
        return raw

    def _checked(self, raw: Tensor, batch: Transitions) -> Tensor:
        if raw.shape != batch.shape:
            raise ValueError(
                f"{self.name} must score one value per transition, {batch.shape}, "
                f"but gave {tuple(raw.shape)}."
            )
        raw = torch.where(batch.valid, raw.float(), 0)
        # Only on the CPU, where looking costs no transfer.
        if raw.is_cpu and not raw.isfinite().all():
            raise FloatingPointError(f"{self.name} scored NaN or infinity on finite input.")
        return raw


@loop
def _mask_and_tally(raw: np.ndarray, valid: np.ndarray, sums: np.ndarray) -> bool:
    """Zero the invalid rows of `raw` [T, N]. Tally the others if they are finite, and say so."""
    total = count = 0.0
    for t in range(len(raw)):
        for env in range(raw.shape[1]):
            if valid[t, env]:
                total += raw[t, env]
                count += 1
            else:
                raw[t, env] = 0
    if not math.isfinite(total):
        return False
    sums[0] += total
    sums[1] += count
    return True


def members_in(module: nn.Module) -> list[Member]:
    """Every `Member` that `module` is or holds, each before those within it."""
    return [part for part in module.modules() if isinstance(part, Member)]


def _own_modules(module: nn.Module) -> Iterator[nn.Module]:
    """`module` and all within it, but for what is inside a `Member`, which looks after that."""
    yield module
    if not isinstance(module, Member):
        for child in module.children():
            yield from _own_modules(child)
