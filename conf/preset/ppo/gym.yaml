# @package _global_
# Few, slow environments with dense rewards: longer rollouts, used more often.
agent:
  rollout_steps: 256
  epochs: 10
  batch_size: 256
  lr: 3.0e-4
  entropy_weight: 0.0
  shared_encoder: false
