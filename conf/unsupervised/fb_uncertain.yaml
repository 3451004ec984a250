# @package _global_
# Forward-backward representations, explored with the tasks that they are least sure of.
defaults:
  - override /agent: fb
  - override /reward: none

agent:
  explore: uncertain
  members: 3
