"""Policy-preserving shaping: PBIM (Forbes et al., 2024) and GRM (Forbes et al., 2024).

Every bonus is taken back with interest before its episode ends, so an episode's discounted
bonuses sum to zero and the optimal policies stay those of the task.

    PBIM  b'_t = b_t, and the last step T repays everything: b'_T = -sum_{t<T} gamma^(t-T) b_t
    GRM   b'_t = b_t - gamma^(-D) b_{t-D}, and the last step repays what is outstanding
"""

import math
from dataclasses import dataclass
from typing import Literal

import torch
from torch import Tensor

from ...core.env_state import EnvState
from ...core.options import Width
from ...core.transitions import Transitions

MAX_INTEREST = 1e6


@dataclass(frozen=True)
class Adjustment:
    """What happens to the bonus after weighting.

    Attributes:
        shift: A constant added to every transition's bonus.
        shaping: How bonuses are taken back, if they are.
        shaping_delay: GRM's D, in steps.
    """

    shift: float = 0.0
    shaping: Literal["none", "pbim", "grm"] | None = None
    shaping_delay: Width = 1

    def make_shaper(self, num_envs: int, gamma: float) -> "Shaper | None":
        if self.shaping != "grm" and self.shaping_delay != 1:
            raise ValueError("shaping_delay needs shaping='grm'.")
        if self.shaping == "grm":
            return DelayedRepayment(num_envs, gamma, self.shaping_delay)
        return FinalRepayment(num_envs, gamma) if self.shaping == "pbim" else None


class Shaper(EnvState):
    """Keeps what each environment owes, in the present step's value."""

    debts: Tensor

    def __init__(self, num_envs: int, gamma: float, accounts: int) -> None:
        super().__init__()
        self.gamma = gamma
        self.register_buffer("debts", torch.zeros(num_envs, accounts, dtype=torch.float64))
        # Interest grows as gamma^-t, which no learner survives for thousands of steps.
        self.longest_loan = math.inf if gamma == 1 else math.log(MAX_INTEREST) / -math.log(gamma)

    def forward(self, bonus: Tensor, batch: Transitions) -> Tensor:
        """[T, N] bonuses to [T, N] shaped bonuses."""
        shaped = []
        for earned, done, valid in zip(bonus.double(), batch.done, batch.valid, strict=True):
            paid, debts, settles = self.lend(earned, done, valid)
            shaped.append(torch.where(settles, -self.debts.sum(1), paid))
            debts = (debts / self.gamma).masked_fill(settles[:, None], 0)
            self.debts.copy_(torch.where(valid[:, None], debts, self.debts))
        return torch.stack(shaped).float()

    def lend(self, bonus: Tensor, done: Tensor, valid: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """One step's payment [N], the debts after it, and who settles everything instead [N]."""
        raise NotImplementedError

    def reset(self, mask: Tensor) -> None:
        self.debts.masked_fill_(mask[:, None], 0)


class FinalRepayment(Shaper):
    """PBIM. An episode that outlasts the longest loan settles early, which keeps the guarantee."""

    age: Tensor

    def __init__(self, num_envs: int, gamma: float) -> None:
        super().__init__(num_envs, gamma, accounts=1)
        self.register_buffer("age", torch.zeros(num_envs, dtype=torch.int64))

    def lend(self, bonus: Tensor, done: Tensor, valid: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        self.age += valid
        settles = done | (self.age > self.longest_loan)
        self.age.masked_fill_(settles, 0)
        return bonus, self.debts + bonus[:, None], settles

    def reset(self, mask: Tensor) -> None:
        super().reset(mask)
        self.age.masked_fill_(mask, 0)


class DelayedRepayment(Shaper):
    """GRM: the accounts are a queue of the last `delay` bonuses."""

    def __init__(self, num_envs: int, gamma: float, delay: int) -> None:
        super().__init__(num_envs, gamma, accounts=delay)
        if delay > self.longest_loan:
            raise ValueError(
                f"shaping_delay={delay} at gamma={gamma} repays over {MAX_INTEREST:g} times each "
                f"bonus. The limit is {int(self.longest_loan)}."
            )

    def lend(self, bonus: Tensor, done: Tensor, valid: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        return bonus - self.debts[:, 0], torch.cat([self.debts[:, 1:], bonus[:, None]], 1), done
