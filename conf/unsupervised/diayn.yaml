# @package _global_
# SAC with skills that can be told apart.
defaults:
  - override /agent: sac
  - override /reward: diayn
