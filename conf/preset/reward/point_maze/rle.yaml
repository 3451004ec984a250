# @package _global_
# One random reward leads to one spot. Several in a row lead on from there.
reward:
  skill_steps: 15
