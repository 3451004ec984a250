# @package _global_
# Moving balls and boxes about makes new views without end, but few new atoms. With a larger weight
# on the task, the agent settles for trying one of the two doors.
defaults:
  - override /reward: iw

total_steps: 10_000_000
stop_at_success: 0.9
env:
  id: MiniGrid-ObstructedMaze-2Dlhb-v1
agent:
  epochs: 3
  gamma: 0.995
  gae_lambda: 0.9
  entropy_weight: 0.02
  extrinsic_weight: 3.0
eval:
  every_steps: 131_072
