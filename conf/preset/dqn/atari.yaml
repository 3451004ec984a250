# @package _global_
# After Rainbow (Hessel et al., 2018), with 8 environments: a gradient step for every 4 steps.
agent:
  buffer_size: 1_000_000
  batch_size: 32
  lr: 6.25e-5
  learning_starts: 20_000
  gradient_steps: 2
  target_every: 2000
  final_epsilon: 0.01
  epsilon_steps: 250_000
  clip_rewards: true
  hidden: 512
