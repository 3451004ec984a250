"""A GRU cell over time, with its backward pass written out.

r = sigmoid(x_r + h_r),  z = sigmoid(x_z + h_z),  n = tanh(x_n + r * h_n),  h' = n + z * (h - n)

The x are the projections of the input, and the h_ those of the state h. NumPy's tanh is vectorised
and Numba's exp is not, so sigmoid(a) is taken as (1 + tanh(a / 2)) / 2.
"""

from typing import NamedTuple

import numpy as np
from torch import nn

from ...core.jit import jit
from ...core.nets.passes import DensePass, Gradients, Traced
from ...core.nets.products import empty, filled, product

HALF, ONE = np.float32(0.5), np.float32(1)


class Unrolled(NamedTuple):
    """L steps of B runs, with what the backward pass needs.

    Attributes:
        before: [L + 1, B, H], the state that each step started from, and that to go on from.
        after: [L, B, H].
        gates: [L, B, 2H]: r and z.
        candidate: [L, B, H]: n.
        from_state: [L, B, 3H]: h_r, h_z and h_n.
        goes_on: [L, B], False where the state is cleared after the step.
    """

    before: np.ndarray
    after: np.ndarray
    gates: np.ndarray
    candidate: np.ndarray
    from_state: np.ndarray
    goes_on: np.ndarray


class GruPass:
    """Works on the cell's own parameters."""

    def __init__(self, cell: nn.GRUCell) -> None:
        self.of_inputs = DensePass(cell.weight_ih, cell.bias_ih)
        self.of_state = DensePass(cell.weight_hh, cell.bias_hh)
        self.parameters = self.of_inputs.parameters + self.of_state.parameters

    def unroll(
        self, projected: np.ndarray, rows: np.ndarray, state: np.ndarray, goes_on: np.ndarray
    ) -> Unrolled:
        """Run from `state` [B, H].

        Args:
            projected: [U, 3H], the output of `of_inputs`.
            rows: [L, B], each step's row of `projected`.
        """
        (length, runs), width = rows.shape, state.shape[1]

        def room(steps: int, columns: int) -> np.ndarray:
            return empty(steps * runs, columns).reshape(steps, runs, columns)

        from_state = room(length, 3 * width)
        before, after = room(length + 1, width), room(length, width)
        gates, candidate = room(length, 2 * width), room(length, width)
        before[0] = state
        weight, bias = self.of_state.transposed(), self.of_state.bias[None]
        for t in range(length):
            product(before[t], weight, bias, out=from_state[t])
            _halved_sums(projected, rows[t], from_state[t], gates[t])
            np.tanh(gates[t], out=gates[t])
            _open_gates(projected, rows[t], from_state[t], gates[t], candidate[t])
            np.tanh(candidate[t], out=candidate[t])
            _blend(before[t], gates[t], candidate[t], goes_on[t], after[t], before[t + 1])
        return Unrolled(before, after, gates, candidate, from_state, goes_on)

    def backward(self, run: Unrolled, gradient: np.ndarray) -> tuple[np.ndarray, Gradients]:
        """From the gradient of `run.after` [L, B, H].

        Returns:
            That of each step's projected input [L * B, 3H], and those of `of_state.parameters`.
        """
        rows = run.goes_on.size
        to_inputs, to_state = empty(2 * rows, run.from_state.shape[2]).reshape(
            2, *run.from_state.shape
        )
        carried = filled(0, *gradient.shape[1:])
        for t in reversed(range(len(gradient))):
            step = (
                run.before[t],
                run.gates[t],
                run.candidate[t],
                run.from_state[t],
                run.goes_on[t],
            )
            _step_back(*step, gradient[t], carried, to_inputs[t], to_state[t])
            if t:
                product(to_state[t], self.of_state.weight, carried, out=carried)
        traced = Traced(run.from_state, (run.before[:-1].reshape(rows, -1),))
        return to_inputs.reshape(rows, -1), self.of_state.backward(
            traced, to_state.reshape(rows, -1)
        )


@jit(nogil=True, allocates=False)
def _halved_sums(
    projected: np.ndarray, rows: np.ndarray, from_state: np.ndarray, gates: np.ndarray
) -> None:
    for run in range(len(gates)):
        row = rows[run]
        for i in range(gates.shape[1]):
            gates[run, i] = HALF * (projected[row, i] + from_state[run, i])


@jit(nogil=True, allocates=False)
def _open_gates(
    projected: np.ndarray,
    rows: np.ndarray,
    from_state: np.ndarray,
    gates: np.ndarray,
    candidate: np.ndarray,
) -> None:
    """Turns the tanh in `gates` into r and z, and gives `candidate` the argument of its tanh."""
    width = candidate.shape[1]
    for run in range(len(gates)):
        x_n, h_n = projected[rows[run], 2 * width :], from_state[run, 2 * width :]
        for i in range(2 * width):
            gates[run, i] = HALF + HALF * gates[run, i]
        for i in range(width):
            candidate[run, i] = x_n[i] + gates[run, i] * h_n[i]


@jit(nogil=True, allocates=False)
def _blend(
    before: np.ndarray,
    gates: np.ndarray,
    candidate: np.ndarray,
    goes_on: np.ndarray,
    after: np.ndarray,
    carried: np.ndarray,
) -> None:
    width = candidate.shape[1]
    for run in range(len(gates)):
        z, n, kept = gates[run, width:], candidate[run], np.float32(goes_on[run])
        for i in range(width):
            after[run, i] = state = n[i] + z[i] * (before[run, i] - n[i])
            carried[run, i] = kept * state


@jit(nogil=True, allocates=False)
def _step_back(
    before: np.ndarray,
    gates: np.ndarray,
    candidate: np.ndarray,
    from_state: np.ndarray,
    goes_on: np.ndarray,
    gradient: np.ndarray,
    carried: np.ndarray,
    to_inputs: np.ndarray,
    to_state: np.ndarray,
) -> None:
    """`carried` [B, H] is the next step's gradient, and becomes the direct part of this one's."""
    width = carried.shape[1]
    for run in range(len(carried)):
        r, z, n, kept = gates[run], gates[run, width:], candidate[run], np.float32(goes_on[run])
        h, h_n, to_h = before[run], from_state[run, 2 * width :], carried[run]
        to_r, to_z, to_n = to_inputs[run], to_inputs[run, width:], to_inputs[run, 2 * width :]
        to_h_n = to_state[run, 2 * width :]
        # Short loops, since LLVM vectorises none that touches many arrays.
        for i in range(width):
            to_h[i] = gradient[run, i] + kept * to_h[i]
            to_n[i] = to_h[i] * (ONE - z[i]) * (ONE - n[i] * n[i])
        for i in range(width):
            to_z[i] = to_h[i] * (h[i] - n[i]) * z[i] * (ONE - z[i])
            to_h[i] *= z[i]
        for i in range(width):
            to_h_n[i] = to_n[i] * r[i]
            to_r[i] = to_h_n[i] * h_n[i] * (ONE - r[i])
        for i in range(2 * width):
            to_state[run, i] = to_inputs[run, i]
