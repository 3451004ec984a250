"""Runs a task's rules over a batch of CUDA tensors, one thread per environment.

This is the only file that knows Numba's CUDA interface.
"""

import functools
import warnings
from importlib import metadata
from typing import Any

import numpy as np
import torch
from numba import cuda as numba_cuda

from ...core.jit import cached
from .snapshot import Snapshot, snapshot_of
from .task import Array, Rules

cuda: Any = numba_cuda  # numba-cuda fills the module at import, out of a type checker's sight
THREADS_PER_BLOCK = 64
MAX_VIEWS = 2**14  # a rollout has six buffers for each step

# Numba warns below 8,192 environments, which is nearly every training run.
warnings.filterwarnings("ignore", ".*Grid size .* will likely result in GPU under-utilization")


class CudaLauncher:
    """Owns the GPU's side of a batch. Launches join torch's current stream and never wait."""

    on_host = False

    def __init__(self, rules: Rules, num_envs: int, device: torch.device) -> None:
        if not hasattr(np, "row_stack") and metadata.version("numba-cuda").startswith("0.30."):
            raise ImportError(
                f"numba-cuda 0.30 does not work with NumPy {np.__version__}. "
                'Run: pip install "numpy<2.5"'
            )
        self._arguments = rules, num_envs, device
        self._rules = snapshot_of(rules)
        self._blocks = -(-num_envs // THREADS_PER_BLOCK)
        self._device = torch.empty(0, device=device).device  # pins "cuda" to the current index
        self._views: dict[tuple[int, torch.Size, torch.dtype], Any] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self._arguments  # a copy finds its kernel and its views anew

    def empty(self, shape: tuple[int, ...], dtype: Any) -> torch.Tensor:
        return torch.empty(shape, dtype=getattr(torch, np.dtype(dtype).name), device=self._device)

    def put(self, values: Array | torch.Tensor) -> torch.Tensor:
        """A private, contiguous copy on the device."""
        tensor = values if isinstance(values, torch.Tensor) else torch.from_numpy(values.copy())
        return tensor.detach().to(self._device, copy=True).contiguous()

    def launch(self, mode: int, arrays: tuple[torch.Tensor, ...]) -> None:
        with cuda.gpus[self._device.index]:
            stream = cuda.external_stream(torch.cuda.current_stream(self._device).cuda_stream)
            views = tuple(map(self._view, arrays))
            compile_kernel(self._rules)[self._blocks, THREADS_PER_BLOCK, stream](mode, views)

    def _view(self, tensor: torch.Tensor) -> Any:
        """Numba's view of a contiguous tensor, which is slow to make and so is kept.

        A view holds no memory alive. It serves whichever tensor lies at its address later.
        """
        key = tensor.data_ptr(), tensor.shape, tensor.dtype
        if key not in self._views:
            if len(self._views) >= MAX_VIEWS:
                self._views.clear()
            interface = tensor.__cuda_array_interface__
            self._views[key] = cuda.from_cuda_array_interface(interface, sync=False)
        return self._views[key]


def kernel_source(rules: Snapshot) -> Any:
    def kernel(mode: int, arrays: tuple[Array, ...]) -> None:
        env = cuda.grid(1)
        if env < arrays[1].shape[0]:
            rules.run_env(rules.begin, rules.advance, rules.observe, mode, env, arrays)

    kernel.__qualname__ = f"cuda_{rules.__name__}"  # which names its files in Numba's cache
    return kernel


@functools.cache
def compile_kernel(rules: Snapshot) -> Any:
    return cached(cuda.jit, kernel_source(rules))
