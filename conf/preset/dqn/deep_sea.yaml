# @package _global_
# The one-hot grid is no picture, and the only success is the last of `size` right moves.
agent:
  rollout_steps: 32
  hidden: 64
  n_step: 1
  target_every: 10
  layout: vector
  whiten: none
reward:
  layout: vector
  whiten: none
