# @package _global_
# A map of temporal distances, explored along random directions.
defaults:
  - override /agent: hilp
  - override /reward: none
