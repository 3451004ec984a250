# @package _global_
# The control: SAC that maximises only the entropy of its actions.
defaults:
  - override /agent: sac
  - override /reward: none
