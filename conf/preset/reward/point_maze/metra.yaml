# @package _global_
reward:
  lr: 3.0e-3
  epochs: 8
