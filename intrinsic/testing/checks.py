"""`check_reward`: the contract that every method must keep, run on made-up transitions."""

import copy
import io
import random
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import torch
from gymnasium import spaces
from torch import Tensor

from ...core.captions import CAPTION_KEYS
from ...core.sampling import random_transitions
from ...core.stand_in import StrictMeta
from ...core.transitions import BONUS, Transitions
from ...core.tree import copy_array, tree_concatenate, tree_index, tree_map
from ..engine.reward import IntrinsicReward, make_reward
from ..method import Method

STEPS = 9  # unlike any usual number of environments, so that swapped axes fail
CAPTIONS = ("", "pick up the key", "open the door", "bump into a wall")


def check_reward(
    name: str | type[Method],
    observation_space: spaces.Space | None = None,
    action_space: spaces.Space | None = None,
    *,
    num_envs: int = 3,
    seed: int = 0,
    **options: Any,
) -> None:
    """Raise an AssertionError that names the first broken rule of the contract.

    Args:
        name: A registered method, or a `Method` subclass.
        observation_space: By default Box(4).
        action_space: By default Discrete(3).
        seed: Fixes the reward and the transitions.
        **options: As for `make_reward`.
    """
    if isinstance(name, IntrinsicReward):
        raise ValueError("check_reward builds its own rewards: pass a name or a Method subclass.")
    if observation_space is None:
        observation_space = spaces.Box(-1, 1, (4,))
    if action_space is None:
        action_space = spaces.Discrete(3)
    contract = _Contract(name, observation_space, action_space, num_envs, seed, options)
    for rule in RULES:
        try:
            rule(contract)
        except (AssertionError, RuntimeError, FloatingPointError) as error:
            label = contract.build().name
            raise AssertionError(f"{label} breaks this rule: {rule.__doc__}\n{error}") from error


class _Contract:
    """Each rule is a method, and its docstring is what the user reads when it fails."""

    def __init__(
        self,
        method: str | type[Method],
        observation_space: spaces.Space,
        action_space: spaces.Space,
        num_envs: int,
        seed: int,
        options: Mapping[str, Any],
    ) -> None:
        self.arguments = (method, observation_space, action_space)
        self.options = {**options, "num_envs": num_envs, "seed": seed}
        reward = self.build()
        stream = random_transitions(reward.spec, 3 * STEPS, seed)
        self.reads_captions = reward.method.reads_captions
        if self.reads_captions:
            texts = np.random.default_rng(seed).choice(CAPTIONS, (len(CAPTION_KEYS), *stream.shape))
            stream = replace(stream, extras=dict(zip(CAPTION_KEYS, texts, strict=True)))
        self.first, self.second, self.third = (
            stream[i * STEPS : (i + 1) * STEPS] for i in range(3)
        )

    def build(self, **changes: Any) -> IntrinsicReward:
        return make_reward(*self.arguments, **{**copy.deepcopy(self.options), **changes})

    def trained(self, **changes: Any) -> IntrinsicReward:
        """A reward in mid-life: it has seen and learnt from the first batch."""
        reward = self.build(**changes)
        reward.compute(self.first)
        reward.update(self.first)
        return reward

    def finite_output(self) -> None:
        """Bonuses are finite float32 [T, N], also on the very first step."""
        reward = self.build()
        for batch in (self.first[:1], self.first[1:], self.second):
            bonus = reward.compute(batch)
            _require(bonus.dtype == torch.float32 and bonus.shape == batch.shape, f"Got {bonus}.")
            _require(bool(bonus.isfinite().all()), f"Got {bonus}.")
            reward.update(batch)

    def seeding(self) -> None:
        """The seed fixes everything, and no global generator is used."""
        before = _global_generators()
        reward = self.trained()
        bonus = reward.compute(self.second)
        _assert_same(_global_generators(), before, "A global generator moved")
        with torch.random.fork_rng(devices=[]):
            torch.rand(3)
            _assert_same(self.trained().compute(self.second), bonus, "A second build differs")

    def stepwise_equals_batched(self) -> None:
        """T calls with one step give the same bonuses as one call with T steps."""
        for build in (self.build, self.trained):
            whole, stepwise = build(), build()
            for batch in (self.second, self.third):
                rows = [stepwise.compute(batch[t : t + 1]) for t in range(STEPS)]
                _assert_close(torch.cat(rows), whole.compute(batch))

    def scoring_is_pure(self) -> None:
        """Scoring changes neither state nor input, and shuffled rows give shuffled scores."""
        reward, batch = self.trained(), self.second
        original = batch.map(copy_array)
        memo = reward.observe(batch)
        reward.update(batch)
        state, scores = reward.state_dict(), reward.score(batch, memo)
        _assert_same(reward.score(batch, memo), scores, "Scoring twice differs")
        order = torch.randperm(scores.numel(), generator=torch.Generator().manual_seed(0))
        sample = (order[None, ::2] // batch.shape[1], order[None, ::2] % batch.shape[1])
        _assert_close(reward.score(batch[sample], tree_index(memo, sample)), scores[sample], scores)
        _assert_same(reward.state_dict(), state, "Scoring changed the state")
        _assert_same(vars(batch), vars(original), "The input was changed")

    def episodes_are_isolated(self) -> None:
        """An episode's end, or `reset`, clears that environment's memory and no other's."""
        never = torch.zeros_like(self.second.terminated)
        plain = replace(self.second, terminated=never, truncated=never)
        last = never.clone()
        last[-1, 0] = True

        def after(batch: Transitions, reset: bool = False) -> Tensor:
            reward = self.trained().eval()  # frozen statistics cannot link the environments
            reward.compute(batch)
            if reset:
                reward.reset(last[-1])
            return reward.compute(self.third)

        ended = after(replace(plain, terminated=last))
        _assert_close(ended[:, 1:], after(plain)[:, 1:])
        _assert_close(after(replace(plain, truncated=last)), ended)
        _assert_close(after(plain, reset=True), ended)
        other_past = replace(self.first, terminated=last, truncated=never)
        _assert_close(after(other_past)[:, 0], ended[:, 0])

    def invalid_rows_leave_no_trace(self) -> None:
        """Rows that are no transition earn 0, and are neither remembered nor trained on."""
        batch, middle = self.second, STEPS // 2
        filler = replace(self.first[:1], valid=torch.zeros_like(batch.valid[:1]))
        padded = Transitions.concatenate([batch[:middle], filler, batch[middle:]])
        plain, other = self.trained(), self.trained()
        memo, padded_memo = plain.observe(batch), other.observe(padded)
        bonus = padded_memo[BONUS]
        _require(not bonus[middle].any(), f"They earned {bonus[middle]}.")
        _assert_close(torch.cat([bonus[:middle], bonus[middle + 1 :]]), memo[BONUS])
        _assert_close(other.compute(self.third), plain.compute(self.third))
        other.update(padded, padded_memo)

    def exact_resume(self) -> None:
        """A saved and loaded reward gives the same bonuses and the same updates."""
        reward, resumed = self.trained(), self.build(seed=self.options["seed"] + 1)
        reward.compute(self.second)
        file = io.BytesIO()
        torch.save(reward.state_dict(), file)
        resumed.load_state_dict(torch.load(io.BytesIO(file.getvalue()), weights_only=True))
        # A language model's books are of this process, and its cache makes them differ.
        updates = [
            {name: x for name, x in each.update(self.second).items() if "model/" not in name}
            for each in (resumed, reward)
        ]
        _assert_same(updates[0], updates[1], "The update differs")
        _assert_same(resumed.compute(self.third), reward.compute(self.third), "Bonuses differ")
        _assert_same(resumed.state_dict(), reward.state_dict(), "The state differs")

    def evaluation_is_frozen(self) -> None:
        """After `eval()`, lifelong state stays. Per-environment state belongs in an EnvState."""
        reward = self.trained().eval()
        before = reward.state_dict()
        reward.compute(self.second)
        reward.update(self.second)
        for part in ("lifelong", "optimizers"):
            _assert_same(reward.state_dict()[part], before[part], f"The {part} state moved")
        reward.frozen_copy(num_envs=1).compute(self.third[:, :1])

    def ready_for_a_gpu(self) -> None:
        """The hooks run on another device, with no CPU tensor and no value read by the host."""
        if self.reads_captions:
            return  # text is read on the host
        reward = self.build().to("meta")
        batch = self.first.map(lambda x: x.to("meta"))
        with StrictMeta():
            memo = tree_concatenate([reward.observe(batch[:1]), reward.observe(batch[1:])])
            _require(reward.score(batch, memo).is_meta, "The bonus left the device.")
            reward.update(batch, memo)
            reward.reset(batch.terminated[0])
            if reward.context_space is not None:
                _require(reward.context().is_meta, "The context left the device.")


RULES: tuple[Callable[[_Contract], None], ...] = (
    _Contract.finite_output,
    _Contract.seeding,
    _Contract.stepwise_equals_batched,
    _Contract.scoring_is_pure,
    _Contract.episodes_are_isolated,
    _Contract.invalid_rows_leave_no_trace,
    _Contract.exact_resume,
    _Contract.evaluation_is_frozen,
    _Contract.ready_for_a_gpu,
)


def _require(condition: bool, message: str) -> None:
    if not condition:
        raise AssertionError(message)


def _assert_close(actual: Tensor, expected: Tensor, scale: Tensor | None = None) -> None:
    """Equal up to the rounding that differently shaped batches cause."""
    largest = max([0.0, *(expected if scale is None else scale).abs().flatten().tolist()])
    torch.testing.assert_close(actual, expected, rtol=1e-3, atol=2e-3 * largest + 1e-7)


def _assert_same(actual: Any, expected: Any, message: str, path: str = "") -> None:
    if isinstance(expected, Mapping) and actual.keys() == expected.keys():
        for key in expected:
            _assert_same(actual[key], expected[key], message, f"{path}/{key}")
    elif isinstance(expected, Tensor | tuple):
        tree_map(lambda a, b: _require(torch.equal(a, b), f"{message} {path}"), actual, expected)
    elif isinstance(expected, np.ndarray):
        _require(np.array_equal(actual, expected), f"{message} {path}")
    else:
        _require(actual == expected, f"{message} {path}")


def _global_generators() -> dict[str, Any]:
    numpy_state: Any = np.random.get_state()
    return {
        "torch": torch.get_rng_state(),
        "numpy": [numpy_state[1].tobytes(), numpy_state[2]],
        "random": list(random.getstate()),
    }
