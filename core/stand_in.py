"""Makes torch's `meta` device as strict as a GPU, for checking code where there is none."""

from collections.abc import Callable, Iterator
from typing import Any

from torch import Tensor
from torch.overrides import TorchFunctionMode

# These take a CPU tensor beside a device tensor on a GPU as well.
MOVES = frozenset({"to", "copy_", "_has_compatible_shallow_copy_type"})


class StrictMeta(TorchFunctionMode):
    """Raises when an operation mixes meta tensors with CPU tensors other than scalars.

    Meta tensors hold no values, so reading one on the host, or selecting by a mask, raises anyway.
    """

    def __torch_function__(
        self, func: Callable[..., Any], types: Any, args: Any = (), kwargs: Any = None
    ) -> Any:
        tensors = list(_tensors([args, list((kwargs or {}).values())]))
        name = getattr(func, "__name__", repr(func))
        on_host = any(tensor.is_cpu and tensor.ndim > 0 for tensor in tensors)
        if on_host and name not in MOVES and any(tensor.is_meta for tensor in tensors):
            raise RuntimeError(f"{name} mixes a CPU tensor with tensors on the device.")
        return func(*args, **(kwargs or {}))


def _tensors(value: Any) -> Iterator[Tensor]:
    if isinstance(value, Tensor):
        yield value
    elif isinstance(value, list | tuple):
        for part in value:
            yield from _tensors(part)
