# @package _global_
# Dreamer that seeks the disagreement of an ensemble.
defaults:
  - override /agent: dreamer
  - override /reward: none

agent:
  disagreement: 1.0
