# @package _global_
# The bonus is dense, so a short horizon and frequent updates learn from it soonest.
defaults:
  - override /reward: counts

total_steps: 1_000_000
stop_at_success: 0.9
env:
  id: MiniGrid-KeyCorridorS3R3-v0
  num_envs: 64
reward:
  episodic: true
  first_visit: true
  weight: 0.005
agent:
  rollout_steps: 32
  epochs: 4
  batch_size: 512
  gamma: 0.95
  gae_lambda: 0.8
  entropy_weight: 0.03
