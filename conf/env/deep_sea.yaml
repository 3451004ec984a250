id: DeepSea-v0
num_envs: 32
backend: auto
kwargs: {size: 20}
eval_kwargs: {}
