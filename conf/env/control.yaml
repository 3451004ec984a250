id: dm_control/cartpole-swingup_sparse-v0
num_envs: 8
backend: auto
kwargs: {}
eval_kwargs: {}
