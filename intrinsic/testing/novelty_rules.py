"""Rules on what a bonus can tell apart. The user reads a broken rule's docstring.

A method may pay for anything, so each rule compares the method with itself on other input.
"""

import copy
import warnings
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import torch
from gymnasium import spaces
from torch import Tensor

from ...core.leaves import Leaf, Path
from ...core.nets.encoders import SpaceEncoder
from ...core.nets.whitening import LARGEST_REAL_BOUND
from ...core.sampling import random_transitions
from ...core.transitions import Transitions
from ...core.tree import Tree
from ..engine.combination import Combination
from ..engine.member import members_in
from ..engine.reward import IntrinsicReward
from .assertions import assert_close, require
from .trial import Trial

OTHER_UNIT = 2.0**-30  # a power of two, which rounds nothing
FAMILIAR_SHARE = 2.0**-10  # of the space's range
FAR_SHARE = 2.0**-5  # 30 to 60 deviations of the familiar states
SMALL_CAPACITY = 32
SILENT = 0.25  # of the usual bonus


def units(trial: Trial) -> None:
    """A method that whitens gives the same bonuses for any scale and offset of the observations."""
    if trial.waives("units") or not _whitens(trial.sample):
        return
    offsets = {
        leaf.path: (values := leaf.read(trial.first.next_obs)).amax((0, 1)) - values.amin((0, 1))
        for leaf in _float_leaves(trial)
    }
    if not offsets:
        return

    def convert(leaf: Leaf, values: Tensor) -> Tensor:
        return (values + offsets[leaf.path]) * OTHER_UNIT

    def convert_space(space: spaces.Space, path: Path) -> spaces.Space:
        if isinstance(space, spaces.Dict):
            return spaces.Dict([(k, convert_space(x, (*path, k))) for k, x in space.items()])
        if isinstance(space, spaces.Tuple):
            return spaces.Tuple([convert_space(x, (*path, i)) for i, x in enumerate(space)])
        if not isinstance(space, spaces.Box) or path not in offsets:
            return space
        bounds = np.array([space.low, space.high], np.float64)
        bounds = np.where(abs(bounds) < LARGEST_REAL_BOUND, bounds, np.copysign(np.inf, bounds))
        dtype: Any = np.promote_types(space.low.dtype, np.float32)
        low, high = ((bounds + offsets[path].numpy()) * OTHER_UNIT).astype(dtype)
        return spaces.Box(np.asarray(low), np.asarray(high), dtype=dtype)

    other = copy.copy(trial)
    other.observation_space = convert_space(trial.observation_space, ())
    other.first = _with_floats(trial, trial.first, convert)
    bonus = other.trained().compute(_with_floats(trial, trial.second, convert))
    # Adding the offset rounds the observations, and training magnifies that.
    assert_close(bonus, trial.usual_bonus, scale=25 * trial.usual_bonus)


def far_states(trial: Trial) -> None:
    """Far from the first observations, an unseen state stays distinct from a familiar one."""
    if trial.waives("far_states") or trial.works_on_host or not _float_leaves(trial):
        return
    reward, step = trial.build(), _without_ends(trial.first[:1])
    early = _with_floats(trial, trial.first, partial(_towards_the_middle, trial, FAMILIAR_SHARE))
    reward.compute(early)
    reward.update(early)
    reward.reset()
    start = reward.state_dict()

    def bonuses(*moves: tuple[float, float]) -> list[dict[str, float]]:
        """For each move, the raw bonus for a step from a state stayed in to another state."""
        results = []
        for shares in moves:
            here, there = (
                _with_floats(trial, step, partial(_towards_a_corner, trial, share)).next_obs
                for share in shares
            )
            reward.load_state_dict(start)
            reward.compute(Transitions.concatenate([replace(step, obs=here, next_obs=here)] * 4))
            reward.take_raw_means()
            reward.compute(replace(step, obs=here, next_obs=there))
            results.append(reward.take_raw_means())
        return results

    familiar, farther = bonuses((FAR_SHARE, FAR_SHARE), (FAR_SHARE, 1))
    for name in familiar:
        if familiar[name] != farther[name] or familiar[name] == 0:
            continue
        # It is a fault only if the other side is as blind, at another value than a cap's, and
        # if the bonus tells such states apart nearby.
        close = FAMILIAR_SHARE / 3
        moves = [(-FAR_SHARE, -FAR_SHARE), (-FAR_SHARE, -1), (FAR_SHARE, -1)]
        moves += [(close, close), (close, FAMILIAR_SHARE)]
        behind, farther_behind, across, near, less_near = (x[name] for x in bonuses(*moves))
        is_blind = behind == farther_behind and across != familiar[name] and near != less_near
        require(not is_blind, f"{name} paid {familiar[name]} for both.")


def full_memory(trial: Trial) -> None:
    """New states keep earning when the memory has reached its capacity."""
    if trial.waives("full_memory") or trial.works_on_host or "capacity" not in trial.sample.options:
        return
    steps = 3 * SMALL_CAPACITY
    stream = random_transitions(trial.sample.spec, steps, trial.options["seed"], states=32 * steps)
    stream = _without_ends(stream)

    def early_and_late(**changes: Any) -> tuple[float, float]:
        """The mean raw bonus of the first few steps and of the last few, in one long episode."""
        reward, means = trial.build(**changes), []
        for batch in (stream[:8], stream[8:-16], stream[-16:]):
            reward.compute(batch)
            means.append(sum(reward.take_raw_means().values()))
        return means[0], means[-1]

    with warnings.catch_warnings(action="ignore", category=UserWarning):  # that it is full
        try:
            early, late = early_and_late(capacity=SMALL_CAPACITY)
        except (ValueError, RuntimeError, IndexError, AssertionError):
            return  # the method cannot work with so small a memory
        if 0 <= late < SILENT * early:
            _, usual = early_and_late(capacity=2 * steps * stream.shape[1])
            require(late >= SILENT * usual, f"They earned {late:.3g}, and {usual:.3g} with room.")


def _whitens(reward: IntrinsicReward) -> bool:
    """Whether the method, or each of its members, has statistics and asks for or reads them."""
    plain = [each for each in members_in(reward.method) if not isinstance(each.method, Combination)]
    for each in plain or [reward]:
        has_encoder = any(isinstance(part, SpaceEncoder) for part in each.method.modules())
        if not any(each.spec.whitener.is_whitened) or not (has_encoder or "whiten" in each.options):
            return False
    return True


def _float_leaves(trial: Trial) -> list[Leaf]:
    leaves = trial.sample.spec.observations.leaves
    return [leaf for leaf in leaves if "float" in leaf.dtype and not leaf.is_image]


def _with_floats(
    trial: Trial, batch: Transitions, convert: Callable[[Leaf, Tensor], Tensor]
) -> Transitions:
    """`batch` with the float vectors of its observations converted."""
    layout, chosen = trial.sample.spec.observations, _float_leaves(trial)

    def converted(obs: Tree) -> Tree:
        pairs = [(leaf, leaf.read(obs)) for leaf in layout.leaves]
        return layout.assemble([convert(leaf, x) if leaf in chosen else x for leaf, x in pairs])

    return replace(batch, obs=converted(batch.obs), next_obs=converted(batch.next_obs))


def _towards_the_middle(trial: Trial, share: float, leaf: Leaf, values: Tensor) -> Tensor:
    """`values` at `share` of their distance from the middle of the first batch's range."""
    low, high = leaf.read(trial.first.next_obs).flatten(0, 1).aminmax(dim=0)
    return ((low + high) / 2).lerp(values, share)


def _towards_a_corner(trial: Trial, share: float, leaf: Leaf, values: Tensor) -> Tensor:
    """As `_towards_the_middle`, after moving each value halfway to the nearer end of the range."""
    low, high = leaf.read(trial.first.next_obs).flatten(0, 1).aminmax(dim=0)
    corner = torch.where(values > (low + high) / 2, high, low)
    return _towards_the_middle(trial, share, leaf, (values + corner) / 2)


def _without_ends(batch: Transitions) -> Transitions:
    never = torch.zeros_like(batch.terminated)
    return replace(batch, terminated=never, truncated=never)
