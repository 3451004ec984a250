"""A linear layer on one-hot codes that never builds the one-hot vectors on a CPU."""

import math
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from ..leaves import Leaf

MAX_DENSE_ROWS = 4096


class OneHotLinear(nn.Module):
    """[B, *leaf.shape] codes to [B, width]: the sum of one weight row per element.

    Codes outside the leaf's range wrap around. In a MiniGrid view most codes are 0 (unseen, no
    colour, no state); those add no row, which loses nothing and saves two thirds of the work.
    """

    low: Tensor
    sizes: Tensor
    offsets: Tensor

    def __init__(self, leaf: Leaf, width: int) -> None:
        super().__init__()
        sizes = leaf.sizes
        self.skip_zero = leaf.kind == "grid"
        self.weight = nn.Parameter(torch.randn(int(sizes.sum()), width) / math.sqrt(len(sizes)))
        tables = {"low": leaf.low.reshape(-1), "sizes": sizes, "offsets": np.cumsum(sizes) - sizes}
        for name, table in tables.items():
            self.register_buffer(name, torch.tensor(table, dtype=torch.int64), persistent=False)
        self.elements = len(sizes)
        low, sizes, offsets = (table.astype(np.int64) for table in tables.values())
        self.kernel_arguments = (low, sizes, offsets, self.skip_zero)

    def forward(self, codes: Tensor) -> Tensor:
        weight, codes = self.weight, codes.reshape(len(codes), self.elements)
        if not (weight.is_cpu and weight.dtype == torch.float32):
            return self.forward_with_torch(codes)
        codes = (codes if codes.dtype == torch.uint8 else codes.long()).contiguous()
        if torch.is_grad_enabled():
            return _SumRows.apply(weight, codes, self)  # pyright: ignore[reportReturnType]
        return _sum_rows(weight, codes, self)

    def forward_with_torch(self, codes: Tensor) -> Tensor:
        """The same sum from torch's own operations, for any device. `codes` is [B, elements]."""
        codes = (codes.long() - self.low) % self.sizes
        rows = codes + self.offsets
        active = (codes >= int(self.skip_zero)).to(self.weight.dtype)
        if len(self.weight) > MAX_DENSE_ROWS:
            return F.embedding_bag(rows, self.weight, mode="sum", per_sample_weights=active)
        one_hot = active.new_zeros(len(rows), len(self.weight)).scatter_(1, rows, active)
        return one_hot @ self.weight


def _sum_rows(weight: Tensor, codes: Tensor, layer: OneHotLinear) -> Tensor:
    # The kernels are imported on first use, so that other spaces never wait for Numba.
    from .one_hot_kernels import gather_rows

    sums = weight.new_zeros(len(codes), weight.shape[1])
    gather_rows(codes.numpy(), *layer.kernel_arguments, weight.detach().numpy(), sums.numpy())
    return sums


class _SumRows(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, weight: Tensor, codes: Tensor, layer: OneHotLinear) -> Tensor:
        ctx.save_for_backward(codes)
        ctx.layer = layer
        return _sum_rows(weight, codes, layer)

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor, None, None]:
        from .one_hot_kernels import scatter_rows

        (codes,) = ctx.saved_tensors
        layer: OneHotLinear = ctx.layer
        total = torch.zeros_like(layer.weight)
        gradient = gradients[0].detach().float().contiguous()
        scatter_rows(codes.numpy(), *layer.kernel_arguments, gradient.numpy(), total.numpy())
        return total, None, None
