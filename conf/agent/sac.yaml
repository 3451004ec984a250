name: sac
rollout_steps: 128         # per environment, between the reward's updates and rows of metrics.csv
buffer_size: 100_000       # transitions of all environments together
batch_size: 256
lr: 1.0e-3
learning_starts: 1000      # steps of random actions, summed over environments
train_every: 1             # steps of every environment between rounds of training
gradient_steps: 1          # in each round
n_step: 1
target_every: 1            # gradient steps between moves of the slow critics
target_rate: 0.005         # how far they move
temperature: 1.0           # at the start; it is learnt
target_entropy: null       # by default minus the number of action dimensions
max_info: false            # MaxInfoRL: also seek information gain, with a learnt weight
gamma: 0.99
extrinsic_weight: 1.0      # multiplies the task's reward; 0 trains on the bonus alone
clip_rewards: false        # learn from task rewards clipped to [-1, 1]; logged returns never are
rescore: true              # score the bonus again at sampling; false keeps it as collected
relabel: 0.0               # the share of replayed steps that get another skill, with a reward that has skills
stacked_frames: null       # images are frame stacks, so store each frame once; by default on Atari
hidden: null               # by default 256 with images, else 128
cnn: dqn                   # or impala
whiten: vectors            # which inputs are standardised: none, vectors or all
keys: null                 # the entries of a Dict observation that the policy reads
layout: null               # how to read an ambiguous Box, as in docs/spaces.md
contrastive_data: null     # demonstrations to pretrain the encoders on: docs/methods/demonstrations.md
contrastive_steps: 300     # gradient steps of that pretraining
freeze_encoders: false     # leave the encoders out of training
