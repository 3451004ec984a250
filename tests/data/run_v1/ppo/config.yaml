env:
  id: DeepSea-v0
  num_envs: 2
  backend: auto
  kwargs:
    size: 3
  eval_kwargs: {}
agent:
  name: ppo
  rollout_steps: 8
  epochs: 2
  batch_size: 1024
  lr: 0.001
  gamma: 0.99
  gae_lambda: 0.95
  clip: 0.2
  entropy_weight: 0.01
  value_weight: 0.5
  max_grad_norm: 0.5
  extrinsic_weight: 1.0
  clip_rewards: false
  intrinsic_head: false
  intrinsic_gamma: 0.99
  intrinsic_episodic: false
  hidden: 4
  cnn: dqn
  shared_encoder: true
  recurrent: true
  sequence_steps: 16
  whiten: vectors
  keys: null
  layout: null
reward:
  name: e3b
  log: true
  hidden: 4
  width: 4
  ridge: 0.1
  weight: 0.003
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
run_dir: tests/data/run_v1/ppo
init_from: null
checkpoint_every_seconds: 300.0
device: cpu
threads: 1
imports: []
gif: false
