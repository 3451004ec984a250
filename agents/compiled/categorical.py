"""Loops over a network's outputs [rows, A + heads]: the logits of A actions, then the values."""

import numpy as np

from ...core.jit import jit
from ..ppo_loss import LossWeights, Minibatch


class Loss:
    """PPO's loss on a minibatch of Discrete actions, as `ppo_loss.py` states it."""

    def __init__(self, minibatch: Minibatch, weights: LossWeights) -> None:
        fields = (minibatch.valid, minibatch.samples, minibatch.log_probs, minibatch.advantages)
        valid, actions, log_probs, advantages = (x.numpy().ravel() for x in fields)
        targets = minibatch.targets.numpy().reshape(len(valid), -1)
        shares, advantages = _shares_and_standardized(valid, advantages)
        self._arguments = (shares, actions, log_probs, advantages, targets, *map(float, weights))

    def gradient(
        self, outputs: np.ndarray, rows: np.ndarray, steps: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """The part of M steps in the gradient of `outputs`, and in the four `LossTerms`.

        Args:
            rows: [M], each step's row of `outputs`.
            steps: [M], its position in the flattened minibatch.
        """
        gradient = np.zeros_like(outputs)
        terms = _add_gradient(outputs, rows, steps, *self._arguments, gradient)
        return gradient, np.array(terms, np.float32)


@jit(nogil=True, error_model="numpy")
def _shares_and_standardized(
    valid: np.ndarray, advantages: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Each step's share of a mean, and its advantage as `ppo_loss.standardized` gives it."""
    count, total, squares = 0, 0.0, 0.0
    for step in range(len(valid)):
        count += valid[step]
        total += advantages[step] if valid[step] else 0
    for step in range(len(valid)):
        squares += (advantages[step] - total / count) ** 2 if valid[step] else 0
    mean, deviation = (
        (total / count, np.sqrt(squares / (count - 1)) + 1e-8) if count > 1 else (0.0, 1.0)
    )
    shares, standardized = np.empty(len(valid)), np.empty(len(valid))
    for step in range(len(valid)):
        shares[step], standardized[step] = (
            valid[step] / count,
            (advantages[step] - mean) / deviation,
        )
    return shares, standardized


@jit(nogil=True, error_model="numpy")
def sample(
    outputs: np.ndarray,
    uniform: np.ndarray,
    actions: np.ndarray,
    log_probs: np.ndarray,
    values: np.ndarray,
) -> None:
    """Draw `actions` [N, 1] by `uniform` [N], and fill `log_probs` [N] and `values` [N, heads]."""
    choices = outputs.shape[1] - values.shape[1]
    odds = np.empty(choices, np.float32)
    for env in range(len(outputs)):
        largest = outputs[env, 0]
        for k in range(1, choices):
            largest = max(largest, outputs[env, k])
        total = 0.0
        for k in range(choices):
            odds[k] = np.exp(outputs[env, k] - largest)
            total += odds[k]
        action, remaining = 0, uniform[env] * total
        while action < choices - 1 and remaining >= odds[action]:
            remaining -= odds[action]
            action += 1
        actions[env, 0] = action
        log_probs[env] = outputs[env, action] - largest - np.log(total)
        for head in range(values.shape[1]):
            values[env, head] = outputs[env, choices + head]


@jit(nogil=True, error_model="numpy")
def _add_gradient(
    outputs: np.ndarray,
    rows: np.ndarray,
    steps: np.ndarray,
    weights: np.ndarray,
    actions: np.ndarray,
    old_log_probs: np.ndarray,
    advantages: np.ndarray,
    targets: np.ndarray,
    clip: float,
    value_weight: float,
    entropy_weight: float,
    gradient: np.ndarray,
) -> tuple[float, float, float, float]:
    """`weights` is each step's share of the mean: 0 where it only pads a run."""
    choices = outputs.shape[1] - targets.shape[1]
    probs, log_probs = np.empty(choices, np.float32), np.empty(choices, np.float32)
    policy_loss = value_loss = mean_entropy = divergence = 0.0
    for position in range(len(steps)):
        row, step = rows[position], steps[position]
        weight, action, advantage = weights[step], actions[step], advantages[step]
        if weight == 0:
            continue
        largest = outputs[row, 0]
        for k in range(1, choices):
            largest = max(largest, outputs[row, k])
        total = np.float32(0)
        for k in range(choices):
            probs[k] = np.exp(outputs[row, k] - largest)
            total += probs[k]
        log_total, entropy = largest + np.log(total), np.float32(0)
        for k in range(choices):
            probs[k] /= total
            log_probs[k] = outputs[row, k] - log_total
            entropy -= probs[k] * log_probs[k]

        log_ratio = log_probs[action] - old_log_probs[step]
        ratio = np.exp(log_ratio)
        free, clipped = ratio * advantage, min(max(ratio, 1 - clip), 1 + clip) * advantage
        is_clipped = ratio > 1 + clip if advantage > 0 else ratio < 1 - clip
        to_log_prob = 0.0 if is_clipped else -free
        for k in range(choices):
            to_entropy = -probs[k] * (log_probs[k] + entropy)
            from_policy = to_log_prob * ((k == action) - probs[k])
            gradient[row, k] += weight * (from_policy - entropy_weight * to_entropy)
        for head in range(targets.shape[1]):
            error = outputs[row, choices + head] - targets[step, head]
            gradient[row, choices + head] += weight * value_weight * 2 * error
            value_loss += weight * error * error
        policy_loss -= weight * min(free, clipped)
        mean_entropy += weight * entropy
        divergence += weight * (ratio - 1 - log_ratio)
    return policy_loss, value_loss, mean_entropy, divergence
