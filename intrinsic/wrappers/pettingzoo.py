"""The wrapper for PettingZoo's parallel API."""

try:
    from pettingzoo import ParallelEnv
    from pettingzoo.utils import BaseParallelWrapper
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "This wrapper needs the pettingzoo extra: pip install pettingzoo"
    ) from error

import copy
from collections.abc import Collection, Hashable, Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode

from ...core.context import as_seen, with_context
from ...core.options import unknown
from ...core.tree import Tree
from .actions import stack_actions
from .controls import RewardControls
from .extras import ExtrasFunction, extras_source
from .online import OnlineReward, RewardChoice

__all__ = ["IntrinsicRewardParallelWrapper"]

Agent = Hashable
ByAgent = dict[Any, Any]


class IntrinsicRewardParallelWrapper(RewardControls, BaseParallelWrapper):
    """`IntrinsicRewardWrapper` for the agents of a `ParallelEnv`.

    The agents share one reward, with its networks and lifelong counts. Each has its own episodic
    memory, from the step on which it appears to the step on which it is done.

    Args:
        reward: A name for `make_reward`, or a reward with `num_envs` equal to the number of agents.
        agents: Those that get the bonus, by default all `possible_agents`. Their spaces must be
            equal. The others pass through untouched, so another wrapper can serve them.
    """

    def __init__(
        self,
        env: ParallelEnv,
        reward: RewardChoice,
        *,
        agents: Sequence[Agent] | None = None,
        extrinsic_weight: float = 1.0,
        update_every: int | None = None,
        extras: ExtrasFunction | None = None,
        **options: Any,
    ) -> None:
        if not isinstance(env, ParallelEnv):
            raise ValueError(
                f"IntrinsicRewardParallelWrapper takes a ParallelEnv, not {type(env).__name__}. "
                "PettingZoo's environments offer one as parallel_env()."
            )
        BaseParallelWrapper.__init__(self, env)
        self._team = _team_of(env, agents)
        observation_space, action_space = _common_spaces(env, self._team)
        self._online = OnlineReward(
            reward,
            observation_space,
            action_space,
            len(self._team),
            autoreset_mode=AutoresetMode.DISABLED,
            extrinsic_weight=extrinsic_weight,
            update_every=update_every,
            options=options,
        )
        self._extras = extras_source(extras, self.intrinsic)
        self._seen_space = with_context(observation_space, self.intrinsic.context_space)
        # The batch has a row for every agent. Those that are absent hold these, and never count.
        self._no_obs = copy.deepcopy(observation_space).sample()
        self._no_action = copy.deepcopy(action_space).sample()
        self._latest: ByAgent = {}  # the observation of each agent whose episode is running

    def observation_space(self, agent: Agent) -> spaces.Space:
        if self.intrinsic.context_space is not None and agent in self._team:
            return self._seen_space
        return self.env.observation_space(agent)

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[ByAgent, ByAgent]:
        obs, infos = self.env.reset(seed=seed, options=options)
        self._latest = self._copied(obs, self.env.agents)
        self._online.reset(self._stacked(self._latest))
        self._begin_episodes(self._latest, infos)
        return self._with_contexts(obs, self._online.context()), infos

    def step(self, actions: ByAgent) -> tuple[ByAgent, ByAgent, ByAgent, ByAgent, ByAgent]:
        self._online.claim.check()
        given = {agent: actions[agent] for agent in self._latest if actions.get(agent) is not None}
        chosen = self._rows(given, self._no_action)
        taken, contexts = stack_actions(self.intrinsic.action_space, chosen), self._online.context()
        obs, rewards, terminations, truncations, infos = self.env.step(actions)

        running, present = self._latest, set(self.env.agents)
        self._admit(self._copied(obs, present - running.keys()))
        reached = self._latest | self._copied(obs, self._latest)
        terminated = self._mask([agent for agent in running if terminations.get(agent)])
        # An agent that leaves without a flag has ended its episode all the same.
        left = [agent for agent in running if truncations.get(agent) or agent not in present]
        done = terminated | self._mask(left)
        task_rewards = np.array([float(np.asarray(x).item()) for x in self._rows(rewards, 0)])
        acted = self._mask(given.keys() & obs.keys())
        scored = self._online.step(
            taken,
            self._stacked(reached),
            task_rewards,
            terminated,
            done & ~terminated,
            {},
            self._describe(chosen, reached, infos),
            acted=acted | done,
            lost=done & ~acted,
        )
        self._begin_episodes(self._latest.keys() - running.keys(), infos)
        self._latest = {agent: x for agent, x in reached.items() if not done[self._team[agent]]}

        rewards, infos = dict(rewards), dict(infos)
        for agent in self._team.keys() & rewards.keys():
            row = self._team[agent]
            rewards[agent] = float(scored.total[row])
            infos[agent] = {
                **infos.get(agent, {}),
                "intrinsic_reward": float(scored.bonus[row]),
                "extrinsic_reward": float(task_rewards[row]),
                "extrinsic_return": float(scored.task_return[row]),
            }
        if contexts is not None:
            # A final observation keeps its episode's context, which its value depends on.
            contexts[~done] = self._online.context()[~done]
        return self._with_contexts(obs, contexts), rewards, terminations, truncations, infos

    def _admit(self, newcomers: ByAgent) -> None:
        """Start the episodes of agents that have just appeared, with these observations."""
        if newcomers:
            self._latest = self._latest | newcomers
            self._online.reset(self._stacked(self._latest), self._mask(newcomers))

    def _begin_episodes(self, agents: Collection[Agent], infos: ByAgent) -> None:
        if self._extras and self.intrinsic.needs_first_states:
            self._extras.show(self._rows(self._latest, self._no_obs))
            begun = self._mask(agents).tolist()
            self._extras.begin_episodes(self.intrinsic, begun, self._rows(infos, {}))

    def _describe(self, actions: list[Any], reached: ByAgent, infos: ByAgent) -> Tree:
        if self._extras is None:
            return None
        self._extras.show(self._rows(self._latest, self._no_obs))
        successors = self._rows(reached, self._no_obs)
        return self._extras.describe(actions, successors, self._rows(infos, {}))

    def _copied(self, obs: ByAgent, agents: Collection[Agent]) -> ByAgent:
        """The observations of those `agents` that are in the team, safe from the next step."""
        return {x: copy.deepcopy(obs[x]) for x in agents if x in obs and x in self._team}

    def _rows(self, values: Mapping[Agent, Any], absent: Any) -> list[Any]:
        return [values.get(agent, absent) for agent in self._team]

    def _mask(self, agents: Collection[Agent]) -> np.ndarray:
        return np.array([agent in agents for agent in self._team])

    def _stacked(self, obs: ByAgent) -> Tree:
        layout, rows = self.intrinsic.spec.observations, self._rows(obs, self._no_obs)
        return layout.assemble([np.stack([leaf.read(x) for x in rows]) for leaf in layout.leaves])

    def _with_contexts(self, obs: ByAgent, contexts: np.ndarray | None) -> ByAgent:
        if contexts is None:
            return obs
        team = self._team
        return {x: as_seen(obs[x], contexts[team[x]]) if x in team else obs[x] for x in obs}


def _team_of(env: ParallelEnv, agents: Sequence[Agent] | None) -> dict[Agent, int]:
    """The agents that get the bonus, and the row of each."""
    possible = getattr(env, "possible_agents", None)
    chosen = possible if agents is None else agents
    if not chosen or isinstance(chosen, str):
        raise ValueError(
            "The reward keeps a memory for each agent, so it needs their names in advance: as the "
            "environment's possible_agents, or as a list in agents=."
        )
    if strangers := [agent for agent in chosen if possible and agent not in possible]:
        raise unknown("agent", strangers[0], list(map(str, possible or ())))
    return {agent: row for row, agent in enumerate(dict.fromkeys(chosen))}


def _common_spaces(env: ParallelEnv, team: Collection[Agent]) -> tuple[spaces.Space, spaces.Space]:
    first = next(iter(team))
    common = (env.observation_space(first), env.action_space(first))
    for agent in team:
        if (env.observation_space(agent), env.action_space(agent)) != common:
            raise ValueError(
                f"{agent!r} has other spaces than {first!r}, so they cannot share a reward. Wrap "
                "the environment once for each kind of agent, and list that kind in agents=."
            )
    return common
