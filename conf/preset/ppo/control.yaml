# @package _global_
# PPO's MuJoCo settings (Schulman et al., 2017): 2,048 steps per update.
agent:
  rollout_steps: 256
  epochs: 10
  batch_size: 64
  lr: 3.0e-4
  entropy_weight: 0.0
  hidden: 64
  shared_encoder: false
