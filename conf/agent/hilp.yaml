name: hilp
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
width: 8                   # of phi and of a direction z
gamma: 0.99                # of the distances, which level off towards 1 / (1 - gamma)
distance_expectile: 0.95   # near 1, distances are those of the shortest ways in the data
random_goals: 0.375        # of the goals in training; the others lie later in the step's episode
skill_gamma: 0.9           # the policy's discount
expectile: 0.9             # these three are IQL's, for the policy
beta: 10.0
max_weight: 100.0
prompt_steps: 100          # without a dataset, it explores by following each random z for so long
hidden: null               # by default 256 with images, else 128
cnn: dqn                   # or impala
whiten: vectors            # which inputs are standardised: none, vectors or all
keys: null                 # the entries of a Dict observation that the policy reads
layout: null               # how to read an ambiguous Box, as in docs/spaces.md
contrastive_data: null     # demonstrations to pretrain the encoders on: docs/methods/demonstrations.md
contrastive_steps: 300     # gradient steps of that pretraining
freeze_encoders: false     # leave the encoders out of training
