"""Makes one process ready to train: its agent on its share of the environments."""

from contextlib import ExitStack, closing
from dataclasses import replace

from ...agents.agent import Agent
from ...core.threads import shares_of
from ...core.torch_state import own_torch_state
from ...intrinsic.method import link_copy
from ..config.settings import RunSettings
from ..motif.training import fit_motifs
from .assembly import (
    Occasion,
    build_agent,
    build_envs,
    build_evaluation_envs,
    distributed_key,
    env_seed,
    weight_keys,
)
from .books import coverage_of
from .captions import collect_captions, with_task_objective
from .info_keys import require_reported
from .language import share_motifs
from .machine import using_threads
from .offline import supply_dataset
from .stored import start_from
from .success import has_goal
from .team import Place, own_device


def new_agent(settings: RunSettings, place: Place, stack: ExitStack) -> tuple[RunSettings, Agent]:
    """The agent before a run's first step, and the settings with the reward's defaults pinned."""
    settings = with_task_objective(settings)
    agent = _build(settings, env_seed(settings.seed), place, stack)
    if agent.reward is not None:
        # Whoever loads the run to evaluate it is alone.
        unpinned = [distributed_key(settings.reward["name"])]
        unpinned += weight_keys(settings.reward["name"]) if settings.pretrain else []
        options = {name: x for name, x in agent.reward.options.items() if name not in unpinned}
        settings = settings.with_reward_defaults(options)
        if place.rank == 0:
            fit_motifs(settings, agent.reward, collect_captions)
        share_motifs(agent.reward, agent.ranks)
    start_from(settings, agent)
    supply_dataset(settings, agent)
    return settings, agent


def resumed_agent(settings: RunSettings, env_steps: int, place: Place, stack: ExitStack) -> Agent:
    """An agent to load a checkpoint into. Environments that cannot be saved get new seeds."""
    occasion = (env_steps, Occasion.RESUMING) if env_steps else ()
    return _build(settings, env_seed(settings.seed, *occasion), place, stack)


def _build(settings: RunSettings, seed: int, place: Place, stack: ExitStack) -> Agent:
    """The agent on its environments. `stack` closes them, and restores torch's settings.

    Together the processes have the environments, and the seeds, that one alone would have.
    """
    if place.size > 1:
        settings = replace(settings, device=own_device(settings.device, place))
    stack.enter_context(using_threads(settings.threads))
    stack.enter_context(own_torch_state())
    share = shares_of(settings.env.num_envs, place.size)[place.rank]
    count, keys = share.stop - share.start, settings.env.metrics
    envs = build_envs(settings, count, seed + share.start, info_metrics=keys)
    agent = build_agent(settings, stack.enter_context(closing(envs)))
    _rehearse(settings, agent)
    return agent


def _rehearse(settings: RunSettings, agent: Agent) -> None:
    """A throwaway update, so that compiling and late errors come before the run's clock."""
    keys, max_steps = settings.env.metrics, settings.eval.max_steps
    with closing(build_evaluation_envs(settings, 1, settings.seed, info_metrics=keys)) as spare:
        throwaway = build_agent(settings, spare, small=True)
        if throwaway.reward and agent.reward:
            link_copy(throwaway.reward.method, agent.reward.method)
        coverage_of(throwaway).record(throwaway.advance(2).batch)
        if settings.stop_at_success is not None and not has_goal(spare, max_steps):
            raise ValueError(
                f"stop_at_success needs a task with a goal; {settings.env.id} has none. Your own "
                'environment states one by info["is_success"] on the last step of every episode.'
            )
        if keys:
            require_reported(spare, keys, max_steps)
