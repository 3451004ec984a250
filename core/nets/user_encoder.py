"""Runs a user's own network as an encoder, and leaves all but its weights as it found them."""

import copy
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Self

import torch
from torch import Tensor, nn
from torch.nn.parallel import DataParallel, DistributedDataParallel
from torch.nn.parameter import is_lazy

from ..observations import ObservationLayout
from .encoders import Encoder

# The attributes under which torch.compile and the data-parallel wrappers keep a network.
COMPILED, PARALLEL = "_orig_mod", "module"


class UserNetworks:
    """Hands out the networks that `encoder=` stands for: a module, or a function that builds one.

    The user may share a network with a policy. So it is never frozen, and never handed out twice:
    in both cases a copy takes its place.
    """

    def __init__(self, source: nn.Module | Callable[[], nn.Module]) -> None:
        self.source = source
        self._handed_out: set[nn.Module | Tensor] = set()

    def take(self, frozen: bool) -> nn.Module:
        source = self.source
        network = source if isinstance(source, nn.Module) else source()
        if not isinstance(network, nn.Module):
            raise ValueError(f"encoder= built {network!r}, which is not a torch module.")
        trainable = {weight for weight in network.parameters() if weight.requires_grad}
        if network is not source and not trainable:
            return network
        is_taken = not self._handed_out.isdisjoint([network, *trainable])
        # Weights that were made in inference mode cannot be trained, but their copies can.
        is_untrainable = any(not is_lazy(weight) and weight.is_inference() for weight in trainable)
        if frozen or is_taken or is_untrainable:
            return copy.deepcopy(network)
        self._handed_out.update([network, *trainable])
        return network


class UserEncoder(Encoder):
    """Runs a user's network on raw observations: floats, or int64 for discrete symbols.

    Its weights are saved under the names that they have without torch.compile or DataParallel.
    """

    def __init__(self, layout: ObservationLayout, network: nn.Module) -> None:
        super().__init__(layout)
        self.network = network
        dtypes = {weight.dtype for weight in network.parameters() if weight.is_floating_point()}
        self.input_dtype = dtypes.pop() if len(dtypes) == 1 else torch.float32
        self.register_state_dict_post_hook(_save_under_plain_names)
        self.register_load_state_dict_pre_hook(_load_from_plain_names)
        device = next(network.parameters(), torch.empty(0)).device
        sample = [torch.zeros(2, *leaf.shape, device=device) for leaf in layout.leaves]
        try:
            with torch.no_grad():
                self.width = self.encode(sample).shape[1]
        except (RuntimeError, TypeError, AttributeError, KeyError, IndexError) as error:
            raise ValueError(
                f"encoder= must turn a batch of observations of {layout.space} into one tensor "
                f"[batch, features], but it failed on a batch of 2: {error}"
            ) from error

    def encode(self, arrays: list[Tensor]) -> Tensor:
        inputs = [
            x.long() if leaf.is_symbolic and leaf.dtype == "int64" else x.to(self.input_dtype)
            for leaf, x in zip(self.layout.leaves, arrays, strict=True)
        ]
        # Dropout and batch norm would make a bonus depend on chance and on the rest of the batch.
        learning = torch.is_grad_enabled() and any(p.requires_grad for p in self.parameters())
        with _in_mode(self.network, learning):
            features = self.network(self.layout.assemble(inputs))
        return features.reshape(len(inputs[0]), -1).float()

    def train(self, mode: bool = True) -> Self:
        """Does not reach the network, whose mode is the user's."""
        self.training = mode
        return self

    def upgrade_state(self, state: dict[str, Any], prefix: str) -> None:
        """Format version 1 named the weights after whatever wrapped the network."""

        def bare(name: str) -> tuple[str, ...]:
            return tuple(part for part in name.split(".") if part not in (COMPILED, PARALLEL))

        own = self.state_dict(prefix=prefix)
        own_by_bare_name = {bare(name): name for name in own}
        for name in [name for name in state if name.startswith(prefix) and name not in own]:
            state[own_by_bare_name.get(bare(name), name)] = state.pop(name)


@contextmanager
def users_gradients_kept(owner: nn.Module) -> Iterator[None]:
    """Afterwards, the users' networks in `owner` have the `.grad` that they had before."""
    encoders = (module for module in owner.modules() if isinstance(module, UserEncoder))
    gradients = {weight: weight.grad for encoder in encoders for weight in encoder.parameters()}
    try:
        yield
    finally:
        for weight, gradient in gradients.items():
            weight.grad = gradient


@contextmanager
def _in_mode(network: nn.Module, training: bool) -> Iterator[None]:
    modes = [(module, module.training) for module in network.modules()]
    network.train(training)
    try:
        yield
    finally:
        for module, was_training in modes:  # parents come first, and also set their children
            if module.training != was_training:
                module.train(was_training)


def _plain_names(module: nn.Module, own: str, plain: str) -> Iterator[tuple[str, str]]:
    """For `module` and all within it: the prefix of its state, and the same without wrappers."""
    yield own, plain
    is_parallel = isinstance(module, DataParallel | DistributedDataParallel)
    for name, child in module._modules.items():  # named_children() skips a module's second name
        if child is not None:
            is_wrapped = name == COMPILED or (is_parallel and name == PARALLEL)
            inner = plain if is_wrapped else f"{plain}{name}."
            yield from _plain_names(child, f"{own}{name}.", inner)


def _rename(state: dict[str, Any], prefixes: dict[str, str]) -> None:
    renamed = {}
    for name in list(state):
        owner, dot, attribute = name.rpartition(".")
        if owner + dot in prefixes:
            renamed[prefixes[owner + dot] + attribute] = state.pop(name)
    state.update(renamed)


def _save_under_plain_names(
    encoder: nn.Module, state: dict[str, Any], prefix: str, *_: Any
) -> None:
    _rename(state, dict(_plain_names(encoder, prefix, prefix)))


def _load_from_plain_names(encoder: nn.Module, state: dict[str, Any], prefix: str, *_: Any) -> None:
    # A wrapper and the network in it have one plain prefix. The network comes later, and wins.
    _rename(state, {plain: own for own, plain in _plain_names(encoder, prefix, prefix)})
