# @package _global_
# Carrying the key about soon stops paying here, so the agent goes on to the door on every seed.
defaults:
  - override /reward: iw

total_steps: 1_500_000
stop_at_success: 0.9
env:
  id: MiniGrid-DoorKey-16x16-v0
agent:
  extrinsic_weight: 5.0
