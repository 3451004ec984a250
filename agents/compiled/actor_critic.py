"""`ActorCritic`'s acting and gradients without autograd, on the same parameters."""

import numpy as np
import torch
from torch import Tensor

from ...core.distinct import Distinct, distinct_rows, sum_by_row
from ...core.nets.encoders import SpaceEncoder
from ...core.nets.passes import DensePass, Gradients
from ...core.nets.stack import Stack
from ...core.threads import in_parallel, shares_of
from ...core.tree import Tree
from ..actor_critic import ActorCritic, Choices, Chooser
from ..ppo_loss import LossTerms, LossWeights, Minibatch
from . import categorical
from .gru import GruPass

MIN_STEPS_PER_THREAD = 256  # fewer take less time than waking a thread


class CompiledActorCritic:
    """Has the `chooser` and the `backpropagate` of `ActorCritic`, until its weights change.

    Args:
        trunk: The layers of `encoder`, with the policy's ReLU after them.
    """

    def __init__(self, policy: ActorCritic, encoder: SpaceEncoder, trunk: Stack) -> None:
        self.encoder, self.trunk, self.coder = encoder, trunk, policy.distribution.coder
        self.gru = GruPass(policy.grus[0]) if policy.memory_width else None  # pyright: ignore[reportArgumentType]
        self.heads = first, second = (policy.policy_head, policy.value_head)
        # Logits and values come from one product.
        self.joined_heads = DensePass(
            torch.cat([first.weight, second.weight]), torch.cat([first.bias, second.bias])
        )

    def chooser(self, choices: Choices, memories: Tensor) -> Chooser:
        samples, log_probs, values, after = map(Tensor.numpy, choices)
        before, uniform = memories.numpy(), torch.rand(log_probs.shape).numpy()
        envs, first_action = np.arange(samples.shape[1])[None], self.coder.low.numpy()
        action_shape = (-1, *self.coder.leaf.shape)

        def choose(time: int, obs: Tree) -> Tensor:
            inputs = self.encoder.stack_inputs(obs)
            if len(inputs) != envs.size:  # the loops check no bounds
                raise ValueError(f"The observations do not fit {self.encoder.layout.space}.")
            features = self.trunk.forward(inputs)[-1].output
            if self.gru is not None:
                projected = self.gru.of_inputs.forward(features).output
                after[time] = self.gru.unroll(projected, envs, before[time], envs >= 0).after[0]
                features += after[time]
            outputs = self.joined_heads.forward(features).output
            categorical.sample(outputs, uniform[time], samples[time], log_probs[time], values[time])
            return torch.from_numpy((samples[time] + first_action).reshape(action_shape))

        return choose

    def backpropagate(self, minibatch: Minibatch, weights: LossWeights) -> LossTerms:
        """Each thread takes a share of the runs, and the shares are added in a fixed order."""
        length, runs = minibatch.valid.shape
        inputs = self.encoder.stack_inputs(minibatch.obs)
        views = distinct_rows(inputs)
        loss = categorical.Loss(minibatch, weights)
        steps = np.arange(length * runs).reshape(length, runs)
        shares = shares_of(runs, min(torch.get_num_threads(), steps.size // MIN_STEPS_PER_THREAD))
        if len(shares) > 1:  # so that equal observations fall to one thread
            steps = steps[:, views.inverse[:runs].argsort(kind="stable")]

        def of_share(share: slice) -> Gradients:
            return self._gradients(
                minibatch, np.ascontiguousarray(steps[:, share]), inputs, views, loss
            )

        totals, *others = in_parallel(of_share, shares)
        for other in others:
            for total, part in zip(totals, other, strict=True):
                total += part
        *gradients, of_weights, of_biases, terms = totals
        logits = self.heads[0].out_features
        gradients += [
            of_weights[:logits],
            of_biases[:logits],
            of_weights[logits:],
            of_biases[logits:],
        ]
        parameters = self.trunk.parameters + (self.gru.parameters if self.gru else [])
        parameters += [x for head in self.heads for x in (head.weight, head.bias)]
        for parameter, gradient in zip(parameters, gradients, strict=True):
            parameter.grad = torch.from_numpy(gradient) if parameter.requires_grad else None
        return LossTerms(*torch.from_numpy(terms).unbind())

    def _gradients(
        self,
        minibatch: Minibatch,
        steps: np.ndarray,
        inputs: np.ndarray,
        views: Distinct,
        loss: categorical.Loss,
    ) -> Gradients:
        """The part of `steps` [L, b], which are positions in the flattened minibatch.

        Returns:
            The gradients of the trunk, any GRU and the joined heads, and then the loss terms [4].
        """
        flat = steps.ravel()
        # The trunk has no memory, so it runs once for each of the U distinct observations.
        first, view_of = distinct_rows(views.inverse[flat])
        trace = self.trunk.forward(inputs.take(flat[first], 0))
        encoded = trace[-1].output

        def through_heads(features: np.ndarray, rows: np.ndarray) -> tuple[np.ndarray, Gradients]:
            traced = self.joined_heads.forward(features)
            to_outputs, terms = loss.gradient(traced.output, rows, flat)
            of_heads = self.joined_heads.backward(traced, to_outputs)
            return self.joined_heads.to_inputs(to_outputs), [*of_heads, terms]

        if self.gru is None:
            to_encoded, of_heads = through_heads(encoded, view_of)
            return self.trunk.backward(trace, to_encoded) + of_heads

        projected = self.gru.of_inputs.forward(encoded)
        memory, goes_on = minibatch.memory.numpy()[steps[0]], ~minibatch.done.numpy().take(steps)
        run = self.gru.unroll(projected.output, view_of.reshape(steps.shape), memory, goes_on)
        features = encoded.take(view_of, 0) + run.after.reshape(len(flat), -1)
        to_features, of_heads = through_heads(features, np.arange(len(flat)))
        to_projected, of_state = self.gru.backward(run, to_features.reshape(run.after.shape))
        to_projected = sum_by_row(to_projected, view_of, len(first))
        of_inputs = self.gru.of_inputs.backward(projected, to_projected)
        to_encoded = self.gru.of_inputs.to_inputs(to_projected)
        to_encoded += sum_by_row(to_features, view_of, len(first))
        return self.trunk.backward(trace, to_encoded) + of_inputs + of_state + of_heads
