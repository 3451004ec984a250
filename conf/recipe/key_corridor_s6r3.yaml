# @package _global_
# Long episodes give few successes, so each must count for much beside the bonus.
defaults:
  - override /reward: noveld

total_steps: 5_000_000
stop_at_success: 0.9
env:
  id: MiniGrid-KeyCorridorS6R3-v0
reward:
  weight: 0.005
agent:
  epochs: 4
  batch_size: 512
  gamma: 0.98
  entropy_weight: 0.02
  extrinsic_weight: 5.0
