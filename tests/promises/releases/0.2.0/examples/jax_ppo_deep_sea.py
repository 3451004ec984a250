"""PPO in JAX on gymnax's DeepSea, where one of a million action sequences finds the treasure.

Rollouts and updates are compiled, and the bonus runs between them. The lines marked BONUS are all
it takes.

python examples/jax_ppo_deep_sea.py
python examples/jax_ppo_deep_sea.py --reward none
"""

import argparse

import gymnax
import jax
import jax.numpy as jnp
import numpy as np
import optax

from wanderlust.intrinsic.wrappers import RolloutBonus

SIZE = ROLLOUT = 20  # an episode has one step for each row of the sea
STEPS, NUM_ENVS, MINIBATCHES, EPOCHS = 200_000, 64, 4, 2
BONUS = {"weight": 0.01, "normalize": "centered"}
GAMMA, LAMBDA, CLIP = 0.99, 0.95, 0.2

env, env_params = gymnax.make("DeepSea-bsuite", size=SIZE)
optimizer = optax.chain(optax.clip_by_global_norm(0.5), optax.adam(3e-3, eps=1e-5))
Layers = list[tuple[jax.Array, jax.Array]]
Weights = dict[str, Layers]
Rollout = dict[str, jax.Array]


def new_layers(rng: np.random.Generator, outputs: int) -> Layers:
    shapes_and_scales = [((SIZE * SIZE, 64), 1.0), ((64, outputs), 0.001)]
    return [
        jax.device_put((rng.normal(0, scale, shape), np.zeros(shape[1])))
        for shape, scale in shapes_and_scales
    ]


def forward(layers: Layers, obs: jax.Array) -> jax.Array:
    x = obs.reshape(*obs.shape[:-2], -1)  # a 1 marks the agent's cell
    for weight, bias in layers[:-1]:
        x = jnp.tanh(x @ weight + bias)
    return x @ layers[-1][0] + layers[-1][1]


@jax.jit
def begin(weights: Weights, key: jax.Array) -> tuple[tuple, tuple, jax.Array]:
    """The learner, the first observations and states, and the next key."""
    keys = jax.random.split(key, NUM_ENVS + 1)
    current = jax.vmap(env.reset, (0, None))(keys[1:], env_params)
    return (weights, optimizer.init(weights)), current, keys[0]


@jax.jit
def collect(weights: Weights, current: tuple, key: jax.Array) -> tuple[tuple, Rollout]:
    """Go on from the `current` observations and states. The rollout's arrays are [T, N, ...]."""

    def step(current: tuple, key: jax.Array) -> tuple[tuple, Rollout]:
        (obs, state), keys = current, jax.random.split(key, NUM_ENVS + 1)
        action = jax.random.categorical(keys[0], forward(weights["actor"], obs))
        outcome = jax.vmap(env.step, (0, 0, 0, None))(keys[1:], state, action, env_params)
        next_obs, state, reward, terminated, truncated, info = outcome
        return (next_obs, state), {
            "obs": obs,
            "action": action,
            "next_obs": next_obs,
            "reward": reward,
            "terminated": terminated,
            "truncated": truncated,
            "final_obs": info["final_observation"],
        }

    return jax.lax.scan(step, current, jax.random.split(key, ROLLOUT))


def log_probs(weights: Weights, obs: jax.Array, action: jax.Array) -> tuple[jax.Array, jax.Array]:
    """Of all actions, and of the one taken."""
    every = jax.nn.log_softmax(forward(weights["actor"], obs))
    return every, jnp.take_along_axis(every, action[..., None], -1)[..., 0]


def loss(weights: Weights, minibatch: tuple) -> jax.Array:
    obs, action, old_log_prob, advantage, target = minibatch
    every, log_prob = log_probs(weights, obs, action)
    ratio = jnp.exp(log_prob - old_log_prob)
    gain = jnp.minimum(ratio * advantage, ratio.clip(1 - CLIP, 1 + CLIP) * advantage)
    entropy = -(jnp.exp(every) * every).sum(-1)
    value = forward(weights["critic"], obs)[..., 0]
    return (-gain + 0.5 * (value - target) ** 2 - 0.01 * entropy).mean()


@jax.jit
def learn(learner: tuple, rollout: Rollout, rewards: jax.Array, key: jax.Array) -> tuple:
    """`learner` is the weights and the optimiser's state."""
    weights, obs, action = learner[0], rollout["obs"], rollout["action"]
    values, ahead = (forward(weights["critic"], x)[..., 0] for x in (obs, rollout["final_obs"]))
    errors = rewards + GAMMA * ahead * ~rollout["terminated"] - values
    discounts = GAMMA * LAMBDA * ~(rollout["terminated"] | rollout["truncated"])

    def accumulate(later: jax.Array, row: tuple) -> tuple[jax.Array, jax.Array]:
        advantage = row[0] + row[1] * later
        return advantage, advantage

    _, advantages = jax.lax.scan(accumulate, jnp.zeros(NUM_ENVS), (errors, discounts), reverse=True)
    standardised = (advantages - advantages.mean()) / (advantages.std() + 1e-8)
    data = (obs, action, log_probs(weights, obs, action)[1], standardised, advantages + values)

    def descend(learner: tuple, envs: jax.Array) -> tuple[tuple, None]:
        weights, moments = learner
        gradients = jax.grad(loss)(weights, tuple(x[:, envs] for x in data))
        changes, moments = optimizer.update(gradients, moments)
        return (optax.apply_updates(weights, changes), moments), None

    envs = jnp.tile(jax.random.permutation(key, NUM_ENVS), EPOCHS)
    return jax.lax.scan(descend, learner, envs.reshape(EPOCHS * MINIBATCHES, -1))[0]


def train(reward: str = "counts", seed: int = 0, steps: int = STEPS) -> float:
    """Returns the share of the last rollout's episodes that found the treasure."""
    bonus = None
    if reward != "none":
        spaces = (env.observation_space(env_params), env.action_space(env_params))
        options = {"num_envs": NUM_ENVS, "seed": seed, "layout": "vector", **BONUS}
        bonus = RolloutBonus(reward, *spaces, **options)  # BONUS

    rng = np.random.default_rng(seed)
    weights = {"actor": new_layers(rng, env.num_actions), "critic": new_layers(rng, 1)}
    start = jax.device_get(begin(weights, jax.random.PRNGKey(seed)))
    # The bonus arrives pinned to a device. Pinning all else too saves compiling everything again.
    learner, current, key = jax.device_put(start, jax.devices()[0])

    success = 0.0
    for update in range(1, steps // (ROLLOUT * NUM_ENVS) + 1):
        key, collect_key, learn_key = jax.random.split(key, 3)
        current, rollout = collect(learner[0], current, collect_key)
        rewards = rollout["reward"]
        if bonus:
            rewards += bonus(**rollout)  # BONUS: scores the rollout, then trains on it
        learner = learn(learner, rollout, rewards, learn_key)
        success = (np.asarray(rollout["reward"]) > 0).sum() / NUM_ENVS
        if update % 20 == 0:
            print(f"{update * ROLLOUT * NUM_ENVS:>7} steps: {success:.0%} of episodes won")
    return float(success)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--reward", default="counts", help="a bonus's name, or none")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--steps", type=int, default=STEPS)
    print(f"success {train(**vars(parser.parse_args())):.2f}")
