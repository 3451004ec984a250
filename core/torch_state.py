"""Keeps the caller's global torch settings out of our own computations."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import torch
from torch.overrides import has_torch_function_unary

AUTOCAST_DEVICES = ("cpu", "cuda", "xpu")


@contextmanager
def own_torch_state(*, gradients: bool = True) -> Iterator[None]:
    """Inside, torch is as after import. On leaving, the caller's settings are back.

    That means no autocast, no inference mode, float32 as the default dtype and the CPU as the
    default device. It also works as a decorator: `@own_torch_state()`. Torch has one default
    dtype for all threads, so others see float32 in the meantime too.

    Args:
        gradients: Whether operations are recorded for autograd.
    """
    if _is_plain():
        with torch.set_grad_enabled(gradients):
            yield
        return
    with ExitStack() as stack:
        # Tensors made in inference mode could not be trained on or changed later.
        stack.enter_context(torch.inference_mode(False))
        stack.enter_context(torch.set_grad_enabled(gradients))
        for device_type in filter(torch.is_autocast_enabled, AUTOCAST_DEVICES):
            stack.enter_context(torch.autocast(device_type, enabled=False))
        if _has_default_device():
            stack.enter_context(torch.device("cpu"))
        stack.callback(torch.set_default_dtype, torch.get_default_dtype())
        torch.set_default_dtype(torch.float32)
        yield


def _is_plain() -> bool:
    return not (
        torch.get_default_dtype() is not torch.float32
        or torch.is_inference_mode_enabled()
        or any(map(torch.is_autocast_enabled, AUTOCAST_DEVICES))
        or _has_default_device()
    )


def _has_default_device() -> bool:
    # A default device is a torch function mode, and asking for any such mode is far cheaper.
    return has_torch_function_unary(None) and not torch.empty(0).is_cpu
