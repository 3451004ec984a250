"""A linear layer on one-hot codes."""

import math
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from ..leaves import Leaf
from .layers import normal_table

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
        self.elements = leaf.low.size
        self.readings = {int(each.sizes.sum()): each for each in (leaf.former, leaf) if each}
        rows = int(leaf.sizes.sum())
        self.weight = nn.Parameter(normal_table(rows, width, math.sqrt(self.elements)))
        self._build_tables(leaf)

    def make_room_for(self, saved: Any) -> None:
        """Prepare to load the weight `saved`, if it was made for the leaf's other reading.

        Stacked grid views once had 256 rows per element. Such state goes on as it was.
        """
        if not isinstance(saved, Tensor) or saved.shape[1:] != self.weight.shape[1:]:
            return
        if len(saved) != len(self.weight) and len(saved) in self.readings:
            self.replace_weight(self.weight.new_zeros(saved.shape))

    def replace_weight(self, weight: Tensor) -> None:
        """Use `weight`, and the reading that has its number of rows. Optimisers stay attached."""
        self.weight.data, self.weight.grad = weight, None
        self._build_tables(self.readings[len(weight)])

    def forward(self, codes: Tensor) -> Tensor:
        """On a CPU, encoders run `OneHotPass` in its place."""
        codes = codes.reshape(len(codes), self.elements)
        codes = (codes.long() - self.low) % self.sizes
        rows = codes + self.offsets
        active = (codes >= int(self.skip_zero)).to(self.weight.dtype)
        if codes.is_cpu or len(self.weight) > MAX_DENSE_ROWS:
            return F.embedding_bag(rows, self.weight, mode="sum", per_sample_weights=active)
        one_hot = active.new_zeros(len(rows), len(self.weight)).scatter_(1, rows, active)
        return one_hot @ self.weight

    def _build_tables(self, leaf: Leaf) -> None:
        self.skip_zero = leaf.kind == "grid"
        sizes = leaf.sizes
        tables = {"low": leaf.low.reshape(-1), "sizes": sizes, "offsets": np.cumsum(sizes) - sizes}
        for name, table in tables.items():
            buffer = torch.tensor(table, dtype=torch.int64, device=self.weight.device)
            self.register_buffer(name, buffer, persistent=False)
        low, sizes, offsets = (table.astype(np.int64) for table in tables.values())
        self.coding = (low, sizes, offsets, self.skip_zero)

    def _load_from_state_dict(self, state_dict: Any, prefix: str, *args: Any, **more: Any) -> None:
        self.make_room_for(state_dict.get(f"{prefix}weight"))
        super()._load_from_state_dict(state_dict, prefix, *args, **more)
