"""The episodic ellipse of E3B, a block of steps at a time."""

import torch
from torch import Tensor

from ..env_state import EnvState
from ..options import check_size
from .clock import EpisodeTime

BLOCK = 32


class Ellipse(EnvState):
    """Keeps M = (ridge * I + sum of z z^T over the episode)^-1 for each environment.

    For the features Z of consecutive steps, let L = cholesky(I + Z M Z^T). The bonuses that
    rank-one updates would give one after another are then diag(L)^2 - 1, and the new M is
    M - W^T W with W = L^-1 Z M. Zeroing the entries between different episodes makes the matrix
    block diagonal, so the same factorisation serves blocks in which episodes end.
    """

    inverse: Tensor

    def __init__(self, num_envs: int, width: int, ridge: float) -> None:
        super().__init__()
        check_size(f"An ellipse of width {width} per environment", num_envs * width**2 * 8)
        self.ridge = ridge
        self.register_buffer("inverse", torch.zeros(num_envs, width, width, dtype=torch.float64))

    def add(self, features: Tensor, first: Tensor, valid: Tensor, time: EpisodeTime) -> Tensor:
        """z^T M z for each of `features` [T, N, D], taken before z joins the ellipse: [T, N].

        Args:
            first: [T, N, D]. Where `time.start`, the episode's first state, which joins unpaid.
        """
        fields = (features, first, valid, time.start)
        blocks = zip(*(field.transpose(0, 1).split(BLOCK, 1) for field in fields), strict=True)
        return torch.cat([self._add_block(*block) for block in blocks], 1).T.float().contiguous()

    def _add_block(self, z: Tensor, first: Tensor, valid: Tensor, start: Tensor) -> Tensor:
        """Features [N, t, D] and flags [N, t] to bonuses [N, t]."""
        z = z.double() * valid[..., None]
        steps = torch.arange(z.shape[1], device=z.device)
        began = torch.where(start, steps, -1).cummax(1).values  # -1: before this block
        is_new = (began >= 0)[..., None]

        # A new episode's M is I / ridge - v v^T: the ellipse of its first state alone.
        z0 = first.gather(1, began.clamp(min=0)[..., None].expand_as(z)).double()
        v = z0 * is_new / (self.ridge * (self.ridge + z0.square().sum(-1, keepdim=True))).sqrt()
        from_new = z / self.ridge - v * (v * z).sum(-1, keepdim=True)
        zm = torch.where(is_new, from_new, z @ self.inverse)

        gram = (zm @ z.mT) * (began[:, :, None] == began[:, None, :])
        gram.diagonal(dim1=1, dim2=2).add_(1)
        factor = torch.linalg.cholesky_ex(gram).L
        w = torch.linalg.solve_triangular(factor, zm, upper=False)
        w = torch.cat([w * (began == began[:, -1:])[..., None], v[:, -1:]], 1)

        restarts = is_new[:, -1]
        self.inverse.masked_fill_(restarts[..., None], 0)
        self.inverse.diagonal(dim1=1, dim2=2).add_(restarts.double() / self.ridge)
        self.inverse.baddbmm_(w.mT, w, alpha=-1)
        return (factor.diagonal(dim1=1, dim2=2).square() - 1).clamp(min=0)
