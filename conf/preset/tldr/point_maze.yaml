# @package _global_
# With less entropy, the explorer stops moving on from where it is.
agent:
  hidden: 64
  lr: 3.0e-3
  target_entropy: 0.0
