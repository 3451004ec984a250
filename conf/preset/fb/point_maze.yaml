# @package _global_
# Without the waves, F blurs the two sides of a wall.
agent:
  hidden: 64
  batch_size: 192
  lr: 1.5e-3
  target_rate: 0.05
  frequencies: 16
