id: procgen/CoinrunEasy-v0
num_envs: 64
backend: auto
kwargs: {split: train}
eval_kwargs: {split: test}
