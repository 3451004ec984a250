"""Success as an environment reports it, in `info["is_success"]` on an episode's last step."""

from typing import Any

import numpy as np
from gymnasium.vector import VectorEnv, VectorWrapper

from ...core.autoreset import on_host
from ...envs.batching import metrics_of
from ...envs.own_success import REPORTED


class SuccessReader(VectorWrapper):
    """Follows environments that state no other rule for success.

    Attributes:
        successes: [N], of each environment's latest finished episode.
    """

    def __init__(self, envs: VectorEnv) -> None:
        super().__init__(envs)
        self.metadata = dict(envs.metadata)
        self.successes = np.zeros(envs.num_envs, bool)

    def step(self, actions: Any) -> Any:
        results = self.env.step(actions)
        *_, terminated, truncated, info = results
        ended = on_host(terminated | truncated)
        if ended.any():
            # In same-step mode the info itself is already of the next episode.
            reported = info.get("final_info", info).get(REPORTED)
            if reported is not None:
                self.metadata["success"] = REPORTED
            won = np.zeros_like(ended) if reported is None else on_host(reported).astype(bool)
            self.successes[ended] = won.reshape(self.num_envs)[ended]
        return results

    def metrics(self) -> dict[str, float]:
        return metrics_of(self.env)


def reading_success(envs: VectorEnv, env_id: str) -> VectorEnv:
    """`envs`, in a `SuccessReader` if their info may be what tells of success."""
    if envs.metadata.get("success") == REPORTED:
        return SuccessReader(envs)
    has_no_rule = envs.metadata.get("backend") == "reference" and not envs.metadata.get("success")
    # The NetHack tasks that have no goal report a failure at every end.
    return SuccessReader(envs) if has_no_rule and not env_id.startswith("NetHack") else envs


def has_goal(envs: VectorEnv, max_steps: int) -> bool:
    """Whether the task defines success. To find out may take an episode of random actions."""
    if isinstance(envs, SuccessReader):
        envs.action_space.seed(0)
        for _ in range(max_steps):
            _, _, terminated, truncated, _ = envs.step(envs.action_space.sample())
            if (terminated | truncated).any():
                break
    return bool(envs.metadata.get("success"))
