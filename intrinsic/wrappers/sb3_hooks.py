"""Two places where Stable-Baselines3 looks past a `VecEnvWrapper`, and offers no way to take part.

Both are extended when the first `IntrinsicRewardVecEnv` is built. For an environment without that
wrapper, both do exactly what SB3's own code does.
"""

import copy
import functools
from typing import Any

import numpy as np
from stable_baselines3 import HerReplayBuffer
from stable_baselines3.common import callbacks
from stable_baselines3.common.off_policy_algorithm import OffPolicyAlgorithm
from stable_baselines3.common.vec_env import (
    VecEnv,
    VecEnvWrapper,
    VecNormalize,
    sync_envs_normalization,
)

from ...core.context import beside_context
from ...core.tree import Tree


class BonusLayer(VecEnvWrapper):
    """What the hooks read of `IntrinsicRewardVecEnv`.

    Attributes:
        latest_reward: [N], what the latest step paid.
        latest_context: [N, ...], the context in the latest observation, if there is one.
    """

    latest_reward: np.ndarray
    latest_context: np.ndarray | None = None


@functools.cache
def install_hooks() -> None:
    setup_learn = OffPolicyAlgorithm._setup_learn

    @functools.wraps(setup_learn)
    def setup_learn_with_bonus(self: OffPolicyAlgorithm, *args: Any, **kwargs: Any) -> Any:
        _route_bonus_to_replay(self)
        return setup_learn(self, *args, **kwargs)

    OffPolicyAlgorithm._setup_learn = setup_learn_with_bonus
    callbacks.sync_envs_normalization = _sync_normalization  # pyright: ignore[reportPrivateImportUsage]


def _route_bonus_to_replay(model: OffPolicyAlgorithm) -> None:
    """Off-policy learners take rewards from `VecNormalize` and `compute_reward`, not `step`."""
    layers = _layers(model.env, BonusLayer | VecNormalize)
    bonus_layers = [layer for layer in layers if isinstance(layer, BonusLayer)]
    if not bonus_layers:
        return
    if isinstance(model.replay_buffer, HerReplayBuffer):
        model.replay_buffer.copy_info_dict = True  # compute_reward finds each step's bonus there
    normalizers = _layers(model.env, VecNormalize)
    if normalizers and layers[0] is bonus_layers[0]:
        model._vec_normalize_env = _InnerNormalizer(normalizers[0], bonus_layers[0])


class _InnerNormalizer(VecNormalize):
    """A `VecNormalize` inside the bonus's wrapper, as an off-policy learner must see it.

    The learner stores `get_original_*` and applies `normalize_*` to its samples. Here rewards are
    stored as the wrapper paid them, and need no more normalising.
    """

    __slots__ = ("_inner", "_layer")

    def __init__(self, inner: VecNormalize, layer: BonusLayer) -> None:
        # One dictionary, so that both have the same statistics and settings now and later.
        self.__dict__ = inner.__dict__  # pyright: ignore[reportGeneralTypeIssues]
        self._inner, self._layer = inner, layer

    def get_original_reward(self) -> np.ndarray:
        return self._layer.latest_reward.copy()

    def normalize_reward(self, reward: np.ndarray) -> np.ndarray:
        return reward

    def get_original_obs(self) -> Tree:
        return beside_context(self._inner.get_original_obs(), self._layer.latest_context)

    def normalize_obs(self, obs: Tree) -> Tree:
        return self._apply(self._inner.normalize_obs, obs)

    def unnormalize_obs(self, obs: Tree) -> Tree:
        return self._apply(self._inner.unnormalize_obs, obs)

    def __reduce__(self) -> Any:
        return object.__new__, (VecNormalize,), self.__getstate__()  # saved as the real one

    def _apply(self, function: Any, obs: Tree) -> Tree:
        """`function` of the environment's own part of `obs`, which a context may have nested."""
        if isinstance(obs, dict) and not isinstance(self._inner.old_obs, dict):
            return {**obs, "observation": function(obs["observation"])}
        return function(obs)


def _sync_normalization(env: VecEnv, eval_env: VecEnv) -> None:
    """For `EvalCallback`. SB3 pairs wrappers by depth, so one more on either side derails it."""
    if not (_layers(env, BonusLayer) or _layers(eval_env, BonusLayer)):
        sync_envs_normalization(env, eval_env)
        return
    sources, targets = _layers(env, VecNormalize), _layers(eval_env, VecNormalize)
    if len(sources) != len(targets):  # evaluation can do without normalised rewards
        sources = [layer for layer in sources if layer.norm_obs]
        targets = [layer for layer in targets if layer.norm_obs]
    if len(sources) != len(targets):
        raise ValueError(
            "The training and evaluation environments do not normalise observations alike. "
            "Wrap the latter in VecNormalize(..., training=False) exactly if the former has one."
        )
    for source, target in zip(sources, targets, strict=True):
        if "obs_rms" in vars(source):
            target.obs_rms = copy.deepcopy(source.obs_rms)
        target.ret_rms = copy.deepcopy(source.ret_rms)


def _layers(env: VecEnv | None, kind: Any) -> list[Any]:
    """The wrappers of `env` that are of this kind, outermost first."""
    found = []
    while isinstance(env, VecEnvWrapper):
        if isinstance(env, kind):
            found.append(env)
        env = env.venv
    return found
