# @package _global_
# A goal policy, with an explorer that goes on from the remotest states.
defaults:
  - override /agent: tldr
  - override /reward: none
