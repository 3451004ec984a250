# @package _global_
# PPO's Atari settings (Schulman et al., 2017), at a constant learning rate.
agent:
  rollout_steps: 128
  epochs: 4
  batch_size: 256
  lr: 2.5e-4
  clip: 0.1
  clip_rewards: true
  hidden: 512
