"""Stable-Baselines3's SAC on MountainCarContinuous, where standing still is a local optimum.

python examples/sb3_sac_mountain_car.py
python examples/sb3_sac_mountain_car.py --reward none
"""

import argparse

import numpy as np
import torch
from stable_baselines3 import SAC
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.evaluation import evaluate_policy
from stable_baselines3.common.vec_env import VecNormalize

from wanderlust.intrinsic.wrappers.sb3 import IntrinsicReplayBuffer, IntrinsicRewardVecEnv

TASK = "MountainCarContinuous-v0"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--reward", default="rnd")
    parser.add_argument("--weight", type=float, default=1.0)
    parser.add_argument("--steps", type=int, default=60_000)
    parser.add_argument("--episodes", type=int, default=20)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    torch.set_num_threads(1)

    venv, buffer = make_vec_env(TASK, n_envs=4, seed=args.seed), None
    if args.reward != "none":
        # The weight suits this task's scale: 100 at the goal, and up to -0.1 for each push.
        venv = IntrinsicRewardVecEnv(venv, args.reward, seed=args.seed, weight=args.weight)
        buffer = IntrinsicReplayBuffer  # old transitions get today's bonus, not their first one
    venv = VecNormalize(venv, norm_reward=False)

    model = SAC(
        "MlpPolicy",
        venv,
        learning_rate=1e-3,
        buffer_size=args.steps,
        batch_size=128,
        replay_buffer_class=buffer,
        policy_kwargs={"net_arch": [64, 64]},
        seed=args.seed,
        device="cpu",
    )
    model.learn(args.steps)

    fresh = VecNormalize(make_vec_env(TASK, args.episodes, seed=10_000), False, norm_reward=False)
    fresh.obs_rms = venv.obs_rms
    returns, lengths = evaluate_policy(model, fresh, args.episodes, return_episode_rewards=True)
    print(f"return {np.mean(returns):.1f} success {np.mean(np.less(lengths, 999)):.2f}")


if __name__ == "__main__":
    main()
