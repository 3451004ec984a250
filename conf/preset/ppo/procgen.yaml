# @package _global_
# Procgen's easy-mode settings (Cobbe et al., 2020), without return normalisation.
agent:
  rollout_steps: 256
  epochs: 3
  batch_size: 2048
  lr: 5.0e-4
  gamma: 0.999
  cnn: impala
