# @package _global_
# Each new room shows many new views, so first visits lead to the goal with PPO's defaults.
defaults:
  - override /reward: counts

total_steps: 2_000_000
stop_at_success: 0.9
env:
  id: MiniGrid-MultiRoom-N12-S10-v0
reward:
  episodic: true
  first_visit: true
