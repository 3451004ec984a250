id: ALE/MontezumaRevenge-v5
num_envs: 8
backend: auto
kwargs: {}
eval_kwargs: {}
