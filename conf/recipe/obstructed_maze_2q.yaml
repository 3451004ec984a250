# @package _global_
# As obstructed_maze_1q, with more weight on the task again. An evaluation is long, so they are few.
defaults:
  - override /reward: iw

total_steps: 30_000_000
stop_at_success: 0.9
env:
  id: MiniGrid-ObstructedMaze-2Q-v1
agent:
  epochs: 3
  gamma: 0.995
  gae_lambda: 0.9
  entropy_weight: 0.02
  extrinsic_weight: 20.0
eval:
  every_steps: 524_288
