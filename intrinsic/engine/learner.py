"""The one training loop: minibatches of true transitions, and Adam."""

import copy
import math
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

import torch
from torch import Tensor, nn

from ...core.adam import Adam, Moments
from ...core.capture import Captured, Footprint
from ...core.minibatches import cut_into_runs
from ...core.nets.user_encoder import users_gradients_kept
from ...core.nets.whitening import Whitener
from ...core.options import Count, Positive, PositiveFraction, Width
from ...core.transitions import Memo, Transitions
from ...core.tree import flatten_steps, take_rows
from ..method import Method


class Learner:
    """Minimises a method's loss.

    Args:
        lr: Adam's step size.
        batch_size: Transitions per step.
        epochs: Passes over the data in each update.
        train_fraction: The share of the data that a pass uses, but at least one minibatch.
    """

    def __init__(
        self,
        method: Method,
        whitener: Whitener,
        /,
        lr: Positive = 1e-3,
        batch_size: Count = 256,
        epochs: Width = 1,
        train_fraction: PositiveFraction = 1.0,
    ) -> None:
        self.method = method
        self.whitener = whitener  # the method's encoders read it, but do not hold it
        self.lr = lr
        self.batch_size = batch_size
        self.epochs = epochs
        self.train_fraction = train_fraction
        self.has_loss = type(method).loss is not Method.loss
        # Built on first use, when the parameters are on their device.
        self._optimizer: Adam | None = None
        self._saved: Moments = {}
        self._captured = Captured("The bonus's update")

    def fit(self, batch: Transitions, memo: Memo) -> dict[str, Tensor]:
        """Train on [T, N] transitions. Returns the mean of each loss term."""
        if not self.has_loss or not self._parameters():
            return {}
        history = defaultdict(list)
        memo = self.method.before_training(batch, memo)
        steps = flatten_steps(({**vars(batch), "valid": None}, memo))
        with users_gradients_kept(self.method):
            for rows, valid in self._minibatches(batch):
                fields, memo = take_rows(steps, rows)
                fields["valid"] = valid
                terms = self._captured(valid.device, self._train, self._footprint, fields, memo)
                for name, term in terms.items():
                    history[name].append(term)
        means = {name: torch.stack(values).mean() for name, values in history.items()}
        return {"loss": torch.stack(list(means.values())).sum(), **means} if means else {}

    def state_dict(self) -> Moments:
        """Adam's moments by parameter number."""
        return self._saved if self._optimizer is None else self._optimizer.state_dict()

    def load_state_dict(self, state: Moments) -> None:
        """Continue from these moments, on whichever device the parameters are by then."""
        parameters = self._parameters()
        for number, moments in state.items():
            if number >= len(parameters) or moments["exp_avg"].shape != parameters[number].shape:
                raise ValueError("The saved optimiser state is for other parameters.")
        self._saved, self._optimizer = copy.deepcopy(state), None

    def _parameters(self) -> list[nn.Parameter]:
        return [parameter for parameter in self.method.parameters() if parameter.requires_grad]

    def _minibatches(self, batch: Transitions) -> Iterator[tuple[Tensor, Tensor]]:
        """Yields [L, B] positions among the flattened [T, N], and which of those steps are real."""
        times, envs = cut_into_runs(batch, min(self.method.sequence_length, batch.shape[0]))
        length, count = times.shape
        rows, real = times.clamp(min=0) * batch.shape[1] + envs, times >= 0
        size = max(1, self.batch_size // length)
        used = min(count, max(size, round(count * self.train_fraction)))
        for _ in range(self.epochs if count else 0):
            order = torch.randperm(count, device=times.device)[:used]
            for chosen in order.tensor_split(math.ceil(used / size)):
                yield rows.index_select(1, chosen), real.index_select(1, chosen)

    def _train(self, fields: Mapping[str, Any], memo: Memo) -> dict[str, Tensor]:
        """One optimiser step on the fields of a minibatch. Returns the loss terms."""
        with torch.enable_grad():
            terms = self._mean_losses(Transitions(**fields), memo)
            self._step(terms)
        self.method.after_step()
        return {name: term.detach() for name, term in terms.items()}

    def _footprint(self) -> Footprint:
        moments = [] if self._optimizer is None else self._optimizer.tensors()
        return Footprint.of(self.method, *moments, settings=self.whitener.is_provisional)

    def _mean_losses(self, batch: Transitions, memo: Memo) -> dict[str, Tensor]:
        result, valid = self.method.loss(batch, memo), batch.valid
        terms = result if isinstance(result, Mapping) else {"loss": result}
        for name, term in terms.items():
            if term.shape != valid.shape:
                raise ValueError(
                    f"{type(self.method).__name__}.loss must give one value per transition, "
                    f"{tuple(valid.shape)}, but {name!r} is {tuple(term.shape)}."
                )
        count = valid.sum().clamp(min=1)
        return {name: torch.where(valid, term, 0).sum() / count for name, term in terms.items()}

    def _step(self, terms: dict[str, Tensor]) -> None:
        if self._optimizer is None:
            self._optimizer = Adam(self._parameters(), self.lr)
            self._optimizer.load_state_dict(self._saved)
        self._optimizer.zero_grad()
        shared = self._optimizer.parameters
        adversaries = self.method.adversaries()
        for name, module in adversaries.items():
            own = set(module.parameters())
            terms[name].backward(inputs=list(own), retain_graph=True)
            shared = [parameter for parameter in shared if parameter not in own]
        total = torch.stack([terms[name] for name in terms if name not in adversaries]).sum()
        total.backward(inputs=shared)
        self._optimizer.step()
