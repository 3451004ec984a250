# @package _global_
# SAC that spreads its states.
defaults:
  - override /agent: sac
  - override /reward: apt
