# @package _global_
agent:
  batch_size: 512
  entropy_weight: 0.005
  keys: [glyphs_crop, blstats, message]  # add glyphs for the whole map, at several times the cost
reward:
  keys: [glyphs_crop]  # the status line holds a clock, which would make every state new
