"""Stable-Baselines3's PPO on a sparse MiniGrid task, with a bonus from one wrapper.

python examples/sb3_ppo_minigrid.py
python examples/sb3_ppo_minigrid.py --reward none
"""

import argparse

import gymnasium as gym
import numpy as np
import torch
from minigrid.wrappers import ImgObsWrapper
from stable_baselines3 import PPO
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor
from stable_baselines3.common.vec_env import DummyVecEnv, VecEnv, VecMonitor

from wanderlust.intrinsic.wrappers.sb3 import IntrinsicRewardVecEnv


class OneHotView(BaseFeaturesExtractor):
    """MiniGrid's view holds codes, not pixels: one input for each type and each door state."""

    def __init__(self, observation_space: gym.Space) -> None:
        super().__init__(observation_space, features_dim=7 * 7 * (11 + 3))

    def forward(self, view: torch.Tensor) -> torch.Tensor:
        kind, state = view[:, 0, ..., None], view[:, 2, ..., None]  # SB3 puts channels first
        return (
            torch.cat([kind == torch.arange(11), state == torch.arange(3)], -1).flatten(1).float()
        )


def make_venv(env_id: str, num_envs: int, seed: int) -> VecEnv:
    venv = DummyVecEnv([lambda: ImgObsWrapper(gym.make(env_id))] * num_envs)
    venv.seed(seed)
    return VecMonitor(venv)  # inside the bonus, so that SB3 logs the task's own return


def success_rate(model: PPO, venv: VecEnv) -> float:
    """Over the first episode of each environment."""
    obs, running, won = venv.reset(), np.ones(venv.num_envs, bool), 0
    while running.any():
        obs, rewards, dones, _ = venv.step(model.predict(obs)[0])
        won += (running & (rewards > 0)).sum()
        running &= ~dones
    return won / venv.num_envs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--env", default="MiniGrid-MultiRoom-N6-v0")
    parser.add_argument("--reward", default="noveld")
    parser.add_argument("--steps", type=int, default=400_000)
    parser.add_argument("--episodes", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    torch.set_num_threads(1)

    venv = make_venv(args.env, 32, args.seed)
    if args.reward != "none":
        venv = IntrinsicRewardVecEnv(venv, args.reward, seed=args.seed)

    policy = {
        "features_extractor_class": OneHotView,
        "normalize_images": False,
        "net_arch": [128, 128],
        "activation_fn": torch.nn.ReLU,
    }
    settings = {"n_steps": 64, "batch_size": 512, "n_epochs": 4, "ent_coef": 0.01}
    model = PPO(
        "MlpPolicy", venv, 1e-3, policy_kwargs=policy, seed=args.seed, device="cpu", **settings
    )
    model.learn(args.steps)
    print(f"success {success_rate(model, make_venv(args.env, args.episodes, 10_000)):.2f}")


if __name__ == "__main__":
    main()
