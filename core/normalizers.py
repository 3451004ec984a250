"""Running statistics that put bonuses on a known scale.

Statistics advance one time row after another, and each row is scaled by the statistics that
include it. So T calls with one row give the same bonuses as one call with T rows.
"""

import math
from typing import Literal

import numpy as np
import torch
from torch import Tensor, nn

from .compiled import compiles, loop
from .distributed import RankAware
from .env_state import EnvState
from .registered import Registered

NormalizerName = Literal["none", "std", "return_std", "centered", "minmax"]
WITHOUT_HORIZON = ("none", "minmax")
CENTERED_HORIZON = 100_000
LARGEST = torch.finfo(torch.float32).max


def discounted_scan(decay: Tensor, values: Tensor, initial: Tensor) -> Tensor:
    """x[t] = decay[t] * x[t - 1] + values[t] along the first axis, in log2(T) passes."""
    if len(values) > 1 and _can_loop(decay, values, initial) and initial.ndim < values.ndim:
        whole = torch.broadcast_tensors(decay, values, initial)
        if whole[0].shape == values.shape:
            factors, sums = (x.reshape(len(values), values[0].numel()) for x in whole[:2])
            sums = sums.clone(memory_format=torch.contiguous_format)
            start = whole[2][0].flatten().contiguous()
            _scan_in_place(factors.contiguous().numpy(), sums.numpy(), start.numpy())
            return sums.view(values.shape)
    span = 1
    while span < len(values):
        values = torch.cat([values[:span], values[span:] + decay[span:] * values[:-span]])
        decay = torch.cat([decay[:span], decay[span:] * decay[:-span]])
        span *= 2
    return values + decay * initial


def _can_loop(*tensors: Tensor) -> bool:
    """Whether all are plain floats of one type on the CPU."""
    dtype = tensors[0].dtype
    alike = all(compiles(x) and x.dtype == dtype and not x.requires_grad for x in tensors)
    return alike and dtype in (torch.float32, torch.float64)


@loop
def _scan_in_place(decay: np.ndarray, values: np.ndarray, initial: np.ndarray) -> None:
    for t in range(len(values)):
        for i in range(values.shape[1]):
            values[t, i] += decay[t, i] * (values[t - 1, i] if t else initial[i])


class RunningMoments(RankAware):
    """The mean and deviation of a stream of scalars.

    Among R ranks each value counts R times, standing in for those that the others see meanwhile.
    The mean of the ranks' sums is then the sum over all values, with nothing else to remember.

    Args:
        horizon: A value's weight falls to about 1/e after this many more. None keeps all alike.
    """

    sums = Registered[Tensor]()

    def __init__(self, horizon: float | None = None) -> None:
        super().__init__()
        self.decay = 1.0 if horizon is None else 1 - 1 / horizon
        # Dividing by the summed weight, the first entry, corrects the bias of a young average.
        self.register_buffer("sums", torch.zeros(3, dtype=torch.float64))

    def advance(self, values: Tensor, valid: Tensor) -> tuple[Tensor, Tensor]:
        """Take in [T, N] values. Returns the mean and the deviation after each row, [T, 1]."""
        if not self.training:
            return self.current()
        if self.can_loop(values, valid):
            _, moments = self.advance_in_loop(values, valid, center=False)
            return torch.from_numpy(moments[:, :1]), torch.from_numpy(moments[:, 1:])
        values = torch.where(valid, values.double(), 0)
        rows = torch.stack([valid.double(), values, values.square()], dim=-1).sum(1)
        rows = rows * self.ranks.size
        earlier = self.sums * (self.sums[0] > 0)
        sums = discounted_scan(torch.pow(self.decay, rows[:, :1]), rows, earlier)
        self.sums.copy_(sums[-1])
        return _mean_and_deviation(sums.unsqueeze(1))

    def can_loop(self, values: Tensor, valid: Tensor) -> bool:
        """Whether `advance_in_loop` may stand in for `advance`.

        :meta private:
        """
        fits = values.ndim == 2 and values.shape == valid.shape
        is_plain = values.dtype in (torch.float32, torch.float64) and not values.requires_grad
        return self.training and compiles(values) and fits and is_plain

    def advance_in_loop(
        self, values: Tensor, valid: Tensor, center: bool
    ) -> tuple[np.ndarray, np.ndarray]:
        """Gives the values [T, N] as `Std` scales them, and each row's two moments [T, 2].

        :meta private:
        """
        array, is_valid = values.numpy().astype(np.float64, order="C"), valid.contiguous().numpy()
        scaled, moments = np.empty(array.shape, np.float32), np.empty((len(array), 2))
        settings = (self.decay, self.ranks.size, center)
        _advance_moments(array, is_valid, *settings, self.sums.numpy(), scaled, moments)
        return scaled, moments

    def current(self) -> tuple[Tensor, Tensor]:
        """The mean and the deviation now, as scalars."""
        return _mean_and_deviation(self.sums * self.sums[0].sign())

    def expire(self) -> None:
        """Start afresh with the next values. Until then, `current` stays as it is."""
        self.sums.mul_(-self.sums[0].sign())  # a negative weight marks sums that have expired

    def merge_ranks(self) -> None:
        each = self.ranks.stack(self.sums)  # [ranks, 3]
        is_live = each[:, :1] > 0
        self.sums.copy_(torch.where(is_live.any(), (each * is_live).mean(0), each[0]))


def _mean_and_deviation(sums: Tensor) -> tuple[Tensor, Tensor]:
    count, total, squares = sums.unbind(-1)
    count = count.clamp(min=1)
    mean = total / count
    deviation = (squares / count - mean.square()).clamp(min=0).sqrt()
    # Few or equal values have no spread to divide by. The floor caps value / deviation near 100.
    deviation = torch.maximum(deviation, mean.abs() / count.clamp(max=100))
    return mean, torch.where(deviation > 1e-20, deviation, 1)


@loop
def _advance_moments(
    values: np.ndarray,
    valid: np.ndarray,
    decay: float,
    copies: int,
    center: bool,
    sums: np.ndarray,
    scaled: np.ndarray,
    moments: np.ndarray,
) -> None:
    """`RunningMoments.advance`, `_mean_and_deviation` and `Std._scale`, one row after another."""
    if sums[0] <= 0:
        sums[0] = sums[1] = sums[2] = 0
    for t in range(len(values)):
        count = total = squares = 0.0
        for env in range(values.shape[1]):
            if valid[t, env]:
                count += 1
                total += values[t, env]
                squares += values[t, env] * values[t, env]
        kept = decay ** (copies * count)
        sums[0] = kept * sums[0] + copies * count
        sums[1] = kept * sums[1] + copies * total
        sums[2] = kept * sums[2] + copies * squares
        weight = max(sums[0], 1.0)
        mean = sums[1] / weight
        deviation = math.sqrt(max(sums[2] / weight - mean * mean, 0.0))
        deviation = max(deviation, abs(mean) / min(weight, 100.0))
        deviation = deviation if deviation > 1e-20 else 1.0
        moments[t, 0], moments[t, 1] = mean, deviation
        for env in range(values.shape[1]):
            scaled[t, env] = (values[t, env] - (mean if center else 0.0)) / deviation


class Normalizer(nn.Module):
    """Leaves the bonus as it is. The other normalisers derive from it."""

    def advance(self, bonus: Tensor, valid: Tensor) -> Tensor:
        """Take [T, N] new bonuses into the statistics, and scale them."""
        return bonus

    def forward(self, bonus: Tensor) -> Tensor:
        """Scale bonuses of any shape by the present statistics."""
        return bonus

    def expire(self) -> None:
        """Start the statistics afresh with the next new bonuses."""


class Std(Normalizer):
    """b / std(b), or with `center` (b - mean(b)) / std(b)."""

    moments = Registered[RunningMoments]()

    def __init__(self, horizon: float | None, center: bool = False) -> None:
        super().__init__()
        self.moments = RunningMoments(horizon)
        self.center = center

    def advance(self, bonus: Tensor, valid: Tensor) -> Tensor:
        moments = self.moments
        if moments.can_loop(bonus, valid):
            return torch.from_numpy(moments.advance_in_loop(bonus, valid, self.center)[0])
        return self._scale(bonus, *moments.advance(bonus, valid))

    def forward(self, bonus: Tensor) -> Tensor:
        return self._scale(bonus, *self.moments.current())

    def expire(self) -> None:
        self.moments.expire()

    def _scale(self, bonus: Tensor, mean: Tensor, deviation: Tensor) -> Tensor:
        bonus = bonus.double()
        return ((bonus - mean if self.center else bonus) / deviation).float()


class DiscountedSums(EnvState):
    """R = gamma * R + b for each environment, running on through episode ends."""

    sums: Tensor

    def __init__(self, num_envs: int, gamma: float) -> None:
        super().__init__()
        self.gamma = gamma
        self.register_buffer("sums", torch.zeros(num_envs, dtype=torch.float64))

    def advance(self, bonus: Tensor, valid: Tensor) -> Tensor:
        """[T, N] bonuses to the [T, N] sums that include them."""
        decay = torch.pow(self.gamma, valid.double())
        sums = discounted_scan(decay, torch.where(valid, bonus.double(), 0), self.sums)
        self.sums.copy_(sums[-1])
        return sums


class ReturnStd(Std):
    """b / std(R), R being each environment's discounted sum of bonuses."""

    def __init__(self, horizon: float | None, num_envs: int, gamma: float) -> None:
        super().__init__(horizon)
        self.returns = DiscountedSums(num_envs, gamma)

    def advance(self, bonus: Tensor, valid: Tensor) -> Tensor:
        if not self.training:
            return self(bonus)
        return self._scale(bonus, *self.moments.advance(self.returns.advance(bonus, valid), valid))

    def expire(self) -> None:
        super().expire()
        self.returns.sums.zero_()


class MinMax(Normalizer, RankAware):
    """(b - min) / (max - min) with the extremes so far, and 0 while they are equal."""

    extremes: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.register_buffer("extremes", torch.tensor([LARGEST, -LARGEST]))

    def advance(self, bonus: Tensor, valid: Tensor) -> Tensor:
        if not self.training:
            return self(bonus)
        lowest, highest = self.extremes
        has_expired = lowest > highest
        low = torch.where(valid, bonus, math.inf).amin(1).cummin(0).values
        low = low.minimum(lowest.masked_fill(has_expired, LARGEST))
        high = torch.where(valid, bonus, -math.inf).amax(1).cummax(0).values
        high = high.maximum(highest.masked_fill(has_expired, -LARGEST))
        self.extremes.copy_(torch.stack([low[-1], high[-1]]))
        return self._scale(bonus, low[:, None], high[:, None])

    def forward(self, bonus: Tensor) -> Tensor:
        return self._scale(bonus, self.extremes.min(), self.extremes.max())

    def expire(self) -> None:
        # Extremes in reverse order have expired. Equal ones must be parted to be in any order.
        above = self.extremes.max().nextafter(torch.full_like(self.extremes[0], LARGEST))
        self.extremes.copy_(torch.stack([above, self.extremes.min()]))

    def merge_ranks(self) -> None:
        each = self.ranks.stack(self.extremes)  # [ranks, 2]
        live = each[each[:, 0] <= each[:, 1]]
        if len(live):
            self.extremes.copy_(torch.stack([live.min(), live.max()]))

    @staticmethod
    def _scale(bonus: Tensor, low: Tensor, high: Tensor) -> Tensor:
        # A spread within rounding error would otherwise be stretched over the whole range.
        spread = high - low > 1e-5 * high.abs()
        return torch.where(spread, ((bonus - low) / (high - low)).clamp(0, 1), 0)


def make_normalizer(
    name: NormalizerName, horizon: float | None, num_envs: int, gamma: float
) -> Normalizer:
    """Build a normaliser. Without a `horizon`, only "centered" forgets."""
    if horizon is not None and name in WITHOUT_HORIZON:
        raise ValueError(f"normalize_horizon has no meaning with normalize={name!r}.")
    match name:
        case "none":
            return Normalizer()
        case "std":
            return Std(horizon)
        case "centered":
            return Std(horizon or CENTERED_HORIZON, center=True)
        case "return_std":
            return ReturnStd(horizon, num_envs, gamma)
        case "minmax":
            return MinMax()
