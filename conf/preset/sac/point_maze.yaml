# @package _global_
# The goal pays 1, which a temperature of 1 would drown.
agent:
  rollout_steps: 32
  hidden: 64
  temperature: 0.01
