"""A DistributedDataParallel trainer whose processes share one reward: see the lines marked BONUS.

python examples/own_ddp_loop.py --processes 2

Under torchrun, call `dist.init_process_group()` and then `train` in place of `main`.
"""

import argparse
import os
import sys
import tempfile
from pathlib import Path

import torch
import torch.distributed as dist
from torch import Tensor, nn
from torch.distributions import Categorical
from torch.nn.parallel import DistributedDataParallel

from wanderlust.envs import make_envs
from wanderlust.intrinsic import Transitions, make_reward

NUM_ENVS, ROLLOUT, GAMMA, SIZE = 32, 16, 0.99, 12  # NUM_ENVS in each process


def actor_critic_loss(network: nn.Module, batch: Transitions, rewards: Tensor) -> Tensor:
    """The network gives two logits and a value. `batch` and `rewards` are [T, N]."""
    now, after = network(torch.stack([batch.obs, batch.next_obs]))
    policy, values = Categorical(logits=now[..., :2]), now[..., 2]
    next_values = after[..., 2].detach() * ~batch.terminated
    returns, later = torch.empty_like(rewards), next_values[-1]
    for t in reversed(range(ROLLOUT)):
        later = torch.where(batch.done[t], next_values[t], later)
        returns[t] = later = rewards[t] + GAMMA * later
    advantages = returns - values
    return (advantages**2 / 2 - policy.log_prob(batch.action) * advantages.detach()).mean()


def train(updates: int) -> None:
    """Runs in every process of a group."""
    rank = dist.get_rank()
    torch.manual_seed(rank)
    envs = make_envs("DeepSea-v0", NUM_ENVS, seed=rank * NUM_ENVS, as_tensors=True, size=SIZE)
    spaces = (envs.single_observation_space, envs.single_action_space)
    reward = make_reward("rnd", *spaces, num_envs=NUM_ENVS, weight=0.1, distributed=True)  # BONUS
    layers = nn.Sequential(nn.Flatten(-2), nn.Linear(SIZE**2, 64), nn.ReLU(), nn.Linear(64, 3))
    network = DistributedDataParallel(layers)
    optimizer = torch.optim.Adam(network.parameters(), 3e-3)

    obs, _ = envs.reset()
    for update in range(1, updates + 1):
        steps = []
        for _ in range(ROLLOUT):
            with torch.no_grad():
                action = Categorical(logits=layers(obs)[..., :2]).sample()
            shown, task_reward, terminated, truncated, info = envs.step(action)
            # After an episode's end, `shown` already belongs to the next episode.
            done = (terminated | truncated)[:, None, None]
            next_obs = torch.where(done, info.get("final_obs", shown), shown)
            steps.append((obs, action, next_obs, task_reward.float(), terminated, truncated))
            obs = shown
        batch = Transitions(*map(torch.stack, zip(*steps, strict=True)))

        bonus = reward.compute(batch)  # BONUS: this process alone
        metrics = reward.update(batch)  # BONUS: all processes together, so each must call it
        optimizer.zero_grad()
        actor_critic_loss(network, batch, batch.reward + bonus).backward()
        optimizer.step()

        if update % 50 == 0 or update == updates:
            counts = torch.stack([(batch.reward > 0.5).sum(), batch.done.sum()])
            dist.all_reduce(counts)
            if rank == 0:
                won, episodes = counts.tolist()
                print(f"update {update}: {won} of {episodes} won, RND loss {metrics['loss']:.2g}")


def run_rank(rank: int, processes: int, meeting_place: str, updates: int) -> None:
    torch.set_num_threads(1)
    dist.init_process_group("gloo", meeting_place, rank=rank, world_size=processes)
    train(updates)
    dist.destroy_process_group()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--processes", type=int, default=2)
    parser.add_argument("--updates", type=int, default=400)
    args = parser.parse_args()
    os.environ["GLOO_SOCKET_IFNAME"] = "lo0" if sys.platform == "darwin" else "lo"  # loopback only
    with tempfile.TemporaryDirectory() as folder:
        arguments = (args.processes, Path(folder, "store").as_uri(), args.updates)
        torch.multiprocessing.spawn(run_rank, arguments, args.processes)


if __name__ == "__main__":
    main()
