# @package _global_
# Two coordinates would count for too little beside the free nat of the KL loss.
agent:
  hidden: 64
  reconstruction_weight: 10.0
  sequence_length: 8
  train_every: 8
  lr: 3.0e-3
  behaviour_lr: 3.0e-3
  gamma: 0.97
  # Or a prompted policy waits at a wall for the model to slip it through.
  prompt_temperature: 0.5
  prompt_updates: 900
