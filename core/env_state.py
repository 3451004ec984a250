"""The mark that tells per-environment state from lifelong state."""

from torch import Tensor, nn


class EnvState(nn.Module):
    """A module whose buffers belong to single environments, such as an episodic memory.

    `IntrinsicReward` finds these among a method's submodules. It calls their `reset`, lets them
    run in evaluation, and leaves them out of a copy for another number of environments.
    """

    def reset(self, mask: Tensor) -> None:
        """The environments in `mask`, [N] bool, were reset before their episodes ended."""
