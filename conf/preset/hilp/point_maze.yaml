# @package _global_
agent:
  hidden: 64
  lr: 2.0e-3
  target_rate: 0.05
