# @package _global_
# Forward-backward representations, explored with random tasks.
defaults:
  - override /agent: fb
  - override /reward: none
