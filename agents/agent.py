"""What PPO, DQN and SAC share."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

import torch
from gymnasium.vector import VectorEnv
from torch import Tensor, nn

from ..core.adam import Adam
from ..core.devices import resolve_device
from ..core.nets.images import CnnName
from ..core.nets.whitening import WhitenMode
from ..core.options import (
    Count,
    Fraction,
    Positive,
    Width,
    check_size,
    pick_options,
    refuse_unknown,
)
from ..core.randomness import private_generator
from ..core.tree import Tree
from ..intrinsic import IntrinsicReward, Spec, Transitions
from .runner import EnvRunner


@dataclass(frozen=True)
class AgentSettings:
    """The files in conf/agent explain each setting."""

    rollout_steps: Count = 64
    lr: Positive = 1e-3
    gamma: Fraction = 0.99
    extrinsic_weight: float = 1.0
    clip_rewards: bool = False
    hidden: Width | None = None
    cnn: CnnName = "dqn"
    whiten: WhitenMode = "vectors"
    keys: Sequence[str | int] | str | int | None = None
    layout: str | Mapping[str, str] | None = None

    @property
    def listed_keys(self) -> Sequence[str | int] | None:
        return [self.keys] if isinstance(self.keys, str | int) else self.keys

    def task_reward(self, reward: Tensor) -> Tensor:
        """The task's reward, clipped if asked, before `extrinsic_weight`."""
        return reward.clamp(-1, 1) if self.clip_rewards else reward


class Progress(NamedTuple):
    """The steps [T, N] of one `advance`, their bonus [T, N], and metrics to log."""

    batch: Transitions
    bonus: Tensor
    metrics: dict[str, float]


class Policy(nn.Module):
    """All networks of an agent.

    Attributes:
        memory_width: Of the state that a recurrent policy carries through an episode.
    """

    memory_width = 0

    def __init__(self, spec: Spec) -> None:
        super().__init__()
        self.whitener = spec.whitener

    def act(self, obs: Tree, memory: Tensor) -> tuple[Tensor, Tensor]:
        """[N, *obs] and [N, memory_width] to sampled actions [N, *action] and the next memory."""
        raise NotImplementedError

    def start_from(self, state: Mapping[str, Any]) -> None:
        """Take over another run's networks, to fine-tune them."""
        self.load_state_dict(state)


class Agent:
    """Call `advance` again and again. The environments are reset on construction.

    Args:
        envs: Any Gymnasium vector environment that resets itself.
        reward: Built for the same spaces and number of environments, or None.
        **settings: As in conf/agent.
    """

    settings_class: ClassVar[type[AgentSettings]]
    settings: Any
    policy: Any

    def __init__(
        self,
        envs: VectorEnv,
        reward: IntrinsicReward | None = None,
        *,
        seed: int = 0,
        device: str | torch.device = "cpu",
        **settings: Any,
    ) -> None:
        self.name = type(self).__name__
        refuse_unknown(f"{self.name} setting", settings, self.settings_class)
        self.settings = self.settings_class(**pick_options(self.settings_class, settings))
        self.reward = reward
        self.seed = seed
        self.device = resolve_device(device)
        self.updates = 0
        self.runner = EnvRunner(envs, reward, self.device, **self._reading())
        row_size = sum(leaf.low.nbytes for leaf in self.runner.spec.observations.leaves)
        check_size("A rollout", 2 * row_size * envs.num_envs * self.settings.rollout_steps)
        with private_generator(seed, self.name.lower(), torch.device("cpu")):
            self.policy = self._build_policy(self._policy_spec()).to(self.device)
        self.optimizers = self._build_optimizers()

    def advance(self, steps: int | None = None) -> Progress:
        """Act for `steps` steps of every environment, by default `rollout_steps`, and learn."""
        raise NotImplementedError

    def state_dict(self) -> dict[str, Any]:
        """Everything but the reward, which saves itself. Tensors are not copied."""
        return {
            "policy": self.policy.state_dict(),
            "optimizers": [optimizer.state_dict() for optimizer in self.optimizers],
            "updates": self.updates,
            "runner": self.runner.state_dict(),
        }

    def load_state_dict(self, state: Mapping[str, Any]) -> None:
        """Continue from `state`. Load the reward first.

        Environments that cannot be saved go on with their present episodes, for which all
        episodic memory starts empty. `runner.resumed_episodes` tells which it is.
        """
        self.policy.load_state_dict(state["policy"])
        for optimizer, saved in zip(self.optimizers, state["optimizers"], strict=True):
            optimizer.load_state_dict(saved)
        self.updates = state["updates"]
        self.runner.load_state_dict(state["runner"])

    def _build_policy(self, spec: Spec) -> Policy:
        raise NotImplementedError

    def _build_optimizers(self) -> list[Adam]:
        raise NotImplementedError

    def _adam(self, parameters: Iterable[nn.Parameter], eps: float = 1e-8) -> Adam:
        return Adam([p for p in parameters if p.requires_grad], self.settings.lr, eps)

    def _reading(self) -> dict[str, Any]:
        """Keep only the entries that the policy or the reward reads."""
        keys, layout = self.settings.listed_keys, self.settings.layout
        if keys is None:
            return {"layout": layout}
        leaves = self.reward.spec.observations.leaves if self.reward else []
        keys = [*keys, *(leaf.name for leaf in leaves)]
        return {"keys": keys, "layout": layout if isinstance(layout, Mapping) else None}

    def _policy_spec(self) -> Spec:
        s, runner = self.settings, self.runner
        keys, layout = s.listed_keys, s.layout
        if runner.has_context and keys is not None:
            keys = ["context", *(f"observation.{key}" for key in keys)]
        if runner.has_context and isinstance(layout, Mapping):
            layout = {f"observation.{key}": value for key, value in layout.items()}
        spaces = (runner.observation_space, runner.envs.single_action_space, runner.envs.num_envs)
        return Spec(*spaces, keys=keys, layout=layout, hidden=s.hidden, cnn=s.cnn, whiten=s.whiten)

    def _checked_means(self, history: list[dict[str, Tensor]]) -> dict[str, float]:
        """The mean of each figure over optimiser steps. One that is not finite stops training."""
        if not history or self.device.type == "meta":
            return {}
        means = torch.stack([torch.stack(list(row.values())) for row in history]).mean(0)
        metrics = dict(zip(history[0], means.tolist(), strict=True))
        for name, value in metrics.items():
            if not math.isfinite(value):
                raise FloatingPointError(
                    f"{self.name}'s {name} became {value}. Try a lower agent.lr."
                )
        return metrics

    def _update_reward(self, batch: Transitions, memo: Any, **feedback: Any) -> dict[str, float]:
        learnt = {} if self.reward is None else self.reward.update(batch, memo, **feedback)
        return {f"reward/{name}": value for name, value in learnt.items()}
