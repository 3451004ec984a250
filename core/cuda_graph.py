"""A CUDA graph. This is the only file that knows torch's interface to them."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import torch

from .tree import Tree


class CudaGraph:
    """Records the kernels that some work launches, to launch them again in one go."""

    def __init__(self, device: torch.device) -> None:
        self._stream = torch.cuda.Stream(device)  # the default stream cannot be captured
        self._graph = torch.cuda.CUDAGraph()

    def rehearse(self, work: Callable[[], Tree]) -> Tree:
        """Run `work` eagerly. A read by the host raises here, where it does no harm yet."""
        before = torch.cuda.get_sync_debug_mode()
        with self._on_own_stream():
            with warnings.catch_warnings(action="ignore"):  # torch calls this mode a prototype
                torch.cuda.set_sync_debug_mode("error")
            try:
                return work()
            finally:
                torch.cuda.set_sync_debug_mode(before)

    def capture(self, work: Callable[[], Tree]) -> Tree:
        """Record `work` without running it. Every replay fills the tensors that it returns."""
        with self._on_own_stream():
            try:
                with torch.cuda.graph(self._graph, stream=self._stream):
                    return work()
            except RuntimeError:
                # A broken capture leaves torch's generator unusable, until another one ends.
                with torch.cuda.graph(torch.cuda.CUDAGraph(), stream=self._stream):
                    torch.rand(1, device=self._stream.device)
                raise

    def replay(self) -> None:
        self._graph.replay()

    @contextmanager
    def _on_own_stream(self) -> Iterator[None]:
        device = self._stream.device
        torch.cuda.synchronize(device)
        try:
            with torch.cuda.device(device), torch.cuda.stream(self._stream):
                yield
        finally:
            torch.cuda.synchronize(device)
