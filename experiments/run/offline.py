"""What a new run reads from datasets. Its checkpoint then holds all that it needs of them."""

from dataclasses import replace
from typing import Any

import torch

from ...agents.agent import Agent
from ...agents.offline import OfflineAgent
from ...agents.zero_shot.agent import ZeroShotAgent
from ...core.captions import CAPTION
from ...core.dataset import Dataset, join_datasets
from ...core.minari_reader import is_run_folder
from ...core.tree import tree_concatenate
from ...envs.captions.batched import describe_batch
from ...envs.captions.choice import choose_captioning
from ...envs.captions.words import Captioner
from ...intrinsic.demonstrations.ele import ELE
from ..config.rewards import text_rewards
from ..config.settings import RunSettings
from .datasets import load_dataset

CAPTIONED_AT_ONCE = 4096
PLAYED_EPISODES = 200


def supply_dataset(settings: RunSettings, agent: Agent) -> None:
    """Give the reward, the encoders and an offline agent the data that the settings name."""
    for method in agent.reward.method.modules() if agent.reward else ():
        if isinstance(method, ELE) and method.deferred and not method.is_fitted:
            method.fit(_demonstrations(method.deferred.source, "reward.demonstrations"))
            method.model.load_state_dict(agent.ranks.gather_objects(method.model.state_dict())[0])
            print(f"ele orders {method.order_accuracy:.0%} of held-out pairs correctly.")
    if (source := settings.agent.get("contrastive_data")) is not None and not settings.pretrain:
        agent.pretrain_encoders(_demonstrations(source, "agent.contrastive_data"))
    if isinstance(agent, OfflineAgent) or (
        isinstance(agent, ZeroShotAgent) and agent.settings.dataset is not None
    ):
        agent.use_dataset(_training_data(settings, agent))


def _demonstrations(source: Any, setting: str) -> Dataset:
    """A run folder by itself stands for its policy, since a replay buffer holds failures too."""
    if source is None:
        raise ValueError(
            f"Add {setting}=, with a run folder or with the ID or folder of a Minari dataset."
        )
    if isinstance(source, list):
        return join_datasets([_demonstrations(each, setting) for each in source or [None]])
    folder = source.get("source") if isinstance(source, dict) else source
    is_run = isinstance(folder, str) and is_run_folder(folder)
    return load_dataset(source, episodes=PLAYED_EPISODES if is_run else None)


def _training_data(settings: RunSettings, agent: OfflineAgent | ZeroShotAgent) -> Dataset:
    if agent.settings.dataset is None:
        raise ValueError(
            f"agent={settings.agent['name']} learns from recorded episodes. Add agent.dataset=, "
            "with the ID or folder of a Minari dataset, or with a run folder."
        )
    dataset = load_dataset(agent.settings.dataset)
    print(f"Read {len(dataset):,} steps of {len(dataset.lengths):,} episodes.")
    if text_rewards(settings.reward) and CAPTION not in (dataset.extras or {}):
        captioning = choose_captioning(settings.env.id, settings.env.kwargs.get("captions", True))
        if captioning and captioning.captioner:
            dataset = _captioned(dataset, captioning.captioner)
    return dataset


def _captioned(dataset: Dataset, captioner: Captioner) -> Dataset:
    """With the captions that follow from its observations and actions."""
    parts = []
    for steps in torch.arange(len(dataset)).split(CAPTIONED_AT_ONCE):
        batch = replace(dataset.transitions(steps), extras=None).map(torch.Tensor.numpy)
        parts.append(describe_batch(captioner, batch.obs, batch.action, batch.next_obs))
    return replace(dataset, extras=(dataset.extras or {}) | tree_concatenate(parts))
