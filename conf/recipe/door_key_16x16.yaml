# @package _global_
# PPO's defaults do best here. Shorter horizons and more updates were slower or failed.
defaults:
  - override /reward: noveld

total_steps: 1_000_000
stop_at_success: 0.9
env:
  id: MiniGrid-DoorKey-16x16-v0
