# @package _global_
# Two coordinates need no learnt features, and the agent covers far less when they change quickly.
reward:
  lr: 1.0e-5
