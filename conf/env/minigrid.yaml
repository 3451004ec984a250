id: MiniGrid-MultiRoom-N6-v0
num_envs: 128
backend: auto    # a kernel where one exists; "reference" forces the original package
kwargs: {}       # passed to the environment
eval_kwargs: {}  # on top of those, for evaluation
