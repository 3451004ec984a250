id: CartPole-v1  # any Gymnasium ID
num_envs: 8
backend: auto
kwargs: {}
eval_kwargs: {}
