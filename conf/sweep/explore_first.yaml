# @package _global_
# Pretrain in the maze without a goal, then adapt to three. docs/unsupervised.md has the outcome.
defaults:
  - override /env: point_maze

pretrain:
  steps: 100_000
  env_kwargs: {goal: none}
total_steps: 8192
hydra:
  sweeper:
    params:
      env.kwargs.goal: "[1,1],[2,1],[0,2]"  # first, so that parallel jobs share no pretraining
      seed: range(3)
      unsupervised: no_bonus,apt,rle,diayn,metra,tldr,hilp,fb,fb_uncertain,plan2explore
