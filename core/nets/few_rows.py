"""A small network's output for a few rows on the CPU, as when a wrapper scores one step.

At that size, looking up the layers and viewing their weights as arrays costs more than the
arithmetic. So the views are kept between calls, for as long as the weights stay where they are.
"""

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import numpy as np
from torch import nn

from ..compiled import loop

if TYPE_CHECKING:
    from .stack import Stack

MAX_ROWS = 32


class FewRows:
    """Runs a chain of layers that a `Stack` takes, and a layer norm after them if there is one."""

    def __init__(self) -> None:
        self._layers: list[nn.Module] = []
        self._addresses: list[int] = []
        self._stack: Stack | None = None
        self._norm: nn.LayerNorm | None = None

    def follow(self, modules: Iterable[Any]) -> bool:
        """Stand for `modules` in turn from now on. False if that is not possible."""
        layers = _unnested(modules)
        # The views keep the old memory alive, so a new tensor never has an old one's address.
        addresses = [
            x.data_ptr() for layer in layers for x in layer._parameters.values() if x is not None
        ]
        if layers != self._layers or addresses != self._addresses:
            self._view(layers)
            self._layers, self._addresses = layers, addresses
        return self._stack is not None

    def __call__(self, inputs: np.ndarray) -> np.ndarray:
        """C-contiguous [B, inputs] to [B, outputs], after `follow` has agreed."""
        assert self._stack is not None
        outputs = self._stack.infer(inputs)
        if self._norm is not None:
            _normalize_rows(outputs, self._norm.eps)
        return outputs

    def __reduce__(self) -> tuple[Any, ...]:
        return FewRows, ()  # a copy's weights lie elsewhere

    def _view(self, layers: list[nn.Module]) -> None:
        from .stack import Stack  # here, so that other networks never wait for Numba

        *others, last = layers
        self._norm = last if type(last) is nn.LayerNorm and not last.elementwise_affine else None
        # A stack would copy other weights, and so miss their later changes.
        can_view = all(x.is_contiguous() for layer in layers for x in layer.parameters())
        self._stack = Stack.of(layers if self._norm is None else others) if can_view else None


def _unnested(modules: Iterable[Any]) -> list[nn.Module]:
    layers = []
    for module in modules:
        if type(module) is nn.Sequential:
            layers += _unnested(module._modules.values())
        else:
            layers.append(module)
    return layers


@loop
def _normalize_rows(rows: np.ndarray, eps: float) -> None:
    """A layer norm without weights, in place."""
    width = rows.shape[1]
    for i in range(len(rows)):
        mean = variance = 0.0
        for j in range(width):
            mean += rows[i, j]
        mean /= width
        for j in range(width):
            variance += (rows[i, j] - mean) * (rows[i, j] - mean)
        factor = 1 / math.sqrt(variance / width + eps)
        for j in range(width):
            rows[i, j] = (rows[i, j] - mean) * factor
