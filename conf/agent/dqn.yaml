name: dqn
rollout_steps: 128         # per environment, between the reward's updates and rows of metrics.csv
buffer_size: 100_000       # transitions of all environments together
batch_size: 256
lr: 1.0e-3
learning_starts: 1000      # steps of random actions, summed over environments
train_every: 1             # steps of every environment between rounds of training
gradient_steps: 1          # in each round
n_step: 3
double: true
dueling: true
target_every: 100          # gradient steps between moves of the target network
target_rate: 1.0           # how far it moves
final_epsilon: 0.05
epsilon_steps: 20_000      # over which epsilon falls from 1, summed over environments
eval_epsilon: 0.001
max_grad_norm: 10.0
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
