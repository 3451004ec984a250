# @package _global_
# The counts must keep up with the agent, and the bonus must stay above the cost of a step.
reward:
  weight: 0.1
  normalize: none
  hidden: 64
  epochs: 8
  batch_size: 512
  lr: 3.0e-3
