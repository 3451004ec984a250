"""Steps a vector environment for a policy: tensors out, actions in, true transitions kept."""

import torch
from gymnasium.vector import AutoresetMode, VectorEnv
from torch import Tensor

from ..intrinsic import IntrinsicReward, Memo, Spec, Transitions
from ..intrinsic.tracker import TransitionTracker, autoreset_mode_of
from ..intrinsic.tree import Tree, tree_concatenate, tree_map
from ..intrinsic.validation import as_tensor, prepare
from ..intrinsic.wrappers.online import with_context


class EnvRunner:
    """Resets `envs` and follows them.

    Attributes:
        obs: What the policy should act on now, as tensors [N, ...]. If the reward has a context,
            it is {"observation", "context"}.
        observation_space: The space of one environment's `obs`.
    """

    def __init__(
        self, envs: VectorEnv, reward: IntrinsicReward | None, device: torch.device
    ) -> None:
        mode = autoreset_mode_of(envs)
        if mode == AutoresetMode.DISABLED:
            raise ValueError("The environments must reset themselves: use same-step or next-step.")
        self.envs = envs
        self.reward = reward
        self.device = device
        self.spec = Spec(envs.single_observation_space, envs.single_action_space, envs.num_envs)
        self.observation_space = with_context(envs.single_observation_space, reward)
        self.has_context = reward is not None and reward.context_space is not None
        self._tracker = TransitionTracker(self.spec.observations, mode)
        self._steps: list[Transitions] = []
        self._memos: list[Memo] = []
        obs, _ = envs.reset()
        self._takes_tensors = isinstance(self.spec.observations.leaves[0].read(obs), Tensor)
        self._tracker.reset(obs)
        if reward is not None:
            reward.reset()
        self._show(obs)

    def step(self, action: Tensor, keep: bool = True) -> Transitions:
        """Take actions [N, ...]. Returns the step, [1, N], and with `keep` saves it for `drain`."""
        dtype = self.envs.single_action_space.dtype
        env_action = action if self._takes_tensors else action.cpu().numpy().astype(dtype)
        obs, *outcome = self.envs.step(env_action)  # pyright: ignore[reportArgumentType]
        step = self._tracker.step(env_action, obs, *outcome)
        # A context depends on the step before, so such a reward cannot wait for the rollout's end.
        memo = self.reward.observe(step) if self.reward and self.has_context else {}
        if keep:
            self._steps.append(step)
            self._memos.append(memo)
        self._show(obs)
        return step

    def drain(self) -> tuple[Transitions, Memo | None]:
        """The kept steps as checked tensors [T, N], and the reward's memo of them."""
        steps, memos, self._steps, self._memos = self._steps, self._memos, [], []
        batch = prepare(Transitions.concatenate(steps), self.spec, self.device, None)
        if self.reward is None:
            return batch, None
        return batch, tree_concatenate(memos) if self.has_context else self.reward.observe(batch)

    def _show(self, obs: Tree) -> None:
        obs = tree_map(lambda x: as_tensor(x, self.device), self.spec.observations.select(obs))
        if self.reward and self.has_context:
            obs = {"observation": obs, "context": self.reward.context().to(self.device)}
        self.obs = obs
