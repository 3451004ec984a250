id: DeepSea-v0
num_envs: 16
backend: auto
kwargs: {size: 20}
eval_kwargs: {}
