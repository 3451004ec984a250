env:
  id: PointMaze-v0
  num_envs: 2
  backend: auto
  kwargs:
    size: 3
  eval_kwargs: {}
agent:
  name: sac
  rollout_steps: 8
  buffer_size: 64
  batch_size: 8
  lr: 0.003
  learning_starts: 8
  train_every: 1
  gradient_steps: 1
  n_step: 3
  target_every: 1
  target_rate: 0.02
  temperature: 0.3
  target_entropy: 0.0
  max_info: true
  gamma: 0.99
  extrinsic_weight: 300.0
  clip_rewards: false
  rescore: true
  stacked_frames: null
  hidden: 4
  cnn: dqn
  whiten: vectors
  keys: null
  layout: null
reward:
  name: e3b
  log: true
  weight: 1.0
  hidden: 4
  width: 4
  ridge: 0.1
  normalize: centered
  train_fraction: 0.125
  gamma: 0.99
eval:
  episodes: 2
  every_steps: 16384
  max_steps: 30000
seed: 0
total_steps: 32
stop_at_success: null
run_dir: tests/data/run_v1/sac
init_from: null
checkpoint_every_seconds: 300.0
device: cpu
threads: 1
imports: []
gif: false
