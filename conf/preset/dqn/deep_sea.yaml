# @package _global_
# A small buffer replays a first visit soon. The one-hot grid is no picture.
defaults:
  - optional /preset/reward/deep_sea@_global_: ${reward}
agent:
  rollout_steps: 32
  buffer_size: 8000
  hidden: 64
  n_step: 1
  dueling: false
  target_every: 10
  final_epsilon: 0.1
  epsilon_steps: 2000
  layout: vector
  whiten: none
reward:
  layout: vector
  whiten: none
