"""What can be done with a trained run: evaluate it, film it, and call its policy."""

import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import torch

from ...agents.agent import Agent
from ...agents.prompts import PromptableAgent, RewardPrompt
from ...core.context import as_seen
from ...core.options import checked
from ...core.torch_state import own_torch_state
from ...core.tree import Tree, tree_map
from ...core.validation import as_tensor
from ..config.settings import RunSeed
from .assembly import Occasion, env_seed
from .evaluation import Evaluation, evaluate
from .film import record_gif
from .machine import default_threads, using_threads
from .stored import LOAD_KEYS, load_agent

ENV_KEYS = ("env.id", "env.backend", "env.eval_kwargs.*")
PROMPT_KEYS = ("goal", "reward", "reward.skill")
EVAL_KEYS = ("episodes", "seed", "video", "eval.max_steps", *PROMPT_KEYS, *ENV_KEYS, *LOAD_KEYS)


@own_torch_state()
def evaluate_run(run_dir: os.PathLike[str] | str, changes: Mapping[str, Any]) -> Evaluation:
    """Fresh episodes of a run's checkpoint, with `changes` to `EVAL_KEYS`. The run is only read."""
    changes = dict(changes)
    seed = checked("seed", changes.pop("seed", 0), RunSeed)
    video, episodes = changes.pop("video", None), changes.pop("episodes", None)
    if video is not None:
        video = Path(str(video)).expanduser()
        if video.suffix.lower() != ".gif" or video.exists() or not video.parent.is_dir():
            raise ValueError(f"video must be a new .gif file in a folder that exists, not {video}.")
    prompt = {key: changes.pop(key, None) for key in ("goal", "reward")}
    agent, settings = load_agent(run_dir, changes, EVAL_KEYS)
    if "reward.skill" in changes and not (agent.reward and agent.reward.method.context_is_skill):
        raise ValueError("reward.skill is for a run whose reward has skills, such as metra.")
    if episodes is not None:
        settings = replace(settings, eval=settings.eval.with_episodes(episodes))
    seed = env_seed(settings.seed, seed, Occasion.EVAL_COMMAND)
    with using_threads(min(torch.get_num_threads(), default_threads())):
        if any(value is not None for value in prompt.values()):
            _promptable(agent).prompt(**prompt)
        if video is not None:
            video.write_bytes(record_gif(agent, settings, seed))
        return evaluate(agent, settings, seed)


class TrainedPolicy:
    """Call it with one observation, or with a batch [N, ...], for sampled actions as NumPy."""

    def __init__(self, agent: Agent) -> None:
        self._agent, self._policy, self._device = agent, agent.policy, agent.device
        self._layout = agent.observations
        self._context_space = agent.reward and agent.reward.context_space
        self._memory: torch.Tensor | None = None
        self.action_space = agent.envs.single_action_space

    def prompt(self, *, goal: Tree = None, reward: RewardPrompt | None = None) -> "TrainedPolicy":
        """Give a policy of tldr, hilp, fb or dreamer a task, as the agent's own `prompt` does."""
        _promptable(self._agent).prompt(goal=goal, reward=reward)
        return self

    @own_torch_state()
    def reset(self, mask: Any = None) -> None:
        """Clear a recurrent policy's memory: of all environments, or of those in `mask` [N]."""
        if mask is None or self._memory is None:
            self._memory = None
        else:
            self._memory[as_tensor(mask, self._device, "mask").bool()] = 0

    @own_torch_state(gradients=False)
    def __call__(self, obs: Tree, context: Any = None) -> Any:
        """`context` is for a policy that was trained with one, such as IRRL's one-hot skill."""
        if (context is None) != (self._context_space is None):
            raise ValueError(f"The context of this policy is {self._context_space}.")
        obs = tree_map(lambda x: as_tensor(x, self._device, "obs"), self._layout.select(obs))
        leading = self._leading_shape(obs)
        obs, count = obs if leading else tree_map(lambda x: x[None], obs), (*leading, 1)[0]
        if context is not None:
            context = as_tensor(context, self._device, "context").float().expand(count, -1)
        if self._memory is None or len(self._memory) != count:
            self._memory = torch.zeros(count, self._policy.memory_width, device=self._device)
        action, self._memory = self._policy.act(as_seen(obs, context), self._memory)
        action = action.cpu().numpy().astype(self.action_space.dtype)
        return action if leading else action[0]

    def _leading_shape(self, obs: Tree) -> tuple[int, ...]:
        first = self._layout.leaves[0]
        shape = tuple(first.read(obs).shape)
        leading = shape[:1] if len(shape) > len(first.shape) else ()
        for leaf in self._layout.leaves:
            if (given := np.shape(leaf.read(obs))) != (*leading, *leaf.shape):
                raise ValueError(
                    f"The policy reads {leaf.name or 'observations'} shaped {leaf.shape}, "
                    f"or a batch of them, not {tuple(given)}."
                )
        return leading


def _promptable(agent: Agent) -> PromptableAgent:
    if not isinstance(agent, PromptableAgent):
        raise ValueError(f"{agent.name} takes no goal or reward. tldr, hilp, fb and dreamer do.")
    return agent
