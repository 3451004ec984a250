"""Stable-Baselines3's DQN with a bonus: train, save both, load both, and go on.

python examples/sb3_dqn_save_and_resume.py --out runs/dqn
"""

import argparse
from pathlib import Path

from stable_baselines3 import DQN
from stable_baselines3.common.env_util import make_vec_env

from wanderlust.intrinsic.wrappers.sb3 import IntrinsicReplayBuffer, IntrinsicRewardVecEnv


def make_venv() -> IntrinsicRewardVecEnv:
    return IntrinsicRewardVecEnv(make_vec_env("MountainCar-v0", seed=0), "rnd", weight=0.5)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, required=True, help="a new folder")
    parser.add_argument("--steps", type=int, default=20_000)
    args = parser.parse_args()
    args.out.mkdir(parents=True)

    venv = make_venv()
    model = DQN("MlpPolicy", venv, buffer_size=50_000, replay_buffer_class=IntrinsicReplayBuffer)
    model.learn(args.steps // 2)
    model.save(args.out / "model.zip")
    model.save_replay_buffer(args.out / "replay.pkl")
    venv.save(args.out / "bonus.pt")

    venv = make_venv().load(args.out / "bonus.pt")
    model = DQN.load(args.out / "model.zip", env=venv)
    model.load_replay_buffer(args.out / "replay.pkl")
    model.learn(args.steps // 2, reset_num_timesteps=False)
    print(f"{model.num_timesteps} steps; the bonus's loss is {venv.intrinsic_metrics['loss']:.4f}")


if __name__ == "__main__":
    main()
