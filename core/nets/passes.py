"""The forward and backward passes of single layers on the CPU, on NumPy arrays.

A pass works on the memory of its module's parameters, so torch's optimisers and checkpoints see no
difference. Its `backward` gives the gradients in the order of its `parameters`.
"""

from typing import NamedTuple

import numpy as np
from torch import Tensor

from .products import (
    NO_FLOOR,
    add_dot_products,
    block_inactive,
    empty,
    filled,
    gather_rows,
    list_rows,
    product,
    scatter_rows,
)

Gradients = list[np.ndarray]
MIN_ROWS_TO_TRANSPOSE = 12


class Traced(NamedTuple):
    """A layer's output [B, outputs], with the form of its inputs that the backward pass reads."""

    output: np.ndarray
    inputs: tuple[np.ndarray, ...]


class DensePass:
    """`inputs @ weight.T + bias`, and a ReLU if `rectified`."""

    def __init__(self, weight: Tensor, bias: Tensor, rectified: bool = False) -> None:
        self.parameters = [weight, bias]
        self.weight, self.bias = (x.detach().contiguous().numpy() for x in self.parameters)
        self.floor = 0.0 if rectified else NO_FLOOR
        self._transposed: np.ndarray | None = None

    def forward(self, inputs: np.ndarray) -> Traced:
        """From `inputs` [B, inputs]."""
        _check_width(inputs, self.weight.shape[1])
        if len(inputs) < MIN_ROWS_TO_TRANSPOSE:
            output = filled(self.bias, len(inputs), len(self.bias))
            add_dot_products(inputs, self.weight, output, self.floor)
        else:
            output = product(inputs, self.transposed(), self.bias[None], self.floor)
        return Traced(output, (inputs,))

    def renew(self) -> None:
        """Call it after the weight has changed in place."""
        self._transposed = None

    def transposed(self) -> np.ndarray:
        """The weight as [inputs, outputs]."""
        if self._transposed is None:
            self._transposed = filled(self.weight.T, *self.weight.T.shape)
        return self._transposed

    def backward(self, traced: Traced, gradient: np.ndarray) -> Gradients:
        """From the output's `gradient` [B, outputs], which becomes that before the ReLU."""
        if self.floor == 0:
            block_inactive(gradient, traced.output)
        ones = np.ones((1, len(gradient)), np.float32)
        return [product(gradient.T, traced.inputs[0]), product(ones, gradient)[0]]

    def to_inputs(self, gradient: np.ndarray) -> np.ndarray:
        """The inputs' gradient [B, inputs], from what `backward` has left in `gradient`."""
        return product(gradient, self.weight)


class OneHotPass:
    """The sum of the rows of `weight` that codes select, and a ReLU if `rectified`.

    Args:
        coding: The `low`, `sizes`, `offsets` and `skip_zero` of `list_rows`.
    """

    def __init__(self, weight: Tensor, coding: tuple, rectified: bool = False) -> None:
        self.parameters = [weight]
        self.weight, self.coding = weight.detach().contiguous().numpy(), coding
        self.floor = 0.0 if rectified else NO_FLOOR

    def forward(self, inputs: np.ndarray) -> Traced:
        """From codes [B, elements]."""
        _check_width(inputs, len(self.coding[0]))
        codes = inputs if inputs.dtype == np.uint8 else inputs.astype(np.int64, copy=False)
        rows, ends = np.empty(codes.size, np.uint32), np.zeros(len(codes) + 1, np.uint64)
        list_rows(codes, *self.coding, rows, ends)
        output = empty(len(codes), self.weight.shape[1])
        gather_rows(self.weight, rows, ends, output, self.floor)
        return Traced(output, (rows, ends))

    def backward(self, traced: Traced, gradient: np.ndarray) -> Gradients:
        """From the output's `gradient` [B, width], which becomes that before the ReLU."""
        if self.floor == 0:
            block_inactive(gradient, traced.output)
        of_weight = filled(0, *self.weight.shape)
        scatter_rows(gradient, *traced.inputs, of_weight)
        return [of_weight]


def _check_width(inputs: np.ndarray, width: int) -> None:
    """The loops check no bounds."""
    if inputs.shape[1] != width:
        raise ValueError(f"A layer for {width} inputs was given {inputs.shape[1]}.")
