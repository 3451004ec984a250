# @package _global_
# For the small levels. Few environments give many updates for each step.
env:
  num_envs: 16
agent:
  hidden: 64
  sequence_length: 8
  gradient_steps: 6
  lr: 3.0e-3
  behaviour_lr: 3.0e-3
  horizon: 10
  gamma: 0.95
  entropy_weight: 1.0e-3
