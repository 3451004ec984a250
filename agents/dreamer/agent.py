"""Dreamer: acts by a world model's state, trains the model on replay, and the behaviour in it."""

import warnings
from collections.abc import Iterator, Mapping
from typing import Any

import torch
from torch import Tensor, nn

from ...core.adam import Adam
from ...core.options import check_size
from ...core.tree import Tree, flatten_steps, take_rows
from ...core.validation import zero_invalid
from ...intrinsic import IntrinsicReward, Spec, Transitions
from ..agent import Figures
from ..optimizing import descend
from ..prompt_reading import LABELLED_STEPS, Labeller
from ..prompts import PromptableAgent
from ..registry import register_agent
from ..replay import Replay, Sample
from ..replay_agent import OffPolicyNetworks
from .behaviour import Behaviour
from .bonuses import Disagreement, DreamBonus, ImaginedGoals, NumberedGoals
from .settings import DreamerSettings
from .transfer import closeness, learn_task
from .world_model import Sequences, WorldModel


class DreamerPolicy(OffPolicyNetworks):
    """Its memory is the world model's state and the last action.

    Attributes:
        prompted: Holds the behaviour that was learnt for a prompt, if any. It is not saved.
    """

    def __init__(
        self, spec: Spec, settings: DreamerSettings, reward: IntrinsicReward | None
    ) -> None:
        super().__init__(spec)
        s, self.actions = settings, spec.action_coder().width
        self.model = WorldModel(spec, self.actions, s)
        self.behaviour = Behaviour(spec, self.model.width, s)
        bonuses: dict[str, DreamBonus] = {}
        if s.disagreement:
            bonuses["disagreement"] = Disagreement(
                self.model, self.actions, s.members, s.disagreement
            )
        if reward is not None and isinstance(reward.method, NumberedGoals):
            bonuses["goals"] = ImaginedGoals(self.model, reward)
        self.bonuses = nn.ModuleDict(bonuses)
        self.memory_width = self.model.width + self.actions
        self.followers = [(self.behaviour.slow_critic, self.behaviour.critic)]
        self.prompted: list[Behaviour] = []

    def act(self, obs: Tree, memory: Tensor) -> tuple[Tensor, Tensor]:
        return self.act_by(self.prompted[0] if self.prompted else self.behaviour, obs, memory)

    def act_by(self, behaviour: Behaviour, obs: Tree, memory: Tensor) -> tuple[Tensor, Tensor]:
        """`act`, with this behaviour."""
        state, last_action = memory.split([self.model.width, self.actions], 1)
        state, _ = self.model.observe(state, last_action, self.model.encoder(obs))
        action = behaviour.distribution.to_env(behaviour.choose(state))
        return action, torch.cat([state, behaviour.distribution.coder(action)], 1)

    def start_from(self, state: Mapping[str, Any]) -> None:
        # Either run may have other bonuses. The critic has valued those, so it starts afresh.
        own, fresh = self.state_dict(), ("behaviour.critic", "behaviour.slow", "behaviour.percent")
        taken = {k: x for k, x in state.items() if not k.startswith(("bonuses.", *fresh))}
        bonuses = {k: state.get(k, x) for k, x in own.items() if k.startswith("bonuses.")}
        self.load_state_dict(
            {k: x for k, x in own.items() if k.startswith(fresh)} | taken | bonuses
        )


@register_agent("dreamer")
class Dreamer(PromptableAgent[DreamerSettings, DreamerPolicy, Sequences]):
    """For any actions that PPO takes. `Agent` lists the arguments."""

    settings_class = DreamerSettings
    adapting_settings = {"disagreement": 0.0}
    _has_warned_of_clipping = False

    def build_policy(self, spec: Spec) -> DreamerPolicy:
        s = self.settings
        if self.runner.has_context:
            raise ValueError(
                "Dreamer cannot use a reward with a context, such as a skill. SAC, DQN and PPO can."
            )
        policy = DreamerPolicy(spec, s, self.reward)
        check_size("The dreams", 64 * s.dreams * s.horizon * (policy.model.width + spec.hidden))
        return policy

    def build_optimizers(self) -> list[Adam]:
        policy = self.policy
        of_model = self._adam([*policy.model.parameters(), *policy.bonuses.parameters()])
        return [of_model, policy.behaviour.make_optimizer()]

    def sample(self, count: int = 1) -> Sequences:
        """`count` minibatches of sequences, side by side. Their reward holds any stored bonus.

        :meta private:
        """
        s = self.settings
        drawn = self.replay.sample_sequences(count * s.batch_size, s.sequence_length)
        rewards = s.extrinsic_weight * s.task_reward(drawn.batch.reward)
        if self.reward is not None and "goals" not in self.policy.bonuses:
            rewards = rewards + self.reward.score(drawn.batch, drawn.memo).to(self.device)
        return self._as_sequences(drawn, rewards)

    @property
    def _sample_bytes(self) -> int:
        return self.settings.sequence_length * super()._sample_bytes

    def _build_replay(self, capacity: int) -> Replay:
        if capacity < (least := 2 * self.settings.sequence_length * self.envs.num_envs):
            raise ValueError(f"buffer_size must be at least {least:,} for these sequences.")
        return super()._build_replay(capacity)

    def _as_sequences(self, drawn: Sample, rewards: Tensor) -> Sequences:
        batch, coder = drawn.batch, self.policy.behaviour.distribution.coder
        fields = (coder(batch.action), rewards, batch.terminated, drawn.memo)
        *step, memo = zero_invalid(fields, batch.valid)
        return Sequences(batch.next_obs, *step, is_first=~batch.valid, memo=memo)

    def _can_learn(self) -> bool:
        has_sequences = self.env_steps > (self.settings.sequence_length + 1) * self.envs.num_envs
        return has_sequences and super()._can_learn()

    def _minibatches(self, count: int) -> Iterator[Sequences]:
        return (self.sample() for _ in range(count))

    def _explore(self, obs: Tree) -> Tensor:
        action, self._memory = self.policy.act_by(self.policy.behaviour, obs, self._memory)
        return action

    def _learn(self, minibatch: Sequences) -> Figures:
        s, policy, (of_model, of_behaviour) = self.settings, self.policy, self.optimizers
        beliefs = policy.model.follow(minibatch)
        losses = policy.model.losses(minibatch, beliefs)
        for name, bonus in policy.bonuses.items():
            assert isinstance(bonus, DreamBonus)
            losses[f"{name}_loss"] = bonus.loss(minibatch, beliefs)
        figures = descend(of_model, losses, s.max_grad_norm)

        with torch.no_grad():
            rows = torch.randint(minibatch.reward.numel(), (s.dreams,), device=self.device)
            starts, memo = take_rows(flatten_steps((beliefs.states, minibatch.memo)), rows)
            dream = policy.behaviour.dream(policy.model, starts)
            rewards = policy.model.bins.mean(policy.model.reward(dream.states[1:]))
            paid = {f"{name}_bonus": bonus(dream, memo) for name, bonus in policy.bonuses.items()}
        figures |= {name: x.mean() for name, x in ({"dreamt_reward": rewards} | paid).items()}
        return figures | policy.behaviour.learn(of_behaviour, dream, sum(paid.values(), rewards))

    def _finish_update(self, obs: Tree, batch: Transitions) -> None:
        super()._finish_update(obs, batch)
        if self._has_warned_of_clipping or self.device.type == "meta":
            return
        of_rewards, of_returns = self.policy.model.bins, self.policy.behaviour.bins
        if of_rewards.has_clipped | of_returns.has_clipped:
            self._has_warned_of_clipping = True
            warnings.warn(
                f"{self.name} clips rewards and returns to plus and minus "
                f"{float(of_returns.values[-1]):,.4g}, and some have been larger. Lower "
                "agent.extrinsic_weight or the bonus's weight, or raise agent.bin_limit and "
                "agent.bins.",
                stacklevel=2,
            )

    def _take_goal(self, goal: Tree) -> None:
        def label(batch: Transitions) -> Tensor:
            distances = self.policy.model.decoder.squared_distances(
                flatten_steps(batch.next_obs), goal
            )
            return closeness(distances).view(batch.shape)

        self._take_reward(label)

    def _take_reward(self, label: Labeller) -> None:
        s, model = self.settings, self.policy.model
        self._require_experience(s.sequence_length)
        drawn = self.replay.sample_sequences(LABELLED_STEPS // s.sequence_length, s.sequence_length)
        rewards, is_step = label(drawn.batch), drawn.batch.valid
        states = model.follow(self._as_sequences(drawn, rewards)).states
        behaviour = Behaviour(self._policy_spec(), model.width, s).to(self.device)
        learn_task(model, behaviour, states[is_step], rewards[is_step])
        self.policy.prompted = [behaviour]

    def _drop_prompt(self) -> None:
        self.policy.prompted = []
