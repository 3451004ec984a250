# @package _global_
# As obstructed_maze_2dlhb, with more weight on the task, since successes are rarer.
defaults:
  - override /reward: iw

total_steps: 10_000_000
stop_at_success: 0.9
env:
  id: MiniGrid-ObstructedMaze-1Q-v1
agent:
  epochs: 3
  gamma: 0.995
  gae_lambda: 0.9
  entropy_weight: 0.02
  extrinsic_weight: 5.0
eval:
  every_steps: 131_072
