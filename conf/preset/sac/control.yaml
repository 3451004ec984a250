# @package _global_
# SAC's MuJoCo settings (Haarnoja et al., 2018), with 8 environments: a gradient step for each step.
agent:
  buffer_size: 1_000_000
  lr: 3.0e-4
  learning_starts: 5000
  gradient_steps: 8
  hidden: 256
