"""What agents with a replay buffer share: act, store, and learn in rounds."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Generic, TypeVar

import torch
from torch import Tensor, nn

from ..core.options import Count, PositiveFraction, Range, Width, check_size
from ..core.torch_state import own_torch_state
from ..core.tree import Tree, tree_concatenate, tree_index
from ..intrinsic import Memo, Transitions
from .agent import Agent, AgentSettings, Figures, Policy
from .optimizing import trail
from .replay import Replay
from .runner import Steps

SAMPLE_BYTES = 1 << 20


@dataclass(frozen=True)
class ReplaySettings(AgentSettings):
    """The files in conf/agent explain each setting."""

    rollout_steps: Count = 128
    buffer_size: Annotated[int, Range(1, 10**12)] = 100_000
    batch_size: Count = 256
    learning_starts: Annotated[int, Range(0)] = 1000
    train_every: Count = 1
    gradient_steps: Width = 1
    target_every: Count = 1
    target_rate: PositiveFraction = 0.005


class OffPolicyNetworks(Policy):
    """`followers` pairs each slow network with the one that it trails."""

    followers: list[tuple[nn.Module, nn.Module]]


SettingsT = TypeVar("SettingsT", bound=ReplaySettings)
PolicyT = TypeVar("PolicyT", bound=OffPolicyNetworks)
MinibatchT = TypeVar("MinibatchT", bound=tuple[Any, ...])


class ReplayAgent(Agent[SettingsT, PolicyT], Generic[SettingsT, PolicyT, MinibatchT]):
    """Subclasses choose the actions, draw the minibatches and take the optimiser steps.

    Each of several ranks replays its own environments. They divide `buffer_size` and `batch_size`
    by their numbers of environments, and `env_steps` counts the steps of all.
    """

    small_settings = {"buffer_size": 1024}

    @own_torch_state()
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        s, own_envs = self.settings, self.envs.num_envs
        self._all_envs = sum(self.ranks.gather_objects(own_envs))
        self._own_batch_size = math.ceil(s.batch_size * own_envs / self._all_envs)
        self.replay = self._build_replay(s.buffer_size * own_envs // self._all_envs)
        check_size("A minibatch", s.batch_size * self._sample_bytes)
        self.env_steps = self.gradient_steps = 0

    @torch.no_grad()
    def act_and_learn(self, steps: int) -> tuple[Steps, list[Figures]]:
        s, parts, history = self.settings, [], []
        for first in range(0, steps, s.train_every):
            length = min(s.train_every, steps - first)
            parts.append(self._collect(length))
            if self._can_learn():
                due = math.ceil(s.gradient_steps * length / s.train_every)
                history += map(self._train_step, self._minibatches(due))
            # A NaN policy would otherwise be reported as a bad action of the next step.
            self._checked_means(history[-1:])
        batch = Transitions.concatenate([part.batch for part in parts])
        memo, context = tree_concatenate([(part.memo, part.context) for part in parts])
        return Steps(batch, memo, context), history

    def sample(self, count: int = 1) -> MinibatchT:
        """`count` minibatches from replay, end to end, as a named tuple."""
        raise NotImplementedError

    def state_dict(self) -> dict[str, Any]:
        counts = {"env_steps": self.env_steps, "gradient_steps": self.gradient_steps}
        return {**super().state_dict(), **counts, "replay": self.replay.state_dict()}

    @own_torch_state()
    def load_state_dict(self, state: Mapping[str, Any]) -> None:
        super().load_state_dict(state)
        self.env_steps, self.gradient_steps = state["env_steps"], state["gradient_steps"]
        self._load_replay(state)
        if not self.resumed_episodes:
            self.replay.cut_episodes()

    @property
    def _sample_bytes(self) -> int:
        """Of the observations that replay reads for one row of a minibatch."""
        return self.replay.run_steps * self.replay.lead * self.replay.frame_bytes

    def _build_replay(self, capacity: int) -> Replay:
        return Replay(self.runner.spec, capacity, self.device)

    def _load_replay(self, state: Mapping[str, Any]) -> None:
        self.replay.load_state_dict(state["replay"])

    def _explore(self, obs: Tree) -> Tensor:
        """[N, *obs] to the actions to train on."""
        raise NotImplementedError

    def _learn(self, minibatch: MinibatchT) -> Figures:
        """One step of each optimiser. Returns figures to log."""
        raise NotImplementedError

    def _can_learn(self) -> bool:
        return self.env_steps > self.settings.learning_starts

    def _collect(self, steps: int) -> Steps:
        for _ in range(steps):
            self._step_envs()
            self.env_steps += self._all_envs
        taken = self.runner.drain()
        self._store(taken)
        return taken

    def _step_envs(self) -> None:
        self.runner.step(self._explore(self.runner.obs))

    def _store(self, taken: Steps) -> None:
        memo = {name: value.to(self.device) for name, value in self._kept_memo(taken).items()}
        self.replay.add(taken.batch, memo, taken.context)

    def _kept_memo(self, taken: Steps) -> Memo:
        return taken.memo or {}

    def _minibatches(self, count: int) -> Iterator[MinibatchT]:
        """Replay and the reward stand still during a round, so many can be sampled in one go."""
        size = self._own_batch_size
        most = max(1, SAMPLE_BYTES // (size * self._sample_bytes))
        for first in range(0, count, most):
            at_once = min(most, count - first)
            drawn = self.sample(at_once)
            for row in range(0, at_once * size, size):
                yield type(drawn)(*tree_index(drawn, slice(row, row + size)))

    def _train_step(self, minibatch: MinibatchT) -> Figures:
        with torch.enable_grad():
            figures = self._learn(minibatch)
        self.gradient_steps += 1
        if self.gradient_steps % self.settings.target_every == 0:
            trail(self.policy.followers, self.settings.target_rate)
        return {name: figure.detach() for name, figure in figures.items()}
