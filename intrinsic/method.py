"""The contract between one paper's idea and the code that all methods share."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, ClassVar

from gymnasium import spaces
from torch import Tensor, nn

from ..core.spec import Spec
from ..core.transitions import Memo, Transitions

ON_ARRIVAL = "_on_arrival"
"""A memo entry that only the first `score` of a transition sees. It is not stored."""


class Method(nn.Module):
    """A raw bonus. Subclasses take `(spec, **options)` and override the hooks they need.

    Batches arrive checked, as tensors on the method's device. Results on rows where `batch.valid`
    is False are discarded, but `observe` must not remember those rows.

    Attributes:
        defaults: The method's choices for shared options, such as `weight` and `normalize`.
        variants: Named sets of options, own and shared, such as "paper" and "tuned". The option
            `variant` chooses one, which wins over `defaults` and loses to given options.
        whitens: False keeps no observation statistics, whatever the option `whiten` says.
        takes_float64: Observations of a float64 space arrive unrounded, as they do in every shipped
            method and its subclasses. Otherwise they arrive as float32.
        sequence_length: Above 1, `loss` gets runs of up to this many consecutive steps.
        loss_needs_memo: `update` refuses to run without the batch's memo.
        context_space: If set, the policy should be given `context()` beside the observation.
        context_is_skill: The context is a free choice, so it has `set_context` and `relabel`.
        uses_task_value: The method wants an estimate of the task's return in `adapt`.
        needs_last_steps: The bonus is wrong unless the method sees each episode's last step, so
            wrappers refuse a simulator that drops final observations.
        reads_captions: The method reads text from `batch.extras`, and so works on the host.
            Agents and wrappers then pass on the captions in the environment's info.
        reads_frames: The method shows pictures to a model, and so works on the host too.
        needs_rendering: It finds them in `batch.extras["frame"]`. Agents and wrappers then render
            each step that `wants_frames` asks for.
        waived_rules: Those of `check_reward`'s rules "units", "far_states" and "full_memory"
            that the method breaks by design.
        signature: Options in words, which saved state must have had as well.
    """

    defaults: ClassVar[Mapping[str, Any]] = {}
    variants: ClassVar[Mapping[str, Mapping[str, Any]]] = {}
    whitens: ClassVar[bool] = True
    takes_float64: ClassVar[bool] = False
    sequence_length: int = 1
    loss_needs_memo: bool = False
    context_space: spaces.Box | None = None
    context_is_skill: bool = False
    uses_task_value: bool = False
    needs_last_steps: bool = False
    reads_captions: bool = False
    reads_frames: bool = False
    needs_rendering: bool = False
    waived_rules: Collection[str] = ()
    signature: Mapping[str, str] = {}

    def __init__(self, spec: Spec | None = None) -> None:
        super().__init__()

    @property
    def works_on_host(self) -> bool:
        """Whether its hooks do work that no device's graph can replay.

        :meta private:
        """
        return self.reads_captions or self.reads_frames

    def wants_frames(self) -> bool:
        """Whether the next step must be rendered."""
        return self.needs_rendering

    def observe(self, batch: Transitions) -> Memo:
        """See [T, N] transitions, each once and in time order.

        Advance memories here, lifelong ones only while `self.training`. Return what cannot be
        recomputed later, as tensors shaped [T, N, ...].
        """
        return {}

    def score(self, batch: Transitions, memo: Memo) -> Tensor:
        """The raw bonus [T, B] of any transitions, row by row. Changes no state."""
        raise NotImplementedError(f"{type(self).__name__} must define score(batch, memo).")

    def loss(self, batch: Transitions, memo: Memo) -> Tensor | Mapping[str, Tensor]:
        """What to minimise for each transition of a minibatch, [T, B], or several named terms.

        Torch's random functions may be used here: they draw from the reward's own stream.
        """
        raise NotImplementedError

    def visit(self, batch: Transitions) -> tuple[Tensor, Memo]:
        """Observe new transitions, and give the raw bonus [T, N] that each earned on arrival.

        When `observe` changes what `score` reads, as with a lifelong count, it can note what
        held at each step in the memo's entry `ON_ARRIVAL`.
        """
        memo = self.observe(batch)
        bonus = self.score(batch, memo)
        return bonus, {name: value for name, value in memo.items() if name != ON_ARRIVAL}

    def after_whitening(self, batch: Transitions, memo: Memo) -> None:
        """Runs once, in the first `update`, when statistics replace the provisional scaling.

        The encoders' outputs change then. Forget lifelong features or statistics of features,
        and make them again from the update's `batch` and `memo`.
        """

    def before_training(self, batch: Transitions, memo: Memo) -> Memo:
        """Runs once per `update` on the whole batch. Returns the memo that `loss` will see.

        Here a method can pair each step with a later one, or fill in for an empty memo.
        """
        return memo

    def adversaries(self) -> Mapping[str, nn.Module]:
        """Loss terms that train one submodule each. That submodule learns from no other term."""
        return {}

    def after_step(self) -> None:
        """Runs after each optimiser step, for example to move a target network."""

    def adapt(
        self, batch: Transitions, memo: Memo, task_value: float | None
    ) -> Mapping[str, Tensor]:
        """Runs once per `update`, after training. Returns scalars to log."""
        return {}

    def context(self) -> Tensor:
        """[N, *context_space.shape], what each environment's policy is conditioned on now."""
        raise NotImplementedError(f"{type(self).__name__} has no context.")

    def set_context(self, context: Tensor | None) -> None:
        """Hold `context` [N, width] from now on, or with None choose contexts again."""
        raise NotImplementedError(f"{type(self).__name__} must define set_context(context).")

    def relabel(self, memo: Memo, context: Tensor) -> Memo:
        """The memo that [T, B] transitions would have got under `context` [T, B, width]."""
        raise NotImplementedError(f"{type(self).__name__} must define relabel(memo, context).")

    def begin_episodes(self, states: Sequence[str | None]) -> None:
        """See the state caption of each of N episodes that has just begun, or None where none has.

        It is for a context that depends on text, which no transition of the episode has shown yet.
        """

    @classmethod
    def options_for_copy(cls, options: Mapping[str, Any]) -> dict[str, Any]:
        """What to build a copy from, which is then given the original's state.

        :meta private:
        """
        return dict(options)

    def stand_in_for(self, original: "Method") -> None:
        """Runs on a copy of `original`, to share what must exist once, such as a budget."""


def link_copy(copy: Method, original: Method) -> None:
    """Call `stand_in_for` on a method, and on each of its members."""
    methods = ([x for x in each.modules() if isinstance(x, Method)] for each in (copy, original))
    for own, other in zip(*methods, strict=True):
        own.stand_in_for(other)
