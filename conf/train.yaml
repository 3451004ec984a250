defaults:
  - _self_
  - env: minigrid
  - agent: ppo
  - reward: e3b
  - logger: csv
  - optional preset: ${agent}/${env}  # agent settings that suit this kind of environment
  - recipe: null  # a hard task, with the reward and the settings that solve it
  - paper: null   # a paper's reward, as its variant "paper", and the settings of its agent
  - unsupervised: null  # an agent and a reward for exploring first; pretrain.steps hides the task
  - sweep: null
  - override hydra/job_logging: none
  - override hydra/hydra_logging: none

env:
  wrappers: []         # Gymnasium wrappers: [ClipAction,{name:TimeLimit,max_episode_steps:50}]
  metrics: []          # keys of the environment's info to log

seed: 0
total_steps: 600_000   # summed over all environments
stop_at_success: null  # stop once evaluation reaches this success rate
run_dir: null          # by default a new folder under runs/
init_from: null        # a run folder whose networks to fine-tune
pretrain: {}           # pretrain.steps=N first trains without the task: docs/unsupervised.md
checkpoint_every_seconds: 300
device: cpu
processes: 1           # train in so many, each with its share of env.num_envs
threads: null          # by default one per core, up to 4
imports: []            # .py files, modules or packages that register your own rewards, agents or tasks
logger: {}             # trackers beside metrics.csv: logger=wandb or logger=[wandb,tensorboard]
gif: true              # record the trained agent on MiniGrid and kernel tasks

eval:
  episodes: null       # by default 300 on kernel tasks, else 20
  every_steps: 16_384  # how often to test for "solved", once training comes near it
  max_steps: 30_000    # an episode that never ends is cut here

hydra:
  output_subdir: null
  job:
    name: wanderlust
  run:
    dir: .
  sweep:
    dir: ""  # run_dir decides
    subdir: ${hydra.job.num}
  help:
    template: |
      Usage: wanderlust train [KEY=VALUE ...]     one run
             wanderlust train recipe=NAME [...]   a tuned run on a hard task
             wanderlust train paper=NAME [...]    a reward and its agent as published
             wanderlust train -m KEY=A,B [...]    one run for each combination
             wanderlust train sweep=NAME [...]    a named sweep
      --config-dir FOLDER adds your own choices to the groups.

      Groups:
      $APP_CONFIG_GROUPS
      Settings (`wanderlust list` shows each reward's options):
      $CONFIG
