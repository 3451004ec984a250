# @package _global_
# `iw` is content with opening all eight boxes here. Counting pairs of the cell ahead and the
# carried object pays as much for unlocking a door. A falling learning rate steadies the policy.
defaults:
  - override /reward: counts

total_steps: 50_000_000
stop_at_success: 0.9
env:
  id: MiniGrid-ObstructedMaze-Full-v1
reward:
  episodic: true
  first_visit: true
  keys: [26..27]
agent:
  epochs: 3
  gamma: 0.997
  gae_lambda: 0.9
  anneal_lr: true
  extrinsic_weight: 20.0
eval:
  episodes: 1000  # success rises slowly near 0.9, where fewer episodes would pass by luck
  every_steps: 4_000_000  # one evaluation takes up to as many steps
