# @package _global_
# SAC with skills that lead far.
defaults:
  - override /agent: sac
  - override /reward: metra
