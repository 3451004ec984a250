# @package _global_
# Without the waves, F blurs the two sides of a wall.
agent:
  hidden: 96
  batch_size: 192
  target_rate: 0.05
  frequencies: 16
