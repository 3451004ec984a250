# @package _global_
# Carrying boxes about earns a bonus too. A small weight lets the rare successes outweigh it, and
# more entropy keeps the actions alive that they need.
defaults:
  - override /reward: noveld

total_steps: 4_000_000
stop_at_success: 0.9
env:
  id: MiniGrid-ObstructedMaze-2Dlh-v0
reward:
  weight: 0.001
agent:
  epochs: 3
  gamma: 0.97
  gae_lambda: 0.9
  entropy_weight: 0.04
