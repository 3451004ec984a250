"""The losses that make distances between features count steps, as in METRA and TLDR."""

from torch import Tensor
from torch.nn import functional as F

FAR, SHARPNESS = 500.0, 0.01  # states beyond this distance are hardly pushed further
SLACK = 1e-3


def spread_loss(features: Tensor, others: Tensor) -> Tensor:
    """Falls as two sets of features [..., width] move apart: [...]."""
    return F.softplus(FAR - (features - others).norm(dim=-1), beta=SHARPNESS)


def step_constraint(move: Tensor, log_multiplier: Tensor) -> dict[str, Tensor]:
    """The losses [...] that keep the mean square of each step's `move` [..., width] within 1.

    The first trains the features, and the second their Lagrange multiplier.
    """
    room = (1 - move.square().mean(-1)).clamp(max=SLACK)
    return {
        "constraint_loss": -log_multiplier.exp().detach() * room,
        "multiplier_loss": log_multiplier * room.detach(),
    }
