# @package _global_
# SAC that follows random rewards.
defaults:
  - override /agent: sac
  - override /reward: rle
