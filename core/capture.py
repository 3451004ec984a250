"""Replays repeated work on a GPU as a captured graph, once that has matched the eager result.

A graph repeats the same kernels on the same addresses, and runs no Python. So it serves a call only
if the inputs have the same shapes, the state lies where it lay, and the settings are unchanged.
"""

import warnings
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple, Protocol

import torch
from torch import Tensor, nn

from .compiled import is_enabled
from .cuda_graph import CudaGraph
from .tree import Tree, tree_leaves, tree_map

MAX_GRAPHS = 8  # each holds memory, and work that keeps changing would never repay them
TOLERANCE = 0.01  # of a result's size, or of the change in a piece of state


class Graph(Protocol):
    """What `CudaGraph` offers."""

    def rehearse(self, work: Callable[[], Tree]) -> Tree: ...
    def capture(self, work: Callable[[], Tree]) -> Tree: ...
    def replay(self) -> None: ...


GRAPHS: dict[str, Callable[[torch.device], Graph]] = {"cuda": CudaGraph}
"""By the type of device."""


class Footprint(NamedTuple):
    """All that a piece of work reads or changes, beside its inputs and torch's random numbers."""

    tensors: list[Tensor]
    settings: tuple[Hashable, ...]

    @staticmethod
    def of(module: nn.Module, *tensors: Tensor, settings: Hashable = None) -> "Footprint":
        """Every tensor and plain attribute in `module`, with further `tensors` and `settings`.

        A module's `untracked` names the attributes that captured work neither reads nor changes.
        """
        values = [
            value
            for part in module.modules()
            for name, value in vars(part).items()
            if name not in getattr(type(part), "untracked", ())
        ]
        loose = [value for value in values if isinstance(value, Tensor)]
        plain = [value for value in values if isinstance(value, int | float | str)]
        held = [*module.parameters(), *module.buffers(), *loose, *tensors]
        return Footprint(held, (settings, *plain))

    def key(self) -> Hashable:
        return self.settings, *((x.data_ptr(), x.requires_grad) for x in self.tensors)


class _Replay(NamedTuple):
    graph: Graph
    inputs: Tree
    outputs: Tree


class Captured:
    """Runs one piece of work: eagerly at first, and as a graph once a call repeats.

    Args:
        name: What to call the work in a warning.
    """

    def __init__(self, name: str) -> None:
        self.name = name
        self.replays = 0
        self._has_failed = False
        self._seen: set[Hashable] = set()
        self._graphs: dict[Hashable, _Replay] = {}

    def __call__(
        self,
        device: torch.device,
        function: Callable[..., Tree],
        footprint: Callable[[], Footprint],
        *inputs: Tree,
    ) -> Tree:
        """`function(*inputs)`. Inputs and results are trees of tensors without gradients."""
        if device.type not in GRAPHS or self._has_failed or not is_enabled():
            return function(*inputs)
        if not all(isinstance(x, Tensor) for x in tree_leaves(inputs)):  # such as captions
            return function(*inputs)

        state = footprint()
        key = (repr(tree_map(lambda x: (x.shape, x.dtype), inputs)), state.key())
        if key in self._seen and key not in self._graphs and len(self._graphs) < MAX_GRAPHS:
            try:
                self._graphs[key] = _checked_graph(function, inputs, state.tensors, device)
            except RuntimeError as error:
                self._has_failed = True
                message = f"{self.name} could not be captured as a graph, and runs eagerly: {error}"
                warnings.warn(message, stacklevel=2)
        if key not in self._graphs:
            results = function(*inputs)
            # Work that moves its state or counts in Python would not do so in a replay.
            if footprint().key() == state.key() and len(self._seen) < 100 * MAX_GRAPHS:
                self._seen.add(key)
            return results

        graph, own_inputs, outputs = self._graphs[key]
        tree_map(Tensor.copy_, own_inputs, inputs)
        graph.replay()
        self.replays += 1
        return tree_map(Tensor.clone, outputs)

    def __reduce__(self) -> tuple[Any, ...]:
        return Captured, (self.name,)  # a copy's tensors lie elsewhere


def _checked_graph(
    function: Callable[..., Tree], inputs: Tree, state: Sequence[Tensor], device: torch.device
) -> _Replay:
    """Capture `function`, and compare a replay with the eager call. `state` is left as it was."""
    graph = GRAPHS[device.type](device)
    own_inputs = tree_map(lambda x: x.clone(memory_format=torch.contiguous_format), inputs)
    before = _copies(state)

    @contextmanager
    def rewinding() -> Iterator[None]:
        try:
            with torch.random.fork_rng(devices=[device] if device.type == "cuda" else []):
                yield
        finally:
            for tensor, saved in zip(state, before, strict=True):
                tensor.detach().copy_(saved)

    with rewinding():
        expected = _copies(tree_leaves(graph.rehearse(lambda: function(*own_inputs))))
        expected_state = _copies(state)
    with rewinding():
        outputs = graph.capture(lambda: function(*own_inputs))
    with rewinding():
        graph.replay()
        pairs = zip(tree_leaves(outputs), expected, strict=True)
        results_agree = all(_agree(actual, wanted, 0) for actual, wanted in pairs)
        if not (results_agree and all(map(_agree, state, expected_state, before))):
            raise RuntimeError("its replay differs from the eager result.")
    return _Replay(graph, own_inputs, outputs)


def _agree(actual: Tensor, expected: Tensor, origin: Tensor | int) -> bool:
    """Whether both have moved alike from `origin`, up to the order of a device's sums."""
    if torch.equal(actual, expected):
        return True
    if not expected.is_floating_point():
        return False
    actual, expected = actual.detach().double(), expected.double()
    error = torch.where(actual == expected, 0, actual - expected).norm()
    change = (expected - origin).nan_to_num(0, 0, 0).norm()
    return bool(error <= TOLERANCE * change + 1e-7)


def _copies(tensors: Sequence[Tensor]) -> list[Tensor]:
    return [tensor.detach().clone() for tensor in tensors]
