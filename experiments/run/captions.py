"""What a task says before training: its objective, and the captions that a policy meets."""

import math
from collections import Counter
from contextlib import closing
from dataclasses import replace
from typing import Any

from gymnasium.vector import VectorEnv, VectorWrapper

from ...core.captions import captions_in
from ...envs.kernels.registry import NAMESPACE, kernel_ids
from ...intrinsic.language.motif_fit import count_captions
from ..config.rewards import text_rewards
from ..config.settings import RunSettings
from ..motif.settings import StageSettings
from .assembly import Occasion, build_envs, env_seed
from .language import with_objective
from .stored import stored_play

KERNEL_STEPS, SLOW_STEPS = 1_000_000, 20_000


class _CaptionCounter(VectorWrapper):
    def __init__(self, envs: VectorEnv) -> None:
        super().__init__(envs)
        self.counts: Counter[str] = Counter()

    def step(self, actions: Any) -> Any:
        results = self.env.step(actions)
        texts = captions_in(results[-1], self.num_envs)["caption"][0]
        self.counts.update(text for text in texts if text)
        return results


def with_task_objective(settings: RunSettings) -> RunSettings:
    """A kernel task's own objective is the default of the language rewards on it."""
    is_kernel = str(settings.env.id).removeprefix(f"{NAMESPACE}/") in kernel_ids()
    if not is_kernel or not text_rewards(settings.reward):
        return settings
    with closing(build_envs(settings, 1, 0, captions=False)) as envs:
        objective = envs.metadata.get("objective")
    if objective is None:
        return settings
    return replace(settings, reward=with_objective(settings.reward, objective))


def collect_captions(settings: RunSettings, stages: StageSettings) -> Counter[str]:
    """Under random actions, or under the policy of the run `collect_from`."""
    seed = env_seed(settings.seed, 0, Occasion.CAPTIONS)
    with closing(_CaptionCounter(build_envs(settings, settings.env.num_envs, seed))) as envs:
        on_kernel = envs.metadata.get("backend") == "kernel"
        steps = stages.collect_steps or (KERNEL_STEPS if on_kernel else SLOW_STEPS)
        rounds = range(math.ceil(steps / envs.num_envs))
        if stages.collect_from is None:
            envs.action_space.seed(seed)
            envs.reset()
            for _ in rounds:
                envs.step(envs.action_space.sample())
        else:
            played = stored_play(str(stages.collect_from), envs, seed, settings.device)
            for _ in zip(rounds, played, strict=False):
                pass
    counts = count_captions(envs.counts)
    print(f"Collected {len(counts):,} distinct captions in {len(rounds) * envs.num_envs:,} steps.")
    return counts
