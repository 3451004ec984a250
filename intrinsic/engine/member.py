"""A method with its own whitening, normaliser and optimiser: the unit that rewards combine."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any

import torch
from gymnasium import spaces
from torch import Tensor, nn

from ...core.minibatches import valid_rows
from ...core.normalizers import NormalizerName, make_normalizer
from ...core.options import PositiveFraction, Range, parameters_of, pick_options, refuse_unknown
from ...core.spec import Spec
from ...core.transitions import Memo, Transitions
from ..method import Method
from ..registry import find_method
from .learner import Learner


@dataclass(frozen=True)
class Normalization:
    """How the raw bonus is scaled.

    Attributes:
        normalize_horizon: About how many of the latest transitions the statistics reflect.
        gamma: The agent's discount, for "return_std" and for shaping.
    """

    normalize: NormalizerName = "std"
    normalize_horizon: Annotated[float, Range(2)] | None = None
    gamma: PositiveFraction = 0.99


class Member(nn.Module):
    """Gives a method's normalised, unweighted bonus.

    Args:
        options: For the method, its `Spec`, its `Normalization` and its `Learner`.
        owners: Whatever else takes some of `options`. Any other option is refused.
    """

    raw_total: Tensor
    raw_count: Tensor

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
        self.options = {**method.defaults, **options}
        takers = (method, Spec, Normalization, Learner, *owners)
        refuse_unknown(f"{self.name} option", options, *takers)
        for name, parameter in parameters_of(method).items():
            if parameter.default is parameter.empty and name not in self.options:
                raise ValueError(f"The reward {self.name!r} needs the option {name}=.")

        spec_options = pick_options(Spec, self.options)
        if not method.whitens:
            spec_options["whiten"] = "none"
        self.spec = Spec(observation_space, action_space, num_envs, **spec_options)
        inheritable = {*parameters_of(Spec), *parameters_of(Learner), "gamma"}
        self.spec.inherited = {name: options[name] for name in options if name in inheritable}
        self.whitener = self.spec.whitener
        self.scaling = scaling = Normalization(**pick_options(Normalization, self.options))
        self.normalizer = make_normalizer(
            scaling.normalize, scaling.normalize_horizon, num_envs, scaling.gamma
        )
        self.method = method(self.spec, **pick_options(method, self.options))
        self.learner = Learner(self.method, **pick_options(Learner, self.options))
        for name in ("raw_total", "raw_count"):
            self.register_buffer(name, torch.zeros((), dtype=torch.float64), persistent=False)

    def visit(self, batch: Transitions) -> tuple[Tensor, Memo]:
        """Observe [T, N] new transitions. Returns their bonus [T, N] and their memo."""
        raw, memo = self.method.visit(batch)
        for name, value in memo.items():
            if not isinstance(value, Tensor) or value.shape[:2] != batch.shape:
                raise ValueError(f"{self.name}'s memo entry {name!r} is not a [T, N, ...] tensor.")
        raw = self._checked(raw, batch)
        self.raw_total += raw.sum(dtype=torch.float64)
        self.raw_count += batch.valid.sum()
        return self.normalizer.advance(raw, batch.valid), memo

    def take_raw_mean(self) -> float:
        """The method's mean bonus before normalising, over the visits since the last call."""
        mean = float(self.raw_total / self.raw_count.clamp(min=1))
        self.raw_total.zero_()
        self.raw_count.zero_()
        return mean

    def score(self, batch: Transitions, memo: Memo) -> Tensor:
        """The bonus [T, B] under the present networks and statistics."""
        return self.normalizer(self._checked(self.method.score(batch, memo), batch))

    def update(self, batch: Transitions, memo: Memo, task_value: float | None) -> dict[str, Tensor]:
        """Refresh the whitening and train. Returns scalars to log."""
        self.whitener.refresh(batch.next_obs, valid_rows(batch))
        return {**self.learner.fit(batch, memo), **self.method.adapt(batch, memo, task_value)}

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
