"""`IntrinsicReward`: a method with everything around it that all methods share."""

import copy
import math
import warnings
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Annotated, Any, Self

import torch
from gymnasium import spaces
from torch import Tensor, nn

from ...core.capture import Captured, Footprint
from ...core.compiled import compiles
from ...core.devices import resolve_device
from ...core.env_state import EnvState
from ...core.nets.budget import build_within_limit
from ...core.options import Positive, Range, Seed, checked
from ...core.randomness import private_generator
from ...core.torch_state import own_torch_state
from ...core.transitions import BONUS, Memo, SettledTransitions, Transitions
from ...core.validation import as_tensor, prepare, prepare_memo
from ..method import Method, link_copy
from ..registry import default_options, shared_name
from ..skills import as_skills, require_skills
from .assembly import RewardModules
from .combination import plain_members
from .health import Health, assess
from .lost_steps import LossyTransitions, seen_by_methods
from .member import members_in
from .memos import LastMemo
from .replica import Replica
from .saving import restore, snapshot

MAX_ENVS = 1 << 20
STAMP = "_stamp"


class IntrinsicReward:
    """An exploration bonus for N environments. `make_reward` builds it and lists the arguments.

    Attributes:
        name: The method's name.
        method: The `Method`, a torch module.
        training: False after `eval()`.
    """

    def __init__(
        self,
        method: str | type[Method],
        observation_space: spaces.Space,
        action_space: spaces.Space,
        *,
        num_envs: int = 1,
        seed: int = 0,
        device: str | torch.device = "cpu",
        **options: Any,
    ) -> None:
        self.observation_space = observation_space
        self.action_space = action_space
        self.num_envs: int = checked("num_envs", num_envs, Annotated[int, Range(1, MAX_ENVS)])
        self.device = torch.device("cpu")
        self.training = True
        self._seed: int = checked("seed", seed, Seed)
        self._options = options
        self._updates = 0
        self._last: LastMemo | None = None
        self._captured = Captured("The bonus")
        arguments = (method, observation_space, action_space, self.num_envs, options)
        with own_torch_state(gradients=False), private_generator(self._seed, "build", self.device):
            self._parts = build_within_limit(lambda: RewardModules(*arguments))
        member = self._parts.member
        self.name, self.method, self.spec = member.name, member.method, member.spec
        self.to(device)
        self._replica = Replica(self._parts)
        for notice in self.spec.observations.notices:
            warnings.warn(notice, stacklevel=3)

    @own_torch_state(gradients=False)
    def compute(self, batch: Transitions) -> Tensor:
        """Remember new [T, N] transitions, and return their bonus: float32 [T, N]. Never trains."""
        return self.observe(batch)[BONUS].clone()

    @own_torch_state(gradients=False)
    def observe(self, batch: Transitions) -> Memo:
        """Remember new [T, N] transitions. Returns their memo, to store beside them in replay."""
        is_settled = isinstance(batch, SettledTransitions)
        lost = as_tensor(batch.lost, self.device) if isinstance(batch, LossyTransitions) else None
        batch = self._prepare(batch, self.num_envs)
        if lost is not None:
            _end_episodes(self._parts.member, lost[0])
        if self.method.works_on_host or compiles(batch.valid):  # no graph replays the host's work
            memo = self._visit(batch, lost)
        else:
            footprint = partial(Footprint.of, self._parts)
            memo = self._captured(self.device, self._visit_fields, footprint, vars(batch), lost)
        if self.training:
            self._last = LastMemo.of(batch, memo, is_settled)
        return memo

    @own_torch_state(gradients=False)
    def score(self, batch: Transitions, memo: Memo) -> Tensor:
        """The bonus [T, B] that observed transitions earn now, in any order. Changes nothing.

        Lifelong parts are fresh, and episodic parts stay as collected. Until the next `observe`
        or `update`, and always under shaping, the result is the bonus as collected.
        """
        batch = self._prepare(batch, None)
        memo = self._prepare_memo(memo, batch)
        bonus = memo[BONUS].float()
        if self._parts.shaper is None:
            fresh = self._parts.weighted(self._parts.member.score(batch, memo))
            bonus = torch.where(memo[STAMP] == self._parts.stamp(), bonus, fresh)
        return torch.where(batch.valid, bonus, 0)

    @own_torch_state(gradients=False)
    def update(
        self, batch: Transitions, memo: Memo | None = None, *, task_value: float | None = None
    ) -> dict[str, float]:
        """Train on observed transitions in time order. Does nothing after `eval()`.

        Args:
            batch: [T, N], or with a `memo` any [T, B].
            memo: By default that of the last `compute` or `observe`, if it was on this batch.
            task_value: The agent's estimate of the task's return, for methods that adapt to it.

        Returns:
            The mean losses, and whatever else the method logs.
        """
        batch = self._prepare(batch, self.num_envs if memo is None else None)
        memo = self._default_memo(batch) if memo is None else self._prepare_memo(memo, batch)
        if task_value is not None:
            task_value = checked("task_value", float(task_value), float)
        if not self.training:
            return {}
        task_value = self._replica.begin_update(self._updates, task_value, batch.valid)
        with private_generator(self._seed, self._replica.ranks.own(self._updates), self.device):
            scalars = self._parts.member.update(batch, memo, task_value)
        self._updates += 1
        self._parts.updates.add_(1)
        if not scalars or self.device.type == "meta":
            return {}
        values = torch.stack([scalar.float() for scalar in scalars.values()]).tolist()
        metrics = dict(zip(scalars, values, strict=True))
        for name, value in metrics.items():
            if not math.isfinite(value):
                raise FloatingPointError(f"{self.name}'s {name} became {value}. Try a lower lr.")
        return metrics

    @own_torch_state(gradients=False)
    def reset(self, mask: Any = None) -> None:
        """Clear the episodic memory of environments that were reset mid-episode: [N] bool."""
        mask = as_tensor([True] * self.num_envs if mask is None else mask, self.device, "mask")
        if mask.shape != (self.num_envs,) or mask.dtype != torch.bool:
            raise ValueError(
                f"mask must be {self.num_envs} booleans, one per environment, "
                f"not {mask.dtype} of shape {tuple(mask.shape)}."
            )
        _end_episodes(self._parts, mask)

    @own_torch_state(gradients=False)
    def take_raw_means(self) -> dict[str, float]:
        """Each method's mean bonus before normalising and fusing, since the last call."""
        members = plain_members(self._parts.member, self.name)
        return {label: member.take_raw_mean() for label, member in members}

    @property
    @own_torch_state(gradients=False)
    def weight(self) -> float:
        """The weight in force now, also under a schedule or `weight="auto"`."""
        return float(self._parts.weight())

    def set_task_scaling(self, weight: float = 1.0, clip: bool = False) -> None:
        """Say that the agent learns from `weight` times the task's reward, first clipped to
        [-1, 1] if `clip`. `weight="auto"` sizes the bonus from that. Agents and wrappers call it.
        """
        weight, clip = checked("weight", weight, float), checked("clip", clip, bool)
        for part in filter(None, (self._parts.auto, self._parts.monitor)):
            part.task_weight, part.task_limit = weight, 1.0 if clip else math.inf

    @own_torch_state(gradients=False)
    def health(self, *, task_scale: float = 1.0, episodic: bool = True) -> Health:
        """What the bonus has been doing lately, as figures and plain warnings. Changes nothing.

        Args:
            task_scale: What a normaliser of the agent multiplies the task's reward by at present,
                if it leaves the bonus alone.
            episodic: Whether the agent's return of bonuses stops at the end of an episode.
        """
        task_scale = checked("task_scale", task_scale, Positive)
        return assess(self._parts, self.name, task_scale, checked("episodic", episodic, bool))

    @property
    def options(self) -> dict[str, Any]:
        """The options that were given, and the method's defaults for the others."""
        return default_options(type(self.method)) | self._parts.member.options

    @property
    def context_space(self) -> spaces.Box | None:
        """The space of what the policy should see beside the observation, if anything."""
        return self.method.context_space

    @own_torch_state(gradients=False)
    def context(self) -> Tensor:
        """[N, ...], the context for each environment's next action."""
        return self.method.context()

    @own_torch_state(gradients=False)
    def set_context(self, context: Any) -> None:
        """Hold a skill, [width], or one for each environment, [N, width]. None draws them again.

        Call it before the environments are reset. Like `eval()`, it is no part of the saved state.
        """
        require_skills(self.name, self.method)
        if context is not None:
            context = as_skills(self.method, context, (self.num_envs,), self.device)
        self.method.set_context(context)

    @own_torch_state(gradients=False)
    def relabel(self, memo: Memo, context: Any) -> Memo:
        """A memo for `score` to give the bonus under other skills: [width] or [T, B, width]."""
        require_skills(self.name, self.method)
        if self._parts.shaper is not None:
            raise ValueError("A shaped bonus stays as collected, so it cannot be relabelled.")
        if STAMP not in memo:
            raise ValueError("relabel needs a memo that observe() has returned.")
        stamps = as_tensor(memo[STAMP], self.device)
        memo = prepare_memo(memo, tuple(stamps.shape), self.device)
        skills = as_skills(self.method, context, stamps.shape, self.device)
        return {**self.method.relabel(memo, skills), STAMP: torch.full_like(stamps, -1)}

    @property
    def needs_first_states(self) -> bool:
        """Whether `begin_episodes` should follow each reset, as agents and wrappers see to."""
        return self.method.reads_captions and self.context_space is not None

    @own_torch_state(gradients=False)
    def begin_episodes(self, states: Sequence[str | None]) -> None:
        """Set the context of new episodes, after the `reset` or `compute` that ended the old ones.

        Args:
            states: For each environment, the state caption that its episode has just begun in,
                or None to leave it alone.
        """
        is_batch = not isinstance(states, str) and len(states) == self.num_envs
        if not is_batch or not all(isinstance(state, str | None) for state in states):
            raise ValueError(
                f"states must hold a text or None for each of {self.num_envs} environments, "
                f"not {states!r:.200}."
            )
        for method in self.method.modules():
            if isinstance(method, Method):
                method.begin_episodes(states)

    def train(self, mode: bool = True) -> Self:
        """Let networks, statistics, lifelong counts and the schedule move again."""
        self.training = mode
        self._parts.train(mode)
        return self

    def eval(self) -> Self:
        """Freeze all lifelong state. Episodic memory still runs."""
        return self.train(False)

    @own_torch_state(gradients=False)
    def to(self, device: str | torch.device) -> Self:
        """Move to `device`, optimisers included."""
        self.device = resolve_device(device)
        self._parts.to(self.device)
        for member in members_in(self._parts):
            member.learner.load_state_dict(member.learner.state_dict())
        self._last = self._last and self._last.copy_to(self.device)
        return self

    @own_torch_state(gradients=False)
    def frozen_copy(self, num_envs: int = 1) -> "IntrinsicReward":
        """An independent copy in evaluation mode, with empty episodic memories."""
        options = copy.deepcopy(self.method.options_for_copy(self._options))
        options.pop(shared_name(type(self.method), "distributed"), None)  # one rank may make a copy
        with warnings.catch_warnings(action="ignore", category=UserWarning):  # said once already
            twin = IntrinsicReward(
                type(self.method),
                self.observation_space,
                self.action_space,
                num_envs=num_envs,
                seed=self._seed,
                device=self.device,
                **options,
            )
        twin.name = self.name
        link_copy(twin.method, self.method)
        twin.load_state_dict(self.state_dict(), lifelong_only=True)
        return twin.eval()

    @own_torch_state(gradients=False)
    def state_dict(self) -> dict[str, Any]:
        """A copy of all state, for `torch.save`. It loads with `weights_only=True`."""
        last = self._last and self._last.copy_to(self.device)
        return {
            **snapshot(self._parts, self._parts.signature(self.name), self.num_envs),
            "seed": self._seed,
            "health": self._parts.monitor.save(),
            "last_memo": last and last.memo,
            "last_sample": last and last.sample,
        }

    @own_torch_state(gradients=False)
    def load_state_dict(self, state: Mapping[str, Any], *, lifelong_only: bool = False) -> None:
        """Continue from a `state_dict()`, or raise a ValueError and change nothing.

        Args:
            lifelong_only: Start new episodes instead, which allows another number of environments.
        """
        if isinstance(state, Mapping) and "signature" in state:
            checked("The saved seed", state.get("seed"), Seed)
        restore(
            self._parts,
            self._parts.signature(self.name),
            None if lifelong_only else self.num_envs,
            state,
        )
        self._parts.monitor.load(None if lifelong_only else state.get("health"))
        self._seed = state["seed"]
        self._updates = int(state["lifelong"]["updates"])
        memo = None if lifelong_only else state.get("last_memo")
        self._last = LastMemo(memo, state.get("last_sample")).copy_to(self.device) if memo else None
        if lifelong_only:
            self.reset()

    def __repr__(self) -> str:
        return f"IntrinsicReward({self.name!r}, num_envs={self.num_envs}, device='{self.device}')"

    def _visit(self, batch: Transitions, lost: Tensor | None) -> Memo:
        """The work of `observe` on a checked batch. The host reads nothing from a device."""
        seen = batch if lost is None else seen_by_methods(batch, lost)
        bonus, memo = self._parts.member.visit(seen)
        paid, stamps = self._parts.pay(bonus, seen, batch)
        if lost is not None:  # a 0 there would make a flat bonus seem to vary
            bonus = torch.where(lost, self._parts.monitor.mean_unweighted(), bonus)
        self._parts.monitor.record(bonus, paid, batch)
        return {**memo, BONUS: paid, STAMP: stamps}

    def _visit_fields(self, fields: Mapping[str, Any], lost: Tensor | None) -> Memo:
        return self._visit(Transitions(**fields), lost)

    def _prepare(self, batch: Transitions, num_envs: int | None) -> Transitions:
        return prepare(batch, self.spec, self.device, num_envs, self._parts.takes_float64)

    def _prepare_memo(self, memo: Memo, batch: Transitions) -> Memo:
        memo = prepare_memo(memo, batch.shape, self.device)
        if missing := {BONUS, STAMP, *(self._last.memo if self._last else ())} - memo.keys():
            raise ValueError(
                f"The memo lacks {min(missing)!r}. Keep every entry that observe() returns."
            )
        return memo

    def _default_memo(self, batch: Transitions) -> Memo:
        if self._last is not None and self._last.belongs_to(batch):
            return self._last.memo
        if self.method.loss_needs_memo and self.training:
            raise ValueError(
                f"{self.name} trains on what it noted while observing, and the last compute() was "
                "not on this batch. Pass memo=: the results of observe(), joined along time."
            )
        return {}


def _end_episodes(parts: nn.Module, mask: Tensor) -> None:
    for module in parts.modules():
        if isinstance(module, EnvState):
            module.reset(mask)


def make_reward(
    name: str | type[Method],
    observation_space: spaces.Space,
    action_space: spaces.Space,
    *,
    num_envs: int = 1,
    seed: int = 0,
    device: str | torch.device = "cpu",
    **options: Any,
) -> IntrinsicReward:
    """Build an intrinsic reward. No environment is stepped and no global generator is touched.

    Args:
        name: One of `list_rewards()`, or a `Method` subclass.
        observation_space: Of one environment.
        action_space: Of one environment.
        num_envs: The N of the [T, N] batches that `compute` will see.
        seed: Fixes the networks and all later randomness.
        device: Where state lives and bonuses are returned.
        **options: The method's own, and the shared ones of docs/rewards.md, such as `variant`,
            `weight` (a number or "auto"), `normalize`, `schedule`, `encoder`, `keys` and `lr`.
    """
    return IntrinsicReward(
        name,
        observation_space,
        action_space,
        num_envs=num_envs,
        seed=seed,
        device=device,
        **options,
    )
