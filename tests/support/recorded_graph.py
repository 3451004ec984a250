"""A stand-in for a GPU that captures graphs, with real values.

Its tensors deny being on the CPU, so the product takes the paths that it takes on a GPU. A capture
records torch's operations with their very tensors, and a replay runs those again without any of the
product's Python. As on a GPU, nothing may be read by the host in between.
"""

from contextlib import contextmanager

import torch
from torch.overrides import TorchFunctionMode
from torch.utils._python_dispatch import TorchDispatchMode, _disable_current_modes
from torch.utils._pytree import tree_leaves

from wanderlust.core import capture
from wanderlust.envs.kernels.cpu import CpuLauncher
from wanderlust.envs.kernels.cuda import CudaLauncher
from wanderlust.envs.kernels.vector import KernelEnvs

# Reads by the host, copies from it, and results whose shapes depend on values.
HOST_FUNCTIONS = {"numpy", "tolist", "item", "cpu", "__array__", "tensor", "from_numpy"}
HOST_OPERATIONS = {"_local_scalar_dense", "equal", "nonzero", "masked_select", "_unique2"}
_recording = []


class NoHostFunctions(TorchFunctionMode):
    def __torch_function__(self, func, types, args=(), kwargs=None):
        if getattr(func, "__name__", "") in HOST_FUNCTIONS:
            raise RuntimeError(f"{func.__name__} makes the host wait for the device.")
        return func(*args, **(kwargs or {}))


class Recorder(TorchDispatchMode):
    def __init__(self, steps):
        super().__init__()
        self.steps = steps

    def __torch_dispatch__(self, func, types, args=(), kwargs=None):
        name, kwargs = func.overloadpacket.__name__, kwargs or {}
        indices = args[1] if name in ("index", "index_put", "index_put_") else []
        if name in HOST_OPERATIONS or any(x is not None and x.dtype == torch.bool for x in indices):
            raise RuntimeError(f"{name} makes the host wait for the device.")
        results = func(*args, **kwargs)
        if not (func.is_view or torch.Tag.inplace_view in func.tags):
            self.steps.append(repeater(func, args, kwargs, results))
        return results


def repeater(func, args, kwargs, results):
    """Runs an operation again on the same memory, whatever becomes of its tensors' shapes."""

    def pinned(value):
        if isinstance(value, list | tuple):
            return [pinned(x) for x in value]
        return value.detach() if isinstance(value, torch.Tensor) else value

    args, kwargs = pinned(args), {key: pinned(x) for key, x in kwargs.items()}
    targets = [] if func._schema.is_mutable else tree_leaves(pinned(results))

    def repeat():
        for target, value in zip(targets, tree_leaves(func(*args, **kwargs)), strict=False):
            if isinstance(target, torch.Tensor):
                target.copy_(value)

    return repeat


class RecordedGraph:
    def __init__(self, device):
        self.steps = []

    def rehearse(self, work):
        with recording([]):
            return work()

    def capture(self, work):
        with recording(self.steps):
            return work()

    @torch.no_grad()
    def replay(self):
        for step in self.steps:
            step()


@contextmanager
def recording(steps):
    _recording.append(steps)
    try:
        with NoHostFunctions(), Recorder(steps):
            yield
    finally:
        _recording.pop()


class RecordedLauncher(CudaLauncher):
    """The CUDA launcher's tensors, stepped by the CPU's kernel."""

    def __init__(self, rules, num_envs):
        super().__init__(rules, num_envs, torch.device("cpu"))
        self.on_cpu = CpuLauncher(rules, num_envs, 1)

    def launch(self, mode, arrays):
        with torch._C.DisableTorchFunction(), _disable_current_modes():
            views = tuple(array.numpy() for array in arrays)
        self.on_cpu.launch(mode, views)
        if _recording:
            _recording[-1].append(lambda: self.on_cpu.launch(mode, views))


def use_stand_in(monkeypatch):
    def launcher(envs, _):
        return RecordedLauncher(envs._task.rules, envs.num_envs)

    monkeypatch.setattr(torch.Tensor, "is_cpu", False)
    monkeypatch.setitem(capture.GRAPHS, "cpu", RecordedGraph)
    monkeypatch.setattr(KernelEnvs, "_make_launcher", launcher)
