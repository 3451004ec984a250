"""A single-file PPO that calls the reward directly. The lines marked BONUS are all it takes.

python examples/own_ppo_loop.py
"""

import argparse

import torch
from torch import Tensor, nn
from torch.distributions import Categorical

from wanderlust.envs import make_envs
from wanderlust.intrinsic import Transitions, make_reward

NUM_ENVS, ROLLOUT, GAMMA, LAMBDA, CLIP = 64, 64, 0.99, 0.95, 0.2


class Network(nn.Module):
    def __init__(self, actions: int) -> None:
        super().__init__()
        self.body = nn.Sequential(
            nn.Linear(49 * 12, 128), nn.ReLU(), nn.Linear(128, 128), nn.ReLU()
        )
        self.head = nn.Linear(128, actions + 1)
        for layer in self.body[::2]:
            nn.init.orthogonal_(layer.weight, 2**0.5)

    def forward(self, view: Tensor) -> tuple[Categorical, Tensor]:
        """[..., 7, 7, 3] codes to the policy and the value [...]."""
        # Code 0, "unseen" or "open", is in most cells and needs no input.
        parts = [view[..., :1] == torch.arange(1, 11), view[..., 2:] == torch.arange(1, 3)]
        outputs = 0.1 * self.head(self.body(torch.cat(parts, -1).flatten(-3).float()))
        return Categorical(logits=outputs[..., :-1]), outputs[..., -1]


def learn(
    network: Network, optimizer: torch.optim.Optimizer, batch: Transitions, rewards: Tensor
) -> None:
    with torch.no_grad():
        policy, values = network(batch.obs)
        errors = rewards + GAMMA * network(batch.next_obs)[1] * ~batch.terminated - values
        advantages = errors.clone()
        for t in reversed(range(ROLLOUT - 1)):
            advantages[t] += GAMMA * LAMBDA * ~batch.done[t] * advantages[t + 1]
        standardised = (advantages - advantages.mean()) / (advantages.std() + 1e-8)
        data = (
            batch.obs,
            batch.action,
            policy.log_prob(batch.action),
            standardised,
            advantages + values,
        )

    for _ in range(2):
        for rows in torch.randperm(ROLLOUT * NUM_ENVS).split(512):
            obs, action, old_log_prob, advantage, target = (x.flatten(0, 1)[rows] for x in data)
            policy, value = network(obs)
            ratio = (policy.log_prob(action) - old_log_prob).exp()
            gain = torch.minimum(ratio * advantage, ratio.clamp(1 - CLIP, 1 + CLIP) * advantage)
            optimizer.zero_grad()
            (-gain + 0.5 * (value - target) ** 2 - 0.01 * policy.entropy()).mean().backward()
            nn.utils.clip_grad_norm_(network.parameters(), 0.5)
            optimizer.step()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=500_000)
    args = parser.parse_args()
    torch.manual_seed(0)

    envs = make_envs("MiniGrid-MultiRoom-N6-v0", NUM_ENVS, as_tensors=True)
    spaces = (envs.single_observation_space, envs.single_action_space)
    reward = make_reward("counts", *spaces, num_envs=NUM_ENVS, episodic=True)  # BONUS
    network = Network(envs.single_action_space.n)
    optimizer = torch.optim.Adam(network.parameters(), 1e-3, eps=1e-5)

    obs, _ = envs.reset()
    goals = episodes = 0
    for update in range(1, args.steps // (ROLLOUT * NUM_ENVS) + 1):
        steps = []
        for _ in range(ROLLOUT):
            with torch.no_grad():
                action = network(obs)[0].sample()
            shown, task_reward, terminated, truncated, info = envs.step(action)
            # After an episode's end, `shown` already belongs to the next episode.
            done = (terminated | truncated)[:, None, None, None]
            next_obs = torch.where(done, info.get("final_obs", shown), shown)
            steps.append((obs, action, next_obs, task_reward.float(), terminated, truncated))
            obs = shown
        batch = Transitions(*map(torch.stack, zip(*steps, strict=True)))

        bonus = reward.compute(batch)  # BONUS: before the advantages
        reward.update(batch)  # BONUS
        learn(network, optimizer, batch, batch.reward + bonus)
        goals, episodes = goals + int((batch.reward > 0).sum()), episodes + int(batch.done.sum())
        if update % 10 == 0:
            print(f"{update * ROLLOUT * NUM_ENVS:>7} steps: {goals} of {episodes} episodes won")
            goals = episodes = 0


if __name__ == "__main__":
    main()
