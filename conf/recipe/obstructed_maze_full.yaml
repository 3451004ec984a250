# @package _global_
# Not tuned: key_corridor_s6r3's settings with cheaper updates, for half an hour on one core.
defaults:
  - override /reward: noveld

total_steps: 45_000_000
stop_at_success: 0.9
env:
  id: MiniGrid-ObstructedMaze-Full-v1
reward:
  weight: 0.005
  capacity: 8192  # an episode can last 3,000 steps or more
agent:
  epochs: 3
  gamma: 0.98
  entropy_weight: 0.02
  extrinsic_weight: 5.0
