"""Scoring and training of RLeXplore's eight methods, on equal data, sizes, batches and epochs."""

import statistics
from collections.abc import Callable, Iterable
from functools import partial
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from gymnasium import spaces

from . import rollouts
from .timing import MIN_REPEATS, Figures, Timer

if TYPE_CHECKING:
    from ...intrinsic import IntrinsicReward

WARM_UP_ROLLOUTS = 3  # by then episodic memories have about their lasting size
PEER_HIDDEN = 256  # RLeXplore has no option for it
BATCH_SIZE = 256
RE3_MEMORY = 1000
PEER_FIELDS = ("observations", "actions", "rewards", "terminateds", "truncateds")
OBSERVATIONS = spaces.Box(0, 255, (rollouts.OBSERVATION_SIZE,), np.float32)
ACTIONS = spaces.Discrete(rollouts.NUM_ACTIONS)


class Pairing(NamedTuple):
    """A method on both sides.

    Attributes:
        peer: RLeXplore's class, which keeps its default sizes.
        options: Ours, to match those sizes.
        note: Where the two still differ in work.
    """

    peer: str
    options: dict[str, Any]
    note: str = ""


def _peer_encoder(width: int) -> Any:
    """For RND, whose built-in predictor would be twice the size of RLeXplore's."""
    from ...core.nets.layers import mlp

    return mlp(rollouts.OBSERVATION_SIZE, PEER_HIDDEN, width)


DEEPER = "RLeXplore does less: our RND predictor adds a last layer to the encoder that both use."
METHODS = {
    "e3b": Pairing(
        "E3B", {"width": 128}, "RLeXplore does less: its ellipse is float32, and ours float64."
    ),
    "ride": Pairing(
        "RIDE",
        {"width": 128},
        "RLeXplore does more: it counts by nearest neighbours, and we exactly, like the paper.",
    ),
    "pseudo_counts": Pairing("PseudoCounts", {"width": 32}),
    "ngu": Pairing("NGU", {"encoder": partial(_peer_encoder, 32)}, DEEPER),
    "rnd": Pairing("RND", {"encoder": partial(_peer_encoder, 128)}, DEEPER),
    "icm": Pairing("ICM", {"width": 128}),
    "disagreement": Pairing(
        "Disagreement",
        {"width": 128, "models": 4},
        "RLeXplore does less: it trains one of the four models per minibatch, and we train all.",
    ),
    "re3": Pairing(
        "RE3",
        {"width": 128, "k": 5, "capacity": RE3_MEMORY},
        f"Both search {RE3_MEMORY:,} states: RLeXplore one environment's, we a sample of all.",
    ),
}

Arrays = Iterable[list[np.ndarray]]
"""Consecutive rollouts, each as its `rollouts.FIELDS`."""
Rollout = list[Any]
Work = Callable[[Rollout], float]
"""Scores a rollout and trains on it. Returns the seconds that the training took."""


def ours(timer: Timer, name: str, path: str) -> Figures:
    options = {"hidden": PEER_HIDDEN, **METHODS[name].options}
    reward = our_reward(name, _num_envs(path), timer.device, **options)
    return measure_ours(timer, reward, rollouts.replay(path))


def rlexplore(timer: Timer, name: str, path: str) -> Figures:
    reward = peer_reward(METHODS[name].peer, _num_envs(path), timer.device)
    if name == "re3":  # fill its memory, as the first four steps fill ours
        steps = list(zip(*_on_device(next(rollouts.replay(path)), timer.device), strict=True))
        for number in range(RE3_MEMORY):
            reward.watch(*steps[number % len(steps)])
    return measure_peer(timer, reward, rollouts.replay(path))


def measure_ours(timer: Timer, reward: "IntrinsicReward", data: Arrays) -> Figures:
    from ...intrinsic import Transitions

    def work(rollout: Rollout) -> float:
        batch = Transitions(**dict(zip(rollouts.FIELDS, rollout, strict=True)))
        reward.compute(batch)
        return timer.once(lambda: reward.update(batch))

    return _measure(timer, work, data)


def measure_peer(timer: Timer, reward: Any, data: Arrays) -> Figures:
    # Its compute() also trains, and for several methods that cannot be turned off.
    trainings: list[float] = []
    for member in getattr(reward, "rewards", [reward]):
        member.update = _timed(timer, member.update, trainings)

    def work(rollout: Rollout) -> float:
        trainings.clear()
        for step in zip(*rollout, strict=True):
            reward.watch(*step)
        reward.compute(peer_samples(rollout))
        return sum(trainings)

    return _measure(timer, work, data)


def our_reward(
    name: str, num_envs: int, device: str, space: spaces.Box = OBSERVATIONS, **options: Any
) -> "IntrinsicReward":
    """One of our rewards, which trains and normalises like `peer_reward`."""
    from ...intrinsic import make_reward

    return make_reward(
        name,
        space,
        ACTIONS,
        num_envs=num_envs,
        device=device,
        batch_size=BATCH_SIZE,
        epochs=1,
        train_fraction=1.0,
        whiten="none",
        normalize="std",
        **options,
    )


def peer_reward(
    class_name: str, num_envs: int, device: str, space: spaces.Box = OBSERVATIONS, **options: Any
) -> Any:
    """One of RLeXplore's rewards, by default for flat MiniGrid views."""
    from rllte.xplore import reward as peers  # pyright: ignore[reportMissingImports]

    # Without observation statistics it never steps the environments, and only reads these.
    sizes = SimpleNamespace(num_envs=num_envs)
    envs = SimpleNamespace(observation_space=space, action_space=ACTIONS, unwrapped=sizes)
    reward = getattr(peers, class_name)(envs, device, obs_norm_type="none", **options)
    if class_name == "NGU":
        reward.mrs = 5.0  # its default, which the constructor takes but does not keep
    return reward


def peer_samples(rollout: Rollout) -> dict[str, Any]:
    """Tensors in the order of `rollouts.FIELDS`, under RLeXplore's names."""
    return dict(zip((*PEER_FIELDS, "next_observations"), rollout, strict=True))


def _measure(timer: Timer, work: Work, data: Arrays) -> Figures:
    """Milliseconds for the median rollout."""
    totals: list[float] = []
    scorings: list[float] = []
    for arrays in data:
        rollout = _on_device(arrays, timer.device)
        began = timer.now()
        training = work(rollout)
        totals.append(timer.now() - began)
        scorings.append(totals[-1] - training)
        timed = totals[WARM_UP_ROLLOUTS:]
        if len(timed) >= MIN_REPEATS and sum(timed) >= timer.seconds:
            break
    return {
        "scoring": 1000 * statistics.median(scorings[WARM_UP_ROLLOUTS:]),
        "total": 1000 * statistics.median(totals[WARM_UP_ROLLOUTS:]),
        "first_call": totals[0],
    }


def _timed(timer: Timer, update: Callable[[Any], None], log: list[float]) -> Callable[[Any], None]:
    return lambda samples: log.append(timer.once(lambda: update(samples)))


def _on_device(arrays: list[np.ndarray], device: str) -> Rollout:
    import torch

    return [torch.from_numpy(field).to(device) for field in arrays]


def _num_envs(path: str) -> int:
    return next(rollouts.replay(path))[0].shape[1]
