"""The agents' replay buffer, which stores each frame once.

Every environment has a ring of slots. A transition's slot holds the frame that it led to, so the
slot before holds the frame that it started from. An episode opens with slots that are no
transition and only hold its first frames: one, or as many as are stacked.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor

from ..core.clock import EpisodeClock
from ..core.dataset import Episode
from ..core.machine import available_memory
from ..core.observations import Leaf
from ..core.tree import Tree, tree_index, tree_map
from ..intrinsic import Memo, Spec, Transitions

FIELD_BYTES = 8  # the reward and three flags


class Sample(NamedTuple):
    """B runs of up to L consecutive steps of one episode, as [L, B]. `batch.valid` marks them."""

    batch: Transitions
    memo: Memo
    context: Tensor | None


class Replay:
    """The latest `capacity` slots of all environments together.

    Args:
        stacked_frames: The first axis of every image is a stack of the latest frames.
        run_steps: L, the most steps that a sample holds.
        num_envs: By default those of `spec`.

    Attributes:
        slots: The length of each environment's ring.
        lead: How many slots open an episode.
        written: [N], the slots that each environment has ever written. A place counts slots in
            the same way, so it lies in slot `place % slots`.
    """

    def __init__(
        self,
        spec: Spec,
        capacity: int,
        device: torch.device,
        stacked_frames: bool = False,
        run_steps: int = 1,
        num_envs: int | None = None,
    ) -> None:
        self.layout, self.device = spec.observations, device
        self.num_envs = num_envs or spec.num_envs
        self.run_steps = run_steps
        self.stacks = [_stack_of(leaf, stacked_frames) for leaf in self.layout.leaves]
        self.lead = max(stack or 1 for stack in self.stacks)
        self.slots = capacity // self.num_envs
        if self.slots < (least := 2 * (self.lead + run_steps)):
            raise ValueError(f"buffer_size must be at least {least * self.num_envs:,} here.")
        self.frame_bytes = sum(
            leaf.low.size * np.dtype(leaf.dtype).itemsize // (stack or 1)
            for leaf, stack in zip(self.layout.leaves, self.stacks, strict=True)
        )
        self._refuse_if_too_large(FIELD_BYTES + 8 * spec.action_leaf.low.size)
        self.clock = EpisodeClock(self.num_envs).to(device)
        self.written = torch.zeros(self.num_envs, dtype=torch.int64, device=device)
        # Each is [slots + 1, N, ...], built once the first steps show the memo's entries.
        self._frames: tuple[Tensor, ...] = ()
        self._fields: dict[str, Any] = {}

    def add(self, batch: Transitions, memo: Memo, context: Tensor | None) -> None:
        """Store [T, N] checked transitions, with what the reward noted about them."""
        most = self.slots // (self.lead + 1)  # more could write one slot twice in a single go
        for first in range(0, batch.shape[0], most):
            rows = slice(first, first + most)
            self._add(batch[rows], *tree_index((memo, context), rows))

    def sample(self, size: int) -> Sample:
        """`size` runs whose first steps are uniform over all stored transitions."""
        envs, first_places, found = self._draw_transitions(size)  # each [B]
        places = first_places + self._range(self.run_steps)[:, None]  # [L, B]
        batch, memo, context = self._read(places, envs[None])
        # A run stops at the slots that open the next episode, or at the newest slot.
        goes_on = batch.valid & (places < self.written[envs]) & found
        valid = goes_on.cummin(0).values if self.run_steps > 1 else goes_on
        return Sample(replace(batch, valid=valid), memo, context)

    def sample_sequences(self, size: int, length: int) -> Sample:
        """`size` sequences of `length` observations, [length, size], which may cross episodes.

        The observations are in `next_obs`, each with the step that led to it. One that opens an
        episode is not `valid`, and its other fields mean nothing. Frames must not be stacked, and
        each environment must have written more than `length` slots.
        """
        self._require_steps()
        envs = torch.randint(self.num_envs, (size,), device=self.device)
        written = self.written[envs]
        choices = written.clamp(max=self.slots - 1) - length + 1
        ages = (torch.rand(size, dtype=torch.float64, device=self.device) * choices).long()
        return self._read(written - length - ages + self._range(length)[:, None], envs[None])

    def sample_steps(self, size: int) -> Transitions:
        """`size` uniform steps [B], all of them valid."""
        envs, places = self._draw_steps(size)
        return self._read(places[None], envs[None]).batch[0]

    def sample_with_later(
        self, size: int, draw_delays: Callable[[Tensor], Tensor]
    ) -> tuple[Transitions, Tree]:
        """`size` uniform steps [B], and for each an observation [B, ...] later in its episode.

        Args:
            draw_delays: Gets how many stored steps of its episode follow each step, and gives how
                many of them to skip. At 0 the observation is the step's own `next_obs`.
        """
        envs, places = self._draw_steps(size)
        steps_left = self._episode_ends(places, envs) - places
        later = places + draw_delays(steps_left).minimum(steps_left)
        batch = self._read(torch.stack([places, later]), envs[None]).batch
        return batch[0], tree_index(batch.next_obs, 1)

    def cut_episodes(self) -> None:
        """The next steps belong to new episodes."""
        self.clock.reset(torch.ones_like(self.written, dtype=torch.bool))

    def state_dict(self) -> dict[str, Any]:
        """The filled part, which on the CPU is not copied."""
        filled = min(int(self.written.max()), self.slots)

        def used(stored: Tensor) -> Tensor:
            # A torch slice would be saved with all the storage behind it.
            return torch.from_numpy(stored[:filled].cpu().numpy())

        contents = tree_map(used, {"frames": self._frames, "fields": self._fields})
        return {**contents, "written": self.written, "clock": self.clock.state_dict()}

    def load_state_dict(self, state: Mapping[str, Any]) -> None:
        """Continue from a buffer of any capacity, with the latest of its steps that fit."""

        def restored(saved: Tensor) -> Tensor:
            stored = self._allocate(saved)
            stored[: len(saved)] = saved
            return stored

        # Any other length means that a place lies in another slot here than it did there.
        filled = min(int(state["written"].max()), self.slots)
        if state["fields"] and len(state["fields"]["valid"]) != filled:
            state = self._unrolled(state)
        # The first release stored float64 observations as float32.
        pairs = zip(state["frames"], self.layout.leaves, strict=False)  # an empty buffer has none
        frames = tuple(saved.to(getattr(torch, leaf.dtype)) for saved, leaf in pairs)
        self._frames, self._fields = tree_map(restored, (frames, state["fields"]))
        self.written.copy_(state["written"])
        self.clock.load_state_dict(state["clock"])

    def episodes_in(self, state: Mapping[str, Any]) -> Iterator[Episode]:
        """Those in the `state_dict()` of a buffer for the same observations, of any size.

        The oldest episode of an environment may lack its start, and the newest its end.
        """
        fields = state["fields"]
        for env, written in enumerate(state["written"].tolist() if fields else ()):
            slots = len(fields["valid"])  # the filled part is all once the ring has turned
            # The oldest slots open an episode, or have lost the frames before them.
            places = torch.arange(min(max(0, written - slots) + self.lead, written), written)
            places = places[fields["valid"][places % slots, env]]
            gaps = (places.diff() > 1).nonzero()[:, 0] + 1
            for steps in places.tensor_split(gaps) if len(places) else ():
                shown = torch.cat([steps[:1] - 1, steps])  # [T + 1]
                observations = []
                for frames, stack in zip(state["frames"], self.stacks, strict=True):
                    window = shown[:, None] - torch.arange(stack).flip(0) if stack else shown
                    observations.append(frames[window % slots, env])
                action, reward, terminated = (
                    fields[name][steps % slots, env] for name in ("action", "reward", "terminated")
                )
                yield Episode(self.layout.assemble(observations), action, reward, terminated[-1])

    def _unrolled(self, state: Mapping[str, Any]) -> dict[str, Any]:
        """`state` as if only its latest slots that fit had been written, from slot 0 on."""
        written, saved_slots = state["written"].cpu(), len(state["fields"]["valid"])
        length = min(saved_slots, self.slots)
        dropped = (written - length).clamp(min=0)  # [N]
        places = dropped + torch.arange(length)[:, None]  # [length, N]
        index = (places % saved_slots, torch.arange(len(written)))
        frames, fields = tree_index((state["frames"], state["fields"]), index)
        # The oldest slots open an episode, or have lost the frames before them.
        fields["valid"][: self.lead] = False
        return {**state, "frames": frames, "fields": fields, "written": written - dropped}

    def _require_steps(self) -> None:
        if not self._fields:
            raise ValueError("The replay buffer is empty. Call advance() before sampling from it.")

    def _draw_steps(self, size: int) -> tuple[Tensor, Tensor]:
        """`_draw_transitions`, where a rare miss repeats the first step."""
        envs, places, found = self._draw_transitions(size)
        rows = torch.where(found, self._range(size), 0)
        return envs[rows], places[rows]

    def _draw_transitions(self, size: int) -> tuple[Tensor, Tensor, Tensor]:
        """Environments and places of random transitions, and whether each was found, all [B]."""
        self._require_steps()
        # Fixed shapes cannot draw again after a miss, so draw plenty and keep the first hits.
        draws = 2 * (self.lead + 1) * size
        envs = torch.randint(self.num_envs, (draws,), device=self.device)
        # The oldest slots have lost the frames before them.
        reach = self.written.max().clamp(max=self.slots - self.lead)
        ages = (torch.rand(draws, dtype=torch.float64, device=self.device) * reach).long()
        places = self.written[envs] - 1 - ages
        hits = (places >= 0) & self._fields["valid"][places % self.slots, envs]
        hits_first = (~hits).sort(stable=True).indices[:size]
        return envs[hits_first], places[hits_first], hits[hits_first]

    def _read(self, places: Tensor, envs: Tensor) -> Sample:
        """What is stored at `places` [L, B] of `envs` [1, B]."""
        fields = tree_index(self._fields, (places % self.slots, envs))
        memo, context = fields.pop("memo"), fields.pop("context")
        obs, next_obs = map(
            self.layout.assemble, zip(*self._read_frames(places, envs), strict=True)
        )
        return Sample(Transitions(obs=obs, next_obs=next_obs, **fields), memo, context)

    def _episode_ends(self, places: Tensor, envs: Tensor) -> Tensor:
        """[B], the place of the last stored step in the episode of each of these steps."""
        kept = min(int(self.written.max()), self.slots) if self.written.is_cpu else self.slots
        newest_first = self.written - 1 - self._range(kept)[:, None]  # [kept, N]
        is_step = self._fields["valid"].gather(0, newest_first % self.slots)
        next_openings = torch.where(is_step, self.written, newest_first).cummin(0).values
        return next_openings[self.written[envs] - 1 - places, envs] - 1

    def _add(self, batch: Transitions, memo: Memo, context: Tensor | None) -> None:
        names = ("action", "reward", "terminated", "truncated", "valid")
        fields = {name: getattr(batch, name) for name in names} | {"memo": memo, "context": context}
        frames = [self._split(leaf, stack, batch) for leaf, stack in self._leaves()]
        frames_before, new_frames = zip(*frames, strict=True)
        if not self._fields:
            self._refuse_if_too_large(_bytes_in(tree_index(fields, (0, 0))))
            self._fields = tree_map(self._allocate, fields)
            self._frames = tuple(map(self._allocate, new_frames))

        starts = self.clock.advance(batch).start  # [T, N]
        slots_taken = batch.valid + self.lead * starts
        places = self.written + slots_taken.cumsum(0) - 1  # [T, N], of each step's own slot
        self.written = places[-1] + 1

        index = self._index(places, where=batch.valid)
        tree_map(lambda stored, values: stored.index_put_(index, values), self._fields, fields)
        for stored, frame in zip(self._frames, new_frames, strict=True):
            stored[index] = frame
        if not starts.is_cpu or starts.any():  # to look would make a GPU wait
            self._open_episodes(starts, places, frames_before)

    def _open_episodes(self, starts: Tensor, places: Tensor, frames: Sequence[Tensor]) -> None:
        """Put the first `frames` of episodes into the slots before their first steps' `places`."""
        for back in range(1, self.lead + 1):
            index = self._index(places - back, where=starts)
            self._fields["valid"][index] = torch.zeros_like(starts)
            for stored, stack in zip(self._frames, frames, strict=True):
                stored[index] = stack[:, :, -min(back, stack.shape[2])]

    def _index(self, places: Tensor, where: Tensor) -> tuple[Tensor, Tensor]:
        """Slots [T, N] and environments [N]. Writes that must not happen go to a spare slot."""
        return torch.where(where, places % self.slots, self.slots), self._range(self.num_envs)

    def _leaves(self) -> list[tuple[Leaf, int | None]]:
        return list(zip(self.layout.leaves, self.stacks, strict=True))

    def _split(self, leaf: Leaf, stack: int | None, batch: Transitions) -> tuple[Tensor, Tensor]:
        """The frames that each step started from, [T, N, frames, ...], and the one it added."""
        obs, next_obs = leaf.read(batch.obs), leaf.read(batch.next_obs)
        if stack is None:
            return obs[:, :, None], next_obs
        if not obs.is_meta and not torch.equal(obs[:, :, 1:], next_obs[:, :, :-1]):
            raise ValueError(
                "stacked_frames is on, but a step did not move the frames of an image along its "
                "first axis by one. Pass stacked_frames=False."
            )
        return obs, next_obs[:, :, -1]

    def _read_frames(self, places: Tensor, envs: Tensor) -> list[tuple[Tensor, Tensor]]:
        """For each leaf, the observations before and after the steps at `places` [L, B]."""
        pairs = []
        for stored, stack in zip(self._frames, self.stacks, strict=True):
            steps_back = self._range((stack or 1) + 1).flip(0)
            window = places[..., None] - steps_back  # [L, B, stack + 1], oldest first
            frames = stored[window % self.slots, envs[..., None]]
            pairs.append((frames[:, :, :-1], frames[:, :, 1:]) if stack else frames.unbind(2))
        return pairs

    def _range(self, length: int) -> Tensor:
        return torch.arange(length, device=self.device)

    def _allocate(self, like: Tensor) -> Tensor:
        shape = (self.slots + 1, *like.shape[1:])
        if self.device.type != "cpu":
            return torch.zeros(shape, dtype=like.dtype, device=self.device)
        # NumPy's zeros take no memory until they are written.
        return torch.from_numpy(np.zeros(shape, like.numpy().dtype))

    def _refuse_if_too_large(self, field_bytes: int) -> None:
        capacity = self.slots * self.num_envs
        needed, room = capacity * (self.frame_bytes + field_bytes), _memory_of(self.device)
        if needed > room:
            raise ValueError(
                f"A replay buffer of {capacity:,} transitions takes {needed / 1e9:,.1f} GB, but "
                f"{self.device} has {room / 1e9:,.1f} GB. Lower buffer_size."
            )


def _bytes_in(tree: Any) -> int:
    sizes: list[int] = []
    tree_map(lambda tensor: sizes.append(tensor.nbytes), tree)
    return sum(sizes)


def _stack_of(leaf: Leaf, stacked_frames: bool) -> int | None:
    """How many frames a leaf stacks, or None if it is stored whole."""
    return leaf.shape[0] if stacked_frames and leaf.is_image and len(leaf.shape) > 2 else None


def _memory_of(device: torch.device) -> int:
    """The bytes that a buffer could take at most: a GPU's free memory, or all that the job has."""
    if device.type == "cuda":
        cached = torch.cuda.memory_reserved(device) - torch.cuda.memory_allocated(device)
        return torch.cuda.mem_get_info(device)[0] + cached
    return available_memory()
