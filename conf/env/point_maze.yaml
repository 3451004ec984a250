id: PointMaze-v0
num_envs: 16
backend: auto
kwargs: {size: 3}
eval_kwargs: {}
