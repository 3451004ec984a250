"""The one reader of offline data: a Minari dataset, a run's replay, or a run's policy at play."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from functools import partial
from typing import Annotated, Any

import torch
from gymnasium.vector import VectorEnv

from ...agents.replay_agent import ReplayAgent
from ...core.dataset import Dataset, Episode, join_datasets
from ...core.minari_reader import is_run_folder, read_minari
from ...core.options import Range, checked, unknown
from ...core.torch_state import own_torch_state
from ...core.transitions import Transitions
from ...core.tree import tree_concatenate, tree_index, tree_map
from ...core.validation import as_tensor
from ..config.settings import RunSeed
from .assembly import Occasion, env_seed
from .checkpoint import OTHERS
from .evaluation import play_episodes
from .folder import RunFolder
from .stored import fitting, load_agent

Source = str | os.PathLike[str]
EpisodeCount = Annotated[int, Range(1, 10**7)]


@own_torch_state()
def load_dataset(
    source: Source | Sequence[Source | Mapping[str, Any]] | Mapping[str, Any],
    *,
    episodes: int | None = None,
    min_return: float | None = None,
    seed: int = 0,
    imports: Sequence[Source] | str | None = None,
) -> Dataset:
    """Recorded episodes, for an offline agent or a reward that learns from demonstrations.

    The result is only to be passed on, as an agent's `dataset` or `contrastive_data` or as a
    reward's `demonstrations`. Its attributes and methods are internal, and may change.

    Args:
        source: A Minari dataset's ID or folder, or a run folder. A mapping holds `source` and
            any of `episodes`, `min_return` and `seed`. A list is read in order and joined.
        episodes: Of a Minari dataset, the first so many. Of a run, so many fresh ones that its
            policy plays, in place of its replay buffer.
        min_return: Of those, keep only the episodes with at least this return.
        seed: Of the episodes that a policy plays.
        imports: The files or modules that a run needs, as for `load_policy`.
    """
    options = {"episodes": episodes, "min_return": min_return, "seed": seed}
    if isinstance(source, Mapping) and "source" in source:
        # Not `imports`: a stored run's settings hold such mappings, and must run no code.
        if wrong := [key for key in source if key != "source" and key not in options]:
            raise unknown("dataset option", wrong[0], ["source", *options])
        return load_dataset(**{**options, **source}, imports=imports)
    if isinstance(source, list | tuple) and source:
        return join_datasets([load_dataset(each, **options, imports=imports) for each in source])
    if not isinstance(source, str | os.PathLike):
        raise ValueError(
            "A dataset is a Minari dataset's ID or folder, a run folder, a mapping such as "
            f"{{source: FOLDER, episodes: 200}}, or a list of those, not {source!r}."
        )
    episodes = checked("episodes", episodes, EpisodeCount | None)
    min_return = checked("min_return", min_return, float | None)
    changes = {} if imports is None else {"imports": imports}
    if not is_run_folder(source):
        dataset = read_minari(source, episodes)
    elif episodes is None:
        dataset = _replay_of(RunFolder(source), changes)
    else:
        dataset = _played_by(RunFolder(source), changes, episodes, checked("seed", seed, RunSeed))
    return dataset if min_return is None else _good_episodes(dataset, min_return, source)


def _replay_of(folder: RunFolder, changes: Mapping[str, Any]) -> Dataset:
    agent, settings = load_agent(folder.path, changes)
    if not isinstance(agent, ReplayAgent):
        raise ValueError(
            f"{folder.path} is a run of {settings.agent['name']}, which keeps no replay buffer. "
            f"To let its policy play, give {{source: {folder.path}, episodes: 200}}."
        )
    checkpoint = folder.load_checkpoint()
    with fitting(folder):
        states = [each["agent"]["replay"] for each in (checkpoint, *checkpoint.get(OTHERS, ()))]
        episodes = (episode for state in states for episode in agent.replay.episodes_in(state))
        return _in_spaces_of(agent.envs, episodes)


def _played_by(folder: RunFolder, changes: Mapping[str, Any], count: int, seed: int) -> Dataset:
    agent, settings = load_agent(folder.path, changes)
    seed = env_seed(settings.seed, seed, Occasion.DATASET)
    with closing(play_episodes(agent, settings, count, seed)) as groups:
        episodes = (episode for envs, played in groups for episode in _episodes_in(envs, played))
        return _in_spaces_of(agent.envs, episodes)


def _episodes_in(envs: VectorEnv, played: Iterator[Transitions]) -> Iterator[Episode]:
    """The valid steps of each environment."""
    kept = []
    for step in played:
        step = step.map(partial(as_tensor, device=torch.device("cpu")))[0]
        (rows,) = step.valid.nonzero(as_tuple=True)
        kept.append((rows, vars(step[rows])))
    env_of_step, fields = tree_concatenate(kept)
    for env in range(envs.num_envs):
        steps = Transitions(**tree_index(fields, env_of_step == env))
        observations = tree_map(lambda x, y: torch.cat([x[:1], y]), steps.obs, steps.next_obs)
        yield Episode(observations, steps.action, steps.reward, bool(steps.terminated[-1]))


def _in_spaces_of(envs: VectorEnv, episodes: Iterator[Episode]) -> Dataset:
    return Dataset.from_episodes(episodes, envs.single_observation_space, envs.single_action_space)


def _good_episodes(dataset: Dataset, min_return: float, source: Source) -> Dataset:
    returns = dataset.returns
    if returns.max() < min_return:
        raise ValueError(
            f"No episode of {source} reaches min_return={min_return}. "
            f"The best has {float(returns.max()):.4g}."
        )
    pairs = zip(dataset.episodes(), returns >= min_return, strict=True)
    good = (episode for episode, is_good in pairs if is_good)
    return Dataset.from_episodes(good, dataset.observation_space, dataset.action_space)
