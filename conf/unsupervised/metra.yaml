# @package _global_
# SAC with skills that lead far.
defaults:
  - override /agent: sac
  - override /reward: metra

reward:
  skills: 16  # as many as diayn has
