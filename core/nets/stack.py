"""A chain of small layers on the CPU, without autograd's bookkeeping.

Importing this file loads Numba, so its users import it when they first need it.
"""

from collections.abc import Iterable, Sequence
from typing import Any, TypeGuard

import numpy as np
import torch
from torch import Tensor, nn

from .one_hot import OneHotLinear
from .passes import DensePass, Gradients, OneHotPass, Traced
from .products import add_dot_products, filled

MAX_DENSE_WEIGHTS = 512 * 512  # a larger layer is faster in torch's threads


class Stack:
    """Runs layers on their modules' own parameters. Make a new one after those change."""

    def __init__(self, first: OneHotPass | DensePass, *others: DensePass) -> None:
        self.first, self.others = first, others
        self.parameters = [x for layer in (first, *others) for x in layer.parameters]

    @staticmethod
    def of(modules: Iterable[nn.Module]) -> "Stack | None":
        """The stack that equals `modules` in turn, if they are small float32 layers and ReLUs."""
        modules, passes = list(modules), []
        for module, following in zip(modules, [*modules[1:], None], strict=True):
            rectified = type(following) is nn.ReLU
            if type(module) is OneHotLinear and not passes:
                passes.append(OneHotPass(module.weight, module.coding, rectified))
            elif _is_small_dense(module):
                passes.append(DensePass(module.weight, module.bias, rectified))
            elif type(module) is not nn.ReLU or not passes:
                return None
        return Stack(*passes) if all(x.weight.dtype == np.float32 for x in passes) else None

    def __call__(self, inputs: Tensor) -> Tensor:
        """[B, inputs] to [B, outputs], as one step for autograd. `inputs` get no gradient."""
        if torch.is_grad_enabled():
            return _ForAutograd.apply(self, inputs, *self.parameters)  # pyright: ignore[reportReturnType]
        return torch.from_numpy(self.forward(inputs.contiguous().numpy())[-1].output)

    def forward(self, inputs: np.ndarray) -> list[Traced]:
        """Each layer's result, from C-contiguous `inputs` [B, inputs]."""
        trace = [self.first.forward(inputs)]
        for layer in self.others:
            trace.append(layer.forward(trace[-1].output))
        return trace

    def infer(self, inputs: np.ndarray) -> np.ndarray:
        """The output of `forward`, for few rows. Unlike that, it follows changes of the weights."""
        for layer in (self.first, *self.others):
            if isinstance(layer, OneHotPass):
                inputs = layer.forward(inputs).output
            else:
                outputs = filled(layer.bias, len(inputs), len(layer.bias))
                add_dot_products(inputs, layer.weight, outputs, layer.floor)
                inputs = outputs
        return inputs

    def backward(self, trace: Sequence[Traced], gradient: np.ndarray) -> Gradients:
        """The gradients of `parameters`, from that of the output [B, outputs], which is used up."""
        gradients: Gradients = []
        for layer, traced in zip(self.others[::-1], trace[:0:-1], strict=True):
            gradients = layer.backward(traced, gradient) + gradients
            gradient = layer.to_inputs(gradient)
        return self.first.backward(trace[0], gradient) + gradients


def _is_small_dense(module: nn.Module) -> TypeGuard[nn.Linear]:
    is_dense = type(module) is nn.Linear and module.bias is not None
    return is_dense and module.weight.numel() <= MAX_DENSE_WEIGHTS  # pyright: ignore[reportCallIssue]


class _ForAutograd(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, stack: Stack, inputs: Tensor, *parameters: Tensor) -> Tensor:
        ctx.save_for_backward(inputs, *parameters)
        ctx.stack, ctx.trace = stack, stack.forward(inputs.contiguous().numpy())
        return torch.from_numpy(ctx.trace[-1].output)

    @staticmethod
    @torch.autograd.function.once_differentiable
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor | None, ...]:  # pyright: ignore[reportIncompatibleMethodOverride]
        _ = ctx.saved_tensors  # raises if one of them has changed since the forward pass
        own = gradients[0].clone(memory_format=torch.contiguous_format).numpy()
        return None, None, *map(torch.from_numpy, ctx.stack.backward(ctx.trace, own))
