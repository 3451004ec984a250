"""Agents with a reward that fits their environments."""

from wanderlust.intrinsic import make_reward


def build(kind, envs, name=None, options=None, device="cpu", **settings):
    both = (envs.single_observation_space, envs.single_action_space)
    reward = name and make_reward(
        name, *both, num_envs=envs.num_envs, device=device, **(options or {})
    )
    return kind(envs, reward, device=device, **settings)
