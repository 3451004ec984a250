"""Saves everything in lives.py with the Wanderlust that Python imports, into tests/data.

PYTHONPATH=tests python -m promises.record_states
"""

import io
import lzma

import numpy as np
import torch

from promises import lives
from promises.record import CHECKOUT, RELEASES, checksum_lines, imported_version

MANY_WEIGHTS = 100_000


def states_folder(version):
    return CHECKOUT / "tests" / "data" / f"states_{version}"


def save_packed(state, path):
    file = io.BytesIO()
    torch.save(state, file)
    path.write_bytes(lzma.compress(file.getvalue()))


def load_packed(path):
    return torch.load(io.BytesIO(lzma.decompress(path.read_bytes())), weights_only=True)


@torch.no_grad()
def make_packable(network):
    """Repeat a few hundred of each large layer's first weights, since random ones do not pack."""
    for weight in network.parameters():
        if weight.numel() > MANY_WEIGHTS:
            weight.copy_(torch.from_numpy(np.resize(weight.flatten()[:251].numpy(), weight.shape)))


def reward_in_mid_life(case):
    reward, route = lives.new_reward(case), lives.past_route(case)
    make_packable(reward.method)
    for start in (0, 16, 32):
        batch = lives.walk(lives.REWARDS[case][1], route[start : start + 17])
        memo = reward.observe(batch)
        if not case.endswith("_untrained"):
            reward.update(batch, memo)
    state = reward.state_dict()
    return {"state": state, "memo": memo, "next_bonus": reward.compute(lives.next_batch(case))}


def agent_in_mid_life(case):
    agent = lives.new_agent(case)
    make_packable(agent.policy)
    for _ in range(2):
        agent.advance()
    return {"agent": agent.state_dict(), "reward": agent.reward.state_dict()}


def save_wrapper(path):
    envs = lives.new_wrapper()
    envs.reset(seed=0)
    for _ in range(13):  # five steps stay pending
        envs.step(np.zeros(lives.NUM_ENVS, int))
    envs.save(path)


def save_sb3(folder):
    from stable_baselines3 import DQN

    from wanderlust.intrinsic.wrappers.sb3 import IntrinsicReplayBuffer

    venv = lives.new_sb3_env()
    model = DQN(
        "MlpPolicy",
        venv,
        buffer_size=128,
        learning_starts=16,
        replay_buffer_class=IntrinsicReplayBuffer,
        policy_kwargs={"net_arch": [8]},
        seed=0,
    )
    model.learn(56)
    model.save(folder / "sb3_model.zip")
    model.save_replay_buffer(folder / "sb3_replay.pkl")
    venv.save(folder / "sb3_bonus.pt")


def main():
    version = imported_version()
    folder = states_folder(version)
    folder.mkdir()  # fails rather than replace what a release stored
    for case in lives.REWARDS:
        save_packed(reward_in_mid_life(case), folder / f"{case}.pt.xz")
    for case in lives.AGENTS:
        save_packed(agent_in_mid_life(case), folder / f"{case}.pt.xz")
    save_wrapper(folder / "wrapper.pt")
    save_sb3(folder)
    lines = checksum_lines(CHECKOUT, folder.iterdir())
    (RELEASES / version / "states.sha256").write_text(lines, encoding="utf-8")


if __name__ == "__main__":
    main()
