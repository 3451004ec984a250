# @package _global_
# Two coordinates need no learnt features.
reward:
  lr: 1.0e-5
