# @package _global_
# PPO's defaults suit it. Shorter horizons and more updates are less reliable here.
defaults:
  - override /reward: noveld

total_steps: 1_000_000
stop_at_success: 0.9
env:
  id: MiniGrid-DoorKey-16x16-v0
