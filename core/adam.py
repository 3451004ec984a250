"""Adam on torch's own kernels, without `torch.optim.Optimizer`.

That class imports torch's compiler, which takes over a second, and on small networks its
bookkeeping costs twice as much as the update.
"""

from collections.abc import Iterable, Mapping

import torch
from torch import Tensor, nn
from torch.optim.adam import adam

Moments = dict[int, dict[str, Tensor]]
"""By parameter number, as in the "state" of `torch.optim.Adam.state_dict()`."""


class Adam:
    """Trains `parameters`, which must stay on their device. Those without a gradient wait."""

    def __init__(self, parameters: Iterable[nn.Parameter], lr: float, eps: float = 1e-8) -> None:
        self.parameters = list(parameters)
        self.lr = lr
        self.eps = eps
        self._moments: Moments = {}

    def zero_grad(self) -> None:
        for parameter in self.parameters:
            parameter.grad = None

    @torch.no_grad()
    def step(self) -> None:
        parameters, gradients, moments = [], [], []
        for number, parameter in enumerate(self.parameters):
            if parameter.grad is not None:
                if number not in self._moments:
                    self._moments[number] = _zero_moments(parameter)
                parameters.append(parameter)
                gradients.append(parameter.grad)
                moments.append(self._moments[number])
        adam(
            parameters,
            gradients,
            exp_avgs=[each["exp_avg"] for each in moments],
            exp_avg_sqs=[each["exp_avg_sq"] for each in moments],
            max_exp_avg_sqs=[],
            state_steps=[each["step"] for each in moments],
            fused=_is_fused(self.parameters[0]),
            amsgrad=False,
            beta1=0.9,
            beta2=0.999,
            lr=self.lr,
            weight_decay=0.0,
            eps=self.eps,
            maximize=False,
        )

    def state_dict(self) -> Moments:
        """The tensors are not copied."""
        return {number: dict(each) for number, each in self._moments.items()}

    def load_state_dict(self, state: Mapping[int, Mapping[str, Tensor]]) -> None:
        """Continue from a copy of `state`, or raise a ValueError and change nothing."""
        loaded = {}
        for number, saved in state.items():
            is_known = number in range(len(self.parameters))
            own = _zero_moments(self.parameters[number]) if is_known else {}
            if not own or any(saved[name].shape != own[name].shape for name in own):
                raise ValueError("The saved optimiser state is for other parameters.")
            loaded[number] = {name: own[name].copy_(saved[name]) for name in own}
        self._moments = loaded


def _is_fused(parameter: Tensor) -> bool:
    return parameter.is_cpu or parameter.is_cuda


def _zero_moments(parameter: Tensor) -> dict[str, Tensor]:
    device = parameter.device if _is_fused(parameter) else "cpu"
    return {
        "step": torch.zeros((), dtype=torch.float32, device=device),
        "exp_avg": torch.zeros_like(parameter),
        "exp_avg_sq": torch.zeros_like(parameter),
    }
