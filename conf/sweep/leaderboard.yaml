# @package _global_
# Exploration rewards with their defaults, in mazes.
total_steps: 1_000_000
stop_at_success: 0.9
gif: false
hydra:
  sweeper:
    params:
      seed: range(3)
      env.id: MiniGrid-MultiRoom-N6-v0,MiniGrid-KeyCorridorS3R3-v0
      reward: >-
        none, airs, byol_explore, counts, deir, disagreement, drnd, e3b, e3b_rnd, empowerment, etd,
        hindsight, hire, icm, irrl, ngu, ngu_re3, noveld, pseudo_counts, rdd, re3, ride, rnd, tldr
