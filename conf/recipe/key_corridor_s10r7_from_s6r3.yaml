# @package _global_
# The second stage of a curriculum. The first teaches the use of the key:
#   wanderlust train recipe=key_corridor_s6r3 run_dir=runs/key_corridor_s6r3
# `iw` then teaches the agent to search all the large rooms for it.
defaults:
  - override /reward: iw

init_from: runs/key_corridor_s6r3
total_steps: 40_000_000
stop_at_success: 0.9
env:
  id: MiniGrid-KeyCorridorS10R7-v0
  num_envs: 256
agent:
  lr: 5.0e-4
  anneal_lr: true
  gamma: 0.985
  extrinsic_weight: 5.0
eval:
  episodes: 1000  # success rises slowly near 0.9, where fewer episodes would pass by luck
  every_steps: 2_000_000
