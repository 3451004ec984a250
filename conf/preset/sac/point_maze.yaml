# @package _global_
# The goal ends the episode, so it must outweigh all the bonuses that going on would earn.
defaults:
  - optional /preset/reward/point_maze@_global_: ${reward}
agent:
  rollout_steps: 32
  hidden: 64
  batch_size: 128
  lr: 3.0e-3
  n_step: 3
  target_rate: 0.02
  temperature: 0.3
  target_entropy: 0.0
  extrinsic_weight: 300.0
reward:
  weight: 1.0
