"""The episodic ellipse of E3B, a block of steps at a time."""

from itertools import product

import torch
from torch import Tensor

from ...core.clock import EpisodeTime
from ...core.env_state import EnvState
from ...core.options import check_size
from ...core.tree import replace_rows

BLOCK = 32
CACHED_ELEMENTS = 1 << 19  # of the matrices that a CPU thread updates at once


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
        steps, num_envs, width = features.shape
        first = first.flatten(0, 1)
        rows = torch.arange(len(first), device=first.device).view(steps, num_envs)
        fields = [x.transpose(0, 1) for x in (features, valid, torch.where(time.start, rows, -1))]
        bonus = torch.empty(steps, num_envs, device=first.device)
        cached = max(1, CACHED_ELEMENTS * torch.get_num_threads() // width**2)
        group = cached if first.is_cpu else num_envs
        for envs, block in product(_slices(num_envs, group), _slices(steps, BLOCK)):
            parts = (field[envs, block] for field in fields)
            bonus[block, envs] = self._add_block(self.inverse[envs], first, *parts).T
        return bonus

    def _add_block(
        self, inverse: Tensor, first: Tensor, z: Tensor, valid: Tensor, start: Tensor
    ) -> Tensor:
        """Features [n, t, D] to bonuses [n, t], changing `inverse` [n, D, D].

        Args:
            start: [n, t]. On an episode's first step its row of `first`, and elsewhere -1.
        """
        z = z.to(torch.float64, memory_format=torch.contiguous_format, copy=True)
        z *= valid[..., None].double()
        began = start.cummax(1).values  # -1: before this block

        # A new episode's M is I / ridge - v v^T: the ellipse of its first state alone.
        def direction(began: Tensor) -> Tensor:
            z0 = first[began].double()
            return z0 / (self.ridge * (self.ridge + z0.square().sum(-1, keepdim=True))).sqrt()

        def times_new_inverse(z: Tensor, began: Tensor) -> Tensor:
            v = direction(began)
            return z / self.ridge - v * (v * z).sum(-1, keepdim=True)

        def new_inverse(began: Tensor) -> Tensor:
            v = direction(began)
            matrix = -v[:, :, None] * v[:, None, :]
            matrix.diagonal(dim1=1, dim2=2).add_(1 / self.ridge)
            return matrix

        zm = replace_rows(z @ inverse, began >= 0, times_new_inverse, z, began)
        gram = (zm @ z.mT).masked_fill_(began[:, :, None] != began[:, None, :], 0)
        gram.diagonal(dim1=1, dim2=2).add_(1)
        factor = torch.linalg.cholesky_ex(gram).L
        # Inverting the small factor and multiplying is several times as fast as a wide solve.
        identity = torch.eye(z.shape[1], dtype=z.dtype, device=z.device)
        inverted = torch.linalg.solve_triangular(factor, identity, upper=False)
        w = (inverted * (began == began[:, -1:])[..., None]) @ zm

        replace_rows(inverse, began[:, -1] >= 0, new_inverse, began[:, -1])
        inverse.baddbmm_(w.mT, w, alpha=-1)
        return (factor.diagonal(dim1=1, dim2=2).square() - 1).clamp(min=0)


def _slices(length: int, size: int) -> list[slice]:
    return [slice(start, start + size) for start in range(0, length, size)]
