defaults:
  - _self_
  - reward: e3b

seeds: [0]
steps: 200_000  # of reward-free PPO on each of the three mazes
out: null       # by default a new folder under runs/
threads: null
imports: []     # modules or .py files that register your own rewards
