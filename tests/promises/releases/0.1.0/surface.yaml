# What programs may rely on in this release. record.py wrote it; never edit it.
modules:
  wanderlust.intrinsic:
    EnvState:
      arguments: {'**': any}
      places: {'*': 1}
      bases: [Module]
      members: [reset]
      methods:
        reset:
          arguments: {mask: (required)}
          places: {mask: 1}
      constants: {}
    EpisodicCounts:
      arguments: {spec: (required), capacity: 4096, keys: null}
      places: {spec: 1, capacity: 2, keys: 3}
      bases: [Module]
      members: [add, clock, key, table]
      methods:
        add:
          arguments: {batch: (required)}
          places: {batch: 1}
      constants: {}
    IntrinsicReward:
      arguments: {method: (required), observation_space: (required), action_space: (required), num_envs: 1,
        seed: 0, device: cpu, '**': any}
      places: {method: 1, observation_space: 2, action_space: 3}
      bases: []
      members: [action_space, compute, context, context_space, device, eval, frozen_copy, load_state_dict,
        method, name, num_envs, observation_space, observe, options, reset, score, spec, state_dict, to,
        train, training, update, weight]
      methods:
        compute:
          arguments: {batch: (required)}
          places: {batch: 1}
        context:
          arguments: {}
          places: {}
        eval:
          arguments: {}
          places: {}
        frozen_copy:
          arguments: {num_envs: 1}
          places: {num_envs: 1}
        load_state_dict:
          arguments: {state: (required), lifelong_only: false}
          places: {state: 1}
        observe:
          arguments: {batch: (required)}
          places: {batch: 1}
        reset:
          arguments: {mask: null}
          places: {mask: 1}
        score:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        state_dict:
          arguments: {}
          places: {}
        to:
          arguments: {device: (required)}
          places: {device: 1}
        train:
          arguments: {mode: true}
          places: {mode: 1}
        update:
          arguments: {batch: (required), memo: null, task_value: null}
          places: {batch: 1, memo: 2}
      constants: {}
    Memo: {}
    Method:
      arguments: {spec: null}
      places: {spec: 1}
      bases: [Module]
      members: [adapt, adversaries, after_step, before_training, context, context_space, defaults, loss,
        loss_needs_memo, observe, reads_captions, score, sequence_length, signature, stand_in_for, uses_task_value,
        visit, whitens]
      methods:
        adapt:
          arguments: {batch: (required), memo: (required), task_value: (required)}
          places: {batch: 1, memo: 2, task_value: 3}
        adversaries:
          arguments: {}
          places: {}
        after_step:
          arguments: {}
          places: {}
        before_training:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        context:
          arguments: {}
          places: {}
        loss:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        observe:
          arguments: {batch: (required)}
          places: {batch: 1}
        score:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        stand_in_for:
          arguments: {original: (required)}
          places: {original: 1}
        visit:
          arguments: {batch: (required)}
          places: {batch: 1}
      constants: {context_space: null, loss_needs_memo: false, reads_captions: false, sequence_length: 1,
        uses_task_value: false, whitens: true}
    Spec:
      arguments: {'#1': (required), '#2': (required), '#3': (required), keys: null, layout: null, encoder: null,
        hidden: null, cnn: dqn, whiten: vectors, whiten_steps: null}
      places: {keys: 4, layout: 5, encoder: 6, hidden: 7, cnn: 8, whiten: 9, whiten_steps: 10}
      bases: []
      members: [action_coder, action_leaf, action_space, cnn, describe, encoder, has_images, has_user_encoder,
        hidden, inherited, num_envs, observation_space, observations, whitener]
      methods:
        action_coder:
          arguments: {}
          places: {}
        describe:
          arguments: {}
          places: {}
        encoder:
          arguments: {width: (required), frozen: false, layer_norm: false}
          places: {width: 1}
      constants: {}
    Transitions:
      arguments: {obs: (required), action: (required), next_obs: (required), reward: (required), terminated: (required),
        truncated: (required), valid: null, extras: null}
      places: {obs: 1, action: 2, next_obs: 3, reward: 4, terminated: 5, truncated: 6, valid: 7, extras: 8}
      bases: []
      members: [__getitem__, action, concatenate, done, extras, map, next_obs, obs, reward, shape, terminated,
        truncated, valid]
      methods:
        __getitem__:
          arguments: {index: (required)}
          places: {index: 1}
        concatenate:
          arguments: {batches: (required)}
          places: {batches: 1}
        map:
          arguments: {function: (required)}
          places: {function: 1}
      constants: {extras: null, valid: null}
    check_reward:
      arguments: {name: (required), observation_space: null, action_space: null, num_envs: 3, seed: 0,
        '**': any}
      places: {name: 1, observation_space: 2, action_space: 3}
    list_rewards:
      arguments: {}
      places: {}
    make_reward:
      arguments: {name: (required), observation_space: (required), action_space: (required), num_envs: 1,
        seed: 0, device: cpu, '**': any}
      places: {name: 1, observation_space: 2, action_space: 3}
    register_reward:
      arguments: {name: (required), method: null}
      places: {name: 1, method: 2}
  wanderlust.intrinsic.language:
    LanguageModel:
      arguments: {}
      places: {}
      bases: [ABC]
      members: [batch_size, identity, load, reply]
      methods:
        load:
          arguments: {}
          places: {}
        reply:
          arguments: {prompts: (required), yes_no: (required)}
          places: {prompts: 1, yes_no: 2}
      constants: {batch_size: 16}
    MotifFit:
      arguments: {}
      places: {}
      bases: [Module]
      members: [accuracy, bonus, forward, levels, load, moments, network, save]
      methods:
        bonus:
          arguments: {captions: (required), quantile: (required)}
          places: {captions: 1, quantile: 2}
        forward:
          arguments: {captions: (required)}
          places: {captions: 1}
        load:
          arguments: {path: (required)}
          places: {path: 1}
        save:
          arguments: {path: (required)}
          places: {path: 1}
      constants: {}
    Reply:
      arguments: {text: (required), log_odds: null, complete: true}
      places: {text: 1, log_odds: 2, complete: 3}
      bases: [tuple]
      members: [complete, log_odds, text]
      methods: {}
      constants: {}
      fields: text, log_odds, complete
    fit_motif:
      arguments: {captions: (required), objective: Explore the world and make progress in the game., model: google/flan-t5-base,
        prompt: null, compare: scores, pairs: 2000, sampling: distinct, cache: null, max_queries: 100000,
        seed: 0}
      places: {captions: 1, objective: 2}
  wanderlust.intrinsic.wrappers:
    IntrinsicRewardVectorWrapper:
      arguments: {env: (required), reward: (required), extrinsic_weight: 1.0, update_every: null, extras: null,
        autoreset_mode: null, '**': any}
      places: {env: 1, reward: 2}
      bases: [VectorWrapper]
      members: [eval, intrinsic, intrinsic_metrics, load, load_state_dict, metadata, observation_space,
        reset, save, single_observation_space, state_dict, step, train]
      methods:
        eval:
          arguments: {}
          places: {}
        load:
          arguments: {path: (required), lifelong_only: false}
          places: {path: 1}
        load_state_dict:
          arguments: {state: (required), lifelong_only: false}
          places: {state: 1}
        reset:
          arguments: {seed: null, options: null}
          places: {}
        save:
          arguments: {path: (required)}
          places: {path: 1}
        state_dict:
          arguments: {}
          places: {}
        step:
          arguments: {actions: (required)}
          places: {actions: 1}
        train:
          arguments: {mode: true}
          places: {mode: 1}
      constants: {}
    IntrinsicRewardWrapper:
      arguments: {env: (required), reward: (required), extrinsic_weight: 1.0, update_every: null, extras: null,
        '**': any}
      places: {env: 1, reward: 2}
      bases: [RecordConstructorArgs, Wrapper]
      members: [eval, intrinsic, intrinsic_metrics, load, load_state_dict, observation_space, reset, save,
        state_dict, step, train]
      methods:
        eval:
          arguments: {}
          places: {}
        load:
          arguments: {path: (required), lifelong_only: false}
          places: {path: 1}
        load_state_dict:
          arguments: {state: (required), lifelong_only: false}
          places: {state: 1}
        reset:
          arguments: {seed: null, options: null}
          places: {}
        save:
          arguments: {path: (required)}
          places: {path: 1}
        state_dict:
          arguments: {}
          places: {}
        step:
          arguments: {action: (required)}
          places: {action: 1}
        train:
          arguments: {mode: true}
          places: {mode: 1}
      constants: {}
  wanderlust.intrinsic.wrappers.sb3:
    IntrinsicDictReplayBuffer:
      arguments: {buffer_size: (required), observation_space: (required), '**': any}
      places: {buffer_size: 1, observation_space: 2, '*': 3}
      bases: [DictReplayBuffer, ReplayBuffer]
      members: [add]
      methods:
        add:
          arguments: {obs: (required), next_obs: (required), action: (required), reward: (required), done: (required),
            infos: (required)}
          places: {obs: 1, next_obs: 2, action: 3, reward: 4, done: 5, infos: 6}
      constants: {}
    IntrinsicReplayBuffer:
      arguments: {buffer_size: (required), observation_space: (required), '**': any}
      places: {buffer_size: 1, observation_space: 2, '*': 3}
      bases: [ReplayBuffer]
      members: [add]
      methods:
        add:
          arguments: {obs: (required), next_obs: (required), action: (required), reward: (required), done: (required),
            infos: (required)}
          places: {obs: 1, next_obs: 2, action: 3, reward: 4, done: 5, infos: 6}
      constants: {}
    IntrinsicRewardVecEnv:
      arguments: {venv: (required), reward: (required), extrinsic_weight: 1.0, update_every: null, extras: null,
        '**': any}
      places: {venv: 1, reward: 2}
      bases: [VecEnvWrapper]
      members: [eval, intrinsic, intrinsic_metrics, load, load_state_dict, observation_space, reset, save,
        state_dict, step_async, step_wait, train]
      methods:
        eval:
          arguments: {}
          places: {}
        load:
          arguments: {path: (required), lifelong_only: false}
          places: {path: 1}
        load_state_dict:
          arguments: {state: (required), lifelong_only: false}
          places: {state: 1}
        reset:
          arguments: {}
          places: {}
        save:
          arguments: {path: (required)}
          places: {path: 1}
        state_dict:
          arguments: {}
          places: {}
        step_async:
          arguments: {actions: (required)}
          places: {actions: 1}
        step_wait:
          arguments: {}
          places: {}
        train:
          arguments: {mode: true}
          places: {mode: 1}
      constants: {}
  wanderlust.envs:
    GridEnvs:
      arguments: {env_id: (required), num_envs: 1, seed: null, device: cpu, '**': any}
      places: {env_id: 1, num_envs: 2, seed: 3, device: 4}
      bases: [VectorEnv]
      members: [action_space, as_tensors, device, from_minigrid, load_state_dict, metadata, num_envs,
        observation_space, observe, render, render_mode, reset, single_action_space, single_observation_space,
        state_dict, step]
      methods:
        from_minigrid:
          arguments: {envs: (required), seed: 0, device: cpu, '**': any}
          places: {envs: 1, seed: 2, device: 3}
        load_state_dict:
          arguments: {state: (required)}
          places: {state: 1}
        observe:
          arguments: {}
          places: {}
        render:
          arguments: {}
          places: {}
        reset:
          arguments: {seed: null, options: null}
          places: {}
        state_dict:
          arguments: {}
          places: {}
        step:
          arguments: {actions: (required)}
          places: {actions: 1}
      constants: {render_mode: null}
    make_envs:
      arguments: {env_id: (required), num_envs: 1, seed: 0, device: cpu, backend: auto, as_tensors: false,
        autoreset_mode: AutoresetMode.SAME_STEP, captions: false, '**': any}
      places: {env_id: 1, num_envs: 2, seed: 3, device: 4}
  wanderlust.envs.captions:
    MiniGridCaptioner:
      arguments: {colours: false}
      places: {colours: 1}
      bases: []
      members: [__call__, colours, describe, vocabulary]
      methods:
        __call__:
          arguments: {obs: (required), action: (required), next_obs: (required), info: null}
          places: {obs: 1, action: 2, next_obs: 3, info: 4}
        describe:
          arguments: {views: (required), actions: (required), next_views: (required)}
          places: {views: 1, actions: 2, next_views: 3}
      constants: {}
    caption_nethack:
      arguments: {obs: (required), action: (required), next_obs: (required), info: null}
      places: {obs: 1, action: 2, next_obs: 3, info: 4}
  wanderlust.agents:
    DQN:
      arguments: {'**': any}
      places: {'*': 1}
      bases: []
      members: [advance, device, env_steps, epsilon, gradient_steps, load_state_dict, name, optimizers,
        policy, replay, reward, runner, sample, seed, settings, settings_class, state_dict, targets, updates]
      methods:
        advance:
          arguments: {steps: null}
          places: {steps: 1}
        load_state_dict:
          arguments: {state: (required)}
          places: {state: 1}
        sample:
          arguments: {count: 1}
          places: {count: 1}
        state_dict:
          arguments: {}
          places: {}
        targets:
          arguments: {minibatch: (required)}
          places: {minibatch: 1}
      constants: {}
    PPO:
      arguments: {envs: (required), reward: null, seed: 0, device: cpu, '**': any}
      places: {envs: 1, reward: 2}
      bases: []
      members: [advance, advantages, collect, device, learn, load_state_dict, memory, name, optimizers,
        policy, reward, runner, seed, settings, settings_class, state_dict, updates, wants_task_value]
      methods:
        advance:
          arguments: {steps: null}
          places: {steps: 1}
        advantages:
          arguments: {rollout: (required)}
          places: {rollout: 1}
        collect:
          arguments: {steps: null}
          places: {steps: 1}
        learn:
          arguments: {rollout: (required)}
          places: {rollout: 1}
        load_state_dict:
          arguments: {state: (required)}
          places: {state: 1}
        state_dict:
          arguments: {}
          places: {}
      constants: {}
    SAC:
      arguments: {'**': any}
      places: {'*': 1}
      bases: []
      members: [advance, device, env_steps, gradient_steps, load_state_dict, name, optimizers, policy,
        replay, reward, runner, sample, seed, settings, settings_class, state_dict, targets, updates]
      methods:
        advance:
          arguments: {steps: null}
          places: {steps: 1}
        load_state_dict:
          arguments: {state: (required)}
          places: {state: 1}
        sample:
          arguments: {count: 1}
          places: {count: 1}
        state_dict:
          arguments: {}
          places: {}
        targets:
          arguments: {minibatch: (required)}
          places: {minibatch: 1}
      constants: {}
  wanderlust.benchmarks.api:
    evaluate:
      arguments: {run_dir: (required), '**': any}
      places: {run_dir: 1}
    leaderboard:
      arguments: {paths: (required), out: (required), '**': any}
      places: {paths: 1, out: 2}
    load_policy:
      arguments: {run_dir: (required), '**': any}
      places: {run_dir: 1}
    resume:
      arguments: {run_dir: (required), '**': any}
      places: {run_dir: 1}
    train:
      arguments: {env: minigrid, agent: ppo, reward: Ellipsis, '**': any}
      places: {env: 1, agent: 2, reward: 3}
results:
  evaluate:
    bases: [tuple]
    members: [episodes, mean_return, return_interval, returns, success, success_interval, successes]
    methods: {}
    constants: {}
    fields: returns, successes
  load_policy:
    bases: []
    members: [__call__, action_space, reset]
    methods:
      __call__:
        arguments: {obs: (required), context: null}
        places: {obs: 1, context: 2}
      reset:
        arguments: {mask: null}
        places: {mask: 1}
    constants: {}
  PPO.advance:
    bases: [tuple]
    members: [batch, bonus, metrics]
    methods: {}
    constants: {}
    fields: batch, bonus, metrics
  PPO.collect:
    bases: [tuple]
    members: [batch, bonus, end_values, last_values, log_probs, memo, memories, obs, samples, values]
    methods: {}
    constants: {}
    fields: batch, memo, bonus, obs, memories, samples, log_probs, values, last_values, end_values
  Spec.encoder:
    members: [forward, width]
  Spec.action_coder:
    members: [forward, width]
options:
  every reward:
    defaults: {keys: null, layout: null, encoder: null, hidden: null, cnn: dqn, whiten: vectors, whiten_steps: null,
      normalize: std, normalize_horizon: null, gamma: 0.99, lr: 0.001, batch_size: 256, epochs: 1, train_fraction: 1.0,
      weight: 1.0, schedule: constant, final_weight: 0.0, decay_steps: null, decay_rate: null, shift: 0.0,
      shaping: null, shaping_delay: 1}
    choices:
      cnn: [dqn, impala]
      whiten: [none, vectors, all]
      normalize: [none, std, return_std, centered, minmax]
      schedule: [constant, linear, exponential]
      shaping: [none, pbim, grm]
  PPO:
    defaults: {rollout_steps: 64, lr: 0.001, gamma: 0.99, extrinsic_weight: 1.0, clip_rewards: false,
      hidden: null, cnn: dqn, whiten: vectors, keys: null, layout: null, epochs: 2, batch_size: 1024,
      gae_lambda: 0.95, clip: 0.2, entropy_weight: 0.01, value_weight: 0.5, max_grad_norm: 0.5, intrinsic_head: false,
      intrinsic_gamma: 0.99, intrinsic_episodic: false, shared_encoder: true, recurrent: false, sequence_steps: 16}
    choices:
      cnn: [dqn, impala]
      whiten: [none, vectors, all]
  DQN:
    defaults: {rollout_steps: 128, lr: 0.001, gamma: 0.99, extrinsic_weight: 1.0, clip_rewards: false,
      hidden: null, cnn: dqn, whiten: vectors, keys: null, layout: null, buffer_size: 100000, batch_size: 256,
      learning_starts: 1000, train_every: 1, gradient_steps: 1, n_step: 3, target_every: 100, target_rate: 1.0,
      rescore: true, stacked_frames: null, double: true, dueling: true, final_epsilon: 0.05, epsilon_steps: 20000,
      eval_epsilon: 0.001, max_grad_norm: 10.0}
    choices:
      cnn: [dqn, impala]
      whiten: [none, vectors, all]
  SAC:
    defaults: {rollout_steps: 128, lr: 0.001, gamma: 0.99, extrinsic_weight: 1.0, clip_rewards: false,
      hidden: null, cnn: dqn, whiten: vectors, keys: null, layout: null, buffer_size: 100000, batch_size: 256,
      learning_starts: 1000, train_every: 1, gradient_steps: 1, n_step: 1, target_every: 1, target_rate: 0.005,
      rescore: true, stacked_frames: null, temperature: 1.0, target_entropy: null, max_info: false}
    choices:
      cnn: [dqn, impala]
      whiten: [none, vectors, all]
  a local model:
    defaults: {name: google/flan-t5-base, device: cpu, batch_size: 16, max_tokens: 128}
    choices: {}
  a served model:
    defaults: {name: (required), url: (required), concurrency: 8, timeout: 120.0, retries: 3, max_tokens: 256,
      request: null}
    choices: {}
  Motif's stages:
    defaults: {objective: Explore the world and make progress in the game., collect_steps: null, collect_from: null,
      captions: null, pairs: 2000, sampling: distinct, compare: scores, preferences: null, fitted: null,
      model: google/flan-t5-base, prompt: null, cache: null, max_queries: 100000}
    choices:
      sampling: [distinct, visits]
      compare: [scores, pairs]
  leaderboard:
    defaults: {paths: (required), out: (required), title: Leaderboard, metric: return, normalize: none,
      per_task: '[]', ignore: '[]', top: 10, decimal: null}
    choices: {}
rewards:
  airs:
    defaults: {keys: null, layout: null, encoder: null, hidden: null, cnn: dqn, whiten: vectors, whiten_steps: null,
      normalize: none, normalize_horizon: null, gamma: 0.99, lr: 0.001, batch_size: 256, epochs: 1, train_fraction: 1.0,
      weight: 0.005, schedule: constant, final_weight: 0.0, decay_steps: null, decay_rate: null, shift: 0.0,
      shaping: null, shaping_delay: 1, members: '[e3b, rnd]', exploration: 1.0, window: 10}
    choices: {}
  byol_explore:
    defaults: {keys: null, layout: null, encoder: null, hidden: null, cnn: dqn, whiten: vectors, whiten_steps: null,
      normalize: centered, normalize_horizon: null, gamma: 0.99, lr: 0.003, batch_size: 256, epochs: 1,
      train_fraction: 1.0, weight: 0.01, schedule: constant, final_weight: 0.0, decay_steps: null, decay_rate: null,
      shift: 0.0, shaping: null, shaping_delay: 1, width: 64, horizon: 1, target_decay: 0.99}
    choices: {}
  counts:
    defaults: {keys: null, layout: null, encoder: null, hidden: null, cnn: dqn, whiten: all, whiten_steps: 1000,
      normalize: centered, normalize_horizon: null, gamma: 0.99, lr: 0.001, batch_size: 256, epochs: 1,
      train_fraction: 1.0, weight: 0.01, schedule: constant, final_weight: 0.0, decay_steps: null, decay_rate: null,
      shift: 0.0, shaping: null, shaping_delay: 1, episodic: false, first_visit: false, simhash_bits: null,
      capacity: null}
    choices: {}
  deir:
    defaults: {keys: null, layout: null, encoder: null, hidden: null, cnn: dqn, whiten: vectors, whiten_steps: null,
      normalize: centered, normalize_horizon: null, gamma: 0.99, lr: 0.001, batch_size: 256, epochs: 1,
      train_fraction: 0.25, weight: 0.01, schedule: constant, final_weight: 0.0, decay_steps: null, decay_rate: null,
      shift: 0.0, shaping: null, shaping_delay: 1, width: 64, capacity: 1024, queue_size: null}
    choices: {}
  disagreement:
    defaults: {keys: null, layout: null, encoder: null, hidden: null, cnn: dqn, whiten: all, whiten_steps: null,
      normalize: centered, normalize_horizon: null, gamma: 0.99, lr: 0.001, batch_size: 256, epochs: 1,
      train_fraction: 0.25, weight: 0.01, schedule: constant, final_weight: 0.0, decay_steps: null, decay_rate: null,
      shift: 0.0, shaping: null, shaping_delay: 1, width: 64, models: 5, keep: 0.8}
    choices: {}
  drnd:
    defaults: {keys: null, layout: null, encoder: null, hidden: null, cnn: dqn, whiten: all, whiten_steps: null,
      normalize: centered, normalize_horizon: null, gamma: 0.99, lr: 0.001, batch_size: 256, epochs: 1,
      train_fraction: 0.25, weight: 0.01, schedule: constant, final_weight: 0.0, decay_steps: null, decay_rate: null,
      shift: 0.0, shaping: null, shaping_delay: 1, width: null, targets: 5, alpha: 0.95}
    choices: {}
  e3b:
    defaults: {keys: null, layout: null, encoder: null, hidden: null, cnn: dqn, whiten: vectors, whiten_steps: null,
      normalize: centered, normalize_horizon: null, gamma: 0.99, lr: 0.001, batch_size: 256, epochs: 1,
      train_fraction: 0.125, weight: 0.003, schedule: constant, final_weight: 0.0, decay_steps: null,
      decay_rate: null, shift: 0.0, shaping: null, shaping_delay: 1, width: 64, ridge: 0.1, log: false}
    choices: {}
  e3b_rnd:
    defaults: {keys: null, layout: null, encoder: null, hidden: null, cnn: dqn, whiten: vectors, whiten_steps: null,
      normalize: centered, normalize_horizon: null, gamma: 0.99, lr: 0.001, batch_size: 256, epochs: 1,
      train_fraction: 1.0, weight: 0.003, schedule: constant, final_weight: 0.0, decay_steps: null, decay_rate: null,
      shift: 0.0, shaping: null, shaping_delay: 1, alpha: 0.0}
    choices: {}
  ellm:
    defaults: {keys: null, layout: null, encoder: null, hidden: null, cnn: dqn, whiten: vectors, whiten_steps: null,
      normalize: none, normalize_horizon: null, gamma: 0.99, lr: 0.001, batch_size: 256, epochs: 1, train_fraction: 0.1,
      weight: 0.1, schedule: constant, final_weight: 0.0, decay_steps: null, decay_rate: null, shift: 0.0,
      shaping: null, shaping_delay: 1, objective: Explore the world and make progress in the game., suggest: candidates,
      candidates: null, goals: 5, threshold: 0.99, condition: false, decay: false, capacity: 128, embedder: sentence-transformers/all-MiniLM-L6-v2,
      model: google/flan-t5-base, prompt: null, cache: null, max_queries: 100000}
    choices:
      suggest: [candidates, free]
  empowerment:
    defaults: {keys: null, layout: null, encoder: null, hidden: null, cnn: dqn, whiten: all, whiten_steps: 1000,
      normalize: centered, normalize_horizon: null, gamma: 0.99, lr: 0.001, batch_size: 256, epochs: 1,
      train_fraction: 1.0, weight: 0.01, schedule: constant, final_weight: 0.0, decay_steps: null, decay_rate: null,
      shift: 0.0, shaping: null, shaping_delay: 1, simhash_bits: null, max_actions: 32, capacity: 8192,
      iterations: 64}
    choices: {}
  etd:
    defaults: {keys: null, layout: null, encoder: null, hidden: null, cnn: dqn, whiten: vectors, whiten_steps: null,
      normalize: centered, normalize_horizon: null, gamma: 0.99, lr: 0.001, batch_size: 256, epochs: 1,
      train_fraction: 0.25, weight: 0.01, schedule: constant, final_weight: 0.0, decay_steps: null, decay_rate: null,
      shift: 0.0, shaping: null, shaping_delay: 1, width: 32, pair_discount: 0.99, capacity: 1024}
    choices: {}
  hindsight:
    defaults: {keys: null, layout: null, encoder: null, hidden: null, cnn: dqn, whiten: vectors, whiten_steps: null,
      normalize: centered, normalize_horizon: null, gamma: 0.99, lr: 0.003, batch_size: 256, epochs: 1,
      train_fraction: 1.0, weight: 0.01, schedule: constant, final_weight: 0.0, decay_steps: null, decay_rate: null,
      shift: 0.0, shaping: null, shaping_delay: 1, width: 64, horizon: 1, target_decay: 0.9, hindsight_width: 16,
      negatives: 63, trade_off: 0.05, prior_weight: 0.05}
    choices: {}
  hire:
    defaults: {keys: null, layout: null, encoder: null, hidden: null, cnn: dqn, whiten: vectors, whiten_steps: null,
      normalize: none, normalize_horizon: null, gamma: 0.99, lr: 0.001, batch_size: 256, epochs: 1, train_fraction: 1.0,
      weight: 0.005, schedule: constant, final_weight: 0.0, decay_steps: null, decay_rate: null, shift: 0.0,
      shaping: null, shaping_delay: 1, members: '[e3b, rnd]', fusion: sum, cycle_every: step}
    choices:
      fusion: [sum, product, cycle, max]
      cycle_every: [update, step]
  icm:
    defaults: {keys: null, layout: null, encoder: null, hidden: null, cnn: dqn, whiten: vectors, whiten_steps: null,
      normalize: centered, normalize_horizon: null, gamma: 0.99, lr: 0.003, batch_size: 256, epochs: 1,
      train_fraction: 1.0, weight: 0.01, schedule: constant, final_weight: 0.0, decay_steps: null, decay_rate: null,
      shift: 0.0, shaping: null, shaping_delay: 1, width: 64, forward_share: 0.2, detach_features: true}
    choices: {}
  irrl:
    defaults: {keys: null, layout: null, encoder: null, hidden: null, cnn: dqn, whiten: vectors, whiten_steps: null,
      normalize: none, normalize_horizon: null, gamma: 0.99, lr: 0.001, batch_size: 256, epochs: 1, train_fraction: 0.5,
      weight: 0.1, schedule: constant, final_weight: 0.0, decay_steps: null, decay_rate: null, shift: 0.0,
      shaping: null, shaping_delay: 1, skills: 8, skill_steps: null, every_step: true}
    choices: {}
  llm_judge:
    defaults: {keys: null, layout: null, encoder: null, hidden: null, cnn: dqn, whiten: vectors, whiten_steps: null,
      normalize: none, normalize_horizon: null, gamma: 0.99, lr: 0.001, batch_size: 256, epochs: 1, train_fraction: 1.0,
      weight: 1.0, schedule: constant, final_weight: 0.0, decay_steps: null, decay_rate: null, shift: 0.0,
      shaping: null, shaping_delay: 1, objective: Explore the world and make progress in the game., threshold: 0.0,
      repeats: false, max_bytes: 1500, model: google/flan-t5-base, prompt: null, cache: null, max_queries: 100000}
    choices: {}
  motif:
    defaults: {keys: null, layout: null, encoder: null, hidden: null, cnn: dqn, whiten: vectors, whiten_steps: null,
      normalize: none, normalize_horizon: null, gamma: 0.99, lr: 0.001, batch_size: 256, epochs: 1, train_fraction: 1.0,
      weight: 0.1, schedule: constant, final_weight: 0.0, decay_steps: null, decay_rate: null, shift: 0.0,
      shaping: null, shaping_delay: 1, fitted: (required), quantile: 0.5, count_exponent: 3.0, capacity: 2048}
    choices: {}
  ngu:
    defaults: {keys: null, layout: null, encoder: null, hidden: null, cnn: dqn, whiten: all, whiten_steps: null,
      normalize: centered, normalize_horizon: null, gamma: 0.99, lr: 0.001, batch_size: 256, epochs: 1,
      train_fraction: 0.125, weight: 0.01, schedule: constant, final_weight: 0.0, decay_steps: null, decay_rate: null,
      shift: 0.0, shaping: null, shaping_delay: 1, width: 32, k: 10, kernel_epsilon: 0.0001, capacity: 1024,
      max_factor: 5.0}
    choices: {}
  ngu_re3:
    defaults: {keys: null, layout: null, encoder: null, hidden: null, cnn: dqn, whiten: vectors, whiten_steps: null,
      normalize: none, normalize_horizon: null, gamma: 0.99, lr: 0.001, batch_size: 256, epochs: 1, train_fraction: 1.0,
      weight: 0.005, schedule: constant, final_weight: 0.0, decay_steps: null, decay_rate: null, shift: 0.0,
      shaping: null, shaping_delay: 1, fusion: sum}
    choices:
      fusion: [sum, product, cycle, max]
  noveld:
    defaults: {keys: null, layout: null, encoder: null, hidden: null, cnn: dqn, whiten: all, whiten_steps: null,
      normalize: centered, normalize_horizon: null, gamma: 0.99, lr: 0.001, batch_size: 256, epochs: 1,
      train_fraction: 0.25, weight: 0.01, schedule: constant, final_weight: 0.0, decay_steps: null, decay_rate: null,
      shift: 0.0, shaping: null, shaping_delay: 1, width: 64, alpha: 0.5, first_visit: true, capacity: 4096}
    choices: {}
  oni:
    defaults: {keys: null, layout: null, encoder: null, hidden: null, cnn: dqn, whiten: vectors, whiten_steps: null,
      normalize: none, normalize_horizon: null, gamma: 0.99, lr: 0.005, batch_size: 256, epochs: 1, train_fraction: 0.25,
      weight: 0.1, schedule: constant, final_weight: 0.0, decay_steps: null, decay_rate: null, shift: 0.0,
      shaping: null, shaping_delay: 1, objective: Explore the world and make progress in the game., variant: classification,
      quantile: 0.5, threshold: null, compare: scores, count_exponent: 3.0, synchronous: false, queue_size: 10000,
      batch_queries: 100, max_captions: 100000, capacity: 2048, model: google/flan-t5-base, prompt: null,
      cache: null, max_queries: 100000}
    choices:
      variant: [retrieval, classification, ranking]
      compare: [scores, pairs]
  pseudo_counts:
    defaults: {keys: null, layout: null, encoder: null, hidden: null, cnn: dqn, whiten: vectors, whiten_steps: null,
      normalize: centered, normalize_horizon: null, gamma: 0.99, lr: 0.001, batch_size: 256, epochs: 1,
      train_fraction: 0.125, weight: 0.01, schedule: constant, final_weight: 0.0, decay_steps: null, decay_rate: null,
      shift: 0.0, shaping: null, shaping_delay: 1, width: 32, k: 10, kernel_epsilon: 0.0001, capacity: 1024}
    choices: {}
  rdd:
    defaults: {keys: null, layout: null, encoder: null, hidden: null, cnn: dqn, whiten: all, whiten_steps: null,
      normalize: centered, normalize_horizon: null, gamma: 0.99, lr: 0.001, batch_size: 256, epochs: 1,
      train_fraction: 1.0, weight: 0.01, schedule: constant, final_weight: 0.0, decay_steps: null, decay_rate: null,
      shift: 0.0, shaping: null, shaping_delay: 1, width: null, sigma: 1.0}
    choices: {}
  re3:
    defaults: {keys: null, layout: null, encoder: null, hidden: null, cnn: dqn, whiten: all, whiten_steps: 1000,
      normalize: centered, normalize_horizon: null, gamma: 0.99, lr: 0.001, batch_size: 256, epochs: 1,
      train_fraction: 1.0, weight: 0.01, schedule: constant, final_weight: 0.0, decay_steps: null, decay_rate: null,
      shift: 0.0, shaping: null, shaping_delay: 1, width: 32, k: 3, average: false, capacity: 2048, episodic: false}
    choices: {}
  ride:
    defaults: {keys: null, layout: null, encoder: null, hidden: null, cnn: dqn, whiten: vectors, whiten_steps: null,
      normalize: centered, normalize_horizon: null, gamma: 0.99, lr: 0.001, batch_size: 256, epochs: 1,
      train_fraction: 0.125, weight: 0.01, schedule: constant, final_weight: 0.0, decay_steps: null, decay_rate: null,
      shift: 0.0, shaping: null, shaping_delay: 1, width: 64, forward_weight: 10.0, inverse_weight: 0.1,
      capacity: 4096}
    choices: {}
  rnd:
    defaults: {keys: null, layout: null, encoder: null, hidden: null, cnn: dqn, whiten: all, whiten_steps: null,
      normalize: centered, normalize_horizon: null, gamma: 0.99, lr: 0.001, batch_size: 256, epochs: 1,
      train_fraction: 0.25, weight: 0.01, schedule: constant, final_weight: 0.0, decay_steps: null, decay_rate: null,
      shift: 0.0, shaping: null, shaping_delay: 1, width: null}
    choices: {}
  tldr:
    defaults: {keys: null, layout: null, encoder: null, hidden: null, cnn: dqn, whiten: vectors, whiten_steps: null,
      normalize: centered, normalize_horizon: null, gamma: 0.99, lr: 0.001, batch_size: 256, epochs: 1,
      train_fraction: 0.5, weight: 0.01, schedule: constant, final_weight: 0.0, decay_steps: null, decay_rate: null,
      shift: 0.0, shaping: null, shaping_delay: 1, width: 4, k: 12, multiplier: 30.0, capacity: null}
    choices: {}
kernels:
  DeepSea-v0: {size: 10, layout_seed: 0}
  MiniGrid-BlockedUnlockPickup-v0: {max_steps: null}
  MiniGrid-DoorKey-16x16-v0: {size: 16, max_steps: null}
  MiniGrid-DoorKey-5x5-v0: {size: 5, max_steps: null}
  MiniGrid-DoorKey-6x6-v0: {size: 6, max_steps: null}
  MiniGrid-DoorKey-8x8-v0: {size: 8, max_steps: null}
  MiniGrid-Dynamic-Obstacles-16x16-v0: {size: 16, agent_start_pos: '[1, 1]', n_obstacles: 8, max_steps: null}
  MiniGrid-Dynamic-Obstacles-5x5-v0: {size: 5, agent_start_pos: '[1, 1]', n_obstacles: 2, max_steps: null}
  MiniGrid-Dynamic-Obstacles-6x6-v0: {size: 6, agent_start_pos: '[1, 1]', n_obstacles: 3, max_steps: null}
  MiniGrid-Dynamic-Obstacles-8x8-v0: {size: 8, agent_start_pos: '[1, 1]', n_obstacles: 4, max_steps: null}
  MiniGrid-Dynamic-Obstacles-Random-5x5-v0: {size: 5, agent_start_pos: null, n_obstacles: 2, max_steps: null}
  MiniGrid-Dynamic-Obstacles-Random-6x6-v0: {size: 6, agent_start_pos: null, n_obstacles: 3, max_steps: null}
  MiniGrid-Empty-16x16-v0: {size: 16, agent_start_pos: '[1, 1]', max_steps: null}
  MiniGrid-Empty-5x5-v0: {size: 5, agent_start_pos: '[1, 1]', max_steps: null}
  MiniGrid-Empty-6x6-v0: {size: 6, agent_start_pos: '[1, 1]', max_steps: null}
  MiniGrid-Empty-8x8-v0: {size: 8, agent_start_pos: '[1, 1]', max_steps: null}
  MiniGrid-Empty-Random-5x5-v0: {size: 5, agent_start_pos: null, max_steps: null}
  MiniGrid-Empty-Random-6x6-v0: {size: 6, agent_start_pos: null, max_steps: null}
  MiniGrid-FourRooms-v0: {max_steps: null}
  MiniGrid-KeyCorridorS10R7-v0: {room_size: 10, num_rows: 7, max_steps: null}
  MiniGrid-KeyCorridorS3R1-v0: {room_size: 3, num_rows: 1, max_steps: null}
  MiniGrid-KeyCorridorS3R2-v0: {room_size: 3, num_rows: 2, max_steps: null}
  MiniGrid-KeyCorridorS3R3-v0: {room_size: 3, num_rows: 3, max_steps: null}
  MiniGrid-KeyCorridorS4R3-v0: {room_size: 4, num_rows: 3, max_steps: null}
  MiniGrid-KeyCorridorS5R3-v0: {room_size: 5, num_rows: 3, max_steps: null}
  MiniGrid-KeyCorridorS6R3-v0: {room_size: 6, num_rows: 3, max_steps: null}
  MiniGrid-KeyCorridorS8R5-v0: {room_size: 8, num_rows: 5, max_steps: null}
  MiniGrid-KeyCorridorS9R6-v0: {room_size: 9, num_rows: 6, max_steps: null}
  MiniGrid-LavaCrossingS11N5-v0: {size: 11, num_crossings: 5, obstacle_type: lava, max_steps: null}
  MiniGrid-LavaCrossingS9N1-v0: {size: 9, num_crossings: 1, obstacle_type: lava, max_steps: null}
  MiniGrid-LavaCrossingS9N2-v0: {size: 9, num_crossings: 2, obstacle_type: lava, max_steps: null}
  MiniGrid-LavaCrossingS9N3-v0: {size: 9, num_crossings: 3, obstacle_type: lava, max_steps: null}
  MiniGrid-LockedRoom-v0: {max_steps: null}
  MiniGrid-MultiRoom-N10-S10-v0: {minNumRooms: 10, maxNumRooms: 10, maxRoomSize: 10, max_steps: null}
  MiniGrid-MultiRoom-N10-S4-v0: {minNumRooms: 10, maxNumRooms: 10, maxRoomSize: 4, max_steps: null}
  MiniGrid-MultiRoom-N12-S10-v0: {minNumRooms: 12, maxNumRooms: 12, maxRoomSize: 10, max_steps: null}
  MiniGrid-MultiRoom-N2-S4-v0: {minNumRooms: 2, maxNumRooms: 2, maxRoomSize: 4, max_steps: null}
  MiniGrid-MultiRoom-N4-S5-v0: {minNumRooms: 6, maxNumRooms: 6, maxRoomSize: 5, max_steps: null}
  MiniGrid-MultiRoom-N4-S5-v1: {minNumRooms: 4, maxNumRooms: 4, maxRoomSize: 5, max_steps: null}
  MiniGrid-MultiRoom-N6-v0: {minNumRooms: 6, maxNumRooms: 6, maxRoomSize: 10, max_steps: null}
  MiniGrid-MultiRoom-N7-S4-v0: {minNumRooms: 7, maxNumRooms: 7, maxRoomSize: 4, max_steps: null}
  MiniGrid-MultiRoom-N7-S8-v0: {minNumRooms: 7, maxNumRooms: 7, maxRoomSize: 8, max_steps: null}
  MiniGrid-ObstructedMaze-1Dl-v0: {key_in_box: false, blocked: false, max_steps: null}
  MiniGrid-ObstructedMaze-1Dlh-v0: {key_in_box: true, blocked: false, max_steps: null}
  MiniGrid-ObstructedMaze-1Dlhb-v0: {key_in_box: true, blocked: true, max_steps: null}
  MiniGrid-ObstructedMaze-1Q-v1: {agent_room: '[1, 1]', key_in_box: true, blocked: true, num_quarters: 1,
    num_rooms_visited: 5, max_steps: null}
  MiniGrid-ObstructedMaze-2Dl-v0: {agent_room: '[2, 1]', key_in_box: false, blocked: false, num_quarters: 1,
    num_rooms_visited: 4, max_steps: null}
  MiniGrid-ObstructedMaze-2Dlh-v0: {agent_room: '[2, 1]', key_in_box: true, blocked: false, num_quarters: 1,
    num_rooms_visited: 4, max_steps: null}
  MiniGrid-ObstructedMaze-2Dlhb-v1: {agent_room: '[2, 1]', key_in_box: true, blocked: true, num_quarters: 1,
    num_rooms_visited: 4, max_steps: null}
  MiniGrid-ObstructedMaze-2Q-v1: {agent_room: '[2, 1]', key_in_box: true, blocked: true, num_quarters: 2,
    num_rooms_visited: 11, max_steps: null}
  MiniGrid-ObstructedMaze-Full-v1: {agent_room: '[1, 1]', key_in_box: true, blocked: true, num_quarters: 4,
    num_rooms_visited: 25, max_steps: null}
  MiniGrid-SimpleCrossingS11N5-v0: {size: 11, num_crossings: 5, obstacle_type: wall, max_steps: null}
  MiniGrid-SimpleCrossingS9N1-v0: {size: 9, num_crossings: 1, obstacle_type: wall, max_steps: null}
  MiniGrid-SimpleCrossingS9N2-v0: {size: 9, num_crossings: 2, obstacle_type: wall, max_steps: null}
  MiniGrid-SimpleCrossingS9N3-v0: {size: 9, num_crossings: 3, obstacle_type: wall, max_steps: null}
  MiniGrid-Unlock-v0: {max_steps: null}
  MiniGrid-UnlockPickup-v0: {max_steps: null}
  PointMaze-v0: {size: 4, layout_seed: 0, max_steps: null}
commands:
  train:
    flags: [--config-dir, -m]
  resume:
    flags: []
    keys: [total_steps, stop_at_success, checkpoint_every_seconds, device, threads, imports, gif, logger,
      reward.model.url, reward.max_queries]
  eval:
    flags: []
    keys: [episodes, seed, video, eval.max_steps, env.id, env.backend, env.eval_kwargs.*, device, imports]
  diagnose:
    flags: []
    config: {defaults: '[_self_, {reward: e3b}]', seeds: '[0]', steps: 200000, out: null, threads: null,
      imports: '[]'}
  leaderboard:
    defaults: {-h: ==SUPPRESS==, --help: ==SUPPRESS==, paths: (required), --out: (required), --title: ==SUPPRESS==,
      --metric: ==SUPPRESS==, --normalize: ==SUPPRESS==, --per-task: ==SUPPRESS==, --ignore: ==SUPPRESS==,
      --top: ==SUPPRESS==, --decimal: ==SUPPRESS==}
    choices:
      --decimal: [., ',']
  motif:
    flags: []
    keys: [collect, annotate, fit, report]
  bench:
    flags: []
    config: {rows: '[]', device: cpu, threads: null, seconds: 2, clock: wall, out: null}
  list: {}
python -m:
  wanderlust.benchmarks.cli: {runs: true}
  wanderlust.benchmarks.studies:
    runs: true
    defaults: {-h: ==SUPPRESS==, --help: ==SUPPRESS==, name: (required), --out: runs/studies}
    choices:
      name: [default_job, transfer, airs, minihack, off_policy, parity, long_run, sb3_ppo, sb3_sac, channel_tv,
        scaling, skills, language, language_speed, language_suites, steering]
  wanderlust.benchmarks.studies.publish: {runs: true}
  wanderlust.benchmarks.report.timing:
    runs: true
    defaults: {-h: ==SUPPRESS==, --help: ==SUPPRESS==, --methods: 10, --tasks: 10, --seeds: 10, --rows: 250}
    choices: {}
configs:
  wanderlust train:
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    checkpoint_every_seconds: 300
    device: cpu
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    env: {id: MiniGrid-MultiRoom-N6-v0, num_envs: 128, backend: auto, kwargs: '{}', eval_kwargs: '{}'}
    agent: {name: ppo, rollout_steps: 64, epochs: 2, batch_size: 1024, lr: 0.001, gamma: 0.99, gae_lambda: 0.95,
      clip: 0.2, entropy_weight: 0.01, value_weight: 0.5, max_grad_norm: 0.5, extrinsic_weight: 1.0, clip_rewards: false,
      intrinsic_head: false, intrinsic_gamma: 0.99, intrinsic_episodic: false, hidden: null, cnn: dqn,
      shared_encoder: true, recurrent: false, sequence_steps: 16, whiten: vectors, keys: null, layout: null}
    reward: '{name: e3b, log: True}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=dqn env=atari reward=airs logger=csv:
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    checkpoint_every_seconds: 300
    device: cpu
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    env: {id: ALE/MontezumaRevenge-v5, num_envs: 8, backend: auto, kwargs: '{}', eval_kwargs: '{}'}
    agent: {name: dqn, rollout_steps: 128, buffer_size: 1000000, batch_size: 32, lr: 6.25e-05, learning_starts: 20000,
      train_every: 1, gradient_steps: 2, n_step: 3, double: true, dueling: true, target_every: 2000, target_rate: 1.0,
      final_epsilon: 0.01, epsilon_steps: 250000, eval_epsilon: 0.001, max_grad_norm: 10.0, gamma: 0.99,
      extrinsic_weight: 1.0, clip_rewards: true, rescore: true, stacked_frames: null, hidden: 512, cnn: dqn,
      whiten: vectors, keys: null, layout: null}
    reward: '{name: airs}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=dqn env=control reward=byol_explore logger=tensorboard:
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    checkpoint_every_seconds: 300
    device: cpu
    threads: null
    imports: '[]'
    logger:
      tensorboard: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    env: {id: dm_control/cartpole-swingup_sparse-v0, num_envs: 8, backend: auto, kwargs: '{}', eval_kwargs: '{}'}
    agent: {name: dqn, rollout_steps: 128, buffer_size: 100000, batch_size: 256, lr: 0.001, learning_starts: 1000,
      train_every: 1, gradient_steps: 1, n_step: 3, double: true, dueling: true, target_every: 100, target_rate: 1.0,
      final_epsilon: 0.05, epsilon_steps: 20000, eval_epsilon: 0.001, max_grad_norm: 10.0, gamma: 0.99,
      extrinsic_weight: 1.0, clip_rewards: false, rescore: true, stacked_frames: null, hidden: null, cnn: dqn,
      whiten: vectors, keys: null, layout: null}
    reward: '{name: byol_explore}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=dqn env=crafter reward=counts logger=wandb:
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    checkpoint_every_seconds: 300
    device: cpu
    threads: null
    imports: '[]'
    logger:
      wandb: {project: null, entity: null, group: null, mode: null}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    env: {id: CrafterReward-v1, num_envs: 8, backend: auto, kwargs: '{}', eval_kwargs: '{}'}
    agent: {name: dqn, rollout_steps: 128, buffer_size: 100000, batch_size: 256, lr: 0.001, learning_starts: 1000,
      train_every: 1, gradient_steps: 1, n_step: 3, double: true, dueling: true, target_every: 100, target_rate: 1.0,
      final_epsilon: 0.05, epsilon_steps: 20000, eval_epsilon: 0.001, max_grad_norm: 10.0, gamma: 0.99,
      extrinsic_weight: 1.0, clip_rewards: false, rescore: true, stacked_frames: null, hidden: null, cnn: dqn,
      whiten: vectors, keys: null, layout: null}
    reward: '{name: counts}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=dqn env=deep_sea reward=deir:
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    checkpoint_every_seconds: 300
    device: cpu
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    env: {id: DeepSea-v0, num_envs: 16, backend: auto, kwargs: '{size: 20}', eval_kwargs: '{}'}
    agent: {name: dqn, rollout_steps: 32, buffer_size: 8000, batch_size: 256, lr: 0.001, learning_starts: 1000,
      train_every: 1, gradient_steps: 1, n_step: 1, double: true, dueling: false, target_every: 10, target_rate: 1.0,
      final_epsilon: 0.1, epsilon_steps: 2000, eval_epsilon: 0.001, max_grad_norm: 10.0, gamma: 0.99,
      extrinsic_weight: 1.0, clip_rewards: false, rescore: true, stacked_frames: null, hidden: 64, cnn: dqn,
      whiten: none, keys: null, layout: vector}
    reward: '{name: deir, layout: vector, whiten: none}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=dqn env=gym reward=disagreement:
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    checkpoint_every_seconds: 300
    device: cpu
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    env: {id: CartPole-v1, num_envs: 8, backend: auto, kwargs: '{}', eval_kwargs: '{}'}
    agent: {name: dqn, rollout_steps: 128, buffer_size: 100000, batch_size: 256, lr: 0.001, learning_starts: 1000,
      train_every: 1, gradient_steps: 1, n_step: 3, double: true, dueling: true, target_every: 100, target_rate: 1.0,
      final_epsilon: 0.05, epsilon_steps: 20000, eval_epsilon: 0.001, max_grad_norm: 10.0, gamma: 0.99,
      extrinsic_weight: 1.0, clip_rewards: false, rescore: true, stacked_frames: null, hidden: null, cnn: dqn,
      whiten: vectors, keys: null, layout: null}
    reward: '{name: disagreement}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=dqn env=minigrid reward=drnd:
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    checkpoint_every_seconds: 300
    device: cpu
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    env: {id: MiniGrid-MultiRoom-N6-v0, num_envs: 128, backend: auto, kwargs: '{}', eval_kwargs: '{}'}
    agent: {name: dqn, rollout_steps: 128, buffer_size: 100000, batch_size: 256, lr: 0.001, learning_starts: 1000,
      train_every: 1, gradient_steps: 1, n_step: 3, double: true, dueling: true, target_every: 100, target_rate: 1.0,
      final_epsilon: 0.05, epsilon_steps: 20000, eval_epsilon: 0.001, max_grad_norm: 10.0, gamma: 0.99,
      extrinsic_weight: 1.0, clip_rewards: false, rescore: true, stacked_frames: null, hidden: null, cnn: dqn,
      whiten: vectors, keys: null, layout: null}
    reward: '{name: drnd}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=dqn env=nethack reward=e3b:
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    checkpoint_every_seconds: 300
    device: cpu
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    env: {id: MiniHack-MultiRoom-N6-v0, num_envs: 64, backend: auto, kwargs: '{}', eval_kwargs: '{}'}
    agent: {name: dqn, rollout_steps: 128, buffer_size: 100000, batch_size: 256, lr: 0.001, learning_starts: 1000,
      train_every: 1, gradient_steps: 1, n_step: 3, double: true, dueling: true, target_every: 100, target_rate: 1.0,
      final_epsilon: 0.05, epsilon_steps: 20000, eval_epsilon: 0.001, max_grad_norm: 10.0, gamma: 0.99,
      extrinsic_weight: 1.0, clip_rewards: false, rescore: true, stacked_frames: null, hidden: null, cnn: dqn,
      whiten: vectors, keys: '[glyphs_crop, blstats, message]', layout: null}
    reward: '{name: e3b, log: True, keys: [glyphs_crop]}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=dqn env=point_maze reward=e3b_rnd:
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    checkpoint_every_seconds: 300
    device: cpu
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    env: {id: PointMaze-v0, num_envs: 16, backend: auto, kwargs: '{size: 3}', eval_kwargs: '{}'}
    agent: {name: dqn, rollout_steps: 128, buffer_size: 100000, batch_size: 256, lr: 0.001, learning_starts: 1000,
      train_every: 1, gradient_steps: 1, n_step: 3, double: true, dueling: true, target_every: 100, target_rate: 1.0,
      final_epsilon: 0.05, epsilon_steps: 20000, eval_epsilon: 0.001, max_grad_norm: 10.0, gamma: 0.99,
      extrinsic_weight: 1.0, clip_rewards: false, rescore: true, stacked_frames: null, hidden: null, cnn: dqn,
      whiten: vectors, keys: null, layout: null}
    reward: '{name: e3b_rnd}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=dqn env=procgen reward=ellm:
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    checkpoint_every_seconds: 300
    device: cpu
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    env: {id: procgen/CoinrunEasy-v0, num_envs: 64, backend: auto, kwargs: '{split: train}', eval_kwargs: '{split:
        test}'}
    agent: {name: dqn, rollout_steps: 128, buffer_size: 100000, batch_size: 256, lr: 0.001, learning_starts: 1000,
      train_every: 1, gradient_steps: 1, n_step: 3, double: true, dueling: true, target_every: 100, target_rate: 1.0,
      final_epsilon: 0.05, epsilon_steps: 20000, eval_epsilon: 0.001, max_grad_norm: 10.0, gamma: 0.99,
      extrinsic_weight: 1.0, clip_rewards: false, rescore: true, stacked_frames: null, hidden: null, cnn: dqn,
      whiten: vectors, keys: null, layout: null}
    reward: '{name: ellm, objective: Explore the world and make progress in the game.}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=ppo env=atari reward=empowerment:
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    checkpoint_every_seconds: 300
    device: cpu
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    env: {id: ALE/MontezumaRevenge-v5, num_envs: 8, backend: auto, kwargs: '{}', eval_kwargs: '{}'}
    agent: {name: ppo, rollout_steps: 128, epochs: 4, batch_size: 256, lr: 0.00025, gamma: 0.99, gae_lambda: 0.95,
      clip: 0.1, entropy_weight: 0.01, value_weight: 0.5, max_grad_norm: 0.5, extrinsic_weight: 1.0, clip_rewards: true,
      intrinsic_head: false, intrinsic_gamma: 0.99, intrinsic_episodic: false, hidden: 512, cnn: dqn,
      shared_encoder: true, recurrent: false, sequence_steps: 16, whiten: vectors, keys: null, layout: null}
    reward: '{name: empowerment}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=ppo env=control reward=etd:
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    checkpoint_every_seconds: 300
    device: cpu
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    env: {id: dm_control/cartpole-swingup_sparse-v0, num_envs: 8, backend: auto, kwargs: '{}', eval_kwargs: '{}'}
    agent: {name: ppo, rollout_steps: 256, epochs: 10, batch_size: 64, lr: 0.0003, gamma: 0.99, gae_lambda: 0.95,
      clip: 0.2, entropy_weight: 0.0, value_weight: 0.5, max_grad_norm: 0.5, extrinsic_weight: 1.0, clip_rewards: false,
      intrinsic_head: false, intrinsic_gamma: 0.99, intrinsic_episodic: false, hidden: 64, cnn: dqn, shared_encoder: false,
      recurrent: false, sequence_steps: 16, whiten: vectors, keys: null, layout: null}
    reward: '{name: etd}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=ppo env=crafter reward=hindsight:
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    checkpoint_every_seconds: 300
    device: cpu
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    env: {id: CrafterReward-v1, num_envs: 8, backend: auto, kwargs: '{}', eval_kwargs: '{}'}
    agent: {name: ppo, rollout_steps: 256, epochs: 10, batch_size: 64, lr: 0.0003, gamma: 0.99, gae_lambda: 0.95,
      clip: 0.2, entropy_weight: 0.0, value_weight: 0.5, max_grad_norm: 0.5, extrinsic_weight: 1.0, clip_rewards: false,
      intrinsic_head: false, intrinsic_gamma: 0.99, intrinsic_episodic: false, hidden: 512, cnn: dqn,
      shared_encoder: true, recurrent: false, sequence_steps: 16, whiten: vectors, keys: null, layout: null}
    reward: '{name: hindsight}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=ppo env=deep_sea reward=hire:
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    checkpoint_every_seconds: 300
    device: cpu
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    env: {id: DeepSea-v0, num_envs: 16, backend: auto, kwargs: '{size: 20}', eval_kwargs: '{}'}
    agent: {name: ppo, rollout_steps: 64, epochs: 2, batch_size: 1024, lr: 0.001, gamma: 0.99, gae_lambda: 0.95,
      clip: 0.2, entropy_weight: 0.01, value_weight: 0.5, max_grad_norm: 0.5, extrinsic_weight: 1.0, clip_rewards: false,
      intrinsic_head: false, intrinsic_gamma: 0.99, intrinsic_episodic: false, hidden: null, cnn: dqn,
      shared_encoder: true, recurrent: false, sequence_steps: 16, whiten: vectors, keys: null, layout: null}
    reward: '{name: hire}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=ppo env=gym reward=icm:
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    checkpoint_every_seconds: 300
    device: cpu
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    env: {id: CartPole-v1, num_envs: 8, backend: auto, kwargs: '{}', eval_kwargs: '{}'}
    agent: {name: ppo, rollout_steps: 256, epochs: 10, batch_size: 256, lr: 0.0003, gamma: 0.99, gae_lambda: 0.95,
      clip: 0.2, entropy_weight: 0.0, value_weight: 0.5, max_grad_norm: 0.5, extrinsic_weight: 1.0, clip_rewards: false,
      intrinsic_head: false, intrinsic_gamma: 0.99, intrinsic_episodic: false, hidden: null, cnn: dqn,
      shared_encoder: false, recurrent: false, sequence_steps: 16, whiten: vectors, keys: null, layout: null}
    reward: '{name: icm}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=ppo env=minigrid reward=irrl:
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    checkpoint_every_seconds: 300
    device: cpu
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    env: {id: MiniGrid-MultiRoom-N6-v0, num_envs: 128, backend: auto, kwargs: '{}', eval_kwargs: '{}'}
    agent: {name: ppo, rollout_steps: 64, epochs: 2, batch_size: 1024, lr: 0.001, gamma: 0.99, gae_lambda: 0.95,
      clip: 0.2, entropy_weight: 0.01, value_weight: 0.5, max_grad_norm: 0.5, extrinsic_weight: 1.0, clip_rewards: false,
      intrinsic_head: false, intrinsic_gamma: 0.99, intrinsic_episodic: false, hidden: null, cnn: dqn,
      shared_encoder: true, recurrent: false, sequence_steps: 16, whiten: vectors, keys: null, layout: null}
    reward: '{name: irrl}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=ppo env=nethack reward=llm_judge:
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    checkpoint_every_seconds: 300
    device: cpu
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    env: {id: MiniHack-MultiRoom-N6-v0, num_envs: 64, backend: auto, kwargs: '{}', eval_kwargs: '{}'}
    agent: {name: ppo, rollout_steps: 64, epochs: 2, batch_size: 512, lr: 0.001, gamma: 0.99, gae_lambda: 0.95,
      clip: 0.2, entropy_weight: 0.005, value_weight: 0.5, max_grad_norm: 0.5, extrinsic_weight: 1.0,
      clip_rewards: false, intrinsic_head: false, intrinsic_gamma: 0.99, intrinsic_episodic: false, hidden: null,
      cnn: dqn, shared_encoder: true, recurrent: false, sequence_steps: 16, whiten: vectors, keys: '[glyphs_crop,
        blstats, message]', layout: null}
    reward: '{name: llm_judge, objective: Explore the world and make progress in the game., keys: [glyphs_crop]}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=ppo env=point_maze reward=motif:
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    checkpoint_every_seconds: 300
    device: cpu
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    env: {id: PointMaze-v0, num_envs: 16, backend: auto, kwargs: '{size: 3}', eval_kwargs: '{}'}
    agent: {name: ppo, rollout_steps: 64, epochs: 2, batch_size: 1024, lr: 0.001, gamma: 0.99, gae_lambda: 0.95,
      clip: 0.2, entropy_weight: 0.01, value_weight: 0.5, max_grad_norm: 0.5, extrinsic_weight: 1.0, clip_rewards: false,
      intrinsic_head: false, intrinsic_gamma: 0.99, intrinsic_episodic: false, hidden: null, cnn: dqn,
      shared_encoder: true, recurrent: false, sequence_steps: 16, whiten: vectors, keys: null, layout: null}
    reward: '{name: motif, objective: Explore the world and make progress in the game., collect_steps:
      None, collect_from: None, captions: None, pairs: 2000, sampling: distinct, compare: scores, preferences:
      None, fitted: None}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=ppo env=procgen reward=ngu:
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    checkpoint_every_seconds: 300
    device: cpu
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    env: {id: procgen/CoinrunEasy-v0, num_envs: 64, backend: auto, kwargs: '{split: train}', eval_kwargs: '{split:
        test}'}
    agent: {name: ppo, rollout_steps: 256, epochs: 3, batch_size: 2048, lr: 0.0005, gamma: 0.999, gae_lambda: 0.95,
      clip: 0.2, entropy_weight: 0.01, value_weight: 0.5, max_grad_norm: 0.5, extrinsic_weight: 1.0, clip_rewards: false,
      intrinsic_head: false, intrinsic_gamma: 0.99, intrinsic_episodic: false, hidden: null, cnn: impala,
      shared_encoder: true, recurrent: false, sequence_steps: 16, whiten: vectors, keys: null, layout: null}
    reward: '{name: ngu}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=sac env=atari reward=ngu_re3:
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    checkpoint_every_seconds: 300
    device: cpu
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    env: {id: ALE/MontezumaRevenge-v5, num_envs: 8, backend: auto, kwargs: '{}', eval_kwargs: '{}'}
    agent: {name: sac, rollout_steps: 128, buffer_size: 100000, batch_size: 256, lr: 0.001, learning_starts: 1000,
      train_every: 1, gradient_steps: 1, n_step: 1, target_every: 1, target_rate: 0.005, temperature: 1.0,
      target_entropy: null, max_info: false, gamma: 0.99, extrinsic_weight: 1.0, clip_rewards: false,
      rescore: true, stacked_frames: null, hidden: null, cnn: dqn, whiten: vectors, keys: null, layout: null}
    reward: '{name: ngu_re3}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=sac env=control reward=none:
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    checkpoint_every_seconds: 300
    device: cpu
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    env: {id: dm_control/cartpole-swingup_sparse-v0, num_envs: 8, backend: auto, kwargs: '{}', eval_kwargs: '{}'}
    agent: {name: sac, rollout_steps: 128, buffer_size: 1000000, batch_size: 256, lr: 0.0003, learning_starts: 5000,
      train_every: 1, gradient_steps: 8, n_step: 1, target_every: 1, target_rate: 0.005, temperature: 1.0,
      target_entropy: null, max_info: false, gamma: 0.99, extrinsic_weight: 1.0, clip_rewards: false,
      rescore: true, stacked_frames: null, hidden: 256, cnn: dqn, whiten: vectors, keys: null, layout: null}
    reward: '{name: none}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=sac env=crafter reward=noveld:
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    checkpoint_every_seconds: 300
    device: cpu
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    env: {id: CrafterReward-v1, num_envs: 8, backend: auto, kwargs: '{}', eval_kwargs: '{}'}
    agent: {name: sac, rollout_steps: 128, buffer_size: 100000, batch_size: 256, lr: 0.001, learning_starts: 1000,
      train_every: 1, gradient_steps: 1, n_step: 1, target_every: 1, target_rate: 0.005, temperature: 1.0,
      target_entropy: null, max_info: false, gamma: 0.99, extrinsic_weight: 1.0, clip_rewards: false,
      rescore: true, stacked_frames: null, hidden: null, cnn: dqn, whiten: vectors, keys: null, layout: null}
    reward: '{name: noveld}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=sac env=deep_sea reward=oni:
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    checkpoint_every_seconds: 300
    device: cpu
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    env: {id: DeepSea-v0, num_envs: 16, backend: auto, kwargs: '{size: 20}', eval_kwargs: '{}'}
    agent: {name: sac, rollout_steps: 128, buffer_size: 100000, batch_size: 256, lr: 0.001, learning_starts: 1000,
      train_every: 1, gradient_steps: 1, n_step: 1, target_every: 1, target_rate: 0.005, temperature: 1.0,
      target_entropy: null, max_info: false, gamma: 0.99, extrinsic_weight: 1.0, clip_rewards: false,
      rescore: true, stacked_frames: null, hidden: null, cnn: dqn, whiten: vectors, keys: null, layout: null}
    reward: '{name: oni, objective: Explore the world and make progress in the game.}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=sac env=gym reward=pseudo_counts:
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    checkpoint_every_seconds: 300
    device: cpu
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    env: {id: CartPole-v1, num_envs: 8, backend: auto, kwargs: '{}', eval_kwargs: '{}'}
    agent: {name: sac, rollout_steps: 128, buffer_size: 100000, batch_size: 256, lr: 0.001, learning_starts: 1000,
      train_every: 1, gradient_steps: 1, n_step: 1, target_every: 1, target_rate: 0.005, temperature: 1.0,
      target_entropy: null, max_info: false, gamma: 0.99, extrinsic_weight: 1.0, clip_rewards: false,
      rescore: true, stacked_frames: null, hidden: null, cnn: dqn, whiten: vectors, keys: null, layout: null}
    reward: '{name: pseudo_counts}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=sac env=minigrid reward=rdd:
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    checkpoint_every_seconds: 300
    device: cpu
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    env: {id: MiniGrid-MultiRoom-N6-v0, num_envs: 128, backend: auto, kwargs: '{}', eval_kwargs: '{}'}
    agent: {name: sac, rollout_steps: 128, buffer_size: 100000, batch_size: 256, lr: 0.001, learning_starts: 1000,
      train_every: 1, gradient_steps: 1, n_step: 1, target_every: 1, target_rate: 0.005, temperature: 1.0,
      target_entropy: null, max_info: false, gamma: 0.99, extrinsic_weight: 1.0, clip_rewards: false,
      rescore: true, stacked_frames: null, hidden: null, cnn: dqn, whiten: vectors, keys: null, layout: null}
    reward: '{name: rdd}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=sac env=nethack reward=re3:
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    checkpoint_every_seconds: 300
    device: cpu
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    env: {id: MiniHack-MultiRoom-N6-v0, num_envs: 64, backend: auto, kwargs: '{}', eval_kwargs: '{}'}
    agent: {name: sac, rollout_steps: 128, buffer_size: 100000, batch_size: 256, lr: 0.001, learning_starts: 1000,
      train_every: 1, gradient_steps: 1, n_step: 1, target_every: 1, target_rate: 0.005, temperature: 1.0,
      target_entropy: null, max_info: false, gamma: 0.99, extrinsic_weight: 1.0, clip_rewards: false,
      rescore: true, stacked_frames: null, hidden: null, cnn: dqn, whiten: vectors, keys: null, layout: null}
    reward: '{name: re3}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=sac env=point_maze reward=ride:
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    checkpoint_every_seconds: 300
    device: cpu
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    env: {id: PointMaze-v0, num_envs: 16, backend: auto, kwargs: '{size: 3}', eval_kwargs: '{}'}
    agent: {name: sac, rollout_steps: 32, buffer_size: 100000, batch_size: 128, lr: 0.003, learning_starts: 1000,
      train_every: 1, gradient_steps: 1, n_step: 3, target_every: 1, target_rate: 0.02, temperature: 0.3,
      target_entropy: 0.0, max_info: false, gamma: 0.99, extrinsic_weight: 300.0, clip_rewards: false,
      rescore: true, stacked_frames: null, hidden: 64, cnn: dqn, whiten: vectors, keys: null, layout: null}
    reward: '{name: ride, weight: 1.0}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=sac env=procgen reward=rnd:
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    checkpoint_every_seconds: 300
    device: cpu
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    env: {id: procgen/CoinrunEasy-v0, num_envs: 64, backend: auto, kwargs: '{split: train}', eval_kwargs: '{split:
        test}'}
    agent: {name: sac, rollout_steps: 128, buffer_size: 100000, batch_size: 256, lr: 0.001, learning_starts: 1000,
      train_every: 1, gradient_steps: 1, n_step: 1, target_every: 1, target_rate: 0.005, temperature: 1.0,
      target_entropy: null, max_info: false, gamma: 0.99, extrinsic_weight: 1.0, clip_rewards: false,
      rescore: true, stacked_frames: null, hidden: null, cnn: dqn, whiten: vectors, keys: null, layout: null}
    reward: '{name: rnd}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train reward=tldr:
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    checkpoint_every_seconds: 300
    device: cpu
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    env: {id: MiniGrid-MultiRoom-N6-v0, num_envs: 128, backend: auto, kwargs: '{}', eval_kwargs: '{}'}
    agent: {name: ppo, rollout_steps: 64, epochs: 2, batch_size: 1024, lr: 0.001, gamma: 0.99, gae_lambda: 0.95,
      clip: 0.2, entropy_weight: 0.01, value_weight: 0.5, max_grad_norm: 0.5, extrinsic_weight: 1.0, clip_rewards: false,
      intrinsic_head: false, intrinsic_gamma: 0.99, intrinsic_episodic: false, hidden: null, cnn: dqn,
      shared_encoder: true, recurrent: false, sequence_steps: 16, whiten: vectors, keys: null, layout: null}
    reward: '{name: tldr}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train recipe=door_key_16x16:
    seed: 0
    total_steps: 1000000
    stop_at_success: 0.9
    run_dir: null
    init_from: null
    checkpoint_every_seconds: 300
    device: cpu
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    env: {id: MiniGrid-DoorKey-16x16-v0, num_envs: 128, backend: auto, kwargs: '{}', eval_kwargs: '{}'}
    agent: {name: ppo, rollout_steps: 64, epochs: 2, batch_size: 1024, lr: 0.001, gamma: 0.99, gae_lambda: 0.95,
      clip: 0.2, entropy_weight: 0.01, value_weight: 0.5, max_grad_norm: 0.5, extrinsic_weight: 1.0, clip_rewards: false,
      intrinsic_head: false, intrinsic_gamma: 0.99, intrinsic_episodic: false, hidden: null, cnn: dqn,
      shared_encoder: true, recurrent: false, sequence_steps: 16, whiten: vectors, keys: null, layout: null}
    reward: '{name: noveld}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train recipe=key_corridor_s10r7:
    seed: 0
    total_steps: 48000000
    stop_at_success: 0.9
    run_dir: null
    init_from: null
    checkpoint_every_seconds: 300
    device: cpu
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    env: {id: MiniGrid-KeyCorridorS10R7-v0, num_envs: 128, backend: auto, kwargs: '{}', eval_kwargs: '{}'}
    agent: {name: ppo, rollout_steps: 64, epochs: 3, batch_size: 1024, lr: 0.001, gamma: 0.98, gae_lambda: 0.95,
      clip: 0.2, entropy_weight: 0.02, value_weight: 0.5, max_grad_norm: 0.5, extrinsic_weight: 5.0, clip_rewards: false,
      intrinsic_head: false, intrinsic_gamma: 0.99, intrinsic_episodic: false, hidden: null, cnn: dqn,
      shared_encoder: true, recurrent: false, sequence_steps: 16, whiten: vectors, keys: null, layout: null}
    reward: '{name: noveld, weight: 0.005, capacity: 8192}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train recipe=key_corridor_s3r3:
    seed: 0
    total_steps: 1000000
    stop_at_success: 0.9
    run_dir: null
    init_from: null
    checkpoint_every_seconds: 300
    device: cpu
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    env: {id: MiniGrid-KeyCorridorS3R3-v0, num_envs: 64, backend: auto, kwargs: '{}', eval_kwargs: '{}'}
    agent: {name: ppo, rollout_steps: 32, epochs: 4, batch_size: 512, lr: 0.001, gamma: 0.95, gae_lambda: 0.8,
      clip: 0.2, entropy_weight: 0.03, value_weight: 0.5, max_grad_norm: 0.5, extrinsic_weight: 1.0, clip_rewards: false,
      intrinsic_head: false, intrinsic_gamma: 0.99, intrinsic_episodic: false, hidden: null, cnn: dqn,
      shared_encoder: true, recurrent: false, sequence_steps: 16, whiten: vectors, keys: null, layout: null}
    reward: '{name: counts, episodic: True, first_visit: True, weight: 0.005}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train recipe=key_corridor_s6r3:
    seed: 0
    total_steps: 5000000
    stop_at_success: 0.9
    run_dir: null
    init_from: null
    checkpoint_every_seconds: 300
    device: cpu
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    env: {id: MiniGrid-KeyCorridorS6R3-v0, num_envs: 128, backend: auto, kwargs: '{}', eval_kwargs: '{}'}
    agent: {name: ppo, rollout_steps: 64, epochs: 4, batch_size: 512, lr: 0.001, gamma: 0.98, gae_lambda: 0.95,
      clip: 0.2, entropy_weight: 0.02, value_weight: 0.5, max_grad_norm: 0.5, extrinsic_weight: 5.0, clip_rewards: false,
      intrinsic_head: false, intrinsic_gamma: 0.99, intrinsic_episodic: false, hidden: null, cnn: dqn,
      shared_encoder: true, recurrent: false, sequence_steps: 16, whiten: vectors, keys: null, layout: null}
    reward: '{name: noveld, weight: 0.005}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train recipe=multi_room_n12_s10:
    seed: 0
    total_steps: 2000000
    stop_at_success: 0.9
    run_dir: null
    init_from: null
    checkpoint_every_seconds: 300
    device: cpu
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    env: {id: MiniGrid-MultiRoom-N12-S10-v0, num_envs: 128, backend: auto, kwargs: '{}', eval_kwargs: '{}'}
    agent: {name: ppo, rollout_steps: 64, epochs: 2, batch_size: 1024, lr: 0.001, gamma: 0.99, gae_lambda: 0.95,
      clip: 0.2, entropy_weight: 0.01, value_weight: 0.5, max_grad_norm: 0.5, extrinsic_weight: 1.0, clip_rewards: false,
      intrinsic_head: false, intrinsic_gamma: 0.99, intrinsic_episodic: false, hidden: null, cnn: dqn,
      shared_encoder: true, recurrent: false, sequence_steps: 16, whiten: vectors, keys: null, layout: null}
    reward: '{name: counts, episodic: True, first_visit: True}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train recipe=obstructed_maze_2dlh:
    seed: 0
    total_steps: 4000000
    stop_at_success: 0.9
    run_dir: null
    init_from: null
    checkpoint_every_seconds: 300
    device: cpu
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    env: {id: MiniGrid-ObstructedMaze-2Dlh-v0, num_envs: 128, backend: auto, kwargs: '{}', eval_kwargs: '{}'}
    agent: {name: ppo, rollout_steps: 64, epochs: 3, batch_size: 1024, lr: 0.001, gamma: 0.97, gae_lambda: 0.9,
      clip: 0.2, entropy_weight: 0.04, value_weight: 0.5, max_grad_norm: 0.5, extrinsic_weight: 1.0, clip_rewards: false,
      intrinsic_head: false, intrinsic_gamma: 0.99, intrinsic_episodic: false, hidden: null, cnn: dqn,
      shared_encoder: true, recurrent: false, sequence_steps: 16, whiten: vectors, keys: null, layout: null}
    reward: '{name: noveld, weight: 0.001}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train recipe=obstructed_maze_full:
    seed: 0
    total_steps: 45000000
    stop_at_success: 0.9
    run_dir: null
    init_from: null
    checkpoint_every_seconds: 300
    device: cpu
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    env: {id: MiniGrid-ObstructedMaze-Full-v1, num_envs: 128, backend: auto, kwargs: '{}', eval_kwargs: '{}'}
    agent: {name: ppo, rollout_steps: 64, epochs: 3, batch_size: 1024, lr: 0.001, gamma: 0.98, gae_lambda: 0.95,
      clip: 0.2, entropy_weight: 0.02, value_weight: 0.5, max_grad_norm: 0.5, extrinsic_weight: 5.0, clip_rewards: false,
      intrinsic_head: false, intrinsic_gamma: 0.99, intrinsic_episodic: false, hidden: null, cnn: dqn,
      shared_encoder: true, recurrent: false, sequence_steps: 16, whiten: vectors, keys: null, layout: null}
    reward: '{name: noveld, weight: 0.005, capacity: 8192}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train sweep=atari:
    seed: 0
    total_steps: 500000000
    stop_at_success: null
    run_dir: null
    init_from: null
    checkpoint_every_seconds: 300
    device: cpu
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    env: {id: ALE/MontezumaRevenge-v5, num_envs: 32, backend: auto, kwargs: '{max_num_frames_per_episode:
        18000}', eval_kwargs: '{}'}
    agent: {name: ppo, rollout_steps: 128, epochs: 4, batch_size: 1024, lr: 0.0001, gamma: 0.999, gae_lambda: 0.95,
      clip: 0.1, entropy_weight: 0.001, value_weight: 0.5, max_grad_norm: 0.5, extrinsic_weight: 2.0,
      clip_rewards: true, intrinsic_head: true, intrinsic_gamma: 0.99, intrinsic_episodic: false, hidden: 512,
      cnn: dqn, shared_encoder: true, recurrent: false, sequence_steps: 16, whiten: vectors, keys: null,
      layout: null}
    reward: '{name: e3b, log: True, weight: 1.0, normalize: return_std, lr: 0.0001, epochs: 4, batch_size:
      1024, train_fraction: 1.0}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: '{env.id: ALE/Gravitar-v5,
        ALE/MontezumaRevenge-v5, ALE/Pitfall-v5, ALE/PrivateEye-v5, ALE/Solaris-v5, ALE/Venture-v5, reward:
        none,rnd,drnd,rdd, seed: range(3)}', n_trials: null}
  wanderlust train sweep=control:
    seed: 0
    total_steps: 250000
    stop_at_success: null
    run_dir: null
    init_from: null
    checkpoint_every_seconds: 300
    device: cpu
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    env: {id: dm_control/cartpole-swingup_sparse-v0, num_envs: 8, backend: auto, kwargs: '{action_repeat:
        2}', eval_kwargs: '{}'}
    agent: {name: sac, rollout_steps: 128, buffer_size: 1000000, batch_size: 256, lr: 0.0003, learning_starts: 5000,
      train_every: 1, gradient_steps: 8, n_step: 1, target_every: 1, target_rate: 0.005, temperature: 1.0,
      target_entropy: null, max_info: false, gamma: 0.99, extrinsic_weight: 1.0, clip_rewards: false,
      rescore: true, stacked_frames: null, hidden: 256, cnn: dqn, whiten: vectors, keys: null, layout: null}
    reward: '{name: e3b, log: True}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: '{env.id: dm_control/cartpole-swingup_sparse-v0,
        dm_control/pendulum-swingup-v0, dm_control/hopper-hop-v0, dm_control/quadruped-run-v0, reward:
        none,re3,rnd,icm, seed: range(5)}', n_trials: null}
  wanderlust train sweep=crafter:
    seed: 0
    total_steps: 1000000
    stop_at_success: null
    run_dir: null
    init_from: null
    checkpoint_every_seconds: 300
    device: cpu
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    env: {id: CrafterReward-v1, num_envs: 8, backend: auto, kwargs: '{}', eval_kwargs: '{}'}
    agent: {name: ppo, rollout_steps: 256, epochs: 10, batch_size: 64, lr: 0.0003, gamma: 0.99, gae_lambda: 0.95,
      clip: 0.2, entropy_weight: 0.0, value_weight: 0.5, max_grad_norm: 0.5, extrinsic_weight: 1.0, clip_rewards: false,
      intrinsic_head: false, intrinsic_gamma: 0.99, intrinsic_episodic: false, hidden: 512, cnn: dqn,
      shared_encoder: true, recurrent: false, sequence_steps: 16, whiten: vectors, keys: null, layout: null}
    reward: '{name: e3b, log: True}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: '{env.id: CrafterReward-v1,CrafterNoReward-v1,
        reward: none,rnd,disagreement,e3b, seed: range(5)}', n_trials: null}
  wanderlust train sweep=hard_minigrid:
    seed: 0
    total_steps: 10000000
    stop_at_success: null
    run_dir: null
    init_from: null
    checkpoint_every_seconds: 300
    device: cpu
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    env: {id: MiniGrid-MultiRoom-N6-v0, num_envs: 128, backend: auto, kwargs: '{}', eval_kwargs: '{}'}
    agent: {name: ppo, rollout_steps: 64, epochs: 2, batch_size: 1024, lr: 0.001, gamma: 0.99, gae_lambda: 0.95,
      clip: 0.2, entropy_weight: 0.01, value_weight: 0.5, max_grad_norm: 0.5, extrinsic_weight: 1.0, clip_rewards: false,
      intrinsic_head: false, intrinsic_gamma: 0.99, intrinsic_episodic: false, hidden: null, cnn: dqn,
      shared_encoder: true, recurrent: false, sequence_steps: 16, whiten: vectors, keys: null, layout: null}
    reward: '{name: e3b, log: True}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: '{env.id: MiniGrid-MultiRoom-N6-v0,
        MiniGrid-DoorKey-16x16-v0, MiniGrid-KeyCorridorS3R3-v0, MiniGrid-KeyCorridorS6R3-v0, MiniGrid-ObstructedMaze-2Dlh-v0,
        MiniGrid-ObstructedMaze-1Q-v1, reward: none,rnd,ride,noveld,e3b,deir,etd, seed: range(5)}', n_trials: null}
  wanderlust train sweep=leaderboard:
    seed: 0
    total_steps: 1000000
    stop_at_success: 0.9
    run_dir: null
    init_from: null
    checkpoint_every_seconds: 300
    device: cpu
    threads: null
    imports: '[]'
    logger: {}
    gif: false
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    env: {id: MiniGrid-MultiRoom-N6-v0, num_envs: 128, backend: auto, kwargs: '{}', eval_kwargs: '{}'}
    agent: {name: ppo, rollout_steps: 64, epochs: 2, batch_size: 1024, lr: 0.001, gamma: 0.99, gae_lambda: 0.95,
      clip: 0.2, entropy_weight: 0.01, value_weight: 0.5, max_grad_norm: 0.5, extrinsic_weight: 1.0, clip_rewards: false,
      intrinsic_head: false, intrinsic_gamma: 0.99, intrinsic_episodic: false, hidden: null, cnn: dqn,
      shared_encoder: true, recurrent: false, sequence_steps: 16, whiten: vectors, keys: null, layout: null}
    reward: '{name: e3b, log: True}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: '{seed: range(3),
        env.id: MiniGrid-MultiRoom-N6-v0,MiniGrid-KeyCorridorS3R3-v0, reward: none, airs, byol_explore,
        counts, deir, disagreement, drnd, e3b, e3b_rnd, empowerment, etd, hindsight, hire, icm, irrl,
        ngu, ngu_re3, noveld, pseudo_counts, rdd, re3, ride, rnd, tldr}', n_trials: null}
  wanderlust train sweep=minihack:
    seed: 0
    total_steps: 50000000
    stop_at_success: null
    run_dir: null
    init_from: null
    checkpoint_every_seconds: 300
    device: cpu
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: 100, every_steps: 1000000, max_steps: 30000}
    env: {id: MiniHack-MultiRoom-N6-v0, num_envs: 64, backend: auto, kwargs: '{}', eval_kwargs: '{}'}
    agent: {name: ppo, rollout_steps: 64, epochs: 2, batch_size: 512, lr: 0.001, gamma: 0.99, gae_lambda: 0.95,
      clip: 0.2, entropy_weight: 0.005, value_weight: 0.5, max_grad_norm: 0.5, extrinsic_weight: 1.0,
      clip_rewards: false, intrinsic_head: false, intrinsic_gamma: 0.99, intrinsic_episodic: false, hidden: null,
      cnn: dqn, shared_encoder: true, recurrent: false, sequence_steps: 16, whiten: vectors, keys: '[glyphs_crop,
        blstats, message]', layout: null}
    reward: '{name: e3b, log: True, keys: [glyphs_crop]}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: '{env.id: MiniHack-KeyRoom-S5-v0,
        MiniHack-MultiRoom-N4-Locked-v0, MiniHack-MultiRoom-N6-Locked-v0, MiniHack-MultiRoom-N6-Lava-v0,
        MiniHack-MultiRoom-N6-Lava-OpenDoor-v0, MiniHack-MultiRoom-N6-LavaMonsters-v0, MiniHack-MultiRoom-N10-v0,
        MiniHack-MultiRoom-N10-OpenDoor-v0, MiniHack-MultiRoom-N10-Lava-v0, MiniHack-MultiRoom-N10-Lava-OpenDoor-v0,
        MiniHack-Labyrinth-Small-v0, MiniHack-Labyrinth-Big-v0, MiniHack-LavaCross-Levitate-Potion-Pickup-Restricted-v0,
        MiniHack-Levitate-Potion-Restricted-v0, MiniHack-Levitate-Ring-Restricted-v0, MiniHack-Levitate-Boots-Restricted-v0,
        MiniHack-WoD-Medium-Restricted-v0, MiniHack-Freeze-Horn-Restricted-v0, MiniHack-Freeze-Wand-Restricted-v0,
        MiniHack-Freeze-Random-Restricted-v0, reward: none,rnd,icm,ride,noveld,e3b, seed: range(5)}',
      n_trials: null}
  wanderlust train sweep=procgen:
    seed: 0
    total_steps: 25000000
    stop_at_success: null
    run_dir: null
    init_from: null
    checkpoint_every_seconds: 300
    device: cpu
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: 100, every_steps: 16384, max_steps: 30000}
    env: {id: procgen/CoinrunEasy-v0, num_envs: 64, backend: auto, kwargs: '{split: train}', eval_kwargs: '{split:
        test}'}
    agent: {name: ppo, rollout_steps: 256, epochs: 3, batch_size: 2048, lr: 0.0005, gamma: 0.999, gae_lambda: 0.95,
      clip: 0.2, entropy_weight: 0.01, value_weight: 0.5, max_grad_norm: 0.5, extrinsic_weight: 1.0, clip_rewards: false,
      intrinsic_head: false, intrinsic_gamma: 0.99, intrinsic_episodic: false, hidden: null, cnn: impala,
      shared_encoder: true, recurrent: false, sequence_steps: 16, whiten: vectors, keys: null, layout: null}
    reward: '{name: e3b, log: True}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: '{env.id: procgen/BigfishEasy-v0,
        procgen/BossfightEasy-v0, procgen/CaveflyerEasy-v0, procgen/ChaserEasy-v0, procgen/ClimberEasy-v0,
        procgen/CoinrunEasy-v0, procgen/DodgeballEasy-v0, procgen/FruitbotEasy-v0, procgen/HeistEasy-v0,
        procgen/JumperEasy-v0, procgen/LeaperEasy-v0, procgen/MazeEasy-v0, procgen/MinerEasy-v0, procgen/NinjaEasy-v0,
        procgen/PlunderEasy-v0, procgen/StarpilotEasy-v0, reward: none,re3,e3b,airs, seed: range(3)}',
      n_trials: null}
  wanderlust train sweep=quick:
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    checkpoint_every_seconds: 300
    device: cpu
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    env: {id: MiniGrid-MultiRoom-N6-v0, num_envs: 128, backend: auto, kwargs: '{}', eval_kwargs: '{}'}
    agent: {name: ppo, rollout_steps: 64, epochs: 2, batch_size: 1024, lr: 0.001, gamma: 0.99, gae_lambda: 0.95,
      clip: 0.2, entropy_weight: 0.01, value_weight: 0.5, max_grad_norm: 0.5, extrinsic_weight: 1.0, clip_rewards: false,
      intrinsic_head: false, intrinsic_gamma: 0.99, intrinsic_episodic: false, hidden: null, cnn: dqn,
      shared_encoder: true, recurrent: false, sequence_steps: 16, whiten: vectors, keys: null, layout: null}
    reward: '{name: e3b, log: True}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: '{env.id: MiniGrid-MultiRoom-N6-v0,MiniGrid-DoorKey-8x8-v0,
        reward: none,rnd,e3b, seed: range(3)}', n_trials: null}
  wanderlust train sweep=tune:
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    checkpoint_every_seconds: 300
    device: cpu
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    env: {id: MiniGrid-MultiRoom-N6-v0, num_envs: 128, backend: auto, kwargs: '{}', eval_kwargs: '{}'}
    agent: {name: ppo, rollout_steps: 64, epochs: 2, batch_size: 1024, lr: 0.001, gamma: 0.99, gae_lambda: 0.95,
      clip: 0.2, entropy_weight: 0.01, value_weight: 0.5, max_grad_norm: 0.5, extrinsic_weight: 1.0, clip_rewards: false,
      intrinsic_head: false, intrinsic_gamma: 0.99, intrinsic_episodic: false, hidden: null, cnn: dqn,
      shared_encoder: true, recurrent: false, sequence_steps: 16, whiten: vectors, keys: null, layout: null}
    reward: '{name: hire}'
    sweeper: {_target_: hydra_plugins.hydra_optuna_sweeper.optuna_sweeper.OptunaSweeper, params: '{reward.weight:
        tag(log, interval(0.0003, 0.03)), reward.fusion: sum,product,cycle,max, seed: 0,1}', n_trials: 20}
