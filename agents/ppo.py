"""Proximal policy optimisation (Schulman et al., 2017) with an intrinsic reward."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import torch
from gymnasium.vector import VectorEnv
from torch import Tensor

from ..intrinsic import IntrinsicReward, Memo, Spec, Transitions
from ..intrinsic.learner import make_adam, valid_rows
from ..intrinsic.nets.images import CnnName
from ..intrinsic.nets.whitening import WhitenMode
from ..intrinsic.options import (
    Count,
    Fraction,
    NonNegative,
    Positive,
    Width,
    check_size,
    pick_options,
    refuse_unknown,
)
from ..intrinsic.randomness import private_generator
from ..intrinsic.reward import BONUS, resolve_device
from ..intrinsic.tree import Tree, tree_index, tree_map
from .actor_critic import ActorCritic
from .advantages import estimate_advantages
from .runner import EnvRunner

LOGGED: tuple[str, ...] = ("policy_loss", "value_loss", "entropy", "approx_kl")


@dataclass(frozen=True)
class PPOSettings:
    """conf/agent/ppo.yaml explains each setting."""

    rollout_steps: Count = 64
    epochs: Width = 2
    batch_size: Count = 1024
    lr: Positive = 1e-3
    gamma: Fraction = 0.99
    gae_lambda: Fraction = 0.95
    clip: Positive = 0.2
    entropy_weight: NonNegative = 0.01
    value_weight: NonNegative = 0.5
    max_grad_norm: Positive = 0.5
    extrinsic_weight: float = 1.0
    clip_rewards: bool = False
    intrinsic_head: bool = False
    intrinsic_gamma: Fraction = 0.99
    intrinsic_episodic: bool = False
    hidden: Width | None = None
    cnn: CnnName = "dqn"
    shared_encoder: bool = True
    whiten: WhitenMode = "vectors"
    keys: Sequence[str] | None = None
    layout: str | Mapping[str, str] | None = None


class Rollout(NamedTuple):
    """T steps of N environments.

    Attributes:
        obs: [T, N, ...], what the policy saw.
        samples: [T, N, elements], its choices in its own coding.
        values: [T, N, heads].
        last_values: [N, heads], of the observation after the last step.
        end_values: [T, N, heads], of the final observation where an episode was cut short, else 0.
    """

    batch: Transitions
    memo: Memo | None
    bonus: Tensor
    obs: Tree
    samples: Tensor
    log_probs: Tensor
    values: Tensor
    last_values: Tensor
    end_values: Tensor


class PPO:
    """Alternate `collect` and `learn`. The environments are reset on construction.

    Args:
        envs: Any Gymnasium vector environment that resets itself.
        reward: Built for the same spaces and number of environments, or None.
        **settings: Fields of `PPOSettings`.
    """

    def __init__(
        self,
        envs: VectorEnv,
        reward: IntrinsicReward | None = None,
        *,
        seed: int = 0,
        device: str | torch.device = "cpu",
        **settings: Any,
    ) -> None:
        refuse_unknown("PPO setting", settings, PPOSettings)
        self.settings = s = PPOSettings(**pick_options(PPOSettings, settings))
        self.reward = reward
        self.seed = seed
        self.device = resolve_device(device)
        self.updates = 0
        self.runner = runner = EnvRunner(envs, reward, self.device)
        row_size = sum(leaf.low.nbytes for leaf in runner.spec.observations.leaves)
        check_size("A rollout", 2 * row_size * envs.num_envs * s.rollout_steps)
        self.wants_task_value = reward is not None and reward.method.uses_task_value
        heads = 2 if s.intrinsic_head or self.wants_task_value else 1
        with private_generator(seed, "ppo", torch.device("cpu")):
            keys, layout = s.keys, s.layout
            if runner.has_context and keys is not None:
                keys = ["context", *(f"observation.{key}" for key in keys)]
            if runner.has_context and isinstance(layout, Mapping):
                layout = {f"observation.{key}": value for key, value in layout.items()}
            spaces = (runner.observation_space, envs.single_action_space, envs.num_envs)
            spec = Spec(
                *spaces, keys=keys, layout=layout, hidden=s.hidden, cnn=s.cnn, whiten=s.whiten
            )
            self.policy = ActorCritic(spec, heads, s.shared_encoder).to(self.device)
        self.optimizer = make_adam(list(self.policy.parameters()), s.lr, eps=1e-5)

    @torch.no_grad()
    def collect(self, steps: int | None = None) -> Rollout:
        """Act for `steps` steps, by default `rollout_steps`, and work out their bonus."""
        runner, distribution = self.runner, self.policy.distribution
        rows, contexts = [], []
        with private_generator(self.seed, ("collect", self.updates), self.device):
            for _ in range(steps or self.settings.rollout_steps):
                outputs, values = self.policy(runner.obs)
                sample = distribution.sample(outputs)
                rows.append((outputs, sample, values))
                if runner.has_context:
                    contexts.append(runner.obs["context"])
                runner.step(distribution.to_env(sample))
        outputs, samples, values = (torch.stack(column) for column in zip(*rows, strict=True))
        batch, memo = runner.drain()
        obs, next_obs = batch.obs, batch.next_obs
        if contexts:
            context = torch.stack(contexts)
            obs, next_obs = ({"observation": x, "context": context} for x in (obs, next_obs))
        return Rollout(
            batch=batch,
            memo=memo,
            bonus=torch.zeros_like(batch.reward) if memo is None else memo[BONUS].to(self.device),
            obs=obs,
            samples=samples,
            log_probs=distribution.evaluate(outputs, samples)[0],
            values=values,
            last_values=self.policy(runner.obs)[1],
            end_values=self._end_values(next_obs, batch.truncated & ~batch.terminated, values),
        )

    def advantages(self, rollout: Rollout) -> tuple[Tensor, Tensor]:
        """The policy's advantages [T, N], and each value head's targets [T, N, heads]."""
        s, batch = self.settings, rollout.batch
        rewards = batch.reward.clamp(-1, 1) if s.clip_rewards else batch.reward
        task = s.extrinsic_weight * rewards

        def of_head(head: int, rewards: Tensor, gamma: float, episodic: bool = True) -> Tensor:
            return estimate_advantages(
                rewards,
                rollout.values[..., head],
                rollout.last_values[..., head],
                batch.done & episodic,
                rollout.end_values[..., head],
                batch.valid,
                gamma,
                s.gae_lambda,
            )

        if s.intrinsic_head:
            intrinsic = of_head(1, rollout.bonus, s.intrinsic_gamma, s.intrinsic_episodic)
            heads = [of_head(0, task, s.gamma), intrinsic]
            for_policy = heads[0] + heads[1]
        else:
            for_policy = of_head(-1, task + rollout.bonus, s.gamma)
            task_only = [of_head(0, rewards, s.gamma)] if self.wants_task_value else []
            heads = [*task_only, for_policy]
        return for_policy, torch.stack(heads, -1) + rollout.values

    def learn(self, rollout: Rollout) -> dict[str, float]:
        """Train the policy and the reward on a rollout. Returns metrics to log."""
        s, rows = self.settings, valid_rows(rollout.batch)
        data = (rollout.obs, rollout.samples, rollout.log_probs, *self.advantages(rollout))
        data = tree_map(lambda x: x.flatten(0, 1), data)
        history = []
        with private_generator(self.seed, ("learn", self.updates), self.device):
            for _ in range(s.epochs if len(rows) else 0):
                order = rows[torch.randperm(len(rows), device=self.device)]
                for chosen in order.tensor_split(math.ceil(len(rows) / s.batch_size)):
                    history.append(self._train_step(*tree_index(data, chosen)))
        # Only now, so that acting and learning saw the same inputs.
        self.policy.whitener.refresh(rollout.obs, rows)
        self.updates += 1

        metrics: dict[str, float] = {}
        if history and self.device.type != "meta":
            metrics = dict(zip(LOGGED, torch.stack(history).mean(0).tolist(), strict=True))
        for name, value in metrics.items():
            if not math.isfinite(value):
                raise FloatingPointError(f"PPO's {name} became {value}. Try a lower agent.lr.")
        if self.reward is not None:
            task_value = float(rollout.values[..., 0].mean()) if self.wants_task_value else None
            learnt = self.reward.update(rollout.batch, rollout.memo, task_value=task_value)
            metrics |= {f"reward/{name}": value for name, value in learnt.items()}
        return metrics

    def state_dict(self) -> dict[str, Any]:
        """The networks and the optimiser. The reward saves itself."""
        return {
            "policy": self.policy.state_dict(),
            "optimizer": self.optimizer.state_dict(),
            "updates": self.updates,
        }

    def load_state_dict(self, state: Mapping[str, Any]) -> None:
        self.policy.load_state_dict(state["policy"])
        own = self.optimizer.state_dict()
        self.optimizer.load_state_dict({**own, "state": state["optimizer"]["state"]})
        self.updates = state["updates"]

    def _end_values(self, next_obs: Tree, cut_short: Tensor, values: Tensor) -> Tensor:
        if not cut_short.is_cpu:  # picking rows would wait for the device
            return self.policy(next_obs)[1] * cut_short[..., None]
        end_values = torch.zeros_like(values)
        if cut_short.any():
            end_values[cut_short] = self.policy(tree_index(next_obs, cut_short))[1]
        return end_values

    @torch.enable_grad()
    def _train_step(
        self, obs: Tree, samples: Tensor, old_log_probs: Tensor, advantages: Tensor, targets: Tensor
    ) -> Tensor:
        """One optimiser step on B rows. Returns the `LOGGED` figures."""
        s = self.settings
        outputs, values = self.policy(obs)
        log_probs, entropy = self.policy.distribution.evaluate(outputs, samples)
        if len(advantages) > 1:
            advantages = (advantages - advantages.mean()) / (advantages.std() + 1e-8)
        log_ratio = log_probs - old_log_probs
        ratio = log_ratio.exp()
        clipped = ratio.clamp(1 - s.clip, 1 + s.clip)
        policy_loss = -torch.minimum(ratio * advantages, clipped * advantages).mean()
        value_loss = (values - targets).square().sum(-1).mean()
        entropy = entropy.mean()
        self.optimizer.zero_grad()
        (policy_loss + s.value_weight * value_loss - s.entropy_weight * entropy).backward()
        torch.nn.utils.clip_grad_norm_(self.policy.parameters(), s.max_grad_norm)
        self.optimizer.step()
        with torch.no_grad():
            return torch.stack([policy_loss, value_loss, entropy, (ratio - 1 - log_ratio).mean()])
