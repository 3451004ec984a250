"""The episodic ellipse of E3B, a block of steps at a time."""

from itertools import product

import numpy as np
import torch
from torch import Tensor

from ...core.clock import EpisodeTime
from ...core.compiled import compiles, loop
from ...core.env_state import EnvState
from ...core.options import check_size
from ...core.threads import in_parallel, shares_of
from ...core.tree import replace_rows

BLOCK = 32
CACHED_ELEMENTS = 1 << 19  # of the matrices that a CPU thread updates at once
MAX_COMPILED_WIDTH = 96  # a wider matrix leaves the cache between one step and the next
MIN_STEPS_PER_THREAD = 512


class Ellipse(EnvState):
    """Keeps M = (ridge * I + sum of z z^T over the episode)^-1 for each environment.

    For the features Z of consecutive steps, let L = cholesky(I + Z M Z^T). The bonuses that
    rank-one updates would give one after another are then diag(L)^2 - 1, and the new M is
    M - W^T W with W = L^-1 Z M. Zeroing the entries between different episodes makes the matrix
    block diagonal, so the same factorisation serves blocks in which episodes end.

    On a CPU, small matrices and single steps take those rank-one updates in a compiled loop.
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
        expected = (len(valid), *self.inverse.shape[:2])
        if not features.shape == first.shape == (*valid.shape, width) == expected:
            raise ValueError(
                f"This ellipse takes features of shape [T, N, D] = {expected}, "
                f"not {tuple(features.shape)} and {tuple(first.shape)}."
            )
        if compiles(features) and (width <= MAX_COMPILED_WIDTH or steps == 1):
            return self._add_in_turn(features, first, valid, time.start)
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

    def _add_in_turn(self, features: Tensor, first: Tensor, valid: Tensor, start: Tensor) -> Tensor:
        arrays = [x.contiguous().numpy(force=True) for x in (features, first, valid, start)]
        inverse, bonus = self.inverse.numpy(), np.zeros(valid.shape, np.float32)
        threads = min(torch.get_num_threads(), bonus.size // MIN_STEPS_PER_THREAD)

        def add(envs: slice) -> None:
            _rank_one_updates(*arrays, float(self.ridge), envs.start, envs.stop, inverse, bonus)

        in_parallel(add, shares_of(len(inverse), threads))
        return torch.from_numpy(bonus)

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


@loop
def _rank_one_updates(
    features: np.ndarray,
    first: np.ndarray,
    valid: np.ndarray,
    start: np.ndarray,
    ridge: float,
    first_env: int,
    end_env: int,
    inverses: np.ndarray,
    bonus: np.ndarray,
) -> None:
    """Sherman and Morrison: with u = M z and b = z^T u, M becomes M - u u^T / (1 + b)."""
    steps, _, width = features.shape
    z, u, pending = np.zeros(width), np.zeros(width), np.zeros(width)
    for env in range(first_env, end_env):
        # M is `inverse` less the outer square of `pending`, so that one pass over the matrix
        # both finishes an update and multiplies the next z.
        inverse = inverses[env]
        for turn in range(2 * steps):
            t, is_first_state = turn // 2, turn % 2 == 0
            if not (start if is_first_state else valid)[t, env]:
                continue
            for i in range(width):
                z[i] = (first if is_first_state else features)[t, env, i]
            if is_first_state:
                for i in range(width):
                    pending[i] = 0
                    for j in range(width):
                        inverse[i, j] = (i == j) / ridge
            novelty = 0.0
            for i in range(width):
                total, factor = 0.0, pending[i]
                for j in range(width):
                    inverse[i, j] = entry = inverse[i, j] - factor * pending[j]
                    total += entry * z[j]
                u[i] = total
                novelty += total * z[i]
            novelty = 0.0 if novelty < 0 else novelty
            bonus[t, env], scale = novelty, 1 / np.sqrt(1 + novelty)
            for i in range(width):
                pending[i] = scale * u[i]
        for i in range(width):
            factor = pending[i]
            for j in range(width):
                inverse[i, j] -= factor * pending[j]
        for i in range(width):
            pending[i] = 0


def _slices(length: int, size: int) -> list[slice]:
    return [slice(start, start + size) for start in range(0, length, size)]
