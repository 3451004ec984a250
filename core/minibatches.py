"""Which rows of a rollout a learner trains on."""

from torch import Tensor
from torch.nn import functional as F

from .transitions import Transitions
from .tree import true_positions


def valid_rows(batch: Transitions) -> Tensor:
    """The positions of the true transitions among the flattened [T, N]."""
    return true_positions(batch.valid.flatten())


def cut_into_runs(batch: Transitions, length: int) -> tuple[Tensor, Tensor]:
    """Cut each environment's true transitions into runs: times [length, W] and environments [W].

    A time of -1 pads the last run of an environment.
    """
    num_envs = batch.shape[1]
    if length == 1:
        rows = valid_rows(batch)
        return rows[None] // num_envs, rows % num_envs
    skipped, times = (~batch.valid).sort(dim=0, stable=True)
    times = F.pad(times.masked_fill(skipped, -1), (0, 0, 0, -len(times) % length), value=-1)
    times = times.unflatten(0, (-1, length)).transpose(0, 1).flatten(1)
    runs = true_positions(times[0] >= 0)
    return times[:, runs], runs % num_envs
