name: fb
dataset: null              # learn from it alone, as agent=iql does; by default the agent explores
rollout_steps: 128         # per environment, between rows of metrics.csv
buffer_size: 300_000       # transitions of all environments together
batch_size: 128
lr: 1.0e-3
learning_starts: 1000      # steps before the first round of training, summed over environments
train_every: 16            # steps of every environment between rounds of training
gradient_steps: 16         # in each round; 0 only plays
target_every: 1            # gradient steps between moves of the slow networks
target_rate: 0.02          # how far they move
width: 32                  # of F, B and a task z
gamma: 0.96
state_tasks: 0.8           # of the z in training that are B of a replayed state; the others are random
orthonormality: 100.0      # the weight of the loss that spreads B over all directions
value_weight: 1.0          # of a further loss on F . z, the one direction of F that the actor uses
frequencies: 0             # random waves of the features, which help with very few coordinates
frequency_scale: 2.0       # their radians per standard deviation of the data
noise: 0.2                 # on the actions, in half ranges
members: 1                 # of the ensemble of F
explore: random            # the z to follow without a dataset: or uncertain, with several members
candidates: 100            # random z, of which uncertain takes the one the members disagree on most
prompt_steps: 100          # for which each z is followed
hidden: null               # by default 256 with images, else 128
cnn: dqn                   # or impala
whiten: vectors            # which inputs are standardised: none, vectors or all
keys: null                 # the entries of a Dict observation that the policy reads
layout: null               # how to read an ambiguous Box, as in docs/spaces.md
contrastive_data: null     # demonstrations to pretrain the encoders on: docs/methods/demonstrations.md
contrastive_steps: 300     # gradient steps of that pretraining
freeze_encoders: false     # leave the encoders out of training
