name: dreamer
rollout_steps: 32          # per environment, between the reward's updates and rows of metrics.csv
buffer_size: 300_000       # transitions of all environments together
batch_size: 32             # sequences
sequence_length: 16
learning_starts: 1000      # steps before the first round of training, summed over environments
train_every: 4             # steps of every environment between rounds of training
gradient_steps: 4          # in each round
lr: 1.0e-3                 # of the world model
max_grad_norm: 100.0
layers: 2                  # hidden ones of the decoder, the actor and the critic
recurrent_width: null      # of h; by default hidden
variables: 8               # of z
classes: 8                 # of each variable
bins: 41                   # over which rewards and values are predicted
bin_limit: 5.0             # the bins reach to plus and minus exp(bin_limit) - 1
reconstruction_weight: 1.0 # raise it for observations of very few numbers
dreams: 128                # imagined for each gradient step
horizon: 15                # steps of a dream
behaviour_lr: 1.0e-3       # of the actor and the critic
gamma: 0.99
return_lambda: 0.95
entropy_weight: 3.0e-3
target_every: 1            # gradient steps between moves of the slow critic
target_rate: 0.02          # how far it moves
disagreement: 0.0          # Plan2Explore's bonus: its mean size per imagined step
members: 5                 # of the ensemble that disagrees
prompt_updates: 300        # gradient steps in imagination that learn a prompt
prompt_temperature: 1.0    # of the model in those steps; below 1, its unlikely outcomes get rarer
extrinsic_weight: 1.0      # multiplies the task's reward; 0 trains on the bonuses alone
clip_rewards: false        # learn from task rewards clipped to [-1, 1]; logged returns never are
hidden: null               # by default 256 with images, else 128
cnn: dqn                   # or impala
whiten: vectors            # which inputs are standardised: none, vectors or all
keys: null                 # the entries of a Dict observation that the policy reads
layout: null               # how to read an ambiguous Box, as in docs/spaces.md
contrastive_data: null     # demonstrations to pretrain the encoders on: docs/methods/demonstrations.md
contrastive_steps: 300     # gradient steps of that pretraining
freeze_encoders: false     # leave the encoders out of training
