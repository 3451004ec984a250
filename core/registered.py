"""Quick access to the buffers and submodules that are read on every step."""

from typing import Generic, TypeVar

from torch import nn

Value = TypeVar("Value")


class Registered(Generic[Value]):
    """Declares a module's buffer or submodule in its class: `sums = Registered[Tensor]()`.

    It is registered and assigned as usual. Torch itself looks for it only after Python's search
    has failed with an exception, which takes as long as a small tensor operation.
    """

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, module: nn.Module, owner: type | None = None) -> Value:
        try:
            name, buffers = self.name, module._buffers
            return buffers[name] if name in buffers else module._modules[name]  # pyright: ignore[reportReturnType]
        except KeyError:
            raise AttributeError(self.name) from None
