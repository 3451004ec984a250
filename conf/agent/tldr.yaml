name: tldr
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
width: 4                   # of phi, whose distances count steps
multiplier: 30.0           # of the constraint on phi's steps, at the start; it is learnt
k: 12                      # neighbours that tell how remote a state is
candidates: 1024           # replayed states among which goals are chosen
frontier: 8                # the remotest so many of them are the goals of new episodes
explorer_share: 0.5        # of the episodes, in which the explorer takes over at a random step
random_goals: 0.2          # of the goals in training; the others lie later in the step's episode
goal_gamma: 0.97           # the goal policy's discount
gamma: 0.99                # the explorer's
temperature: 0.1           # of both policies, at the start; it is learnt
target_entropy: null       # by default minus the number of action dimensions
hidden: null               # by default 256 with images, else 128
cnn: dqn                   # or impala
whiten: vectors            # which inputs are standardised: none, vectors or all
keys: null                 # the entries of a Dict observation that the policy reads
layout: null               # how to read an ambiguous Box, as in docs/spaces.md
contrastive_data: null     # demonstrations to pretrain the encoders on: docs/methods/demonstrations.md
contrastive_steps: 300     # gradient steps of that pretraining
freeze_encoders: false     # leave the encoders out of training
