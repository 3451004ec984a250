# @package _global_
# Crafter's PPO baseline (Hafner, 2022) uses Stable-Baselines3's defaults: 2,048 steps per update.
agent:
  rollout_steps: 256
  epochs: 10
  batch_size: 64
  lr: 3.0e-4
  entropy_weight: 0.0
  hidden: 512
