# @package _global_
agent:
  keys: [glyphs_crop, blstats, message]
reward:
  keys: [glyphs_crop]  # the status line holds a clock, which would make every state new
