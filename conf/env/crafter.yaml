id: CrafterReward-v1
num_envs: 8
backend: auto
kwargs: {}
eval_kwargs: {}
