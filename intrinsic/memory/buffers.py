"""A fixed-size, lifelong sample of what all environments have seen."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from ...core.observations import ObservationLayout
from ...core.options import check_size
from ...core.randomness import mix, random_keys
from ...core.tree import Tree, expand_mask

DEFAULT_OBSERVATION_BYTES = 128 << 20


class TensorBuffer(nn.Module):
    """Keeps up to `capacity` items, each made of one tensor per template.

    Args:
        templates: Tensors with the shape and type of one item's parts.
        reservoir: When full, keep a uniform sample of all items ever added, not the latest ones.

    Attributes:
        ids: [capacity], the number of the item in each slot, or -1.
    """

    ids: Tensor
    added: Tensor
    salt: Tensor

    def __init__(self, templates: Sequence[Tensor], capacity: int, reservoir: bool) -> None:
        super().__init__()
        check_size(f"A memory of {capacity:,} items", capacity * sum(x.nbytes for x in templates))
        self.capacity = capacity
        self.reservoir = reservoir
        self.names = [f"part{number}" for number in range(len(templates))]
        for name, template in zip(self.names, templates, strict=True):
            self.register_buffer(name, template.new_zeros(capacity, *template.shape))
        self.register_buffer("ids", torch.full((capacity,), -1))
        self.register_buffer("added", torch.zeros((), dtype=torch.int64))
        self.register_buffer("salt", random_keys())

    @property
    def parts(self) -> list[Tensor]:
        """[capacity, ...] each."""
        return [self.get_buffer(name) for name in self.names]

    def add(self, parts: Sequence[Tensor], mask: Tensor) -> Tensor:
        """Offer the [M, ...] items in `mask`, in order. Returns their ids, and -1 for the rest."""
        if not self.training:
            return torch.full_like(mask, -1, dtype=torch.int64)
        ids = torch.where(mask, self.added + mask.cumsum(0) - 1, -1)
        self.added += mask.sum()
        self.put(parts, ids)
        return ids

    def put(self, parts: Sequence[Tensor], ids: Tensor) -> None:
        """Offer [M, ...] items under the `ids` [M] that `add` has given them. -1 offers nothing."""
        if self.reservoir:
            drawn = mix(ids + self.salt) % (ids + 1).clamp(min=1)
            slot = torch.where(ids < self.capacity, ids, drawn)
        else:
            slot = ids % self.capacity
        offered = (ids >= 0) & (slot < self.capacity)
        slot = slot % self.capacity
        # The last item offered to a slot wins. All rows that share a slot write the same value,
        # since a device may order their writes as it likes.
        rows = torch.where(offered, torch.arange(len(ids), device=ids.device), -1)
        winner = torch.full_like(self.ids, -1).scatter_reduce_(0, slot, rows, "amax")[slot]
        for stored, new in zip([*self.parts, self.ids], [*parts, ids], strict=True):
            stored[slot] = torch.where(expand_mask(winner >= 0, new), new[winner], stored[slot])

    def clear(self) -> None:
        """Forget every item. No id is given out twice."""
        self.ids.fill_(-1)

    def random_slots(self, *shape: int) -> Tensor:
        """Filled slots, drawn uniformly."""
        filled = self.added.clamp(1, self.capacity)
        return torch.randint(1 << 62, shape, device=self.ids.device) % filled


class ObservationBuffer(TensorBuffer):
    """A store of whole observations. Without a `capacity`, `usual` of them or 128 MiB."""

    def __init__(
        self, layout: ObservationLayout, capacity: int | None, usual: int, reservoir: bool
    ) -> None:
        capacity = capacity or fitting_capacity(layout, usual)
        super().__init__(observation_templates(layout), capacity, reservoir)
        self.layout = layout

    def add_observations(self, obs: Tree, mask: Tensor) -> Tensor:
        """Offer the [T, N] observations in `mask`. Returns their ids, and -1 for the rest."""
        parts = [leaf.read(obs).flatten(0, 1) for leaf in self.layout.leaves]
        return self.add(parts, mask.flatten()).view(mask.shape)

    def observations(self, slots: Tensor | slice = slice(None)) -> Tree:
        """The observations in `slots`, nested like the space."""
        return self.layout.assemble([part[slots] for part in self.parts])


def observation_templates(layout: ObservationLayout) -> list[Tensor]:
    """Zeros in the shape and type of each leaf."""
    return [torch.zeros(leaf.shape, dtype=getattr(torch, leaf.dtype)) for leaf in layout.leaves]


def fitting_capacity(layout: ObservationLayout, usual: int, observations: int = 1) -> int:
    """`usual` items of so many observations each, or as many as fit into 128 MiB."""
    # float64 counts as float32, which is what saved state has its number of slots from.
    item_bytes = observations * sum((leaf.former or leaf).nbytes for leaf in layout.leaves)
    return min(usual, max(1, DEFAULT_OBSERVATION_BYTES // item_bytes))
