"""The frames that a policy meets, for checking a prompt before training."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace

import numpy as np
import torch
from gymnasium.vector import VectorEnv

from ...agents.runner import EnvRunner
from ...core.camera import Camera
from ...core.spec import Spec
from ...core.transitions import Transitions
from ...core.validation import prepare
from ..config.settings import RunSettings
from .assembly import Occasion, build_envs, env_seed
from .rendering import frame_sources
from .stored import stored_play

_HOST = torch.device("cpu")


def collect_frames(
    settings: RunSettings, count: int, steps: int, run_dir: str | None
) -> list[np.ndarray]:
    """What the reward would see at `count` random ones of so many `steps` of one environment.

    The actions are random, or those of the policy in `run_dir`.
    """
    seed, frames = env_seed(settings.seed, 0, Occasion.FRAMES), []
    chosen = set(np.random.default_rng(seed).permutation(steps)[:count].tolist())
    settings = replace(settings, device="cpu")
    with closing(build_envs(settings, 1, seed)) as envs:
        (source,) = frame_sources(settings.reward, envs.single_observation_space)
        reading = (settings.reward.get("keys"), settings.reward.get("layout"))
        spec = Spec(envs.single_observation_space, envs.single_action_space, 1, *reading)
        played = _play_randomly(envs, seed) if run_dir is None else stored_play(run_dir, envs, seed)
        camera = Camera(envs.render, 1, resets_in_step=False)
        valid_steps = (step for step in played if step.valid.all())
        for number, step in zip(range(steps), valid_steps, strict=False):
            if number in chosen:
                extras = camera.shoot(step.done[0], source.is_rendered)
                batch = prepare(replace(step, extras=extras), spec, _HOST, 1)
                frames += source.read(batch, batch.valid)
    return frames


def _play_randomly(envs: VectorEnv, seed: int) -> Iterator[Transitions]:
    runner = EnvRunner(envs, None, _HOST)
    envs.action_space.seed(seed)
    while True:
        yield runner.step(torch.as_tensor(envs.action_space.sample()), keep=False)
