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
      members: [add]
      methods:
        add:
          arguments: {batch: (required)}
          places: {batch: 1}
      constants: {}
    Health:
      arguments: {figures: (required), problems: (required)}
      places: {figures: 1, problems: 2}
      bases: []
      members: [figures, metrics, problems, warnings]
      methods:
        metrics:
          arguments: {}
          places: {}
      constants: {}
    IntrinsicReward:
      arguments: {method: (required), observation_space: (required), action_space: (required), num_envs: 1,
        seed: 0, device: cpu, '**': any}
      places: {method: 1, observation_space: 2, action_space: 3}
      bases: []
      members: [begin_episodes, compute, context, context_space, eval, frozen_copy, health, load_state_dict,
        method, name, needs_first_states, observe, options, relabel, reset, score, set_context, set_task_scaling,
        state_dict, take_raw_means, to, train, training, update, weight]
      methods:
        begin_episodes:
          arguments: {states: (required)}
          places: {states: 1}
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
        health:
          arguments: {task_scale: 1.0, episodic: true}
          places: {}
        load_state_dict:
          arguments: {state: (required), lifelong_only: false}
          places: {state: 1}
        observe:
          arguments: {batch: (required)}
          places: {batch: 1}
        relabel:
          arguments: {memo: (required), context: (required)}
          places: {memo: 1, context: 2}
        reset:
          arguments: {mask: null}
          places: {mask: 1}
        score:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        set_context:
          arguments: {context: (required)}
          places: {context: 1}
        set_task_scaling:
          arguments: {weight: 1.0, clip: false}
          places: {weight: 1, clip: 2}
        state_dict:
          arguments: {}
          places: {}
        take_raw_means:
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
      members: [adapt, adversaries, after_step, after_whitening, before_training, begin_episodes, context,
        context_is_skill, context_space, defaults, loss, loss_needs_memo, needs_last_steps, needs_rendering,
        observe, reads_captions, reads_frames, relabel, score, sequence_length, set_context, signature,
        stand_in_for, takes_float64, uses_task_value, variants, visit, waived_rules, wants_frames, whitens]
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
        after_whitening:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        before_training:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        begin_episodes:
          arguments: {states: (required)}
          places: {states: 1}
        context:
          arguments: {}
          places: {}
        loss:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        observe:
          arguments: {batch: (required)}
          places: {batch: 1}
        relabel:
          arguments: {memo: (required), context: (required)}
          places: {memo: 1, context: 2}
        score:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        set_context:
          arguments: {context: (required)}
          places: {context: 1}
        stand_in_for:
          arguments: {original: (required)}
          places: {original: 1}
        visit:
          arguments: {batch: (required)}
          places: {batch: 1}
        wants_frames:
          arguments: {}
          places: {}
      constants: {context_is_skill: false, context_space: null, loss_needs_memo: false, needs_last_steps: false,
        needs_rendering: false, reads_captions: false, reads_frames: false, sequence_length: 1, takes_float64: false,
        uses_task_value: false, whitens: true}
    Spec:
      arguments: {'#1': (required), '#2': (required), '#3': (required), keys: null, layout: null, encoder: null,
        hidden: null, cnn: dqn, whiten: vectors, whiten_steps: null, warm_up_steps: 0}
      places: {keys: 4, layout: 5, encoder: 6, hidden: 7, cnn: 8, whiten: 9, whiten_steps: 10, warm_up_steps: 11}
      bases: []
      members: [action_coder, action_leaf, describe, encoder, has_user_encoder, hidden, inherited, num_envs,
        observations]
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
  wanderlust.intrinsic.methods:
    AIRS:
      arguments: {spec: (required), members: '[e3b, rnd]', exploration: 1.0, window: 10, hold: 1, judge: return}
      places: {spec: 1, members: 2, exploration: 3, window: 4, hold: 5, judge: 6}
      bases: [Module]
      members: [adapt, adversaries, after_step, after_whitening, before_training, begin_episodes, centered_members,
        context, context_is_skill, context_space, defaults, fuse, loss, loss_needs_memo, merge_ranks,
        needs_last_steps, needs_rendering, observe, reads_captions, reads_frames, relabel, score, sequence_length,
        set_context, signature, stand_in_for, takes_float64, uses_task_value, variants, visit, waived_rules,
        wants_frames, whitens]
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
        after_whitening:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        before_training:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        begin_episodes:
          arguments: {states: (required)}
          places: {states: 1}
        centered_members:
          arguments: {}
          places: {}
        context:
          arguments: {}
          places: {}
        fuse:
          arguments: {bonuses: (required), memo: (required)}
          places: {bonuses: 1, memo: 2}
        loss:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        merge_ranks:
          arguments: {}
          places: {}
        observe:
          arguments: {batch: (required)}
          places: {batch: 1}
        relabel:
          arguments: {memo: (required), context: (required)}
          places: {memo: 1, context: 2}
        score:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        set_context:
          arguments: {context: (required)}
          places: {context: 1}
        stand_in_for:
          arguments: {original: (required)}
          places: {original: 1}
        visit:
          arguments: {batch: (required)}
          places: {batch: 1}
        wants_frames:
          arguments: {}
          places: {}
      constants: {context_is_skill: false, context_space: null, loss_needs_memo: false, needs_last_steps: true,
        needs_rendering: false, reads_captions: false, reads_frames: false, sequence_length: 1, takes_float64: false,
        uses_task_value: false, whitens: false}
    APT:
      arguments: {spec: (required), width: 32, k: 12, capacity: null}
      places: {spec: 1, width: 2, k: 3, capacity: 4}
      bases: [Module]
      members: [adapt, adversaries, after_step, after_whitening, before_training, begin_episodes, context,
        context_is_skill, context_space, defaults, loss, loss_needs_memo, needs_last_steps, needs_rendering,
        observe, reads_captions, reads_frames, reference_ids, references, relabel, score, sequence_length,
        set_context, signature, stand_in_for, takes_float64, uses_task_value, variants, visit, waived_rules,
        wants_frames, whitens]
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
        after_whitening:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        before_training:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        begin_episodes:
          arguments: {states: (required)}
          places: {states: 1}
        context:
          arguments: {}
          places: {}
        loss:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        observe:
          arguments: {batch: (required)}
          places: {batch: 1}
        relabel:
          arguments: {memo: (required), context: (required)}
          places: {memo: 1, context: 2}
        score:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        set_context:
          arguments: {context: (required)}
          places: {context: 1}
        stand_in_for:
          arguments: {original: (required)}
          places: {original: 1}
        visit:
          arguments: {batch: (required)}
          places: {batch: 1}
        wants_frames:
          arguments: {}
          places: {}
      constants: {context_is_skill: false, context_space: null, loss_needs_memo: false, needs_last_steps: false,
        needs_rendering: false, reads_captions: false, reads_frames: false, sequence_length: 1, takes_float64: false,
        uses_task_value: false, whitens: true}
    BYOLExplore:
      arguments: {spec: (required), width: 64, horizon: 1, target_decay: 0.99}
      places: {spec: 1, width: 2, horizon: 3, target_decay: 4}
      bases: [Module]
      members: [adapt, adversaries, after_step, after_whitening, before_training, begin_episodes, context,
        context_is_skill, context_space, defaults, loss, loss_needs_memo, needs_last_steps, needs_rendering,
        observe, reads_captions, reads_frames, relabel, score, sequence_length, set_context, signature,
        stand_in_for, takes_float64, uses_task_value, variants, visit, waived_rules, wants_frames, whitens]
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
        after_whitening:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        before_training:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        begin_episodes:
          arguments: {states: (required)}
          places: {states: 1}
        context:
          arguments: {}
          places: {}
        loss:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        observe:
          arguments: {batch: (required)}
          places: {batch: 1}
        relabel:
          arguments: {memo: (required), context: (required)}
          places: {memo: 1, context: 2}
        score:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        set_context:
          arguments: {context: (required)}
          places: {context: 1}
        stand_in_for:
          arguments: {original: (required)}
          places: {original: 1}
        visit:
          arguments: {batch: (required)}
          places: {batch: 1}
        wants_frames:
          arguments: {}
          places: {}
      constants: {context_is_skill: false, context_space: null, loss_needs_memo: false, needs_last_steps: false,
        needs_rendering: false, reads_captions: false, reads_frames: false, sequence_length: 1, takes_float64: false,
        uses_task_value: false, whitens: true}
    CFN:
      arguments: {spec: (required), coins: 20, capacity: null, recency: 0.5}
      places: {spec: 1, coins: 2, capacity: 3, recency: 4}
      bases: [Module]
      members: [adapt, adversaries, after_step, after_whitening, before_training, begin_episodes, context,
        context_is_skill, context_space, defaults, loss, loss_needs_memo, needs_last_steps, needs_rendering,
        observe, reads_captions, reads_frames, relabel, replays, score, sequence_length, set_context,
        signature, squares, stand_in_for, takes_float64, uses_task_value, variants, visit, waived_rules,
        wants_frames, whitens]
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
        after_whitening:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        before_training:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        begin_episodes:
          arguments: {states: (required)}
          places: {states: 1}
        context:
          arguments: {}
          places: {}
        loss:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        observe:
          arguments: {batch: (required)}
          places: {batch: 1}
        relabel:
          arguments: {memo: (required), context: (required)}
          places: {memo: 1, context: 2}
        score:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        set_context:
          arguments: {context: (required)}
          places: {context: 1}
        stand_in_for:
          arguments: {original: (required)}
          places: {original: 1}
        visit:
          arguments: {batch: (required)}
          places: {batch: 1}
        wants_frames:
          arguments: {}
          places: {}
      constants: {context_is_skill: false, context_space: null, loss_needs_memo: true, needs_last_steps: false,
        needs_rendering: false, reads_captions: false, reads_frames: false, sequence_length: 1, takes_float64: false,
        uses_task_value: false, whitens: true}
    Counts:
      arguments: {spec: (required), episodic: false, first_visit: false, simhash_bits: null, capacity: null}
      places: {spec: 1, episodic: 2, first_visit: 3, simhash_bits: 4, capacity: 5}
      bases: [Module]
      members: [adapt, adversaries, after_step, after_whitening, before_training, begin_episodes, context,
        context_is_skill, context_space, defaults, loss, loss_needs_memo, needs_last_steps, needs_rendering,
        observe, reads_captions, reads_frames, relabel, score, sequence_length, set_context, signature,
        stand_in_for, takes_float64, uses_task_value, variants, visit, waived_rules, wants_frames, whitens]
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
        after_whitening:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        before_training:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        begin_episodes:
          arguments: {states: (required)}
          places: {states: 1}
        context:
          arguments: {}
          places: {}
        loss:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        observe:
          arguments: {batch: (required)}
          places: {batch: 1}
        relabel:
          arguments: {memo: (required), context: (required)}
          places: {memo: 1, context: 2}
        score:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        set_context:
          arguments: {context: (required)}
          places: {context: 1}
        stand_in_for:
          arguments: {original: (required)}
          places: {original: 1}
        visit:
          arguments: {batch: (required)}
          places: {batch: 1}
        wants_frames:
          arguments: {}
          places: {}
      constants: {context_is_skill: false, context_space: null, loss_needs_memo: false, needs_last_steps: false,
        needs_rendering: false, reads_captions: false, reads_frames: false, sequence_length: 1, takes_float64: false,
        uses_task_value: false, whitens: true}
    DEIR:
      arguments: {spec: (required), width: 64, capacity: 1024, queue_size: null}
      places: {spec: 1, width: 2, capacity: 3, queue_size: 4}
      bases: [Module]
      members: [adapt, adversaries, after_step, after_whitening, before_training, begin_episodes, context,
        context_is_skill, context_space, defaults, loss, loss_needs_memo, needs_last_steps, needs_rendering,
        observe, reads_captions, reads_frames, relabel, score, sequence_length, set_context, signature,
        stand_in_for, takes_float64, uses_task_value, variants, visit, waived_rules, wants_frames, whitens]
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
        after_whitening:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        before_training:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        begin_episodes:
          arguments: {states: (required)}
          places: {states: 1}
        context:
          arguments: {}
          places: {}
        loss:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        observe:
          arguments: {batch: (required)}
          places: {batch: 1}
        relabel:
          arguments: {memo: (required), context: (required)}
          places: {memo: 1, context: 2}
        score:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        set_context:
          arguments: {context: (required)}
          places: {context: 1}
        stand_in_for:
          arguments: {original: (required)}
          places: {original: 1}
        visit:
          arguments: {batch: (required)}
          places: {batch: 1}
        wants_frames:
          arguments: {}
          places: {}
      constants: {context_is_skill: false, context_space: null, loss_needs_memo: false, needs_last_steps: false,
        needs_rendering: false, reads_captions: false, reads_frames: false, sequence_length: 1, takes_float64: false,
        uses_task_value: false, whitens: true}
    DIAYN:
      arguments: {spec: (required), skills: 16, skill_steps: null, skill: null, capacity: null}
      places: {spec: 1, skills: 2, skill_steps: 3, skill: 4, capacity: 5}
      bases: [Module]
      members: [adapt, adversaries, after_step, after_whitening, before_training, begin_episodes, context,
        context_is_skill, context_space, defaults, loss, loss_needs_memo, merge_ranks, needs_last_steps,
        needs_rendering, note, observe, reads_captions, reads_frames, relabel, score, sequence_length,
        set_context, signature, stand_in_for, takes_float64, uses_task_value, variants, visit, waived_rules,
        wants_frames, whitens]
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
        after_whitening:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        before_training:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        begin_episodes:
          arguments: {states: (required)}
          places: {states: 1}
        context:
          arguments: {}
          places: {}
        loss:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        merge_ranks:
          arguments: {}
          places: {}
        note:
          arguments: {batch: (required), time: (required), skill: (required)}
          places: {batch: 1, time: 2, skill: 3}
        observe:
          arguments: {batch: (required)}
          places: {batch: 1}
        relabel:
          arguments: {memo: (required), context: (required)}
          places: {memo: 1, context: 2}
        score:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        set_context:
          arguments: {context: (required)}
          places: {context: 1}
        stand_in_for:
          arguments: {original: (required)}
          places: {original: 1}
        visit:
          arguments: {batch: (required)}
          places: {batch: 1}
        wants_frames:
          arguments: {}
          places: {}
      constants: {context_is_skill: true, context_space: null, loss_needs_memo: true, needs_last_steps: false,
        needs_rendering: false, reads_captions: false, reads_frames: false, sequence_length: 1, takes_float64: false,
        uses_task_value: false, whitens: true}
    DLLM:
      arguments: {spec: (required), decay: true, vocabulary: 256, '**': any}
      places: {spec: 1, decay: 2, vocabulary: 3}
      bases: [Module]
      members: [adapt, adversaries, after_step, after_whitening, before_training, begin_episodes, context,
        context_is_skill, context_space, defaults, loss, loss_needs_memo, needs_last_steps, needs_rendering,
        observe, payments, reads_captions, reads_frames, relabel, score, sequence_length, set_context,
        signature, stand_in_for, takes_float64, uses_task_value, variants, visit, waived_rules, wants_frames,
        whitens]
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
        after_whitening:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        before_training:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        begin_episodes:
          arguments: {states: (required)}
          places: {states: 1}
        context:
          arguments: {}
          places: {}
        loss:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        observe:
          arguments: {batch: (required)}
          places: {batch: 1}
        relabel:
          arguments: {memo: (required), context: (required)}
          places: {memo: 1, context: 2}
        score:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        set_context:
          arguments: {context: (required)}
          places: {context: 1}
        stand_in_for:
          arguments: {original: (required)}
          places: {original: 1}
        visit:
          arguments: {batch: (required)}
          places: {batch: 1}
        wants_frames:
          arguments: {}
          places: {}
      constants: {context_is_skill: false, context_space: null, loss_needs_memo: false, needs_last_steps: false,
        needs_rendering: false, reads_captions: true, reads_frames: false, sequence_length: 1, takes_float64: false,
        uses_task_value: false, whitens: false}
    DRND:
      arguments: {spec: (required), width: null, targets: 5, alpha: 0.95}
      places: {spec: 1, width: 2, targets: 3, alpha: 4}
      bases: [Module]
      members: [adapt, adversaries, after_step, after_whitening, before_training, begin_episodes, context,
        context_is_skill, context_space, defaults, loss, loss_needs_memo, needs_last_steps, needs_rendering,
        observe, reads_captions, reads_frames, relabel, score, sequence_length, set_context, signature,
        stand_in_for, takes_float64, uses_task_value, variants, visit, waived_rules, wants_frames, whitens]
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
        after_whitening:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        before_training:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        begin_episodes:
          arguments: {states: (required)}
          places: {states: 1}
        context:
          arguments: {}
          places: {}
        loss:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        observe:
          arguments: {batch: (required)}
          places: {batch: 1}
        relabel:
          arguments: {memo: (required), context: (required)}
          places: {memo: 1, context: 2}
        score:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        set_context:
          arguments: {context: (required)}
          places: {context: 1}
        stand_in_for:
          arguments: {original: (required)}
          places: {original: 1}
        visit:
          arguments: {batch: (required)}
          places: {batch: 1}
        wants_frames:
          arguments: {}
          places: {}
      constants: {context_is_skill: false, context_space: null, loss_needs_memo: false, needs_last_steps: false,
        needs_rendering: false, reads_captions: false, reads_frames: false, sequence_length: 1, takes_float64: false,
        uses_task_value: false, whitens: true}
    Disagreement:
      arguments: {spec: (required), width: 64, models: 5, keep: 0.8}
      places: {spec: 1, width: 2, models: 3, keep: 4}
      bases: [Module]
      members: [adapt, adversaries, after_step, after_whitening, before_training, begin_episodes, context,
        context_is_skill, context_space, defaults, loss, loss_needs_memo, needs_last_steps, needs_rendering,
        observe, reads_captions, reads_frames, relabel, score, sequence_length, set_context, signature,
        stand_in_for, takes_float64, uses_task_value, variants, visit, waived_rules, wants_frames, whitens]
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
        after_whitening:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        before_training:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        begin_episodes:
          arguments: {states: (required)}
          places: {states: 1}
        context:
          arguments: {}
          places: {}
        loss:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        observe:
          arguments: {batch: (required)}
          places: {batch: 1}
        relabel:
          arguments: {memo: (required), context: (required)}
          places: {memo: 1, context: 2}
        score:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        set_context:
          arguments: {context: (required)}
          places: {context: 1}
        stand_in_for:
          arguments: {original: (required)}
          places: {original: 1}
        visit:
          arguments: {batch: (required)}
          places: {batch: 1}
        wants_frames:
          arguments: {}
          places: {}
      constants: {context_is_skill: false, context_space: null, loss_needs_memo: false, needs_last_steps: false,
        needs_rendering: false, reads_captions: false, reads_frames: false, sequence_length: 1, takes_float64: false,
        uses_task_value: false, whitens: true}
    E3B:
      arguments: {spec: (required), width: 64, ridge: 0.1, log: false, last_layer: layer_norm, inverse_hidden: null}
      places: {spec: 1, width: 2, ridge: 3, log: 4, last_layer: 5, inverse_hidden: 6}
      bases: [Module]
      members: [adapt, adversaries, after_step, after_whitening, before_training, begin_episodes, context,
        context_is_skill, context_space, defaults, loss, loss_needs_memo, needs_last_steps, needs_rendering,
        observe, reads_captions, reads_frames, relabel, score, sequence_length, set_context, signature,
        stand_in_for, takes_float64, uses_task_value, variants, visit, waived_rules, wants_frames, whitens]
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
        after_whitening:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        before_training:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        begin_episodes:
          arguments: {states: (required)}
          places: {states: 1}
        context:
          arguments: {}
          places: {}
        loss:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        observe:
          arguments: {batch: (required)}
          places: {batch: 1}
        relabel:
          arguments: {memo: (required), context: (required)}
          places: {memo: 1, context: 2}
        score:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        set_context:
          arguments: {context: (required)}
          places: {context: 1}
        stand_in_for:
          arguments: {original: (required)}
          places: {original: 1}
        visit:
          arguments: {batch: (required)}
          places: {batch: 1}
        wants_frames:
          arguments: {}
          places: {}
      constants: {context_is_skill: false, context_space: null, loss_needs_memo: false, needs_last_steps: false,
        needs_rendering: false, reads_captions: false, reads_frames: false, sequence_length: 1, takes_float64: false,
        uses_task_value: false, whitens: true}
    E3BTimesRND:
      arguments: {spec: (required), alpha: 0.0}
      places: {spec: 1, alpha: 2}
      bases: [Module]
      members: [adapt, adversaries, after_step, after_whitening, before_training, begin_episodes, centered_members,
        context, context_is_skill, context_space, defaults, fuse, loss, loss_needs_memo, needs_last_steps,
        needs_rendering, observe, reads_captions, reads_frames, relabel, score, sequence_length, set_context,
        signature, stand_in_for, takes_float64, uses_task_value, variants, visit, waived_rules, wants_frames,
        whitens]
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
        after_whitening:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        before_training:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        begin_episodes:
          arguments: {states: (required)}
          places: {states: 1}
        centered_members:
          arguments: {}
          places: {}
        context:
          arguments: {}
          places: {}
        fuse:
          arguments: {bonuses: (required), memo: (required)}
          places: {bonuses: 1, memo: 2}
        loss:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        observe:
          arguments: {batch: (required)}
          places: {batch: 1}
        relabel:
          arguments: {memo: (required), context: (required)}
          places: {memo: 1, context: 2}
        score:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        set_context:
          arguments: {context: (required)}
          places: {context: 1}
        stand_in_for:
          arguments: {original: (required)}
          places: {original: 1}
        visit:
          arguments: {batch: (required)}
          places: {batch: 1}
        wants_frames:
          arguments: {}
          places: {}
      constants: {context_is_skill: false, context_space: null, loss_needs_memo: false, needs_last_steps: false,
        needs_rendering: false, reads_captions: false, reads_frames: false, sequence_length: 1, takes_float64: false,
        uses_task_value: false, whitens: false}
    EAGER:
      arguments: {spec: (required), mission: null, words: '[red, green, blue, purple, yellow, grey, key,
          ball, box, door, goal]', events: null, memory: 1, reader: distilbert/distilbert-base-cased-distilled-squad,
        repay: true, cache: null}
      places: {spec: 1, mission: 2, words: 3, events: 4, memory: 5, reader: 6, repay: 7, cache: 8}
      bases: [Module]
      members: [adapt, adversaries, after_step, after_whitening, before_training, begin_episodes, context,
        context_is_skill, context_space, defaults, loss, loss_needs_memo, needs_last_steps, needs_rendering,
        observe, reads_captions, reads_frames, relabel, score, sequence_length, set_context, signature,
        stand_in_for, takes_float64, uses_task_value, variants, visit, waived_rules, wants_frames, whitens]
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
        after_whitening:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        before_training:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        begin_episodes:
          arguments: {states: (required)}
          places: {states: 1}
        context:
          arguments: {}
          places: {}
        loss:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        observe:
          arguments: {batch: (required)}
          places: {batch: 1}
        relabel:
          arguments: {memo: (required), context: (required)}
          places: {memo: 1, context: 2}
        score:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        set_context:
          arguments: {context: (required)}
          places: {context: 1}
        stand_in_for:
          arguments: {original: (required)}
          places: {original: 1}
        visit:
          arguments: {batch: (required)}
          places: {batch: 1}
        wants_frames:
          arguments: {}
          places: {}
      constants: {context_is_skill: false, context_space: null, loss_needs_memo: false, needs_last_steps: false,
        needs_rendering: false, reads_captions: true, reads_frames: false, sequence_length: 1, takes_float64: false,
        uses_task_value: false, whitens: false}
    ELE:
      arguments: {spec: (required), demonstrations: (required), window: 1, max_gap: 10000, fit_steps: 300,
        width: 64}
      places: {spec: 1, demonstrations: 2, window: 3, max_gap: 4, fit_steps: 5, width: 6}
      bases: [Module]
      members: [adapt, adversaries, after_step, after_whitening, before_training, begin_episodes, context,
        context_is_skill, context_space, defaults, fit, loss, loss_needs_memo, needs_last_steps, needs_rendering,
        observe, reads_captions, reads_frames, relabel, score, sequence_length, set_context, signature,
        stand_in_for, takes_float64, uses_task_value, variants, visit, waived_rules, wants_frames, whitens]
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
        after_whitening:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        before_training:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        begin_episodes:
          arguments: {states: (required)}
          places: {states: 1}
        context:
          arguments: {}
          places: {}
        fit:
          arguments: {demonstrations: (required)}
          places: {demonstrations: 1}
        loss:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        observe:
          arguments: {batch: (required)}
          places: {batch: 1}
        relabel:
          arguments: {memo: (required), context: (required)}
          places: {memo: 1, context: 2}
        score:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        set_context:
          arguments: {context: (required)}
          places: {context: 1}
        stand_in_for:
          arguments: {original: (required)}
          places: {original: 1}
        visit:
          arguments: {batch: (required)}
          places: {batch: 1}
        wants_frames:
          arguments: {}
          places: {}
      constants: {context_is_skill: false, context_space: null, loss_needs_memo: false, needs_last_steps: false,
        needs_rendering: false, reads_captions: false, reads_frames: false, sequence_length: 1, takes_float64: false,
        uses_task_value: false, whitens: false}
    ELLM:
      arguments: {spec: (required), objective: Explore the world and make progress in the game., suggest: candidates,
        candidates: null, goals: 5, threshold: 0.99, condition: false, decay: false, capacity: 128, embedder: sentence-transformers/all-MiniLM-L6-v2,
        model: google/flan-t5-base, prompt: null, cache: null, max_queries: 100000, affirmed_only: false,
        question: helps, situation: whole, calibrate: false}
      places: {spec: 1, objective: 2, suggest: 3, candidates: 4, goals: 5, threshold: 6, condition: 7,
        decay: 8, capacity: 9, embedder: 10, model: 11, prompt: 12, cache: 13, max_queries: 14, affirmed_only: 15,
        question: 16, situation: 17, calibrate: 18}
      bases: [Module]
      members: [adapt, adversaries, after_step, after_whitening, before_training, begin_episodes, context,
        context_is_skill, context_space, defaults, loss, loss_needs_memo, needs_last_steps, needs_rendering,
        observe, reads_captions, reads_frames, relabel, score, sequence_length, set_context, signature,
        stand_in_for, takes_float64, uses_task_value, variants, visit, waived_rules, wants_frames, whitens]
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
        after_whitening:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        before_training:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        begin_episodes:
          arguments: {states: (required)}
          places: {states: 1}
        context:
          arguments: {}
          places: {}
        loss:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        observe:
          arguments: {batch: (required)}
          places: {batch: 1}
        relabel:
          arguments: {memo: (required), context: (required)}
          places: {memo: 1, context: 2}
        score:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        set_context:
          arguments: {context: (required)}
          places: {context: 1}
        stand_in_for:
          arguments: {original: (required)}
          places: {original: 1}
        visit:
          arguments: {batch: (required)}
          places: {batch: 1}
        wants_frames:
          arguments: {}
          places: {}
      constants: {context_is_skill: false, context_space: null, loss_needs_memo: false, needs_last_steps: false,
        needs_rendering: false, reads_captions: true, reads_frames: false, sequence_length: 1, takes_float64: false,
        uses_task_value: false, whitens: false}
    ETD:
      arguments: {spec: (required), width: 32, pair_discount: 0.99, capacity: 1024}
      places: {spec: 1, width: 2, pair_discount: 3, capacity: 4}
      bases: [Module]
      members: [adapt, adversaries, after_step, after_whitening, before_training, begin_episodes, context,
        context_is_skill, context_space, defaults, loss, loss_needs_memo, needs_last_steps, needs_rendering,
        observe, reads_captions, reads_frames, relabel, score, sequence_length, set_context, signature,
        stand_in_for, takes_float64, uses_task_value, variants, visit, waived_rules, wants_frames, whitens]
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
        after_whitening:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        before_training:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        begin_episodes:
          arguments: {states: (required)}
          places: {states: 1}
        context:
          arguments: {}
          places: {}
        loss:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        observe:
          arguments: {batch: (required)}
          places: {batch: 1}
        relabel:
          arguments: {memo: (required), context: (required)}
          places: {memo: 1, context: 2}
        score:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        set_context:
          arguments: {context: (required)}
          places: {context: 1}
        stand_in_for:
          arguments: {original: (required)}
          places: {original: 1}
        visit:
          arguments: {batch: (required)}
          places: {batch: 1}
        wants_frames:
          arguments: {}
          places: {}
      constants: {context_is_skill: false, context_space: null, loss_needs_memo: false, needs_last_steps: false,
        needs_rendering: false, reads_captions: false, reads_frames: false, sequence_length: 1, takes_float64: false,
        uses_task_value: false, whitens: true}
    Empowerment:
      arguments: {spec: (required), simhash_bits: null, max_actions: 32, capacity: 8192, iterations: 64}
      places: {spec: 1, simhash_bits: 2, max_actions: 3, capacity: 4, iterations: 5}
      bases: [Module]
      members: [adapt, adversaries, after_step, after_whitening, before_training, begin_episodes, context,
        context_is_skill, context_space, defaults, loss, loss_needs_memo, needs_last_steps, needs_rendering,
        observe, reads_captions, reads_frames, relabel, score, sequence_length, set_context, signature,
        stand_in_for, takes_float64, uses_task_value, variants, visit, waived_rules, wants_frames, whitens]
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
        after_whitening:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        before_training:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        begin_episodes:
          arguments: {states: (required)}
          places: {states: 1}
        context:
          arguments: {}
          places: {}
        loss:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        observe:
          arguments: {batch: (required)}
          places: {batch: 1}
        relabel:
          arguments: {memo: (required), context: (required)}
          places: {memo: 1, context: 2}
        score:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        set_context:
          arguments: {context: (required)}
          places: {context: 1}
        stand_in_for:
          arguments: {original: (required)}
          places: {original: 1}
        visit:
          arguments: {batch: (required)}
          places: {batch: 1}
        wants_frames:
          arguments: {}
          places: {}
      constants: {context_is_skill: false, context_space: null, loss_needs_memo: false, needs_last_steps: false,
        needs_rendering: false, reads_captions: false, reads_frames: false, sequence_length: 1, takes_float64: false,
        uses_task_value: false, whitens: true}
    Expression:
      arguments: {spec: (required), code: (required), names: null, constants: null}
      places: {spec: 1, code: 2, names: 3, constants: 4}
      bases: [Module]
      members: [adapt, adversaries, after_step, after_whitening, before_training, begin_episodes, context,
        context_is_skill, context_space, defaults, loss, loss_needs_memo, needs_last_steps, needs_rendering,
        observe, reads_captions, reads_frames, relabel, score, sequence_length, set_context, signature,
        stand_in_for, takes_float64, uses_task_value, variants, visit, waived_rules, wants_frames, whitens]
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
        after_whitening:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        before_training:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        begin_episodes:
          arguments: {states: (required)}
          places: {states: 1}
        context:
          arguments: {}
          places: {}
        loss:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        observe:
          arguments: {batch: (required)}
          places: {batch: 1}
        relabel:
          arguments: {memo: (required), context: (required)}
          places: {memo: 1, context: 2}
        score:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        set_context:
          arguments: {context: (required)}
          places: {context: 1}
        stand_in_for:
          arguments: {original: (required)}
          places: {original: 1}
        visit:
          arguments: {batch: (required)}
          places: {batch: 1}
        wants_frames:
          arguments: {}
          places: {}
      constants: {context_is_skill: false, context_space: null, loss_needs_memo: false, needs_last_steps: false,
        needs_rendering: false, reads_captions: false, reads_frames: false, sequence_length: 1, takes_float64: false,
        uses_task_value: false, whitens: false}
    HIRE:
      arguments: {spec: (required), members: '[e3b, rnd]', fusion: sum, cycle_every: step}
      places: {spec: 1, members: 2, fusion: 3, cycle_every: 4}
      bases: [Module]
      members: [adapt, adversaries, after_step, after_whitening, before_training, begin_episodes, centered_members,
        context, context_is_skill, context_space, defaults, fuse, loss, loss_needs_memo, needs_last_steps,
        needs_rendering, observe, reads_captions, reads_frames, relabel, score, sequence_length, set_context,
        signature, stand_in_for, takes_float64, uses_task_value, variants, visit, waived_rules, wants_frames,
        whitens]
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
        after_whitening:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        before_training:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        begin_episodes:
          arguments: {states: (required)}
          places: {states: 1}
        centered_members:
          arguments: {}
          places: {}
        context:
          arguments: {}
          places: {}
        fuse:
          arguments: {bonuses: (required), memo: (required)}
          places: {bonuses: 1, memo: 2}
        loss:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        observe:
          arguments: {batch: (required)}
          places: {batch: 1}
        relabel:
          arguments: {memo: (required), context: (required)}
          places: {memo: 1, context: 2}
        score:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        set_context:
          arguments: {context: (required)}
          places: {context: 1}
        stand_in_for:
          arguments: {original: (required)}
          places: {original: 1}
        visit:
          arguments: {batch: (required)}
          places: {batch: 1}
        wants_frames:
          arguments: {}
          places: {}
      constants: {context_is_skill: false, context_space: null, loss_needs_memo: false, needs_last_steps: false,
        needs_rendering: false, reads_captions: false, reads_frames: false, sequence_length: 1, takes_float64: false,
        uses_task_value: false, whitens: false}
    Hindsight:
      arguments: {spec: (required), width: 64, horizon: 1, target_decay: 0.9, hindsight_width: 16, negatives: 63,
        trade_off: 0.05, prior_weight: 0.05, critic: product, generator: gaussian}
      places: {spec: 1, width: 2, horizon: 3, target_decay: 4, hindsight_width: 5, negatives: 6, trade_off: 7,
        prior_weight: 8, critic: 9, generator: 10}
      bases: [Module]
      members: [adapt, adversaries, after_step, after_whitening, before_training, begin_episodes, context,
        context_is_skill, context_space, defaults, loss, loss_needs_memo, needs_last_steps, needs_rendering,
        observe, reads_captions, reads_frames, relabel, score, sequence_length, set_context, signature,
        stand_in_for, takes_float64, uses_task_value, variants, visit, waived_rules, wants_frames, whitens]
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
        after_whitening:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        before_training:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        begin_episodes:
          arguments: {states: (required)}
          places: {states: 1}
        context:
          arguments: {}
          places: {}
        loss:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        observe:
          arguments: {batch: (required)}
          places: {batch: 1}
        relabel:
          arguments: {memo: (required), context: (required)}
          places: {memo: 1, context: 2}
        score:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        set_context:
          arguments: {context: (required)}
          places: {context: 1}
        stand_in_for:
          arguments: {original: (required)}
          places: {original: 1}
        visit:
          arguments: {batch: (required)}
          places: {batch: 1}
        wants_frames:
          arguments: {}
          places: {}
      constants: {context_is_skill: false, context_space: null, loss_needs_memo: false, needs_last_steps: false,
        needs_rendering: false, reads_captions: false, reads_frames: false, sequence_length: 1, takes_float64: false,
        uses_task_value: false, whitens: true}
    ICM:
      arguments: {spec: (required), width: 64, forward_share: 0.2, detach_features: true, networks: small}
      places: {spec: 1, width: 2, forward_share: 3, detach_features: 4, networks: 5}
      bases: [Module]
      members: [adapt, adversaries, after_step, after_whitening, before_training, begin_episodes, context,
        context_is_skill, context_space, defaults, loss, loss_needs_memo, needs_last_steps, needs_rendering,
        observe, reads_captions, reads_frames, relabel, score, sequence_length, set_context, signature,
        stand_in_for, takes_float64, uses_task_value, variants, visit, waived_rules, wants_frames, whitens]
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
        after_whitening:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        before_training:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        begin_episodes:
          arguments: {states: (required)}
          places: {states: 1}
        context:
          arguments: {}
          places: {}
        loss:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        observe:
          arguments: {batch: (required)}
          places: {batch: 1}
        relabel:
          arguments: {memo: (required), context: (required)}
          places: {memo: 1, context: 2}
        score:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        set_context:
          arguments: {context: (required)}
          places: {context: 1}
        stand_in_for:
          arguments: {original: (required)}
          places: {original: 1}
        visit:
          arguments: {batch: (required)}
          places: {batch: 1}
        wants_frames:
          arguments: {}
          places: {}
      constants: {context_is_skill: false, context_space: null, loss_needs_memo: false, needs_last_steps: false,
        needs_rendering: false, reads_captions: false, reads_frames: false, sequence_length: 1, takes_float64: false,
        uses_task_value: false, whitens: true}
    IRRL:
      arguments: {spec: (required), skills: 8, skill_steps: null, every_step: true, skill: null}
      places: {spec: 1, skills: 2, skill_steps: 3, every_step: 4, skill: 5}
      bases: [Module]
      members: [adapt, adversaries, after_step, after_whitening, before_training, begin_episodes, context,
        context_is_skill, context_space, defaults, loss, loss_needs_memo, merge_ranks, needs_last_steps,
        needs_rendering, note, observe, reads_captions, reads_frames, relabel, score, sequence_length,
        set_context, signature, stand_in_for, takes_float64, uses_task_value, variants, visit, waived_rules,
        wants_frames, whitens]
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
        after_whitening:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        before_training:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        begin_episodes:
          arguments: {states: (required)}
          places: {states: 1}
        context:
          arguments: {}
          places: {}
        loss:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        merge_ranks:
          arguments: {}
          places: {}
        note:
          arguments: {batch: (required), time: (required), skill: (required)}
          places: {batch: 1, time: 2, skill: 3}
        observe:
          arguments: {batch: (required)}
          places: {batch: 1}
        relabel:
          arguments: {memo: (required), context: (required)}
          places: {memo: 1, context: 2}
        score:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        set_context:
          arguments: {context: (required)}
          places: {context: 1}
        stand_in_for:
          arguments: {original: (required)}
          places: {original: 1}
        visit:
          arguments: {batch: (required)}
          places: {batch: 1}
        wants_frames:
          arguments: {}
          places: {}
      constants: {context_is_skill: true, context_space: null, loss_needs_memo: true, needs_last_steps: false,
        needs_rendering: false, reads_captions: false, reads_frames: false, sequence_length: 1, takes_float64: false,
        uses_task_value: false, whitens: true}
    IW:
      arguments: {spec: (required), width: 16, bin_width: 0.25, capacity: 8192}
      places: {spec: 1, width: 2, bin_width: 3, capacity: 4}
      bases: [Module]
      members: [adapt, adversaries, after_step, after_whitening, before_training, begin_episodes, context,
        context_is_skill, context_space, defaults, loss, loss_needs_memo, needs_last_steps, needs_rendering,
        observe, reads_captions, reads_frames, relabel, score, sequence_length, set_context, signature,
        stand_in_for, takes_float64, uses_task_value, variants, visit, waived_rules, wants_frames, whitens]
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
        after_whitening:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        before_training:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        begin_episodes:
          arguments: {states: (required)}
          places: {states: 1}
        context:
          arguments: {}
          places: {}
        loss:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        observe:
          arguments: {batch: (required)}
          places: {batch: 1}
        relabel:
          arguments: {memo: (required), context: (required)}
          places: {memo: 1, context: 2}
        score:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        set_context:
          arguments: {context: (required)}
          places: {context: 1}
        stand_in_for:
          arguments: {original: (required)}
          places: {original: 1}
        visit:
          arguments: {batch: (required)}
          places: {batch: 1}
        wants_frames:
          arguments: {}
          places: {}
      constants: {context_is_skill: false, context_space: null, loss_needs_memo: false, needs_last_steps: false,
        needs_rendering: false, reads_captions: false, reads_frames: false, sequence_length: 1, takes_float64: false,
        uses_task_value: false, whitens: true}
    Judge:
      arguments: {spec: (required), objective: Explore the world and make progress in the game., threshold: 0.0,
        repeats: false, max_bytes: 1500, model: google/flan-t5-base, prompt: null, cache: null, max_queries: 100000}
      places: {spec: 1, objective: 2, threshold: 3, repeats: 4, max_bytes: 5, model: 6, prompt: 7, cache: 8,
        max_queries: 9}
      bases: [Module]
      members: [adapt, adversaries, after_step, after_whitening, before_training, begin_episodes, context,
        context_is_skill, context_space, defaults, loss, loss_needs_memo, needs_last_steps, needs_rendering,
        observe, reads_captions, reads_frames, relabel, score, sequence_length, set_context, signature,
        stand_in_for, takes_float64, uses_task_value, variants, visit, waived_rules, wants_frames, whitens]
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
        after_whitening:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        before_training:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        begin_episodes:
          arguments: {states: (required)}
          places: {states: 1}
        context:
          arguments: {}
          places: {}
        loss:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        observe:
          arguments: {batch: (required)}
          places: {batch: 1}
        relabel:
          arguments: {memo: (required), context: (required)}
          places: {memo: 1, context: 2}
        score:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        set_context:
          arguments: {context: (required)}
          places: {context: 1}
        stand_in_for:
          arguments: {original: (required)}
          places: {original: 1}
        visit:
          arguments: {batch: (required)}
          places: {batch: 1}
        wants_frames:
          arguments: {}
          places: {}
      constants: {context_is_skill: false, context_space: null, loss_needs_memo: false, needs_last_steps: true,
        needs_rendering: false, reads_captions: true, reads_frames: false, sequence_length: 1, takes_float64: false,
        uses_task_value: false, whitens: false}
    LaRe:
      arguments: {spec: (required), factors: null, names: null, constants: null, steps: 64, capacity: null}
      places: {spec: 1, factors: 2, names: 3, constants: 4, steps: 5, capacity: 6}
      bases: [Module]
      members: [adapt, adversaries, after_step, after_whitening, before_training, begin_episodes, context,
        context_is_skill, context_space, defaults, factors, loss, loss_needs_memo, merge_ranks, needs_last_steps,
        needs_rendering, observe, reads_captions, reads_frames, relabel, score, sequence_length, set_context,
        signature, stand_in_for, takes_float64, uses_task_value, variants, visit, waived_rules, wants_frames,
        whitens]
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
        after_whitening:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        before_training:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        begin_episodes:
          arguments: {states: (required)}
          places: {states: 1}
        context:
          arguments: {}
          places: {}
        factors:
          arguments: {batch: (required)}
          places: {batch: 1}
        loss:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        merge_ranks:
          arguments: {}
          places: {}
        observe:
          arguments: {batch: (required)}
          places: {batch: 1}
        relabel:
          arguments: {memo: (required), context: (required)}
          places: {memo: 1, context: 2}
        score:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        set_context:
          arguments: {context: (required)}
          places: {context: 1}
        stand_in_for:
          arguments: {original: (required)}
          places: {original: 1}
        visit:
          arguments: {batch: (required)}
          places: {batch: 1}
        wants_frames:
          arguments: {}
          places: {}
      constants: {context_is_skill: false, context_space: null, loss_needs_memo: false, needs_last_steps: true,
        needs_rendering: false, reads_captions: false, reads_frames: false, sequence_length: 1, takes_float64: false,
        uses_task_value: false, whitens: false}
    METRA:
      arguments: {spec: (required), width: 2, skills: null, skill_steps: null, skill: null, multiplier: 30.0,
        capacity: null}
      places: {spec: 1, width: 2, skills: 3, skill_steps: 4, skill: 5, multiplier: 6, capacity: 7}
      bases: [Module]
      members: [adapt, adversaries, after_step, after_whitening, before_training, begin_episodes, context,
        context_is_skill, context_space, defaults, loss, loss_needs_memo, merge_ranks, needs_last_steps,
        needs_rendering, note, observe, reads_captions, reads_frames, relabel, score, sequence_length,
        set_context, signature, stand_in_for, takes_float64, uses_task_value, variants, visit, waived_rules,
        wants_frames, whitens]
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
        after_whitening:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        before_training:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        begin_episodes:
          arguments: {states: (required)}
          places: {states: 1}
        context:
          arguments: {}
          places: {}
        loss:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        merge_ranks:
          arguments: {}
          places: {}
        note:
          arguments: {batch: (required), time: (required), skill: (required)}
          places: {batch: 1, time: 2, skill: 3}
        observe:
          arguments: {batch: (required)}
          places: {batch: 1}
        relabel:
          arguments: {memo: (required), context: (required)}
          places: {memo: 1, context: 2}
        score:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        set_context:
          arguments: {context: (required)}
          places: {context: 1}
        stand_in_for:
          arguments: {original: (required)}
          places: {original: 1}
        visit:
          arguments: {batch: (required)}
          places: {batch: 1}
        wants_frames:
          arguments: {}
          places: {}
      constants: {context_is_skill: true, context_space: null, loss_needs_memo: true, needs_last_steps: false,
        needs_rendering: false, reads_captions: false, reads_frames: false, sequence_length: 1, takes_float64: false,
        uses_task_value: false, whitens: true}
    Motif:
      arguments: {spec: (required), fitted: (required), quantile: 0.5, count_exponent: 3.0, capacity: 2048}
      places: {spec: 1, fitted: 2, quantile: 3, count_exponent: 4, capacity: 5}
      bases: [Module]
      members: [adapt, adversaries, after_step, after_whitening, before_training, begin_episodes, context,
        context_is_skill, context_space, defaults, loss, loss_needs_memo, needs_last_steps, needs_rendering,
        observe, reads_captions, reads_frames, relabel, score, sequence_length, set_context, signature,
        stand_in_for, takes_float64, uses_task_value, variants, visit, waived_rules, wants_frames, whitens]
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
        after_whitening:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        before_training:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        begin_episodes:
          arguments: {states: (required)}
          places: {states: 1}
        context:
          arguments: {}
          places: {}
        loss:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        observe:
          arguments: {batch: (required)}
          places: {batch: 1}
        relabel:
          arguments: {memo: (required), context: (required)}
          places: {memo: 1, context: 2}
        score:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        set_context:
          arguments: {context: (required)}
          places: {context: 1}
        stand_in_for:
          arguments: {original: (required)}
          places: {original: 1}
        visit:
          arguments: {batch: (required)}
          places: {batch: 1}
        wants_frames:
          arguments: {}
          places: {}
      constants: {context_is_skill: false, context_space: null, loss_needs_memo: false, needs_last_steps: false,
        needs_rendering: false, reads_captions: true, reads_frames: false, sequence_length: 1, takes_float64: false,
        uses_task_value: false, whitens: false}
    NGU:
      arguments: {spec: (required), max_factor: 5.0, networks: small, '**': any}
      places: {spec: 1}
      bases: [Module]
      members: [adapt, adversaries, after_step, after_whitening, before_training, begin_episodes, context,
        context_is_skill, context_space, defaults, factor, loss, loss_needs_memo, needs_last_steps, needs_rendering,
        observe, reads_captions, reads_frames, relabel, score, sequence_length, set_context, signature,
        stand_in_for, takes_float64, uses_task_value, variants, visit, waived_rules, wants_frames, whitens]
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
        after_whitening:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        before_training:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        begin_episodes:
          arguments: {states: (required)}
          places: {states: 1}
        context:
          arguments: {}
          places: {}
        factor:
          arguments: {error: (required), mean: (required), deviation: (required)}
          places: {error: 1, mean: 2, deviation: 3}
        loss:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        observe:
          arguments: {batch: (required)}
          places: {batch: 1}
        relabel:
          arguments: {memo: (required), context: (required)}
          places: {memo: 1, context: 2}
        score:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        set_context:
          arguments: {context: (required)}
          places: {context: 1}
        stand_in_for:
          arguments: {original: (required)}
          places: {original: 1}
        visit:
          arguments: {batch: (required)}
          places: {batch: 1}
        wants_frames:
          arguments: {}
          places: {}
      constants: {context_is_skill: false, context_space: null, loss_needs_memo: false, needs_last_steps: false,
        needs_rendering: false, reads_captions: false, reads_frames: false, sequence_length: 1, takes_float64: false,
        uses_task_value: false, whitens: true}
    NGUPlusRE3:
      arguments: {spec: (required), fusion: sum}
      places: {spec: 1, fusion: 2}
      bases: [Module]
      members: [adapt, adversaries, after_step, after_whitening, before_training, begin_episodes, centered_members,
        context, context_is_skill, context_space, defaults, fuse, loss, loss_needs_memo, needs_last_steps,
        needs_rendering, observe, reads_captions, reads_frames, relabel, score, sequence_length, set_context,
        signature, stand_in_for, takes_float64, uses_task_value, variants, visit, waived_rules, wants_frames,
        whitens]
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
        after_whitening:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        before_training:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        begin_episodes:
          arguments: {states: (required)}
          places: {states: 1}
        centered_members:
          arguments: {}
          places: {}
        context:
          arguments: {}
          places: {}
        fuse:
          arguments: {bonuses: (required), memo: (required)}
          places: {bonuses: 1, memo: 2}
        loss:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        observe:
          arguments: {batch: (required)}
          places: {batch: 1}
        relabel:
          arguments: {memo: (required), context: (required)}
          places: {memo: 1, context: 2}
        score:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        set_context:
          arguments: {context: (required)}
          places: {context: 1}
        stand_in_for:
          arguments: {original: (required)}
          places: {original: 1}
        visit:
          arguments: {batch: (required)}
          places: {batch: 1}
        wants_frames:
          arguments: {}
          places: {}
      constants: {context_is_skill: false, context_space: null, loss_needs_memo: false, needs_last_steps: false,
        needs_rendering: false, reads_captions: false, reads_frames: false, sequence_length: 1, takes_float64: false,
        uses_task_value: false, whitens: false}
    NovelD:
      arguments: {spec: (required), width: 64, alpha: 0.5, first_visit: true, capacity: 4096, networks: small}
      places: {spec: 1, width: 2, alpha: 3, first_visit: 4, capacity: 5, networks: 6}
      bases: [Module]
      members: [adapt, adversaries, after_step, after_whitening, before_training, begin_episodes, context,
        context_is_skill, context_space, defaults, loss, loss_needs_memo, needs_last_steps, needs_rendering,
        observe, reads_captions, reads_frames, relabel, score, sequence_length, set_context, signature,
        stand_in_for, takes_float64, uses_task_value, variants, visit, waived_rules, wants_frames, whitens]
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
        after_whitening:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        before_training:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        begin_episodes:
          arguments: {states: (required)}
          places: {states: 1}
        context:
          arguments: {}
          places: {}
        loss:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        observe:
          arguments: {batch: (required)}
          places: {batch: 1}
        relabel:
          arguments: {memo: (required), context: (required)}
          places: {memo: 1, context: 2}
        score:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        set_context:
          arguments: {context: (required)}
          places: {context: 1}
        stand_in_for:
          arguments: {original: (required)}
          places: {original: 1}
        visit:
          arguments: {batch: (required)}
          places: {batch: 1}
        wants_frames:
          arguments: {}
          places: {}
      constants: {context_is_skill: false, context_space: null, loss_needs_memo: false, needs_last_steps: false,
        needs_rendering: false, reads_captions: false, reads_frames: false, sequence_length: 1, takes_float64: false,
        uses_task_value: false, whitens: true}
    ONI:
      arguments: {spec: (required), objective: Explore the world and make progress in the game., variant: classification,
        quantile: 0.5, threshold: null, compare: scores, count_exponent: 3.0, synchronous: false, queue_size: 10000,
        batch_queries: 100, max_captions: 100000, capacity: 2048, model: google/flan-t5-base, prompt: null,
        cache: null, max_queries: 100000, calibrate: false}
      places: {spec: 1, objective: 2, variant: 3, quantile: 4, threshold: 5, compare: 6, count_exponent: 7,
        synchronous: 8, queue_size: 9, batch_queries: 10, max_captions: 11, capacity: 12, model: 13, prompt: 14,
        cache: 15, max_queries: 16, calibrate: 17}
      bases: [Module]
      members: [adapt, adversaries, after_step, after_whitening, before_training, begin_episodes, context,
        context_is_skill, context_space, defaults, loss, loss_needs_memo, needs_last_steps, needs_rendering,
        observe, reads_captions, reads_frames, relabel, score, sequence_length, set_context, signature,
        stand_in_for, takes_float64, uses_task_value, variants, visit, waived_rules, wants_frames, whitens]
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
        after_whitening:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        before_training:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        begin_episodes:
          arguments: {states: (required)}
          places: {states: 1}
        context:
          arguments: {}
          places: {}
        loss:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        observe:
          arguments: {batch: (required)}
          places: {batch: 1}
        relabel:
          arguments: {memo: (required), context: (required)}
          places: {memo: 1, context: 2}
        score:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        set_context:
          arguments: {context: (required)}
          places: {context: 1}
        stand_in_for:
          arguments: {original: (required)}
          places: {original: 1}
        visit:
          arguments: {batch: (required)}
          places: {batch: 1}
        wants_frames:
          arguments: {}
          places: {}
      constants: {context_is_skill: false, context_space: null, loss_needs_memo: true, needs_last_steps: false,
        needs_rendering: false, reads_captions: true, reads_frames: false, sequence_length: 1, takes_float64: false,
        uses_task_value: false, whitens: false}
    PseudoCounts:
      arguments: {spec: (required), width: 32, k: 10, kernel_epsilon: 0.0001, capacity: 1024, networks: small}
      places: {spec: 1, width: 2, k: 3, kernel_epsilon: 4, capacity: 5, networks: 6}
      bases: [Module]
      members: [adapt, adversaries, after_step, after_whitening, before_training, begin_episodes, context,
        context_is_skill, context_space, defaults, loss, loss_needs_memo, needs_last_steps, needs_rendering,
        observe, reads_captions, reads_frames, relabel, score, sequence_length, set_context, signature,
        stand_in_for, takes_float64, uses_task_value, variants, visit, waived_rules, wants_frames, whitens]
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
        after_whitening:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        before_training:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        begin_episodes:
          arguments: {states: (required)}
          places: {states: 1}
        context:
          arguments: {}
          places: {}
        loss:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        observe:
          arguments: {batch: (required)}
          places: {batch: 1}
        relabel:
          arguments: {memo: (required), context: (required)}
          places: {memo: 1, context: 2}
        score:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        set_context:
          arguments: {context: (required)}
          places: {context: 1}
        stand_in_for:
          arguments: {original: (required)}
          places: {original: 1}
        visit:
          arguments: {batch: (required)}
          places: {batch: 1}
        wants_frames:
          arguments: {}
          places: {}
      constants: {context_is_skill: false, context_space: null, loss_needs_memo: false, needs_last_steps: false,
        needs_rendering: false, reads_captions: false, reads_frames: false, sequence_length: 1, takes_float64: false,
        uses_task_value: false, whitens: true}
    RDD:
      arguments: {spec: (required), width: null, sigma: 1.0, replay_size: null, networks: small}
      places: {spec: 1, width: 2, sigma: 3, replay_size: 4, networks: 5}
      bases: [Module]
      members: [adapt, adversaries, after_step, after_whitening, before_training, begin_episodes, context,
        context_is_skill, context_space, defaults, loss, loss_needs_memo, needs_last_steps, needs_rendering,
        observe, reads_captions, reads_frames, relabel, score, sequence_length, set_context, signature,
        stand_in_for, takes_float64, uses_task_value, variants, visit, waived_rules, wants_frames, whitens]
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
        after_whitening:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        before_training:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        begin_episodes:
          arguments: {states: (required)}
          places: {states: 1}
        context:
          arguments: {}
          places: {}
        loss:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        observe:
          arguments: {batch: (required)}
          places: {batch: 1}
        relabel:
          arguments: {memo: (required), context: (required)}
          places: {memo: 1, context: 2}
        score:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        set_context:
          arguments: {context: (required)}
          places: {context: 1}
        stand_in_for:
          arguments: {original: (required)}
          places: {original: 1}
        visit:
          arguments: {batch: (required)}
          places: {batch: 1}
        wants_frames:
          arguments: {}
          places: {}
      constants: {context_is_skill: false, context_space: null, loss_needs_memo: false, needs_last_steps: false,
        needs_rendering: false, reads_captions: false, reads_frames: false, sequence_length: 1, takes_float64: false,
        uses_task_value: false, whitens: true}
    RE3:
      arguments: {spec: (required), width: 32, k: 3, average: false, capacity: 2048, episodic: false}
      places: {spec: 1, width: 2, k: 3, average: 4, capacity: 5, episodic: 6}
      bases: [Module]
      members: [adapt, adversaries, after_step, after_whitening, before_training, begin_episodes, context,
        context_is_skill, context_space, defaults, loss, loss_needs_memo, needs_last_steps, needs_rendering,
        observe, reads_captions, reads_frames, relabel, score, sequence_length, set_context, signature,
        stand_in_for, takes_float64, uses_task_value, variants, visit, waived_rules, wants_frames, whitens]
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
        after_whitening:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        before_training:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        begin_episodes:
          arguments: {states: (required)}
          places: {states: 1}
        context:
          arguments: {}
          places: {}
        loss:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        observe:
          arguments: {batch: (required)}
          places: {batch: 1}
        relabel:
          arguments: {memo: (required), context: (required)}
          places: {memo: 1, context: 2}
        score:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        set_context:
          arguments: {context: (required)}
          places: {context: 1}
        stand_in_for:
          arguments: {original: (required)}
          places: {original: 1}
        visit:
          arguments: {batch: (required)}
          places: {batch: 1}
        wants_frames:
          arguments: {}
          places: {}
      constants: {context_is_skill: false, context_space: null, loss_needs_memo: false, needs_last_steps: false,
        needs_rendering: false, reads_captions: false, reads_frames: false, sequence_length: 1, takes_float64: false,
        uses_task_value: false, whitens: true}
    RIDE:
      arguments: {spec: (required), width: 64, forward_weight: 10.0, inverse_weight: 0.1, capacity: 4096,
        networks: small}
      places: {spec: 1, width: 2, forward_weight: 3, inverse_weight: 4, capacity: 5, networks: 6}
      bases: [Module]
      members: [adapt, adversaries, after_step, after_whitening, before_training, begin_episodes, context,
        context_is_skill, context_space, defaults, loss, loss_needs_memo, needs_last_steps, needs_rendering,
        observe, reads_captions, reads_frames, relabel, score, sequence_length, set_context, signature,
        stand_in_for, takes_float64, uses_task_value, variants, visit, waived_rules, wants_frames, whitens]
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
        after_whitening:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        before_training:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        begin_episodes:
          arguments: {states: (required)}
          places: {states: 1}
        context:
          arguments: {}
          places: {}
        loss:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        observe:
          arguments: {batch: (required)}
          places: {batch: 1}
        relabel:
          arguments: {memo: (required), context: (required)}
          places: {memo: 1, context: 2}
        score:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        set_context:
          arguments: {context: (required)}
          places: {context: 1}
        stand_in_for:
          arguments: {original: (required)}
          places: {original: 1}
        visit:
          arguments: {batch: (required)}
          places: {batch: 1}
        wants_frames:
          arguments: {}
          places: {}
      constants: {context_is_skill: false, context_space: null, loss_needs_memo: false, needs_last_steps: false,
        needs_rendering: false, reads_captions: false, reads_frames: false, sequence_length: 1, takes_float64: false,
        uses_task_value: false, whitens: true}
    RLE:
      arguments: {spec: (required), width: 4, skill_steps: 500, skill: null}
      places: {spec: 1, width: 2, skill_steps: 3, skill: 4}
      bases: [Module]
      members: [adapt, adversaries, after_step, after_whitening, before_training, begin_episodes, context,
        context_is_skill, context_space, defaults, loss, loss_needs_memo, merge_ranks, needs_last_steps,
        needs_rendering, note, observe, reads_captions, reads_frames, relabel, score, sequence_length,
        set_context, signature, stand_in_for, takes_float64, uses_task_value, variants, visit, waived_rules,
        wants_frames, whitens]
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
        after_whitening:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        before_training:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        begin_episodes:
          arguments: {states: (required)}
          places: {states: 1}
        context:
          arguments: {}
          places: {}
        loss:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        merge_ranks:
          arguments: {}
          places: {}
        note:
          arguments: {batch: (required), time: (required), skill: (required)}
          places: {batch: 1, time: 2, skill: 3}
        observe:
          arguments: {batch: (required)}
          places: {batch: 1}
        relabel:
          arguments: {memo: (required), context: (required)}
          places: {memo: 1, context: 2}
        score:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        set_context:
          arguments: {context: (required)}
          places: {context: 1}
        stand_in_for:
          arguments: {original: (required)}
          places: {original: 1}
        visit:
          arguments: {batch: (required)}
          places: {batch: 1}
        wants_frames:
          arguments: {}
          places: {}
      constants: {context_is_skill: true, context_space: null, loss_needs_memo: false, needs_last_steps: false,
        needs_rendering: false, reads_captions: false, reads_frames: false, sequence_length: 1, takes_float64: false,
        uses_task_value: false, whitens: true}
    RLVLMF:
      arguments: {spec: (required), goal: (required), model: google/siglip-base-patch16-224, frames: null,
        max_frames: 500, frame_every: 50, pairs_per_frame: 4, networks: 3, enough_accuracy: 0.97, prompt: null,
        both_orders: true, baseline: null, negatives: null, margin: 0.0, cache: null, max_queries: 100000}
      places: {spec: 1, goal: 2, model: 3, frames: 4, max_frames: 5, frame_every: 6, pairs_per_frame: 7,
        networks: 8, enough_accuracy: 9, prompt: 10, both_orders: 11, baseline: 12, negatives: 13, margin: 14,
        cache: 15, max_queries: 16}
      bases: [Module]
      members: [adapt, adversaries, after_step, after_whitening, before_training, begin_episodes, books,
        context, context_is_skill, context_space, defaults, labels, loss, loss_needs_memo, needs_last_steps,
        needs_rendering, observe, pairs, reads_captions, reads_frames, relabel, score, sequence_length,
        set_context, signature, stand_in_for, takes_float64, uses_task_value, variants, visit, waived_rules,
        wants_frames, whitens]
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
        after_whitening:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        before_training:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        begin_episodes:
          arguments: {states: (required)}
          places: {states: 1}
        context:
          arguments: {}
          places: {}
        loss:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        observe:
          arguments: {batch: (required)}
          places: {batch: 1}
        relabel:
          arguments: {memo: (required), context: (required)}
          places: {memo: 1, context: 2}
        score:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        set_context:
          arguments: {context: (required)}
          places: {context: 1}
        stand_in_for:
          arguments: {original: (required)}
          places: {original: 1}
        visit:
          arguments: {batch: (required)}
          places: {batch: 1}
        wants_frames:
          arguments: {}
          places: {}
      constants: {context_is_skill: false, context_space: null, loss_needs_memo: false, needs_last_steps: false,
        needs_rendering: false, reads_captions: false, reads_frames: true, sequence_length: 1, takes_float64: false,
        uses_task_value: false, whitens: true}
    RND:
      arguments: {spec: (required), width: null, networks: small}
      places: {spec: 1, width: 2, networks: 3}
      bases: [Module]
      members: [adapt, adversaries, after_step, after_whitening, before_training, begin_episodes, context,
        context_is_skill, context_space, defaults, loss, loss_needs_memo, needs_last_steps, needs_rendering,
        observe, reads_captions, reads_frames, relabel, score, sequence_length, set_context, signature,
        stand_in_for, takes_float64, uses_task_value, variants, visit, waived_rules, wants_frames, whitens]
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
        after_whitening:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        before_training:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        begin_episodes:
          arguments: {states: (required)}
          places: {states: 1}
        context:
          arguments: {}
          places: {}
        loss:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        observe:
          arguments: {batch: (required)}
          places: {batch: 1}
        relabel:
          arguments: {memo: (required), context: (required)}
          places: {memo: 1, context: 2}
        score:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        set_context:
          arguments: {context: (required)}
          places: {context: 1}
        stand_in_for:
          arguments: {original: (required)}
          places: {original: 1}
        visit:
          arguments: {batch: (required)}
          places: {batch: 1}
        wants_frames:
          arguments: {}
          places: {}
      constants: {context_is_skill: false, context_space: null, loss_needs_memo: false, needs_last_steps: false,
        needs_rendering: false, reads_captions: false, reads_frames: false, sequence_length: 1, takes_float64: false,
        uses_task_value: false, whitens: true}
    TLDR:
      arguments: {spec: (required), width: 4, k: 12, multiplier: 30.0, capacity: null}
      places: {spec: 1, width: 2, k: 3, multiplier: 4, capacity: 5}
      bases: [Module]
      members: [adapt, adversaries, after_step, after_whitening, before_training, begin_episodes, context,
        context_is_skill, context_space, defaults, loss, loss_needs_memo, needs_last_steps, needs_rendering,
        observe, reads_captions, reads_frames, relabel, remoteness, score, sequence_length, set_context,
        signature, stand_in_for, takes_float64, uses_task_value, variants, visit, waived_rules, wants_frames,
        whitens]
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
        after_whitening:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        before_training:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        begin_episodes:
          arguments: {states: (required)}
          places: {states: 1}
        context:
          arguments: {}
          places: {}
        loss:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        observe:
          arguments: {batch: (required)}
          places: {batch: 1}
        relabel:
          arguments: {memo: (required), context: (required)}
          places: {memo: 1, context: 2}
        remoteness:
          arguments: {features: (required)}
          places: {features: 1}
        score:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        set_context:
          arguments: {context: (required)}
          places: {context: 1}
        stand_in_for:
          arguments: {original: (required)}
          places: {original: 1}
        visit:
          arguments: {batch: (required)}
          places: {batch: 1}
        wants_frames:
          arguments: {}
          places: {}
      constants: {context_is_skill: false, context_space: null, loss_needs_memo: false, needs_last_steps: false,
        needs_rendering: false, reads_captions: false, reads_frames: false, sequence_length: 1, takes_float64: false,
        uses_task_value: false, whitens: true}
    VLM:
      arguments: {spec: (required), goal: (required), form: vlm_rm, baseline: null, negatives: null, alpha: 0.5,
        temperature: null, threshold: 0.5, bounds: null, factor: null, frames: null, distill: null, frame_every: 50,
        model: google/siglip-base-patch16-224, cache: null}
      places: {spec: 1, goal: 2, form: 3, baseline: 4, negatives: 5, alpha: 6, temperature: 7, threshold: 8,
        bounds: 9, factor: 10, frames: 11, distill: 12, frame_every: 13, model: 14, cache: 15}
      bases: [Module]
      members: [adapt, adversaries, after_step, after_whitening, before_training, begin_episodes, context,
        context_is_skill, context_space, defaults, loss, loss_needs_memo, needs_last_steps, needs_rendering,
        observe, reads_captions, reads_frames, relabel, score, sequence_length, set_context, signature,
        stand_in_for, takes_float64, uses_task_value, variants, visit, waived_rules, wants_frames, whitens]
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
        after_whitening:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        before_training:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        begin_episodes:
          arguments: {states: (required)}
          places: {states: 1}
        context:
          arguments: {}
          places: {}
        loss:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        observe:
          arguments: {batch: (required)}
          places: {batch: 1}
        relabel:
          arguments: {memo: (required), context: (required)}
          places: {memo: 1, context: 2}
        score:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        set_context:
          arguments: {context: (required)}
          places: {context: 1}
        stand_in_for:
          arguments: {original: (required)}
          places: {original: 1}
        visit:
          arguments: {batch: (required)}
          places: {batch: 1}
        wants_frames:
          arguments: {}
          places: {}
      constants: {context_is_skill: false, context_space: null, loss_needs_memo: false, needs_last_steps: false,
        needs_rendering: false, reads_captions: false, reads_frames: true, sequence_length: 1, takes_float64: false,
        uses_task_value: false, whitens: true}
  wanderlust.intrinsic.parts:
    ATARI_LAYERS: {}
    Carry:
      arguments: {num_envs: (required)}
      places: {num_envs: 1, '*': 2}
      bases: [Module]
      members: [advance, reset]
      methods:
        advance:
          arguments: {step: (required), inputs: (required), batch: (required)}
          places: {step: 1, inputs: 2, batch: 3}
        reset:
          arguments: {mask: (required)}
          places: {mask: 1}
      constants: {}
    Combination:
      arguments: {spec: (required), members: (required), member_normalize: centered}
      places: {spec: 1, members: 2, member_normalize: 3}
      bases: [Module]
      members: [adapt, adversaries, after_step, after_whitening, before_training, begin_episodes, centered_members,
        context, context_is_skill, context_space, defaults, fuse, loss, loss_needs_memo, needs_last_steps,
        needs_rendering, observe, reads_captions, reads_frames, relabel, score, sequence_length, set_context,
        signature, stand_in_for, takes_float64, uses_task_value, variants, visit, waived_rules, wants_frames,
        whitens]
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
        after_whitening:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        before_training:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        begin_episodes:
          arguments: {states: (required)}
          places: {states: 1}
        centered_members:
          arguments: {}
          places: {}
        context:
          arguments: {}
          places: {}
        fuse:
          arguments: {bonuses: (required), memo: (required)}
          places: {bonuses: 1, memo: 2}
        loss:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        observe:
          arguments: {batch: (required)}
          places: {batch: 1}
        relabel:
          arguments: {memo: (required), context: (required)}
          places: {memo: 1, context: 2}
        score:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        set_context:
          arguments: {context: (required)}
          places: {context: 1}
        stand_in_for:
          arguments: {original: (required)}
          places: {original: 1}
        visit:
          arguments: {batch: (required)}
          places: {batch: 1}
        wants_frames:
          arguments: {}
          places: {}
      constants: {context_is_skill: false, context_space: null, loss_needs_memo: false, needs_last_steps: false,
        needs_rendering: false, reads_captions: false, reads_frames: false, sequence_length: 1, takes_float64: false,
        uses_task_value: false, whitens: false}
    Convolutions:
      arguments: {layers: (required), activation: relu, grid_scale: null, newest_frame: false, clip: null}
      places: {layers: 1, activation: 2, grid_scale: 3, newest_frame: 4, clip: 5}
      bases: []
      members: [activation, clip, encoder, fits, grid_scale, layers, newest_frame]
      methods:
        encoder:
          arguments: {spec: (required), frozen: false}
          places: {spec: 1, '*': 2}
        fits:
          arguments: {spec: (required)}
          places: {spec: 1}
      constants: {activation: relu, clip: null, grid_scale: null, newest_frame: false}
    Count: {}
    CountTable:
      arguments: {capacity: (required), tables: 1, evicts: true}
      places: {capacity: 1, tables: 2, evicts: 3}
      bases: [Module]
      members: [add, clear, locate]
      methods:
        add:
          arguments: {keys: (required), active: (required), table: (required), generation: (required),
            keep: (required)}
          places: {keys: 1, active: 2, table: 3, generation: 4, keep: 5}
        clear:
          arguments: {}
          places: {}
        locate:
          arguments: {keys: (required)}
          places: {keys: 1}
      constants: {}
    Distillation:
      arguments: {spec: (required), width: null, networks: small}
      places: {spec: 1, width: 2, networks: 3}
      bases: [Module]
      members: [distance, distances, forward, mean_squared_error]
      methods:
        distance:
          arguments: {obs: (required)}
          places: {obs: 1}
        distances:
          arguments: {batch: (required)}
          places: {batch: 1}
        forward:
          arguments: {obs: (required)}
          places: {obs: 1}
        mean_squared_error:
          arguments: {obs: (required)}
          places: {obs: 1}
      constants: {}
    Ellipse:
      arguments: {num_envs: (required), width: (required), ridge: (required)}
      places: {num_envs: 1, width: 2, ridge: 3}
      bases: [Module]
      members: [add, reset]
      methods:
        add:
          arguments: {features: (required), first: (required), valid: (required), time: (required)}
          places: {features: 1, first: 2, valid: 3, time: 4}
        reset:
          arguments: {mask: (required)}
          places: {mask: 1}
      constants: {}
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
    EpisodeClock:
      arguments: {num_envs: (required)}
      places: {num_envs: 1}
      bases: [Module]
      members: [advance, reset]
      methods:
        advance:
          arguments: {batch: (required)}
          places: {batch: 1}
        reset:
          arguments: {mask: (required)}
          places: {mask: 1}
      constants: {}
    EpisodeHistory:
      arguments: {num_envs: (required), width: (required), capacity: (required)}
      places: {num_envs: 1, width: 2, capacity: 3}
      bases: [Module]
      members: [compare, reset]
      methods:
        compare:
          arguments: {batch: (required), entries: (required), queries: (required), comparison: (required)}
          places: {batch: 1, entries: 2, queries: 3, comparison: 4}
        reset:
          arguments: {mask: (required)}
          places: {mask: 1}
      constants: {}
    EpisodeTime:
      arguments: {episode: (required), step: (required), start: (required)}
      places: {episode: 1, step: 2, start: 3}
      bases: [tuple]
      members: [episode, start, step]
      methods: {}
      constants: {}
      fields: episode, step, start
    EpisodicCounts:
      arguments: {spec: (required), capacity: 4096, keys: null}
      places: {spec: 1, capacity: 2, keys: 3}
      bases: [Module]
      members: [add]
      methods:
        add:
          arguments: {batch: (required)}
          places: {batch: 1}
      constants: {}
    FeatureWhitening:
      arguments: {width: (required)}
      places: {width: 1}
      bases: [Module]
      members: [count, seen, take_in]
      methods:
        take_in:
          arguments: {features: (required), valid: (required)}
          places: {features: 1, valid: 2}
      constants: {}
    Forecasts:
      arguments: {states: (required), alive: (required), targets: (required)}
      places: {states: 1, alive: 2, targets: 3}
      bases: [tuple]
      members: [alive, mean, states, targets]
      methods:
        mean:
          arguments: {values: (required)}
          places: {values: 1}
      constants: {}
      fields: states, alive, targets
    ForwardModel:
      arguments: {actions: (required), width: (required), hidden: (required)}
      places: {actions: 1, width: 2, hidden: 3}
      bases: [Module]
      members: [forward]
      methods:
        forward:
          arguments: {features: (required), action: (required)}
          places: {features: 1, action: 2}
      constants: {}
    Fraction: {}
    Horizon: {}
    InverseModel:
      arguments: {actions: (required), width: (required), hidden: (required)}
      places: {actions: 1, width: 2, hidden: 3}
      bases: [Module]
      members: [loss]
      methods:
        loss:
          arguments: {features: (required), next_features: (required), action: (required)}
          places: {features: 1, next_features: 2, action: 3}
      constants: {}
    LifelongCounts:
      arguments: {capacity: 524288}
      places: {capacity: 1}
      bases: [Module]
      members: [add, clear, forward, merge_ranks]
      methods:
        add:
          arguments: {keys: (required), valid: (required)}
          places: {keys: 1, valid: 2}
        clear:
          arguments: {}
          places: {}
        forward:
          arguments: {keys: (required)}
          places: {keys: 1}
        merge_ranks:
          arguments: {}
          places: {}
      constants: {}
    Members: {}
    Memo: {}
    Method:
      arguments: {spec: null}
      places: {spec: 1}
      bases: [Module]
      members: [adapt, adversaries, after_step, after_whitening, before_training, begin_episodes, context,
        context_is_skill, context_space, defaults, loss, loss_needs_memo, needs_last_steps, needs_rendering,
        observe, reads_captions, reads_frames, relabel, score, sequence_length, set_context, signature,
        stand_in_for, takes_float64, uses_task_value, variants, visit, waived_rules, wants_frames, whitens]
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
        after_whitening:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        before_training:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        begin_episodes:
          arguments: {states: (required)}
          places: {states: 1}
        context:
          arguments: {}
          places: {}
        loss:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        observe:
          arguments: {batch: (required)}
          places: {batch: 1}
        relabel:
          arguments: {memo: (required), context: (required)}
          places: {memo: 1, context: 2}
        score:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        set_context:
          arguments: {context: (required)}
          places: {context: 1}
        stand_in_for:
          arguments: {original: (required)}
          places: {original: 1}
        visit:
          arguments: {batch: (required)}
          places: {batch: 1}
        wants_frames:
          arguments: {}
          places: {}
      constants: {context_is_skill: false, context_space: null, loss_needs_memo: false, needs_last_steps: false,
        needs_rendering: false, reads_captions: false, reads_frames: false, sequence_length: 1, takes_float64: false,
        uses_task_value: false, whitens: true}
    Networks: {}
    NonNegative: {}
    ON_ARRIVAL: {}
    ObservationBuffer:
      arguments: {layout: (required), capacity: (required), usual: (required), reservoir: (required)}
      places: {layout: 1, capacity: 2, usual: 3, reservoir: 4}
      bases: [Module]
      members: [add, add_observations, clear, ids, observations, parts, put, random_slots]
      methods:
        add:
          arguments: {parts: (required), mask: (required)}
          places: {parts: 1, mask: 2}
        add_observations:
          arguments: {obs: (required), mask: (required)}
          places: {obs: 1, mask: 2}
        clear:
          arguments: {}
          places: {}
        observations:
          arguments: {slots: 'slice(None, None, None)'}
          places: {slots: 1}
        put:
          arguments: {parts: (required), ids: (required)}
          places: {parts: 1, ids: 2}
        random_slots:
          arguments: {}
          places: {'*': 1}
      constants: {}
    Positive: {}
    PositiveFraction: {}
    Range:
      arguments: {low: (required), high: .inf, exclude_low: false}
      places: {low: 1, high: 2, exclude_low: 3}
      bases: []
      members: [exclude_low, high, low]
      methods: {}
      constants: {exclude_low: false, high: .inf}
    RankAware:
      arguments: {'**': any}
      places: {'*': 1}
      bases: [Module]
      members: [merge_ranks]
      methods:
        merge_ranks:
          arguments: {}
          places: {}
      constants: {}
    RunningMoments:
      arguments: {horizon: null}
      places: {horizon: 1}
      bases: [Module]
      members: [advance, current, expire, merge_ranks]
      methods:
        advance:
          arguments: {values: (required), valid: (required)}
          places: {values: 1, valid: 2}
        current:
          arguments: {}
          places: {}
        expire:
          arguments: {}
          places: {}
        merge_ranks:
          arguments: {}
          places: {}
      constants: {}
    Several: {}
    Skill: {}
    SkillMethod:
      arguments: {spec: (required), width: (required), discrete: (required), skill_steps: (required),
        skill: (required)}
      places: {spec: 1, width: 2, discrete: 3, skill_steps: 4, skill: 5}
      bases: [Module]
      members: [adapt, adversaries, after_step, after_whitening, before_training, begin_episodes, context,
        context_is_skill, context_space, defaults, loss, loss_needs_memo, merge_ranks, needs_last_steps,
        needs_rendering, note, observe, reads_captions, reads_frames, relabel, score, sequence_length,
        set_context, signature, stand_in_for, takes_float64, uses_task_value, variants, visit, waived_rules,
        wants_frames, whitens]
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
        after_whitening:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        before_training:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        begin_episodes:
          arguments: {states: (required)}
          places: {states: 1}
        context:
          arguments: {}
          places: {}
        loss:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        merge_ranks:
          arguments: {}
          places: {}
        note:
          arguments: {batch: (required), time: (required), skill: (required)}
          places: {batch: 1, time: 2, skill: 3}
        observe:
          arguments: {batch: (required)}
          places: {batch: 1}
        relabel:
          arguments: {memo: (required), context: (required)}
          places: {memo: 1, context: 2}
        score:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        set_context:
          arguments: {context: (required)}
          places: {context: 1}
        stand_in_for:
          arguments: {original: (required)}
          places: {original: 1}
        visit:
          arguments: {batch: (required)}
          places: {batch: 1}
        wants_frames:
          arguments: {}
          places: {}
      constants: {context_is_skill: true, context_space: null, loss_needs_memo: true, needs_last_steps: false,
        needs_rendering: false, reads_captions: false, reads_frames: false, sequence_length: 1, takes_float64: false,
        uses_task_value: false, whitens: true}
    Spec:
      arguments: {'#1': (required), '#2': (required), '#3': (required), keys: null, layout: null, encoder: null,
        hidden: null, cnn: dqn, whiten: vectors, whiten_steps: null, warm_up_steps: 0}
      places: {keys: 4, layout: 5, encoder: 6, hidden: 7, cnn: 8, whiten: 9, whiten_steps: 10, warm_up_steps: 11}
      bases: []
      members: [action_coder, action_leaf, describe, encoder, has_user_encoder, hidden, inherited, num_envs,
        observations]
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
    StateKeys:
      arguments: {spec: (required), simhash_bits: null, use_encoder: false}
      places: {spec: 1, simhash_bits: 2, use_encoder: 3}
      bases: [Module]
      members: []
      methods: {}
      constants: {}
    StepReplay:
      arguments: {layout: (required), observations: (required), note: (required), capacity: (required),
        usual: (required)}
      places: {layout: 1, observations: 2, note: 3, capacity: 4, usual: 5}
      bases: [Module]
      members: [add, add_steps, clear, ids, parts, put, random_slots, read, sample]
      methods:
        add:
          arguments: {parts: (required), mask: (required)}
          places: {parts: 1, mask: 2}
        add_steps:
          arguments: {observations: (required), note: (required), valid: (required)}
          places: {observations: 1, note: 2, valid: 3}
        clear:
          arguments: {}
          places: {}
        put:
          arguments: {parts: (required), ids: (required)}
          places: {parts: 1, ids: 2}
        random_slots:
          arguments: {}
          places: {'*': 1}
        read:
          arguments: {slots: (required)}
          places: {slots: 1}
        sample:
          arguments: {shape: (required)}
          places: {shape: 1}
      constants: {}
    TensorBuffer:
      arguments: {templates: (required), capacity: (required), reservoir: (required)}
      places: {templates: 1, capacity: 2, reservoir: 3}
      bases: [Module]
      members: [add, clear, ids, parts, put, random_slots]
      methods:
        add:
          arguments: {parts: (required), mask: (required)}
          places: {parts: 1, mask: 2}
        clear:
          arguments: {}
          places: {}
        put:
          arguments: {parts: (required), ids: (required)}
          places: {parts: 1, ids: 2}
        random_slots:
          arguments: {}
          places: {'*': 1}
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
    Tree: {}
    VisitSeeds:
      arguments: {num_envs: (required)}
      places: {num_envs: 1}
      bases: [Module]
      members: [draw, merge_ranks, reset]
      methods:
        draw:
          arguments: {batch: (required)}
          places: {batch: 1}
        merge_ranks:
          arguments: {}
          places: {}
        reset:
          arguments: {mask: (required)}
          places: {mask: 1}
      constants: {}
    Width: {}
    WorldModel:
      arguments: {spec: (required), width: (required), horizon: (required), target_decay: (required)}
      places: {spec: 1, width: 2, horizon: 3, target_decay: 4}
      bases: [Module]
      members: [advance, move_target, replay]
      methods:
        advance:
          arguments: {batch: (required)}
          places: {batch: 1}
        move_target:
          arguments: {}
          places: {}
        replay:
          arguments: {batch: (required), before: (required)}
          places: {batch: 1, before: 2}
      constants: {}
    check_size:
      arguments: {what: (required), size_in_bytes: (required)}
      places: {what: 1, size_in_bytes: 2}
    chunk_size:
      arguments: {pairs_each: (required), like: (required)}
      places: {pairs_each: 1, like: 2}
    cosine_error:
      arguments: {prediction: (required), unit_target: (required)}
      places: {prediction: 1, unit_target: 2}
    default_target_width:
      arguments: {spec: (required)}
      places: {spec: 1}
    discounted_scan:
      arguments: {decay: (required), values: (required), initial: (required)}
      places: {decay: 1, values: 2, initial: 3}
    gru_cell:
      arguments: {inputs: (required), width: (required)}
      places: {inputs: 1, width: 2}
    hash_rows:
      arguments: {rows: (required), salt: 0}
      places: {rows: 1, salt: 2}
    in_chunks:
      arguments: {network: (required), inputs: (required), limit: 1048576}
      places: {network: 1, inputs: 2, limit: 3}
    k_nearest:
      arguments: {distances: (required), visible: (required), k: (required)}
      places: {distances: 1, visible: 2, k: 3}
    linear:
      arguments: {inputs: (required), outputs: (required), gain: 1.4142135623730951}
      places: {inputs: 1, outputs: 2, gain: 3}
    make_predictor:
      arguments: {spec: (required), outputs: (required), gain: 1.0, frozen: false}
      places: {spec: 1, outputs: 2, gain: 3, frozen: 4}
    mix:
      arguments: {x: (required)}
      places: {x: 1}
    mlp:
      arguments: {gain: 1.0}
      places: {'*': 1}
    nearest_distances:
      arguments: {queries: (required), entries: (required), visible: (required), k: (required)}
      places: {queries: 1, entries: 2, visible: 3, k: 4}
    normal_from:
      arguments: {keys: (required), width: (required)}
      places: {keys: 1, width: 2}
    register_reward:
      arguments: {name: (required), method: null}
      places: {name: 1, method: 2}
    replace_rows:
      arguments: {target: (required), mask: (required), function: (required)}
      places: {target: 1, mask: 2, function: 3, '*': 4}
    shipped_method:
      arguments: {name: (required)}
      places: {name: 1}
    spread_loss:
      arguments: {features: (required), others: (required)}
      places: {features: 1, others: 2}
    squared_distances:
      arguments: {x: (required), y: (required)}
      places: {x: 1, y: 2}
    step_constraint:
      arguments: {move: (required), log_multiplier: (required)}
      places: {move: 1, log_multiplier: 2}
    tree_index:
      arguments: {tree: (required), index: (required)}
      places: {tree: 1, index: 2}
    true_positions:
      arguments: {mask: (required)}
      places: {mask: 1}
    uniform_from:
      arguments: {keys: (required), width: (required)}
      places: {keys: 1, width: 2}
    with_seeds:
      arguments: {batch: (required), memo: (required), name: (required)}
      places: {batch: 1, memo: 2, name: 3}
  wanderlust.intrinsic.language:
    LanguageModel:
      arguments: {}
      places: {}
      bases: [ABC]
      members: [batch_size, identity, load, reads_pictures, reply]
      methods:
        load:
          arguments: {}
          places: {}
        reply:
          arguments: {prompts: (required), yes_no: (required)}
          places: {prompts: 1, yes_no: 2}
      constants: {batch_size: 16, reads_pictures: false}
    MotifFit:
      arguments: {model: null, cache: null, max_queries: 100000}
      places: {model: 1, cache: 2, max_queries: 3}
      bases: [Module]
      members: [accuracy, bonus, forward, levels, load, moments, save]
      methods:
        bonus:
          arguments: {captions: (required), quantile: (required)}
          places: {captions: 1, quantile: 2}
        forward:
          arguments: {captions: (required)}
          places: {captions: 1}
        load:
          arguments: {path: (required), model: null, cache: null, max_queries: 100000}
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
        seed: 0, calibrate: false}
      places: {captions: 1, objective: 2}
  wanderlust.intrinsic.language.parts:
    Annotator:
      arguments: {client: (required), objective: (required), prompt: (required), compare: scores, calibrate: false}
      places: {client: 1, objective: 2, prompt: 3, compare: 4, calibrate: 5}
      bases: []
      members: [preferences, scores]
      methods:
        preferences:
          arguments: {pairs: (required)}
          places: {pairs: 1}
        scores:
          arguments: {captions: (required)}
          places: {captions: 1}
      constants: {}
    Backlog:
      arguments: {ask: (required), size: (required), batch: (required), part: (required), synchronous: (required)}
      places: {ask: 1, size: 2, batch: 3, part: 4, synchronous: 5}
      bases: []
      members: [add, dropped, exchange, failures, unanswered]
      methods:
        add:
          arguments: {item: (required)}
          places: {item: 1}
        exchange:
          arguments: {}
          places: {}
        unanswered:
          arguments: {}
          places: {}
      constants: {}
    CAPTION: {}
    CacheFile: {}
    CaptionMethod:
      arguments: {spec: null}
      places: {spec: 1}
      bases: [Module]
      members: [adapt, adversaries, after_step, after_whitening, before_training, begin_episodes, context,
        context_is_skill, context_space, defaults, loss, loss_needs_memo, needs_last_steps, needs_rendering,
        observe, reads_captions, reads_frames, relabel, score, sequence_length, set_context, signature,
        stand_in_for, takes_float64, uses_task_value, variants, visit, waived_rules, wants_frames, whitens]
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
        after_whitening:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        before_training:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        begin_episodes:
          arguments: {states: (required)}
          places: {states: 1}
        context:
          arguments: {}
          places: {}
        loss:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        observe:
          arguments: {batch: (required)}
          places: {batch: 1}
        relabel:
          arguments: {memo: (required), context: (required)}
          places: {memo: 1, context: 2}
        score:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        set_context:
          arguments: {context: (required)}
          places: {context: 1}
        stand_in_for:
          arguments: {original: (required)}
          places: {original: 1}
        visit:
          arguments: {batch: (required)}
          places: {batch: 1}
        wants_frames:
          arguments: {}
          places: {}
      constants: {context_is_skill: false, context_space: null, loss_needs_memo: false, needs_last_steps: false,
        needs_rendering: false, reads_captions: true, reads_frames: false, sequence_length: 1, takes_float64: false,
        uses_task_value: false, whitens: false}
    Captions:
      arguments: {texts: (required), rows: (required)}
      places: {texts: 1, rows: 2}
      bases: [tuple]
      members: [rows, spread, texts]
      methods:
        spread:
          arguments: {values: (required), like: (required)}
          places: {values: 1, like: 2}
      constants: {}
      fields: texts, rows
    Classification:
      arguments: {texts: (required), quantile: (required), threshold: (required)}
      places: {texts: 1, quantile: 2, threshold: 3}
      bases: [Module]
      members: [ask, loss, questions, worth]
      methods:
        ask:
          arguments: {annotator: (required), questions: (required)}
          places: {annotator: 1, questions: 2}
        loss:
          arguments: {}
          places: {}
        questions:
          arguments: {seen: (required)}
          places: {seen: 1}
        worth:
          arguments: {captions: (required)}
          places: {captions: 1}
      constants: {}
    Comparison: {}
    DEFAULT_EMBEDDER: {}
    DEFAULT_MODEL: {}
    DEFAULT_OBJECTIVE: {}
    DEFAULT_READER: {}
    Embedder:
      arguments: {name: sentence-transformers/all-MiniLM-L6-v2, cache: null}
      places: {name: 1, cache: 2}
      bases: []
      members: [__call__]
      methods:
        __call__:
          arguments: {texts: (required)}
          places: {texts: 1}
      constants: {}
    GoalDecay:
      arguments: {embedder: (required)}
      places: {embedder: 1}
      bases: [Module]
      members: [errors, loss, moments, suggested]
      methods:
        errors:
          arguments: {goals: (required)}
          places: {goals: 1}
        loss:
          arguments: {}
          places: {}
      constants: {}
    GoalSource:
      arguments: {client: (required), objective: (required), prompt: (required), suggest: (required),
        candidates: (required), count: (required), affirmed_only: false, question: helps, situation: whole,
        calibrate: false}
      places: {client: 1, objective: 2, prompt: 3, suggest: 4, candidates: 5, count: 6, affirmed_only: 7,
        question: 8, situation: 9, calibrate: 10}
      bases: []
      members: [has_only_refused]
      methods: {}
      constants: {}
    LanguageModelMethod:
      arguments: {spec: null}
      places: {spec: 1}
      bases: [Module]
      members: [adapt, adversaries, after_step, after_whitening, before_training, begin_episodes, context,
        context_is_skill, context_space, defaults, loss, loss_needs_memo, needs_last_steps, needs_rendering,
        observe, reads_captions, reads_frames, relabel, score, sequence_length, set_context, signature,
        stand_in_for, takes_float64, uses_task_value, variants, visit, waived_rules, wants_frames, whitens]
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
        after_whitening:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        before_training:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        begin_episodes:
          arguments: {states: (required)}
          places: {states: 1}
        context:
          arguments: {}
          places: {}
        loss:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        observe:
          arguments: {batch: (required)}
          places: {batch: 1}
        relabel:
          arguments: {memo: (required), context: (required)}
          places: {memo: 1, context: 2}
        score:
          arguments: {batch: (required), memo: (required)}
          places: {batch: 1, memo: 2}
        set_context:
          arguments: {context: (required)}
          places: {context: 1}
        stand_in_for:
          arguments: {original: (required)}
          places: {original: 1}
        visit:
          arguments: {batch: (required)}
          places: {batch: 1}
        wants_frames:
          arguments: {}
          places: {}
      constants: {context_is_skill: false, context_space: null, loss_needs_memo: false, needs_last_steps: false,
        needs_rendering: false, reads_captions: true, reads_frames: false, sequence_length: 1, takes_float64: false,
        uses_task_value: false, whitens: false}
    MAX_QUERIES: {}
    MISSION: {}
    ModelChoice: {}
    ModelClient:
      arguments: {model: (required), cache: null, max_queries: 100000}
      places: {model: 1, cache: 2, max_queries: 3}
      bases: []
      members: [choices, counts, goals, log_odds, metrics, texts]
      methods:
        choices:
          arguments: {prompts: (required)}
          places: {prompts: 1}
        goals:
          arguments: {prompts: (required)}
          places: {prompts: 1}
        log_odds:
          arguments: {prompts: (required)}
          places: {prompts: 1}
        metrics:
          arguments: {like: (required)}
          places: {like: 1}
        texts:
          arguments: {prompts: (required)}
          places: {prompts: 1}
      constants: {}
    MotifFit:
      arguments: {model: null, cache: null, max_queries: 100000}
      places: {model: 1, cache: 2, max_queries: 3}
      bases: [Module]
      members: [accuracy, bonus, forward, levels, load, moments, save]
      methods:
        bonus:
          arguments: {captions: (required), quantile: (required)}
          places: {captions: 1, quantile: 2}
        forward:
          arguments: {captions: (required)}
          places: {captions: 1}
        load:
          arguments: {path: (required), model: null, cache: null, max_queries: 100000}
          places: {path: 1}
        save:
          arguments: {path: (required)}
          places: {path: 1}
      constants: {}
    NEXT_STATE_CAPTION: {}
    OnlineRewardModel:
      arguments: {texts: (required)}
      places: {texts: 1}
      bases: [Module]
      members: [ask, loss, questions, worth]
      methods:
        ask:
          arguments: {annotator: (required), questions: (required)}
          places: {annotator: 1, questions: 2}
        loss:
          arguments: {}
          places: {}
        questions:
          arguments: {seen: (required)}
          places: {seen: 1}
        worth:
          arguments: {captions: (required)}
          places: {captions: 1}
      constants: {}
    PromptTemplate:
      arguments: {text: (required), objective: (required), optional: '[]'}
      places: {text: 1, objective: 2, '*': 3}
      bases: []
      members: []
      methods: {}
      constants: {}
    Question: {}
    Ranking:
      arguments: {texts: (required), threshold: (required)}
      places: {texts: 1, threshold: 2}
      bases: [Module]
      members: [ask, loss, questions, worth]
      methods:
        ask:
          arguments: {annotator: (required), questions: (required)}
          places: {annotator: 1, questions: 2}
        loss:
          arguments: {}
          places: {}
        questions:
          arguments: {seen: (required)}
          places: {seen: 1}
        worth:
          arguments: {captions: (required)}
          places: {captions: 1}
      constants: {}
    RepeatDiscount:
      arguments: {num_envs: (required), exponent: (required), capacity: (required)}
      places: {num_envs: 1, exponent: 2, capacity: 3}
      bases: [Module]
      members: [share]
      methods:
        share:
          arguments: {batch: (required), captions: (required)}
          places: {batch: 1, captions: 2}
      constants: {}
    Retrieval:
      arguments: {texts: (required), quantile: (required)}
      places: {texts: 1, quantile: 2}
      bases: [Module]
      members: [ask, loss, questions, worth]
      methods:
        ask:
          arguments: {annotator: (required), questions: (required)}
          places: {annotator: 1, questions: 2}
        loss:
          arguments: {}
          places: {}
        questions:
          arguments: {seen: (required)}
          places: {seen: 1}
        worth:
          arguments: {captions: (required)}
          places: {captions: 1}
      constants: {}
    STATE_CAPTION: {}
    Situation: {}
    SpanReader:
      arguments: {name: distilbert/distilbert-base-cased-distilled-squad, cache: null}
      places: {name: 1, cache: 2}
      bases: []
      members: [__call__, counts, metrics]
      methods:
        __call__:
          arguments: {asked: (required)}
          places: {asked: 1}
        metrics:
          arguments: {like: (required)}
          places: {like: 1}
      constants: {}
    Suggest: {}
    Transcripts:
      arguments: {num_envs: (required), size: (required)}
      places: {num_envs: 1, size: 2}
      bases: [Module]
      members: [reset]
      methods:
        reset:
          arguments: {mask: (required)}
          places: {mask: 1}
      constants: {}
    clean: {}
    read_captions:
      arguments: {batch: (required), key: caption}
      places: {batch: 1, key: 2}
    text_key: {}
  wanderlust.intrinsic.vision:
    ContactSheet:
      arguments: {scores: (required), image: (required)}
      places: {scores: 1, image: 2}
      bases: [tuple]
      members: [image, save, scores]
      methods:
        save:
          arguments: {path: (required)}
          places: {path: 1}
      constants: {}
      fields: scores, image
    ImageTextModel:
      arguments: {}
      places: {}
      bases: [ABC]
      members: [batch_size, embed_frames, embed_texts, identity, temperature]
      methods:
        embed_frames:
          arguments: {frames: (required)}
          places: {frames: 1}
        embed_texts:
          arguments: {texts: (required)}
          places: {texts: 1}
        temperature:
          arguments: {}
          places: {}
      constants: {batch_size: 16}
    contact_sheet:
      arguments: {frames: (required), goal: (required), shown: 6, '**': any}
      places: {frames: 1, goal: 2}
  wanderlust.intrinsic.wrappers:
    IntrinsicRewardVectorWrapper:
      arguments: {env: (required), reward: (required), extrinsic_weight: 1.0, update_every: null, extras: null,
        autoreset_mode: null, '**': any}
      places: {env: 1, reward: 2}
      bases: [VectorWrapper]
      members: [eval, health, intrinsic, intrinsic_metrics, load, load_state_dict, reset, save, state_dict,
        train]
      methods:
        eval:
          arguments: {}
          places: {}
        health:
          arguments: {}
          places: {}
        load:
          arguments: {path: (required), lifelong_only: false}
          places: {path: 1}
        load_state_dict:
          arguments: {state: (required), lifelong_only: false}
          places: {state: 1}
        reset:
          arguments: {seed: null, options: null, env_ids: null}
          places: {}
        save:
          arguments: {path: (required)}
          places: {path: 1}
        state_dict:
          arguments: {}
          places: {}
        train:
          arguments: {mode: true}
          places: {mode: 1}
      constants: {}
    IntrinsicRewardWrapper:
      arguments: {env: (required), reward: (required), extrinsic_weight: 1.0, update_every: null, extras: null,
        autoreset_mode: null, '**': any}
      places: {env: 1, reward: 2}
      bases: [RecordConstructorArgs, Wrapper]
      members: [compute_reward, eval, health, intrinsic, intrinsic_metrics, load, load_state_dict, save,
        state_dict, train]
      methods:
        eval:
          arguments: {}
          places: {}
        health:
          arguments: {}
          places: {}
        load:
          arguments: {path: (required), lifelong_only: false}
          places: {path: 1}
        load_state_dict:
          arguments: {state: (required), lifelong_only: false}
          places: {state: 1}
        save:
          arguments: {path: (required)}
          places: {path: 1}
        state_dict:
          arguments: {}
          places: {}
        train:
          arguments: {mode: true}
          places: {mode: 1}
      constants: {}
    RolloutBonus:
      arguments: {reward: (required), observation_space: (required), action_space: (required), num_envs: (required),
        update_every: null, '**': any}
      places: {reward: 1, observation_space: 2, action_space: 3}
      bases: []
      members: [__call__, eval, health, intrinsic, intrinsic_metrics, load, load_state_dict, reset, save,
        state_dict, train]
      methods:
        __call__:
          arguments: {obs: (required), action: (required), next_obs: (required), reward: (required), terminated: (required),
            truncated: null, final_obs: null}
          places: {}
        eval:
          arguments: {}
          places: {}
        health:
          arguments: {}
          places: {}
        load:
          arguments: {path: (required), lifelong_only: false}
          places: {path: 1}
        load_state_dict:
          arguments: {state: (required), lifelong_only: false}
          places: {state: 1}
        reset:
          arguments: {mask: null}
          places: {mask: 1}
        save:
          arguments: {path: (required)}
          places: {path: 1}
        state_dict:
          arguments: {}
          places: {}
        train:
          arguments: {mode: true}
          places: {mode: 1}
      constants: {}
  wanderlust.intrinsic.wrappers.sb3:
    HealthCallback:
      arguments: {}
      places: {}
      bases: [BaseCallback]
      members: [health]
      methods: {}
      constants: {}
    IntrinsicDictReplayBuffer:
      arguments: {buffer_size: (required), observation_space: (required), n_steps: 1, gamma: null, '**': any}
      places: {buffer_size: 1, observation_space: 2, '*': 3}
      bases: [DictReplayBuffer, ReplayBuffer]
      members: []
      methods: {}
      constants: {}
    IntrinsicReplayBuffer:
      arguments: {buffer_size: (required), observation_space: (required), n_steps: 1, gamma: null, '**': any}
      places: {buffer_size: 1, observation_space: 2, '*': 3}
      bases: [ReplayBuffer]
      members: []
      methods: {}
      constants: {}
    IntrinsicRewardVecEnv:
      arguments: {venv: (required), reward: (required), extrinsic_weight: 1.0, update_every: null, extras: null,
        '**': any}
      places: {venv: 1, reward: 2}
      bases: [VecEnvWrapper]
      members: [env_method, eval, health, intrinsic, intrinsic_metrics, latest_context, latest_reward,
        load, load_state_dict, save, state_dict, train]
      methods:
        env_method:
          arguments: {method_name: (required), indices: null, '**': any}
          places: {method_name: 1, '*': 2}
        eval:
          arguments: {}
          places: {}
        health:
          arguments: {}
          places: {}
        load:
          arguments: {path: (required), lifelong_only: false}
          places: {path: 1}
        load_state_dict:
          arguments: {state: (required), lifelong_only: false}
          places: {state: 1}
        save:
          arguments: {path: (required)}
          places: {path: 1}
        state_dict:
          arguments: {}
          places: {}
        train:
          arguments: {mode: true}
          places: {mode: 1}
      constants: {latest_context: null}
  wanderlust.intrinsic.wrappers.jax:
    JaxVectorEnv:
      arguments: {env: (required), num_envs: (required), params: null}
      places: {env: 1, num_envs: 2, params: 3}
      bases: [VectorEnv]
      members: [reset]
      methods:
        reset:
          arguments: {seed: null, options: null}
          places: {}
      constants: {}
  wanderlust.intrinsic.wrappers.torchrl:
    IntrinsicRewardTransform:
      arguments: {reward: (required), in_keys: observation, extrinsic_weight: 1.0, update_every: null,
        '**': any}
      places: {reward: 1}
      bases: [Transform]
      members: [get_extra_state, health, intrinsic, intrinsic_metrics]
      methods:
        get_extra_state:
          arguments: {}
          places: {}
        health:
          arguments: {}
          places: {}
      constants: {}
  wanderlust.intrinsic.wrappers.pettingzoo:
    IntrinsicRewardParallelWrapper:
      arguments: {env: (required), reward: (required), agents: null, extrinsic_weight: 1.0, update_every: null,
        extras: null, '**': any}
      places: {env: 1, reward: 2}
      bases: [BaseParallelWrapper]
      members: [eval, health, intrinsic, intrinsic_metrics, load, load_state_dict, save, state_dict, train]
      methods:
        eval:
          arguments: {}
          places: {}
        health:
          arguments: {}
          places: {}
        load:
          arguments: {path: (required), lifelong_only: false}
          places: {path: 1}
        load_state_dict:
          arguments: {state: (required), lifelong_only: false}
          places: {state: 1}
        save:
          arguments: {path: (required)}
          places: {path: 1}
        state_dict:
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
      members: [from_minigrid, load_state_dict, metrics, observe, render, reset, state_dict, step]
      methods:
        from_minigrid:
          arguments: {envs: (required), seed: 0, device: cpu, '**': any}
          places: {envs: 1, seed: 2, device: 3}
        load_state_dict:
          arguments: {state: (required)}
          places: {state: 1}
        metrics:
          arguments: {}
          places: {}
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
      constants: {}
    make_envs:
      arguments: {env_id: (required), num_envs: 1, seed: 0, device: cpu, backend: auto, as_tensors: false,
        autoreset_mode: AutoresetMode.SAME_STEP, captions: false, env_wrappers: '[]', info_metrics: '[]',
        '**': any}
      places: {env_id: 1, num_envs: 2, seed: 3, device: 4}
  wanderlust.envs.kernels:
    Rules:
      arguments: {begin: (required), advance: (required), observe: (required)}
      places: {begin: 1, advance: 2, observe: 3}
      bases: [tuple]
      members: [advance, begin, observe]
      methods: {}
      constants: {}
      fields: begin, advance, observe
    Task:
      arguments: {rules: (required), observation_space: (required), action_space: (required), params: '[]',
        world_size: 0, world_dtype: int16, status_size: 0, success: null, draw: null, family: '', objective: null,
        goal: null}
      places: {}
      bases: []
      members: [action_space, draw, family, goal, objective, observation_space, params, rules, status_size,
        success, world_dtype, world_size]
      methods: {}
      constants: {draw: null, family: '', goal: null, objective: null, status_size: 0, success: null,
        world_size: 0}
    portable:
      arguments: {function: (required)}
      places: {function: 1}
    random_int:
      arguments: {rng: (required), low: (required), high: (required)}
      places: {rng: 1, low: 2, high: 3}
    random_normal:
      arguments: {rng: (required)}
      places: {rng: 1}
    random_uniform:
      arguments: {rng: (required), low: (required), high: (required)}
      places: {rng: 1, low: 2, high: 3}
    register_kernel:
      arguments: {env_id: (required), task: null}
      places: {env_id: 1, task: 2}
  wanderlust.envs.captions:
    MiniGridCaptioner:
      arguments: {colours: false}
      places: {colours: 1}
      bases: [ABC]
      members: [__call__, describe, first_state, vocabulary]
      methods:
        __call__:
          arguments: {obs: (required), action: (required), next_obs: (required), info: null}
          places: {obs: 1, action: 2, next_obs: 3, info: 4}
        describe:
          arguments: {views: (required), actions: (required), next_views: (required)}
          places: {views: 1, actions: 2, next_views: 3}
        first_state:
          arguments: {obs: (required)}
          places: {obs: 1}
      constants: {}
    PantryCaptioner:
      arguments: {}
      places: {}
      bases: [ABC]
      members: [__call__, describe, first_state, vocabulary]
      methods:
        __call__:
          arguments: {obs: (required), action: (required), next_obs: (required), info: null}
          places: {obs: 1, action: 2, next_obs: 3, info: 4}
        describe:
          arguments: {'#1': (required), '#2': (required), '#3': (required)}
          places: {}
        first_state:
          arguments: {obs: (required)}
          places: {obs: 1}
      constants: {}
    caption_nethack:
      arguments: {obs: (required), action: (required), next_obs: (required), info: null}
      places: {obs: 1, action: 2, next_obs: 3, info: 4}
  wanderlust.agents:
    Agent:
      arguments: {envs: (required), reward: null, seed: 0, device: cpu, '**': any}
      places: {envs: 1, reward: 2}
      bases: [Generic]
      members: [act_and_learn, adapting_settings, advance, budget_left, build_optimizers, build_policy,
        evaluate_from, has_default_bonus, health, load_state_dict, observations, play, policy, ranks,
        resumed_episodes, rollout_steps, set_budget, settings_class, small_settings, start_from, state_dict,
        supports_distributed]
      methods:
        act_and_learn:
          arguments: {steps: (required)}
          places: {steps: 1}
        advance:
          arguments: {steps: null}
          places: {steps: 1}
        build_optimizers:
          arguments: {}
          places: {}
        build_policy:
          arguments: {spec: (required)}
          places: {spec: 1}
        health:
          arguments: {}
          places: {}
        load_state_dict:
          arguments: {state: (required)}
          places: {state: 1}
        play:
          arguments: {envs: (required), seed: (required), skills: null}
          places: {envs: 1, seed: 2, skills: 3}
        set_budget:
          arguments: {spent: (required), total: (required)}
          places: {spent: 1, total: 2}
        start_from:
          arguments: {state: (required), reward_state: null}
          places: {state: 1, reward_state: 2}
        state_dict:
          arguments: {}
          places: {}
      constants: {evaluate_from: 0.6666666666666666, has_default_bonus: true, supports_distributed: false}
    AgentSettings:
      arguments: {rollout_steps: 64, lr: 0.001, gamma: 0.99, extrinsic_weight: 1.0, clip_rewards: false,
        hidden: null, cnn: dqn, whiten: vectors, keys: null, layout: null, distributed: false, contrastive_data: null,
        contrastive_steps: 300, freeze_encoders: false}
      places: {rollout_steps: 1, lr: 2, gamma: 3, extrinsic_weight: 4, clip_rewards: 5, hidden: 6, cnn: 7,
        whiten: 8, keys: 9, layout: 10}
      bases: []
      members: [bonus_gamma, clip_rewards, cnn, contrastive_data, contrastive_steps, distributed, extrinsic_weight,
        freeze_encoders, gamma, hidden, keys, layout, lr, rollout_steps, task_reward, whiten]
      methods:
        task_reward:
          arguments: {reward: (required)}
          places: {reward: 1}
      constants: {clip_rewards: false, cnn: dqn, contrastive_data: null, contrastive_steps: 300, distributed: false,
        extrinsic_weight: 1.0, freeze_encoders: false, gamma: 0.99, hidden: null, keys: null, layout: null,
        lr: 0.001, rollout_steps: 64, whiten: vectors}
    DQN:
      arguments: {'**': any}
      places: {'*': 1}
      bases: [Generic]
      members: [act_and_learn, adapting_settings, advance, budget_left, build_optimizers, build_policy,
        epsilon, evaluate_from, has_default_bonus, health, load_state_dict, observations, play, policy,
        ranks, resumed_episodes, rollout_steps, sample, set_budget, settings_class, small_settings, start_from,
        state_dict, supports_distributed, targets]
      methods:
        act_and_learn:
          arguments: {steps: (required)}
          places: {steps: 1}
        advance:
          arguments: {steps: null}
          places: {steps: 1}
        build_optimizers:
          arguments: {}
          places: {}
        build_policy:
          arguments: {spec: (required)}
          places: {spec: 1}
        health:
          arguments: {}
          places: {}
        load_state_dict:
          arguments: {state: (required)}
          places: {state: 1}
        play:
          arguments: {envs: (required), seed: (required), skills: null}
          places: {envs: 1, seed: 2, skills: 3}
        sample:
          arguments: {count: 1}
          places: {count: 1}
        set_budget:
          arguments: {spent: (required), total: (required)}
          places: {spent: 1, total: 2}
        start_from:
          arguments: {state: (required), reward_state: null}
          places: {state: 1, reward_state: 2}
        state_dict:
          arguments: {}
          places: {}
        targets:
          arguments: {minibatch: (required)}
          places: {minibatch: 1}
      constants: {evaluate_from: 0.01, has_default_bonus: true, supports_distributed: true}
    Dreamer:
      arguments: {'**': any}
      places: {'*': 1}
      bases: [Generic]
      members: [act_and_learn, adapting_settings, advance, budget_left, build_optimizers, build_policy,
        evaluate_from, has_default_bonus, health, load_state_dict, observations, play, policy, prompt,
        ranks, resumed_episodes, rollout_steps, set_budget, settings_class, small_settings, start_from,
        state_dict, supports_distributed]
      methods:
        act_and_learn:
          arguments: {steps: (required)}
          places: {steps: 1}
        advance:
          arguments: {steps: null}
          places: {steps: 1}
        build_optimizers:
          arguments: {}
          places: {}
        build_policy:
          arguments: {spec: (required)}
          places: {spec: 1}
        health:
          arguments: {}
          places: {}
        load_state_dict:
          arguments: {state: (required)}
          places: {state: 1}
        play:
          arguments: {envs: (required), seed: (required), skills: null}
          places: {envs: 1, seed: 2, skills: 3}
        prompt:
          arguments: {goal: null, reward: null}
          places: {}
        set_budget:
          arguments: {spent: (required), total: (required)}
          places: {spent: 1, total: 2}
        start_from:
          arguments: {state: (required), reward_state: null}
          places: {state: 1, reward_state: 2}
        state_dict:
          arguments: {}
          places: {}
      constants: {evaluate_from: 0.6666666666666666, has_default_bonus: false, supports_distributed: false}
    FB:
      arguments: {'**': any}
      places: {'*': 1}
      bases: [Generic]
      members: [act_and_learn, adapting_settings, advance, budget_left, build_optimizers, build_policy,
        evaluate_from, has_default_bonus, health, load_state_dict, observations, play, policy, prompt,
        ranks, resumed_episodes, rollout_steps, set_budget, settings_class, small_settings, start_from,
        state_dict, supports_distributed]
      methods:
        act_and_learn:
          arguments: {steps: (required)}
          places: {steps: 1}
        advance:
          arguments: {steps: null}
          places: {steps: 1}
        build_optimizers:
          arguments: {}
          places: {}
        build_policy:
          arguments: {spec: (required)}
          places: {spec: 1}
        health:
          arguments: {}
          places: {}
        load_state_dict:
          arguments: {state: (required)}
          places: {state: 1}
        play:
          arguments: {envs: (required), seed: (required), skills: null}
          places: {envs: 1, seed: 2, skills: 3}
        prompt:
          arguments: {goal: null, reward: null}
          places: {}
        set_budget:
          arguments: {spent: (required), total: (required)}
          places: {spent: 1, total: 2}
        start_from:
          arguments: {state: (required), reward_state: null}
          places: {state: 1, reward_state: 2}
        state_dict:
          arguments: {}
          places: {}
      constants: {evaluate_from: 0.6666666666666666, has_default_bonus: false, supports_distributed: false}
    HILP:
      arguments: {'**': any}
      places: {'*': 1}
      bases: [Generic]
      members: [act_and_learn, adapting_settings, advance, budget_left, build_optimizers, build_policy,
        evaluate_from, has_default_bonus, health, load_state_dict, observations, play, policy, prompt,
        ranks, resumed_episodes, rollout_steps, set_budget, settings_class, small_settings, start_from,
        state_dict, supports_distributed]
      methods:
        act_and_learn:
          arguments: {steps: (required)}
          places: {steps: 1}
        advance:
          arguments: {steps: null}
          places: {steps: 1}
        build_optimizers:
          arguments: {}
          places: {}
        build_policy:
          arguments: {spec: (required)}
          places: {spec: 1}
        health:
          arguments: {}
          places: {}
        load_state_dict:
          arguments: {state: (required)}
          places: {state: 1}
        play:
          arguments: {envs: (required), seed: (required), skills: null}
          places: {envs: 1, seed: 2, skills: 3}
        prompt:
          arguments: {goal: null, reward: null}
          places: {}
        set_budget:
          arguments: {spent: (required), total: (required)}
          places: {spent: 1, total: 2}
        start_from:
          arguments: {state: (required), reward_state: null}
          places: {state: 1, reward_state: 2}
        state_dict:
          arguments: {}
          places: {}
      constants: {evaluate_from: 0.6666666666666666, has_default_bonus: false, supports_distributed: false}
    IQL:
      arguments: {'**': any}
      places: {'*': 1}
      bases: [Generic]
      members: [act_and_learn, adapting_settings, advance, budget_left, build_optimizers, build_policy,
        dataset, evaluate_from, has_default_bonus, health, load_state_dict, observations, play, policy,
        ranks, resumed_episodes, rollout_steps, set_budget, settings_class, small_settings, start_from,
        state_dict, supports_distributed]
      methods:
        act_and_learn:
          arguments: {steps: (required)}
          places: {steps: 1}
        advance:
          arguments: {steps: null}
          places: {steps: 1}
        build_optimizers:
          arguments: {}
          places: {}
        build_policy:
          arguments: {spec: (required)}
          places: {spec: 1}
        health:
          arguments: {}
          places: {}
        load_state_dict:
          arguments: {state: (required)}
          places: {state: 1}
        play:
          arguments: {envs: (required), seed: (required), skills: null}
          places: {envs: 1, seed: 2, skills: 3}
        set_budget:
          arguments: {spent: (required), total: (required)}
          places: {spent: 1, total: 2}
        start_from:
          arguments: {state: (required), reward_state: null}
          places: {state: 1, reward_state: 2}
        state_dict:
          arguments: {}
          places: {}
      constants: {evaluate_from: 0.6666666666666666, has_default_bonus: false, supports_distributed: false}
    PPO:
      arguments: {envs: (required), reward: null, seed: 0, device: cpu, '**': any}
      places: {envs: 1, reward: 2}
      bases: [Generic]
      members: [act_and_learn, adapting_settings, advance, advantages, budget_left, build_optimizers,
        build_policy, collect, evaluate_from, has_default_bonus, health, learn, load_state_dict, observations,
        play, policy, ranks, resumed_episodes, rollout_steps, set_budget, settings_class, small_settings,
        start_from, state_dict, supports_distributed]
      methods:
        act_and_learn:
          arguments: {steps: (required)}
          places: {steps: 1}
        advance:
          arguments: {steps: null}
          places: {steps: 1}
        advantages:
          arguments: {rollout: (required)}
          places: {rollout: 1}
        build_optimizers:
          arguments: {}
          places: {}
        build_policy:
          arguments: {spec: (required)}
          places: {spec: 1}
        collect:
          arguments: {steps: null}
          places: {steps: 1}
        health:
          arguments: {}
          places: {}
        learn:
          arguments: {rollout: (required)}
          places: {rollout: 1}
        load_state_dict:
          arguments: {state: (required)}
          places: {state: 1}
        play:
          arguments: {envs: (required), seed: (required), skills: null}
          places: {envs: 1, seed: 2, skills: 3}
        set_budget:
          arguments: {spent: (required), total: (required)}
          places: {spent: 1, total: 2}
        start_from:
          arguments: {state: (required), reward_state: null}
          places: {state: 1, reward_state: 2}
        state_dict:
          arguments: {}
          places: {}
      constants: {evaluate_from: 0.6666666666666666, has_default_bonus: true, supports_distributed: true}
    Policy:
      arguments: {spec: (required)}
      places: {spec: 1}
      bases: [Module]
      members: [act, memory_width, start_from]
      methods:
        act:
          arguments: {obs: (required), memory: (required)}
          places: {obs: 1, memory: 2}
        start_from:
          arguments: {state: (required)}
          places: {state: 1}
      constants: {memory_width: 0}
    Progress:
      arguments: {batch: (required), bonus: (required), metrics: (required)}
      places: {batch: 1, bonus: 2, metrics: 3}
      bases: [tuple]
      members: [batch, bonus, metrics]
      methods: {}
      constants: {}
      fields: batch, bonus, metrics
    SAC:
      arguments: {'**': any}
      places: {'*': 1}
      bases: [Generic]
      members: [act_and_learn, adapting_settings, advance, budget_left, build_optimizers, build_policy,
        evaluate_from, has_default_bonus, health, load_state_dict, observations, play, policy, ranks,
        resumed_episodes, rollout_steps, sample, set_budget, settings_class, small_settings, start_from,
        state_dict, supports_distributed, targets]
      methods:
        act_and_learn:
          arguments: {steps: (required)}
          places: {steps: 1}
        advance:
          arguments: {steps: null}
          places: {steps: 1}
        build_optimizers:
          arguments: {}
          places: {}
        build_policy:
          arguments: {spec: (required)}
          places: {spec: 1}
        health:
          arguments: {}
          places: {}
        load_state_dict:
          arguments: {state: (required)}
          places: {state: 1}
        play:
          arguments: {envs: (required), seed: (required), skills: null}
          places: {envs: 1, seed: 2, skills: 3}
        sample:
          arguments: {count: 1}
          places: {count: 1}
        set_budget:
          arguments: {spent: (required), total: (required)}
          places: {spent: 1, total: 2}
        start_from:
          arguments: {state: (required), reward_state: null}
          places: {state: 1, reward_state: 2}
        state_dict:
          arguments: {}
          places: {}
        targets:
          arguments: {minibatch: (required)}
          places: {minibatch: 1}
      constants: {evaluate_from: 0.6666666666666666, has_default_bonus: true, supports_distributed: true}
    Steps:
      arguments: {batch: (required), memo: (required), context: (required)}
      places: {batch: 1, memo: 2, context: 3}
      bases: [tuple]
      members: [batch, bonus, context, memo, next_obs, obs]
      methods: {}
      constants: {}
      fields: batch, memo, context
    TLDR:
      arguments: {'**': any}
      places: {'*': 1}
      bases: [Generic]
      members: [act_and_learn, adapting_settings, advance, budget_left, build_optimizers, build_policy,
        evaluate_from, has_default_bonus, health, load_state_dict, observations, play, policy, prompt,
        ranks, resumed_episodes, rollout_steps, set_budget, settings_class, small_settings, start_from,
        state_dict, supports_distributed]
      methods:
        act_and_learn:
          arguments: {steps: (required)}
          places: {steps: 1}
        advance:
          arguments: {steps: null}
          places: {steps: 1}
        build_optimizers:
          arguments: {}
          places: {}
        build_policy:
          arguments: {spec: (required)}
          places: {spec: 1}
        health:
          arguments: {}
          places: {}
        load_state_dict:
          arguments: {state: (required)}
          places: {state: 1}
        play:
          arguments: {envs: (required), seed: (required), skills: null}
          places: {envs: 1, seed: 2, skills: 3}
        prompt:
          arguments: {goal: null, reward: null}
          places: {}
        set_budget:
          arguments: {spent: (required), total: (required)}
          places: {spent: 1, total: 2}
        start_from:
          arguments: {state: (required), reward_state: null}
          places: {state: 1, reward_state: 2}
        state_dict:
          arguments: {}
          places: {}
      constants: {evaluate_from: 0.6666666666666666, has_default_bonus: false, supports_distributed: false}
    list_agents:
      arguments: {}
      places: {}
    register_agent:
      arguments: {name: (required), agent: null}
      places: {name: 1, agent: 2}
  wanderlust.experiments:
    evaluate:
      arguments: {run_dir: (required), '**': any}
      places: {run_dir: 1}
    leaderboard:
      arguments: {paths: (required), out: (required), '**': any}
      places: {paths: 1, out: 2}
    load_dataset:
      arguments: {source: (required), episodes: null, min_return: null, seed: 0, imports: null}
      places: {source: 1}
    load_policy:
      arguments: {run_dir: (required), '**': any}
      places: {run_dir: 1}
    load_runs:
      arguments: {paths: (required), curves: false}
      places: {paths: 1}
    resume:
      arguments: {run_dir: (required), callback: null, '**': any}
      places: {run_dir: 1}
    train:
      arguments: {env: minigrid, agent: ppo, reward: Ellipsis, callback: null, '**': any}
      places: {env: 1, agent: 2, reward: 3}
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
      arguments: {run_dir: (required), callback: null, '**': any}
      places: {run_dir: 1}
    train:
      arguments: {env: minigrid, agent: ppo, reward: Ellipsis, callback: null, '**': any}
      places: {env: 1, agent: 2, reward: 3}
results:
  evaluate:
    bases: [tuple]
    members: [return_interval, returns, success_interval, successes]
    methods: {}
    constants: {}
    fields: returns, successes
  load_policy:
    bases: []
    members: [__call__, prompt, reset]
    methods:
      __call__:
        arguments: {obs: (required), context: null}
        places: {obs: 1, context: 2}
      prompt:
        arguments: {goal: null, reward: null}
        places: {}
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
      warm_up_steps: 0, normalize: std, normalize_horizon: null, gamma: 0.99, lr: 0.001, batch_size: 256,
      epochs: 1, train_fraction: 1.0, distributed: false, weight: 1.0, schedule: constant, final_weight: 0.0,
      decay_steps: null, decay_rate: null, shift: 0.0, shaping: null, shaping_delay: 1}
    choices:
      cnn: [dqn, impala]
      whiten: [none, vectors, all]
      normalize: [none, std, return_std, centered, minmax]
      weight: [auto]
      schedule: [constant, linear, exponential]
      shaping: [none, pbim, grm]
  PPO:
    defaults: {rollout_steps: 64, lr: 0.001, gamma: 0.99, extrinsic_weight: 1.0, clip_rewards: false,
      hidden: null, cnn: dqn, whiten: vectors, keys: null, layout: null, epochs: 2, batch_size: 1024,
      gae_lambda: 0.95, clip: 0.2, entropy_weight: 0.01, value_weight: 0.5, max_grad_norm: 0.5, intrinsic_head: false,
      intrinsic_gamma: 0.99, intrinsic_episodic: false, shared_encoder: true, recurrent: false, sequence_steps: 16,
      distributed: false, contrastive_data: null, contrastive_steps: 300, freeze_encoders: false, anneal_lr: false,
      normalize_returns: false, normalize_advantages: true, value_clip: null, target_kl: null}
    choices:
      cnn: [dqn, impala]
      whiten: [none, vectors, all]
  DQN:
    defaults: {rollout_steps: 128, lr: 0.001, gamma: 0.99, extrinsic_weight: 1.0, clip_rewards: false,
      hidden: null, cnn: dqn, whiten: vectors, keys: null, layout: null, buffer_size: 100000, batch_size: 256,
      learning_starts: 1000, train_every: 1, gradient_steps: 1, target_every: 100, target_rate: 1.0, n_step: 3,
      rescore: true, stacked_frames: null, double: true, dueling: true, final_epsilon: 0.05, epsilon_steps: 20000,
      eval_epsilon: 0.001, max_grad_norm: 10.0, distributed: false, contrastive_data: null, contrastive_steps: 300,
      freeze_encoders: false, relabel: 0.0}
    choices:
      cnn: [dqn, impala]
      whiten: [none, vectors, all]
  SAC:
    defaults: {rollout_steps: 128, lr: 0.001, gamma: 0.99, extrinsic_weight: 1.0, clip_rewards: false,
      hidden: null, cnn: dqn, whiten: vectors, keys: null, layout: null, buffer_size: 100000, batch_size: 256,
      learning_starts: 1000, train_every: 1, gradient_steps: 1, target_every: 1, target_rate: 0.005, n_step: 1,
      rescore: true, stacked_frames: null, temperature: 1.0, target_entropy: null, max_info: false, distributed: false,
      contrastive_data: null, contrastive_steps: 300, freeze_encoders: false, relabel: 0.0}
    choices:
      cnn: [dqn, impala]
      whiten: [none, vectors, all]
  IQL:
    defaults: {rollout_steps: 64, lr: 0.0003, gamma: 0.99, extrinsic_weight: 1.0, clip_rewards: false,
      hidden: null, cnn: dqn, whiten: vectors, keys: null, layout: null, dataset: null, batch_size: 256,
      gradient_steps: 1, reward_epochs: 1, reward_shift: 0.0, expectile: 0.7, beta: 3.0, max_weight: 100.0,
      target_rate: 0.005, deterministic: null, distributed: false, contrastive_data: null, contrastive_steps: 300,
      freeze_encoders: false}
    choices:
      cnn: [dqn, impala]
      whiten: [none, vectors, all]
  TLDR:
    defaults: {rollout_steps: 128, lr: 0.001, gamma: 0.99, extrinsic_weight: 1.0, clip_rewards: false,
      hidden: null, cnn: dqn, whiten: vectors, keys: null, layout: null, buffer_size: 300000, batch_size: 128,
      learning_starts: 1000, train_every: 16, gradient_steps: 16, target_every: 1, target_rate: 0.02,
      dataset: null, width: 4, k: 12, multiplier: 30.0, goal_gamma: 0.97, random_goals: 0.2, explorer_share: 0.5,
      candidates: 1024, frontier: 8, temperature: 0.1, target_entropy: null, distributed: false, contrastive_data: null,
      contrastive_steps: 300, freeze_encoders: false}
    choices:
      cnn: [dqn, impala]
      whiten: [none, vectors, all]
  HILP:
    defaults: {rollout_steps: 128, lr: 0.001, gamma: 0.99, extrinsic_weight: 1.0, clip_rewards: false,
      hidden: null, cnn: dqn, whiten: vectors, keys: null, layout: null, buffer_size: 300000, batch_size: 128,
      learning_starts: 1000, train_every: 16, gradient_steps: 16, target_every: 1, target_rate: 0.02,
      dataset: null, prompt_steps: 100, width: 8, distance_expectile: 0.95, random_goals: 0.375, skill_gamma: 0.9,
      expectile: 0.9, beta: 10.0, max_weight: 100.0, distributed: false, contrastive_data: null, contrastive_steps: 300,
      freeze_encoders: false}
    choices:
      cnn: [dqn, impala]
      whiten: [none, vectors, all]
  FB:
    defaults: {rollout_steps: 128, lr: 0.001, gamma: 0.96, extrinsic_weight: 1.0, clip_rewards: false,
      hidden: null, cnn: dqn, whiten: vectors, keys: null, layout: null, buffer_size: 300000, batch_size: 128,
      learning_starts: 1000, train_every: 16, gradient_steps: 16, target_every: 1, target_rate: 0.02,
      dataset: null, prompt_steps: 100, width: 32, members: 1, explore: random, candidates: 100, state_tasks: 0.8,
      orthonormality: 100.0, value_weight: 1.0, frequencies: 0, frequency_scale: 2.0, noise: 0.2, distributed: false,
      contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    choices:
      cnn: [dqn, impala]
      whiten: [none, vectors, all]
      explore: [random, uncertain]
  Dreamer:
    defaults: {rollout_steps: 32, lr: 0.001, gamma: 0.99, extrinsic_weight: 1.0, clip_rewards: false,
      hidden: null, cnn: dqn, whiten: vectors, keys: null, layout: null, buffer_size: 300000, batch_size: 32,
      learning_starts: 1000, train_every: 4, gradient_steps: 4, target_every: 1, target_rate: 0.02, sequence_length: 16,
      max_grad_norm: 100.0, layers: 2, recurrent_width: null, variables: 8, classes: 8, bins: 41, bin_limit: 5.0,
      reconstruction_weight: 1.0, dreams: 128, horizon: 15, behaviour_lr: 0.001, return_lambda: 0.95,
      entropy_weight: 0.003, disagreement: 0.0, members: 5, prompt_updates: 300, prompt_temperature: 1.0,
      distributed: false, contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    choices:
      cnn: [dqn, impala]
      whiten: [none, vectors, all]
  pretrain:
    defaults: {steps: (required), env_id: (required), env_kwargs: (required)}
    choices: {}
  a design:
    defaults: {objective: (required), model: HuggingFaceTB/SmolLM2-1.7B-Instruct, temperature: 1.0, rounds: 3,
      samples: 4, seeds: '[0]', test_seeds: '[1000, 1001, 1002]'}
    choices: {}
  a local model:
    defaults: {name: google/flan-t5-base, device: cpu, batch_size: 16, max_tokens: 128, temperature: 0.0,
      seed: 0}
    choices: {}
  a served model:
    defaults: {name: (required), url: (required), concurrency: 8, timeout: 120.0, retries: 3, max_tokens: 256,
      request: null}
    choices: {}
  Motif's stages:
    defaults: {objective: Explore the world and make progress in the game., collect_steps: null, collect_from: null,
      captions: null, pairs: 2000, sampling: distinct, compare: scores, calibrate: false, preferences: null,
      fitted: null, model: google/flan-t5-base, prompt: null, cache: null, max_queries: 100000}
    choices:
      sampling: [distinct, visits]
      compare: [scores, pairs]
  leaderboard:
    defaults: {paths: (required), out: (required), title: Leaderboard, metric: return, normalize: none,
      per_task: '[]', ignore: '[]', top: 10, decimal: null, method: null, task: '[]', column: null, name_pattern: null,
      label: null, order: '[]', color: null}
    choices: {}
rewards:
  airs:
    defaults: {keys: null, layout: null, encoder: null, hidden: null, cnn: dqn, whiten: vectors, whiten_steps: null,
      warm_up_steps: 0, normalize: none, normalize_horizon: null, gamma: 0.99, lr: 0.001, batch_size: 256,
      epochs: 1, train_fraction: 1.0, distributed: false, weight: 0.005, schedule: constant, final_weight: 0.0,
      decay_steps: null, decay_rate: null, shift: 0.0, shaping: null, shaping_delay: 1, members: '[e3b,
        rnd]', exploration: 1.0, window: 10, hold: 1, judge: return}
    choices:
      judge: [return, progress]
  apt:
    defaults: {keys: null, layout: null, encoder: null, hidden: null, cnn: dqn, whiten: vectors, whiten_steps: null,
      warm_up_steps: 0, normalize: centered, normalize_horizon: null, gamma: 0.99, lr: 0.001, batch_size: 256,
      epochs: 1, train_fraction: 0.5, distributed: false, weight: 0.01, schedule: constant, final_weight: 0.0,
      decay_steps: null, decay_rate: null, shift: 0.0, shaping: null, shaping_delay: 1, width: 32, k: 12,
      capacity: null}
    choices: {}
  byol_explore:
    defaults: {keys: null, layout: null, encoder: null, hidden: null, cnn: dqn, whiten: vectors, whiten_steps: null,
      warm_up_steps: 0, normalize: centered, normalize_horizon: null, gamma: 0.99, lr: 0.003, batch_size: 256,
      epochs: 1, train_fraction: 1.0, distributed: false, weight: 0.01, schedule: constant, final_weight: 0.0,
      decay_steps: null, decay_rate: null, shift: 0.0, shaping: null, shaping_delay: 1, width: 64, horizon: 1,
      target_decay: 0.99}
    choices: {}
  cfn:
    defaults: {keys: null, layout: null, encoder: null, hidden: null, cnn: dqn, whiten: all, whiten_steps: null,
      warm_up_steps: 0, normalize: centered, normalize_horizon: null, gamma: 0.99, lr: 0.001, batch_size: 256,
      epochs: 2, train_fraction: 1.0, distributed: false, weight: 0.01, schedule: constant, final_weight: 0.0,
      decay_steps: null, decay_rate: null, shift: 0.0, shaping: null, shaping_delay: 1, coins: 20, capacity: null,
      recency: 0.5}
    choices: {}
  counts:
    defaults: {keys: null, layout: null, encoder: null, hidden: null, cnn: dqn, whiten: all, whiten_steps: 1000,
      warm_up_steps: 0, normalize: centered, normalize_horizon: null, gamma: 0.99, lr: 0.001, batch_size: 256,
      epochs: 1, train_fraction: 1.0, distributed: false, weight: 0.01, schedule: constant, final_weight: 0.0,
      decay_steps: null, decay_rate: null, shift: 0.0, shaping: null, shaping_delay: 1, episodic: false,
      first_visit: false, simhash_bits: null, capacity: null}
    choices: {}
  deir:
    defaults: {keys: null, layout: null, encoder: null, hidden: null, cnn: dqn, whiten: vectors, whiten_steps: null,
      warm_up_steps: 0, normalize: centered, normalize_horizon: null, gamma: 0.99, lr: 0.001, batch_size: 256,
      epochs: 1, train_fraction: 0.25, distributed: false, weight: 0.01, schedule: constant, final_weight: 0.0,
      decay_steps: null, decay_rate: null, shift: 0.0, shaping: null, shaping_delay: 1, width: 64, capacity: 1024,
      queue_size: null}
    choices: {}
  diayn:
    defaults: {keys: null, layout: null, encoder: null, hidden: null, cnn: dqn, whiten: vectors, whiten_steps: null,
      warm_up_steps: 0, normalize: none, normalize_horizon: null, gamma: 0.99, lr: 0.001, batch_size: 256,
      epochs: 1, train_fraction: 1.0, distributed: false, weight: 0.1, schedule: constant, final_weight: 0.0,
      decay_steps: null, decay_rate: null, shift: 0.0, shaping: null, shaping_delay: 1, skills: 16, skill_steps: null,
      skill: null, capacity: null}
    choices: {}
  disagreement:
    defaults: {keys: null, layout: null, encoder: null, hidden: null, cnn: dqn, whiten: all, whiten_steps: null,
      warm_up_steps: 0, normalize: centered, normalize_horizon: null, gamma: 0.99, lr: 0.001, batch_size: 256,
      epochs: 1, train_fraction: 0.25, distributed: false, weight: 0.01, schedule: constant, final_weight: 0.0,
      decay_steps: null, decay_rate: null, shift: 0.0, shaping: null, shaping_delay: 1, width: 64, models: 5,
      keep: 0.8}
    choices: {}
  dllm:
    defaults: {keys: null, layout: null, encoder: null, hidden: null, cnn: dqn, whiten: vectors, whiten_steps: null,
      warm_up_steps: 0, normalize: none, normalize_horizon: null, gamma: 0.99, lr: 0.001, batch_size: 256,
      epochs: 1, train_fraction: 0.1, distributed: false, weight: 0.1, schedule: constant, final_weight: 0.0,
      decay_steps: null, decay_rate: null, shift: 0.0, shaping: null, shaping_delay: 1, objective: Explore
        the world and make progress in the game., suggest: candidates, candidates: null, goals: 5, threshold: 0.99,
      condition: false, decay: true, capacity: 128, embedder: sentence-transformers/all-MiniLM-L6-v2,
      model: google/flan-t5-base, prompt: null, cache: null, max_queries: 100000, affirmed_only: false,
      question: helps, situation: whole, calibrate: false, vocabulary: 256}
    choices:
      suggest: [candidates, free, all]
      question: [helps, helps_anywhere, related]
      situation: [whole, facts]
  drnd:
    defaults: {keys: null, layout: null, encoder: null, hidden: null, cnn: dqn, whiten: all, whiten_steps: null,
      warm_up_steps: 0, normalize: centered, normalize_horizon: null, gamma: 0.99, lr: 0.001, batch_size: 256,
      epochs: 1, train_fraction: 0.25, distributed: false, weight: 0.01, schedule: constant, final_weight: 0.0,
      decay_steps: null, decay_rate: null, shift: 0.0, shaping: null, shaping_delay: 1, width: null, targets: 5,
      alpha: 0.95}
    choices: {}
  e3b:
    defaults: {keys: null, layout: null, encoder: null, hidden: null, cnn: dqn, whiten: vectors, whiten_steps: null,
      warm_up_steps: 0, normalize: centered, normalize_horizon: null, gamma: 0.99, lr: 0.001, batch_size: 256,
      epochs: 1, train_fraction: 0.125, distributed: false, weight: 0.003, schedule: constant, final_weight: 0.0,
      decay_steps: null, decay_rate: null, shift: 0.0, shaping: null, shaping_delay: 1, width: 64, ridge: 0.1,
      log: false, last_layer: layer_norm, inverse_hidden: null}
    choices:
      last_layer: [layer_norm, relu]
  e3b_rnd:
    defaults: {keys: null, layout: null, encoder: null, hidden: null, cnn: dqn, whiten: vectors, whiten_steps: null,
      warm_up_steps: 0, normalize: centered, normalize_horizon: null, gamma: 0.99, lr: 0.001, batch_size: 256,
      epochs: 1, train_fraction: 1.0, distributed: false, weight: 0.003, schedule: constant, final_weight: 0.0,
      decay_steps: null, decay_rate: null, shift: 0.0, shaping: null, shaping_delay: 1, alpha: 0.0}
    choices: {}
  eager:
    defaults: {keys: null, layout: null, encoder: null, hidden: null, cnn: dqn, whiten: vectors, whiten_steps: null,
      warm_up_steps: 0, normalize: none, normalize_horizon: null, gamma: 0.99, lr: 0.001, batch_size: 256,
      epochs: 1, train_fraction: 1.0, distributed: false, weight: 0.12, schedule: constant, final_weight: 0.0,
      decay_steps: null, decay_rate: null, shift: 0.0, shaping: null, shaping_delay: 1, mission: null,
      words: '[red, green, blue, purple, yellow, grey, key, ball, box, door, goal]', events: null, memory: 1,
      reader: distilbert/distilbert-base-cased-distilled-squad, repay: true, cache: null}
    choices: {}
  ele:
    defaults: {keys: null, layout: null, encoder: null, hidden: null, cnn: dqn, whiten: vectors, whiten_steps: null,
      warm_up_steps: 0, normalize: std, normalize_horizon: null, gamma: 0.99, lr: 0.001, batch_size: 256,
      epochs: 1, train_fraction: 1.0, distributed: false, weight: 0.002, schedule: constant, final_weight: 0.0,
      decay_steps: null, decay_rate: null, shift: 0.0, shaping: null, shaping_delay: 1, demonstrations: (required),
      window: 1, max_gap: 10000, fit_steps: 300, width: 64}
    choices: {}
  ellm:
    defaults: {keys: null, layout: null, encoder: null, hidden: null, cnn: dqn, whiten: vectors, whiten_steps: null,
      warm_up_steps: 0, normalize: none, normalize_horizon: null, gamma: 0.99, lr: 0.001, batch_size: 256,
      epochs: 1, train_fraction: 0.1, distributed: false, weight: 0.1, schedule: constant, final_weight: 0.0,
      decay_steps: null, decay_rate: null, shift: 0.0, shaping: null, shaping_delay: 1, objective: Explore
        the world and make progress in the game., suggest: candidates, candidates: null, goals: 5, threshold: 0.99,
      condition: false, decay: false, capacity: 128, embedder: sentence-transformers/all-MiniLM-L6-v2,
      model: google/flan-t5-base, prompt: null, cache: null, max_queries: 100000, affirmed_only: false,
      question: helps, situation: whole, calibrate: false}
    choices:
      suggest: [candidates, free, all]
      question: [helps, helps_anywhere, related]
      situation: [whole, facts]
  empowerment:
    defaults: {keys: null, layout: null, encoder: null, hidden: null, cnn: dqn, whiten: all, whiten_steps: 1000,
      warm_up_steps: 0, normalize: centered, normalize_horizon: null, gamma: 0.99, lr: 0.001, batch_size: 256,
      epochs: 1, train_fraction: 1.0, distributed: false, weight: 0.01, schedule: constant, final_weight: 0.0,
      decay_steps: null, decay_rate: null, shift: 0.0, shaping: null, shaping_delay: 1, simhash_bits: null,
      max_actions: 32, capacity: 8192, iterations: 64}
    choices: {}
  etd:
    defaults: {keys: null, layout: null, encoder: null, hidden: null, cnn: dqn, whiten: vectors, whiten_steps: null,
      warm_up_steps: 0, normalize: centered, normalize_horizon: null, gamma: 0.99, lr: 0.001, batch_size: 256,
      epochs: 1, train_fraction: 0.25, distributed: false, weight: 0.01, schedule: constant, final_weight: 0.0,
      decay_steps: null, decay_rate: null, shift: 0.0, shaping: null, shaping_delay: 1, width: 32, pair_discount: 0.99,
      capacity: 1024}
    choices: {}
  expression:
    defaults: {keys: null, layout: null, encoder: null, hidden: null, cnn: dqn, whiten: vectors, whiten_steps: null,
      warm_up_steps: 0, normalize: none, normalize_horizon: null, gamma: 0.99, lr: 0.001, batch_size: 256,
      epochs: 1, train_fraction: 1.0, distributed: false, weight: 1.0, schedule: constant, final_weight: 0.0,
      decay_steps: null, decay_rate: null, shift: 0.0, shaping: null, shaping_delay: 1, code: (required),
      names: null, constants: null}
    choices: {}
  hindsight:
    defaults: {keys: null, layout: null, encoder: null, hidden: null, cnn: dqn, whiten: vectors, whiten_steps: null,
      warm_up_steps: 0, normalize: centered, normalize_horizon: null, gamma: 0.99, lr: 0.003, batch_size: 256,
      epochs: 1, train_fraction: 1.0, distributed: false, weight: 0.01, schedule: constant, final_weight: 0.0,
      decay_steps: null, decay_rate: null, shift: 0.0, shaping: null, shaping_delay: 1, width: 64, horizon: 1,
      target_decay: 0.9, hindsight_width: 16, negatives: 63, trade_off: 0.05, prior_weight: 0.05, critic: product,
      generator: gaussian}
    choices:
      critic: [product, joint]
      generator: [gaussian, implicit]
  hire:
    defaults: {keys: null, layout: null, encoder: null, hidden: null, cnn: dqn, whiten: vectors, whiten_steps: null,
      warm_up_steps: 0, normalize: none, normalize_horizon: null, gamma: 0.99, lr: 0.001, batch_size: 256,
      epochs: 1, train_fraction: 1.0, distributed: false, weight: 0.005, schedule: constant, final_weight: 0.0,
      decay_steps: null, decay_rate: null, shift: 0.0, shaping: null, shaping_delay: 1, members: '[e3b,
        rnd]', fusion: sum, cycle_every: step}
    choices:
      fusion: [sum, product, cycle, max]
      cycle_every: [update, step]
  icm:
    defaults: {keys: null, layout: null, encoder: null, hidden: null, cnn: dqn, whiten: vectors, whiten_steps: null,
      warm_up_steps: 0, normalize: centered, normalize_horizon: null, gamma: 0.99, lr: 0.003, batch_size: 256,
      epochs: 1, train_fraction: 1.0, distributed: false, weight: 0.01, schedule: constant, final_weight: 0.0,
      decay_steps: null, decay_rate: null, shift: 0.0, shaping: null, shaping_delay: 1, width: 64, forward_share: 0.2,
      detach_features: true, networks: small}
    choices:
      networks: [small, paper]
  irrl:
    defaults: {keys: null, layout: null, encoder: null, hidden: null, cnn: dqn, whiten: vectors, whiten_steps: null,
      warm_up_steps: 0, normalize: none, normalize_horizon: null, gamma: 0.99, lr: 0.001, batch_size: 256,
      epochs: 1, train_fraction: 0.5, distributed: false, weight: 0.1, schedule: constant, final_weight: 0.0,
      decay_steps: null, decay_rate: null, shift: 0.0, shaping: null, shaping_delay: 1, skills: 8, skill_steps: null,
      every_step: true, skill: null}
    choices: {}
  iw:
    defaults: {keys: null, layout: null, encoder: null, hidden: null, cnn: dqn, whiten: all, whiten_steps: 1000,
      warm_up_steps: 0, normalize: centered, normalize_horizon: null, gamma: 0.99, lr: 0.001, batch_size: 256,
      epochs: 1, train_fraction: 1.0, distributed: false, weight: 0.01, schedule: constant, final_weight: 0.0,
      decay_steps: null, decay_rate: null, shift: 0.0, shaping: null, shaping_delay: 1, width: 16, bin_width: 0.25,
      capacity: 8192}
    choices: {}
  lare:
    defaults: {keys: null, layout: null, encoder: null, hidden: null, cnn: dqn, whiten: vectors, whiten_steps: null,
      warm_up_steps: 0, normalize: none, normalize_horizon: null, gamma: 0.99, lr: 0.001, batch_size: 16,
      epochs: 1, train_fraction: 0.25, distributed: false, weight: 1.0, schedule: constant, final_weight: 0.0,
      decay_steps: null, decay_rate: null, shift: 0.0, shaping: null, shaping_delay: 1, factors: null,
      names: null, constants: null, steps: 64, capacity: null}
    choices: {}
  llm_judge:
    defaults: {keys: null, layout: null, encoder: null, hidden: null, cnn: dqn, whiten: vectors, whiten_steps: null,
      warm_up_steps: 0, normalize: none, normalize_horizon: null, gamma: 0.99, lr: 0.001, batch_size: 256,
      epochs: 1, train_fraction: 1.0, distributed: false, weight: 1.0, schedule: constant, final_weight: 0.0,
      decay_steps: null, decay_rate: null, shift: 0.0, shaping: null, shaping_delay: 1, objective: Explore
        the world and make progress in the game., threshold: 0.0, repeats: false, max_bytes: 1500, model: google/flan-t5-base,
      prompt: null, cache: null, max_queries: 100000}
    choices: {}
  metra:
    defaults: {keys: null, layout: null, encoder: null, hidden: null, cnn: dqn, whiten: vectors, whiten_steps: null,
      warm_up_steps: 0, normalize: none, normalize_horizon: null, gamma: 0.99, lr: 0.001, batch_size: 256,
      epochs: 4, train_fraction: 1.0, distributed: false, weight: 0.1, schedule: constant, final_weight: 0.0,
      decay_steps: null, decay_rate: null, shift: 0.0, shaping: null, shaping_delay: 1, width: 2, skills: null,
      skill_steps: null, skill: null, multiplier: 30.0, capacity: null}
    choices: {}
  motif:
    defaults: {keys: null, layout: null, encoder: null, hidden: null, cnn: dqn, whiten: vectors, whiten_steps: null,
      warm_up_steps: 0, normalize: none, normalize_horizon: null, gamma: 0.99, lr: 0.001, batch_size: 256,
      epochs: 1, train_fraction: 1.0, distributed: false, weight: 0.1, schedule: constant, final_weight: 0.0,
      decay_steps: null, decay_rate: null, shift: 0.0, shaping: null, shaping_delay: 1, fitted: (required),
      quantile: 0.5, count_exponent: 3.0, capacity: 2048}
    choices: {}
  ngu:
    defaults: {keys: null, layout: null, encoder: null, hidden: null, cnn: dqn, whiten: all, whiten_steps: null,
      warm_up_steps: 0, normalize: centered, normalize_horizon: null, gamma: 0.99, lr: 0.001, batch_size: 256,
      epochs: 1, train_fraction: 0.125, distributed: false, weight: 0.01, schedule: constant, final_weight: 0.0,
      decay_steps: null, decay_rate: null, shift: 0.0, shaping: null, shaping_delay: 1, width: 32, k: 10,
      kernel_epsilon: 0.0001, capacity: 1024, networks: small, max_factor: 5.0}
    choices:
      networks: [small, paper]
  ngu_re3:
    defaults: {keys: null, layout: null, encoder: null, hidden: null, cnn: dqn, whiten: vectors, whiten_steps: null,
      warm_up_steps: 0, normalize: none, normalize_horizon: null, gamma: 0.99, lr: 0.001, batch_size: 256,
      epochs: 1, train_fraction: 1.0, distributed: false, weight: 0.005, schedule: constant, final_weight: 0.0,
      decay_steps: null, decay_rate: null, shift: 0.0, shaping: null, shaping_delay: 1, fusion: sum}
    choices:
      fusion: [sum, product, cycle, max]
  noveld:
    defaults: {keys: null, layout: null, encoder: null, hidden: null, cnn: dqn, whiten: all, whiten_steps: null,
      warm_up_steps: 0, normalize: centered, normalize_horizon: null, gamma: 0.99, lr: 0.001, batch_size: 256,
      epochs: 1, train_fraction: 0.25, distributed: false, weight: 0.01, schedule: constant, final_weight: 0.0,
      decay_steps: null, decay_rate: null, shift: 0.0, shaping: null, shaping_delay: 1, width: 64, alpha: 0.5,
      first_visit: true, capacity: 4096, networks: small}
    choices:
      networks: [small, paper]
  oni:
    defaults: {keys: null, layout: null, encoder: null, hidden: null, cnn: dqn, whiten: vectors, whiten_steps: null,
      warm_up_steps: 0, normalize: none, normalize_horizon: null, gamma: 0.99, lr: 0.005, batch_size: 256,
      epochs: 1, train_fraction: 0.25, distributed: false, weight: 0.1, schedule: constant, final_weight: 0.0,
      decay_steps: null, decay_rate: null, shift: 0.0, shaping: null, shaping_delay: 1, objective: Explore
        the world and make progress in the game., variant: classification, quantile: 0.5, threshold: null,
      compare: scores, count_exponent: 3.0, synchronous: false, queue_size: 10000, batch_queries: 100,
      max_captions: 100000, capacity: 2048, model: google/flan-t5-base, prompt: null, cache: null, max_queries: 100000,
      calibrate: false}
    choices:
      variant: [retrieval, classification, ranking]
      compare: [scores, pairs]
  pseudo_counts:
    defaults: {keys: null, layout: null, encoder: null, hidden: null, cnn: dqn, whiten: vectors, whiten_steps: null,
      warm_up_steps: 0, normalize: centered, normalize_horizon: null, gamma: 0.99, lr: 0.001, batch_size: 256,
      epochs: 1, train_fraction: 0.125, distributed: false, weight: 0.01, schedule: constant, final_weight: 0.0,
      decay_steps: null, decay_rate: null, shift: 0.0, shaping: null, shaping_delay: 1, width: 32, k: 10,
      kernel_epsilon: 0.0001, capacity: 1024, networks: small}
    choices:
      networks: [small, paper]
  rdd:
    defaults: {keys: null, layout: null, encoder: null, hidden: null, cnn: dqn, whiten: all, whiten_steps: null,
      warm_up_steps: 0, normalize: centered, normalize_horizon: null, gamma: 0.99, lr: 0.001, batch_size: 256,
      epochs: 1, train_fraction: 1.0, distributed: false, weight: 0.01, schedule: constant, final_weight: 0.0,
      decay_steps: null, decay_rate: null, shift: 0.0, shaping: null, shaping_delay: 1, width: null, sigma: 1.0,
      replay_size: null, networks: small}
    choices:
      networks: [small, paper]
  re3:
    defaults: {keys: null, layout: null, encoder: null, hidden: null, cnn: dqn, whiten: all, whiten_steps: 1000,
      warm_up_steps: 0, normalize: centered, normalize_horizon: null, gamma: 0.99, lr: 0.001, batch_size: 256,
      epochs: 1, train_fraction: 1.0, distributed: false, weight: 0.01, schedule: constant, final_weight: 0.0,
      decay_steps: null, decay_rate: null, shift: 0.0, shaping: null, shaping_delay: 1, width: 32, k: 3,
      average: false, capacity: 2048, episodic: false}
    choices: {}
  ride:
    defaults: {keys: null, layout: null, encoder: null, hidden: null, cnn: dqn, whiten: vectors, whiten_steps: null,
      warm_up_steps: 0, normalize: centered, normalize_horizon: null, gamma: 0.99, lr: 0.001, batch_size: 256,
      epochs: 1, train_fraction: 0.125, distributed: false, weight: 0.01, schedule: constant, final_weight: 0.0,
      decay_steps: null, decay_rate: null, shift: 0.0, shaping: null, shaping_delay: 1, width: 64, forward_weight: 10.0,
      inverse_weight: 0.1, capacity: 4096, networks: small}
    choices:
      networks: [small, paper]
  rl_vlm_f:
    defaults: {keys: null, layout: null, encoder: null, hidden: null, cnn: dqn, whiten: vectors, whiten_steps: null,
      warm_up_steps: 0, normalize: centered, normalize_horizon: null, gamma: 0.99, lr: 0.001, batch_size: 64,
      epochs: 1, train_fraction: 0.5, distributed: false, weight: 0.1, schedule: constant, final_weight: 0.0,
      decay_steps: null, decay_rate: null, shift: 0.0, shaping: null, shaping_delay: 1, goal: (required),
      model: google/siglip-base-patch16-224, frames: null, max_frames: 500, frame_every: 50, pairs_per_frame: 4,
      networks: 3, enough_accuracy: 0.97, prompt: null, both_orders: true, baseline: null, negatives: null,
      margin: 0.0, cache: null, max_queries: 100000}
    choices: {}
  rle:
    defaults: {keys: null, layout: null, encoder: null, hidden: null, cnn: dqn, whiten: all, whiten_steps: null,
      warm_up_steps: 0, normalize: none, normalize_horizon: null, gamma: 0.99, lr: 0.001, batch_size: 256,
      epochs: 1, train_fraction: 1.0, distributed: false, weight: 0.01, schedule: constant, final_weight: 0.0,
      decay_steps: null, decay_rate: null, shift: 0.0, shaping: null, shaping_delay: 1, width: 4, skill_steps: 500,
      skill: null}
    choices: {}
  rnd:
    defaults: {keys: null, layout: null, encoder: null, hidden: null, cnn: dqn, whiten: all, whiten_steps: null,
      warm_up_steps: 0, normalize: centered, normalize_horizon: null, gamma: 0.99, lr: 0.001, batch_size: 256,
      epochs: 1, train_fraction: 0.25, distributed: false, weight: 0.01, schedule: constant, final_weight: 0.0,
      decay_steps: null, decay_rate: null, shift: 0.0, shaping: null, shaping_delay: 1, width: null, networks: small}
    choices:
      networks: [small, paper]
  tldr:
    defaults: {keys: null, layout: null, encoder: null, hidden: null, cnn: dqn, whiten: vectors, whiten_steps: null,
      warm_up_steps: 0, normalize: centered, normalize_horizon: null, gamma: 0.99, lr: 0.001, batch_size: 256,
      epochs: 1, train_fraction: 0.5, distributed: false, weight: 0.01, schedule: constant, final_weight: 0.0,
      decay_steps: null, decay_rate: null, shift: 0.0, shaping: null, shaping_delay: 1, width: 4, k: 12,
      multiplier: 30.0, capacity: null}
    choices: {}
  vlm:
    defaults: {keys: null, layout: null, encoder: null, hidden: null, cnn: dqn, whiten: vectors, whiten_steps: null,
      warm_up_steps: 0, normalize: centered, normalize_horizon: null, gamma: 0.99, lr: 0.001, batch_size: 64,
      epochs: 1, train_fraction: 0.5, distributed: false, weight: 0.1, schedule: constant, final_weight: 0.0,
      decay_steps: null, decay_rate: null, shift: 0.0, shaping: null, shaping_delay: 1, goal: (required),
      form: vlm_rm, baseline: null, negatives: null, alpha: 0.5, temperature: null, threshold: 0.5, bounds: null,
      factor: null, frames: null, distill: null, frame_every: 50, model: google/siglip-base-patch16-224,
      cache: null}
    choices:
      form: [vlm_rm, contrast, threshold]
kernels:
  Acrobot-v1: {max_episode_steps: 500}
  CartPole-v1: {sutton_barto_reward: false, max_episode_steps: 500}
  CrafterSymbolic-v0: {max_episode_steps: 10000}
  CrafterSymbolicNoReward-v0: {max_episode_steps: 10000}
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
  MountainCar-v0: {goal_velocity: 0.0, max_episode_steps: 200}
  MountainCarContinuous-v0: {goal_velocity: 0.0, max_episode_steps: 999}
  Pantry-v0: {aim: cake, layout_seed: 0, max_steps: 60}
  Pendulum-v1: {g: 10.0, max_episode_steps: 200}
  PointMaze-v0: {size: 4, layout_seed: 0, max_steps: null, goal: farthest}
commands:
  train:
    flags: [--config-dir, -m]
  resume:
    flags: []
    keys: [total_steps, stop_at_success, checkpoint_every_seconds, device, threads, imports, gif, logger,
      reward.model.url, reward.max_queries]
  eval:
    flags: []
    keys: [episodes, seed, video, eval.max_steps, goal, reward, reward.skill, env.id, env.backend, env.eval_kwargs.*,
      device, imports]
  diagnose:
    flags: []
    config: {defaults: '[_self_, {reward: e3b}]', seeds: '[0]', steps: 200000, noises: '[]', out: null,
      threads: null, imports: '[]'}
  leaderboard:
    defaults: {-h: ==SUPPRESS==, --help: ==SUPPRESS==, paths: (required), --out: (required), --title: ==SUPPRESS==,
      --metric: ==SUPPRESS==, --label: ==SUPPRESS==, --color: ==SUPPRESS==, --order: ==SUPPRESS==, --normalize: ==SUPPRESS==,
      --per-task: ==SUPPRESS==, --ignore: ==SUPPRESS==, --top: ==SUPPRESS==, --decimal: ==SUPPRESS==,
      --method: ==SUPPRESS==, --task: ==SUPPRESS==, --column: ==SUPPRESS==, --name-pattern: ==SUPPRESS==}
    choices:
      --decimal: [., ',']
  motif:
    flags: []
    keys: [collect, annotate, fit, report]
  frames:
    flags: []
    keys: [count, steps, shown, collect_from]
  design:
    flags: []
  bench:
    flags: []
    config: {rows: '[]', device: cpu, threads: null, seconds: 2, clock: wall, baseline: null, out: null}
  cite:
    defaults: {-h: ==SUPPRESS==, --help: ==SUPPRESS==, subjects: (required)}
    choices: {}
  list: {}
python -m:
  wanderlust.benchmarks.cli: {runs: true}
  wanderlust.benchmarks.studies:
    runs: true
    defaults: {-h: ==SUPPRESS==, --help: ==SUPPRESS==, name: (required), --out: runs/studies}
    choices:
      name: [default_job, transfer, airs, minihack, off_policy, parity, long_run, sb3_ppo, sb3_sac, channel_tv,
        scaling, skills, language, language_speed, language_suites, steering, airs_choice, auto_weight,
        auto_weight_sb3, autorl, cfn, cfn_counts, crafter_ellm, crafter_no_reward, crafter_reward, design,
        dllm, dreamer, e3b, e3b_forms, eager, eager_reader, ele, explore_first, goals, goals_4x4, health,
        hindsight_noise, hire, iql, jax_ppo, lare, pantry, prediction_error, rdd_counts, rl_vlm_f, rl_vlm_f_offline,
        two_processes, vlm, vlm_ranking]
  wanderlust.benchmarks.studies.publish: {runs: true}
  wanderlust.benchmarks.studies.recipes:
    runs: true
    defaults: {-h: ==SUPPRESS==, --help: ==SUPPRESS==, --recipe: null, --results: benchmarks/results,
      --out: runs/studies}
    choices:
      --recipe: [key_corridor_s3r3, door_key_16x16_tuned, multi_room_n12_s10, obstructed_maze_2dlh, key_corridor_s6r3,
        obstructed_maze_2dlhb, obstructed_maze_1q, obstructed_maze_2q, obstructed_maze_full_tuned, key_corridor_s10r7_from_s6r3]
  wanderlust.benchmarks.studies.tracks:
    runs: true
    defaults: {-h: ==SUPPRESS==, --help: ==SUPPRESS==, track: (required), --reward: null, --results: benchmarks/results,
      --out: runs/studies}
    choices:
      track: [new_levels, fixed_world, control, crafter]
  wanderlust.benchmarks.report.timing:
    runs: true
    defaults: {-h: ==SUPPRESS==, --help: ==SUPPRESS==, --methods: 10, --tasks: 10, --seeds: 10, --rows: 250}
    choices: {}
configs:
  wanderlust train:
    env: {wrappers: '[]', metrics: '[]', id: MiniGrid-MultiRoom-N6-v0, num_envs: 128, backend: auto, kwargs: '{}',
      eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: ppo, rollout_steps: 64, epochs: 2, batch_size: 1024, lr: 0.001, gamma: 0.99, gae_lambda: 0.95,
      clip: 0.2, entropy_weight: 0.01, value_weight: 0.5, max_grad_norm: 0.5, anneal_lr: false, target_kl: null,
      value_clip: null, normalize_advantages: true, normalize_returns: false, extrinsic_weight: 1.0, clip_rewards: false,
      intrinsic_head: false, intrinsic_gamma: 0.99, intrinsic_episodic: false, hidden: null, cnn: dqn,
      shared_encoder: true, recurrent: false, sequence_steps: 16, whiten: vectors, keys: null, layout: null,
      contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: e3b, log: True}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=dqn env=atari reward=airs logger=csv:
    env: {wrappers: '[]', metrics: '[]', id: ALE/MontezumaRevenge-v5, num_envs: 8, backend: auto, kwargs: '{}',
      eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: dqn, rollout_steps: 128, buffer_size: 1000000, batch_size: 32, lr: 6.25e-05, learning_starts: 20000,
      train_every: 1, gradient_steps: 2, n_step: 3, double: true, dueling: true, target_every: 2000, target_rate: 1.0,
      final_epsilon: 0.01, epsilon_steps: 250000, eval_epsilon: 0.001, max_grad_norm: 10.0, gamma: 0.99,
      extrinsic_weight: 1.0, clip_rewards: true, rescore: true, relabel: 0.0, stacked_frames: null, hidden: 512,
      cnn: dqn, whiten: vectors, keys: null, layout: null, contrastive_data: null, contrastive_steps: 300,
      freeze_encoders: false}
    reward: '{name: airs}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=dqn env=control reward=apt logger=tensorboard:
    env: {wrappers: '[]', metrics: '[]', id: dm_control/cartpole-swingup_sparse-v0, num_envs: 8, backend: auto,
      kwargs: '{}', eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger:
      tensorboard: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: dqn, rollout_steps: 128, buffer_size: 100000, batch_size: 256, lr: 0.001, learning_starts: 1000,
      train_every: 1, gradient_steps: 1, n_step: 3, double: true, dueling: true, target_every: 100, target_rate: 1.0,
      final_epsilon: 0.05, epsilon_steps: 20000, eval_epsilon: 0.001, max_grad_norm: 10.0, gamma: 0.99,
      extrinsic_weight: 1.0, clip_rewards: false, rescore: true, relabel: 0.0, stacked_frames: null, hidden: null,
      cnn: dqn, whiten: vectors, keys: null, layout: null, contrastive_data: null, contrastive_steps: 300,
      freeze_encoders: false}
    reward: '{name: apt}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=dqn env=crafter reward=byol_explore logger=wandb:
    env: {wrappers: '[]', metrics: '[]', id: CrafterReward-v1, num_envs: 8, backend: auto, kwargs: '{}',
      eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger:
      wandb: {project: null, entity: null, group: null, mode: null}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: dqn, rollout_steps: 128, buffer_size: 100000, batch_size: 256, lr: 0.001, learning_starts: 1000,
      train_every: 1, gradient_steps: 1, n_step: 3, double: true, dueling: true, target_every: 100, target_rate: 1.0,
      final_epsilon: 0.05, epsilon_steps: 20000, eval_epsilon: 0.001, max_grad_norm: 10.0, gamma: 0.99,
      extrinsic_weight: 1.0, clip_rewards: false, rescore: true, relabel: 0.0, stacked_frames: null, hidden: null,
      cnn: dqn, whiten: vectors, keys: null, layout: null, contrastive_data: null, contrastive_steps: 300,
      freeze_encoders: false}
    reward: '{name: byol_explore}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=dqn env=crafter_symbolic reward=cfn:
    env: {wrappers: '[]', metrics: '[]', id: CrafterSymbolic-v0, num_envs: 64, backend: auto, kwargs: '{}',
      eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: dqn, rollout_steps: 128, buffer_size: 100000, batch_size: 256, lr: 0.001, learning_starts: 1000,
      train_every: 1, gradient_steps: 1, n_step: 3, double: true, dueling: true, target_every: 100, target_rate: 1.0,
      final_epsilon: 0.05, epsilon_steps: 20000, eval_epsilon: 0.001, max_grad_norm: 10.0, gamma: 0.99,
      extrinsic_weight: 1.0, clip_rewards: false, rescore: true, relabel: 0.0, stacked_frames: null, hidden: null,
      cnn: dqn, whiten: vectors, keys: null, layout: null, contrastive_data: null, contrastive_steps: 300,
      freeze_encoders: false}
    reward: '{name: cfn}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=dqn env=deep_sea reward=counts:
    env: {wrappers: '[]', metrics: '[]', id: DeepSea-v0, num_envs: 16, backend: auto, kwargs: '{size:
        20}', eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: dqn, rollout_steps: 32, buffer_size: 8000, batch_size: 256, lr: 0.001, learning_starts: 1000,
      train_every: 1, gradient_steps: 1, n_step: 1, double: true, dueling: false, target_every: 10, target_rate: 1.0,
      final_epsilon: 0.1, epsilon_steps: 2000, eval_epsilon: 0.001, max_grad_norm: 10.0, gamma: 0.99,
      extrinsic_weight: 1.0, clip_rewards: false, rescore: true, relabel: 0.0, stacked_frames: null, hidden: 64,
      cnn: dqn, whiten: none, keys: null, layout: vector, contrastive_data: null, contrastive_steps: 300,
      freeze_encoders: false}
    reward: '{name: counts, layout: vector, whiten: none}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=dqn env=gym reward=deir:
    env: {wrappers: '[]', metrics: '[]', id: CartPole-v1, num_envs: 8, backend: auto, kwargs: '{}', eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: dqn, rollout_steps: 128, buffer_size: 100000, batch_size: 256, lr: 0.001, learning_starts: 1000,
      train_every: 1, gradient_steps: 1, n_step: 3, double: true, dueling: true, target_every: 100, target_rate: 1.0,
      final_epsilon: 0.05, epsilon_steps: 20000, eval_epsilon: 0.001, max_grad_norm: 10.0, gamma: 0.99,
      extrinsic_weight: 1.0, clip_rewards: false, rescore: true, relabel: 0.0, stacked_frames: null, hidden: null,
      cnn: dqn, whiten: vectors, keys: null, layout: null, contrastive_data: null, contrastive_steps: 300,
      freeze_encoders: false}
    reward: '{name: deir}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=dqn env=minigrid reward=diayn:
    env: {wrappers: '[]', metrics: '[]', id: MiniGrid-MultiRoom-N6-v0, num_envs: 128, backend: auto, kwargs: '{}',
      eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: dqn, rollout_steps: 128, buffer_size: 100000, batch_size: 256, lr: 0.001, learning_starts: 1000,
      train_every: 1, gradient_steps: 1, n_step: 3, double: true, dueling: true, target_every: 100, target_rate: 1.0,
      final_epsilon: 0.05, epsilon_steps: 20000, eval_epsilon: 0.001, max_grad_norm: 10.0, gamma: 0.99,
      extrinsic_weight: 1.0, clip_rewards: false, rescore: true, relabel: 0.0, stacked_frames: null, hidden: null,
      cnn: dqn, whiten: vectors, keys: null, layout: null, contrastive_data: null, contrastive_steps: 300,
      freeze_encoders: false}
    reward: '{name: diayn}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=dqn env=nethack reward=disagreement:
    env: {wrappers: '[]', metrics: '[]', id: MiniHack-MultiRoom-N6-v0, num_envs: 64, backend: auto, kwargs: '{}',
      eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: dqn, rollout_steps: 128, buffer_size: 100000, batch_size: 256, lr: 0.001, learning_starts: 1000,
      train_every: 1, gradient_steps: 1, n_step: 3, double: true, dueling: true, target_every: 100, target_rate: 1.0,
      final_epsilon: 0.05, epsilon_steps: 20000, eval_epsilon: 0.001, max_grad_norm: 10.0, gamma: 0.99,
      extrinsic_weight: 1.0, clip_rewards: false, rescore: true, relabel: 0.0, stacked_frames: null, hidden: null,
      cnn: dqn, whiten: vectors, keys: '[glyphs_crop, blstats, message]', layout: null, contrastive_data: null,
      contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: disagreement, keys: [glyphs_crop]}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=dqn env=pantry reward=dllm:
    env: {wrappers: '[]', metrics: '[]', id: Pantry-v0, num_envs: 32, backend: auto, kwargs: '{aim: cake}',
      eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: dqn, rollout_steps: 128, buffer_size: 100000, batch_size: 256, lr: 0.001, learning_starts: 1000,
      train_every: 1, gradient_steps: 1, n_step: 3, double: true, dueling: true, target_every: 100, target_rate: 1.0,
      final_epsilon: 0.05, epsilon_steps: 20000, eval_epsilon: 0.001, max_grad_norm: 10.0, gamma: 0.99,
      extrinsic_weight: 1.0, clip_rewards: false, rescore: true, relabel: 0.0, stacked_frames: null, hidden: null,
      cnn: dqn, whiten: vectors, keys: null, layout: null, contrastive_data: null, contrastive_steps: 300,
      freeze_encoders: false}
    reward: '{name: dllm, objective: Explore the world and make progress in the game.}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=dqn env=point_maze reward=drnd:
    env: {wrappers: '[]', metrics: '[]', id: PointMaze-v0, num_envs: 16, backend: auto, kwargs: '{size:
        3}', eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: dqn, rollout_steps: 128, buffer_size: 100000, batch_size: 256, lr: 0.001, learning_starts: 1000,
      train_every: 1, gradient_steps: 1, n_step: 3, double: true, dueling: true, target_every: 100, target_rate: 1.0,
      final_epsilon: 0.05, epsilon_steps: 20000, eval_epsilon: 0.001, max_grad_norm: 10.0, gamma: 0.99,
      extrinsic_weight: 1.0, clip_rewards: false, rescore: true, relabel: 0.0, stacked_frames: null, hidden: null,
      cnn: dqn, whiten: vectors, keys: null, layout: null, contrastive_data: null, contrastive_steps: 300,
      freeze_encoders: false}
    reward: '{name: drnd}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=dqn env=procgen reward=e3b:
    env: {wrappers: '[]', metrics: '[]', id: procgen/CoinrunEasy-v0, num_envs: 64, backend: auto, kwargs: '{split:
        train}', eval_kwargs: '{split: test}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: dqn, rollout_steps: 128, buffer_size: 100000, batch_size: 256, lr: 0.001, learning_starts: 1000,
      train_every: 1, gradient_steps: 1, n_step: 3, double: true, dueling: true, target_every: 100, target_rate: 1.0,
      final_epsilon: 0.05, epsilon_steps: 20000, eval_epsilon: 0.001, max_grad_norm: 10.0, gamma: 0.99,
      extrinsic_weight: 1.0, clip_rewards: false, rescore: true, relabel: 0.0, stacked_frames: null, hidden: null,
      cnn: dqn, whiten: vectors, keys: null, layout: null, contrastive_data: null, contrastive_steps: 300,
      freeze_encoders: false}
    reward: '{name: e3b, log: True}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=dreamer env=atari reward=e3b_rnd:
    env: {wrappers: '[]', metrics: '[]', id: ALE/MontezumaRevenge-v5, num_envs: 8, backend: auto, kwargs: '{}',
      eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: dreamer, rollout_steps: 32, buffer_size: 300000, batch_size: 32, sequence_length: 16,
      learning_starts: 1000, train_every: 4, gradient_steps: 4, lr: 0.001, max_grad_norm: 100.0, layers: 2,
      recurrent_width: null, variables: 8, classes: 8, bins: 41, bin_limit: 5.0, reconstruction_weight: 1.0,
      dreams: 128, horizon: 15, behaviour_lr: 0.001, gamma: 0.99, return_lambda: 0.95, entropy_weight: 0.003,
      target_every: 1, target_rate: 0.02, disagreement: 0.0, members: 5, prompt_updates: 300, prompt_temperature: 1.0,
      extrinsic_weight: 1.0, clip_rewards: false, hidden: null, cnn: dqn, whiten: vectors, keys: null,
      layout: null, contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: e3b_rnd}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=dreamer env=control reward=eager:
    env: {wrappers: '[]', metrics: '[]', id: dm_control/cartpole-swingup_sparse-v0, num_envs: 8, backend: auto,
      kwargs: '{}', eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: dreamer, rollout_steps: 32, buffer_size: 300000, batch_size: 32, sequence_length: 16,
      learning_starts: 1000, train_every: 4, gradient_steps: 4, lr: 0.001, max_grad_norm: 100.0, layers: 2,
      recurrent_width: null, variables: 8, classes: 8, bins: 41, bin_limit: 5.0, reconstruction_weight: 1.0,
      dreams: 128, horizon: 15, behaviour_lr: 0.001, gamma: 0.99, return_lambda: 0.95, entropy_weight: 0.003,
      target_every: 1, target_rate: 0.02, disagreement: 0.0, members: 5, prompt_updates: 300, prompt_temperature: 1.0,
      extrinsic_weight: 1.0, clip_rewards: false, hidden: null, cnn: dqn, whiten: vectors, keys: null,
      layout: null, contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: eager}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=dreamer env=crafter reward=ele:
    env: {wrappers: '[]', metrics: '[]', id: CrafterReward-v1, num_envs: 8, backend: auto, kwargs: '{}',
      eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: dreamer, rollout_steps: 32, buffer_size: 300000, batch_size: 32, sequence_length: 16,
      learning_starts: 1000, train_every: 4, gradient_steps: 4, lr: 0.001, max_grad_norm: 100.0, layers: 2,
      recurrent_width: null, variables: 8, classes: 8, bins: 41, bin_limit: 5.0, reconstruction_weight: 1.0,
      dreams: 128, horizon: 15, behaviour_lr: 0.001, gamma: 0.99, return_lambda: 0.95, entropy_weight: 0.003,
      target_every: 1, target_rate: 0.02, disagreement: 0.0, members: 5, prompt_updates: 300, prompt_temperature: 1.0,
      extrinsic_weight: 1.0, clip_rewards: false, hidden: null, cnn: dqn, whiten: vectors, keys: null,
      layout: null, contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: ele, demonstrations: None}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=dreamer env=crafter_symbolic reward=ellm:
    env: {wrappers: '[]', metrics: '[]', id: CrafterSymbolic-v0, num_envs: 64, backend: auto, kwargs: '{}',
      eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: dreamer, rollout_steps: 32, buffer_size: 300000, batch_size: 32, sequence_length: 16,
      learning_starts: 1000, train_every: 4, gradient_steps: 4, lr: 0.001, max_grad_norm: 100.0, layers: 2,
      recurrent_width: null, variables: 8, classes: 8, bins: 41, bin_limit: 5.0, reconstruction_weight: 1.0,
      dreams: 128, horizon: 15, behaviour_lr: 0.001, gamma: 0.99, return_lambda: 0.95, entropy_weight: 0.003,
      target_every: 1, target_rate: 0.02, disagreement: 0.0, members: 5, prompt_updates: 300, prompt_temperature: 1.0,
      extrinsic_weight: 1.0, clip_rewards: false, hidden: null, cnn: dqn, whiten: vectors, keys: null,
      layout: null, contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: ellm, objective: Explore the world and make progress in the game.}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=dreamer env=deep_sea reward=empowerment:
    env: {wrappers: '[]', metrics: '[]', id: DeepSea-v0, num_envs: 16, backend: auto, kwargs: '{size:
        20}', eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: dreamer, rollout_steps: 32, buffer_size: 300000, batch_size: 32, sequence_length: 16,
      learning_starts: 1000, train_every: 4, gradient_steps: 4, lr: 0.001, max_grad_norm: 100.0, layers: 2,
      recurrent_width: null, variables: 8, classes: 8, bins: 41, bin_limit: 5.0, reconstruction_weight: 1.0,
      dreams: 128, horizon: 15, behaviour_lr: 0.001, gamma: 0.99, return_lambda: 0.95, entropy_weight: 0.003,
      target_every: 1, target_rate: 0.02, disagreement: 0.0, members: 5, prompt_updates: 300, prompt_temperature: 1.0,
      extrinsic_weight: 1.0, clip_rewards: false, hidden: null, cnn: dqn, whiten: vectors, keys: null,
      layout: null, contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: empowerment}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=dreamer env=gym reward=etd:
    env: {wrappers: '[]', metrics: '[]', id: CartPole-v1, num_envs: 8, backend: auto, kwargs: '{}', eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: dreamer, rollout_steps: 32, buffer_size: 300000, batch_size: 32, sequence_length: 16,
      learning_starts: 1000, train_every: 4, gradient_steps: 4, lr: 0.001, max_grad_norm: 100.0, layers: 2,
      recurrent_width: null, variables: 8, classes: 8, bins: 41, bin_limit: 5.0, reconstruction_weight: 1.0,
      dreams: 128, horizon: 15, behaviour_lr: 0.001, gamma: 0.99, return_lambda: 0.95, entropy_weight: 0.003,
      target_every: 1, target_rate: 0.02, disagreement: 0.0, members: 5, prompt_updates: 300, prompt_temperature: 1.0,
      extrinsic_weight: 1.0, clip_rewards: false, hidden: null, cnn: dqn, whiten: vectors, keys: null,
      layout: null, contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: etd}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=dreamer env=minigrid reward=expression:
    env: {wrappers: '[]', metrics: '[]', id: MiniGrid-MultiRoom-N6-v0, num_envs: 16, backend: auto, kwargs: '{}',
      eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: dreamer, rollout_steps: 32, buffer_size: 300000, batch_size: 32, sequence_length: 8,
      learning_starts: 1000, train_every: 4, gradient_steps: 6, lr: 0.003, max_grad_norm: 100.0, layers: 2,
      recurrent_width: null, variables: 8, classes: 8, bins: 41, bin_limit: 5.0, reconstruction_weight: 1.0,
      dreams: 128, horizon: 10, behaviour_lr: 0.003, gamma: 0.95, return_lambda: 0.95, entropy_weight: 0.001,
      target_every: 1, target_rate: 0.02, disagreement: 0.0, members: 5, prompt_updates: 300, prompt_temperature: 1.0,
      extrinsic_weight: 1.0, clip_rewards: false, hidden: 64, cnn: dqn, whiten: vectors, keys: null, layout: null,
      contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: expression}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=dreamer env=nethack reward=hindsight:
    env: {wrappers: '[]', metrics: '[]', id: MiniHack-MultiRoom-N6-v0, num_envs: 64, backend: auto, kwargs: '{}',
      eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: dreamer, rollout_steps: 32, buffer_size: 300000, batch_size: 32, sequence_length: 16,
      learning_starts: 1000, train_every: 4, gradient_steps: 4, lr: 0.001, max_grad_norm: 100.0, layers: 2,
      recurrent_width: null, variables: 8, classes: 8, bins: 41, bin_limit: 5.0, reconstruction_weight: 1.0,
      dreams: 128, horizon: 15, behaviour_lr: 0.001, gamma: 0.99, return_lambda: 0.95, entropy_weight: 0.003,
      target_every: 1, target_rate: 0.02, disagreement: 0.0, members: 5, prompt_updates: 300, prompt_temperature: 1.0,
      extrinsic_weight: 1.0, clip_rewards: false, hidden: null, cnn: dqn, whiten: vectors, keys: null,
      layout: null, contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: hindsight}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=dreamer env=pantry reward=hire:
    env: {wrappers: '[]', metrics: '[]', id: Pantry-v0, num_envs: 32, backend: auto, kwargs: '{aim: cake}',
      eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: dreamer, rollout_steps: 32, buffer_size: 300000, batch_size: 32, sequence_length: 16,
      learning_starts: 1000, train_every: 4, gradient_steps: 4, lr: 0.001, max_grad_norm: 100.0, layers: 2,
      recurrent_width: null, variables: 8, classes: 8, bins: 41, bin_limit: 5.0, reconstruction_weight: 1.0,
      dreams: 128, horizon: 15, behaviour_lr: 0.001, gamma: 0.99, return_lambda: 0.95, entropy_weight: 0.003,
      target_every: 1, target_rate: 0.02, disagreement: 0.0, members: 5, prompt_updates: 300, prompt_temperature: 1.0,
      extrinsic_weight: 1.0, clip_rewards: false, hidden: null, cnn: dqn, whiten: vectors, keys: null,
      layout: null, contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: hire}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=dreamer env=point_maze reward=icm:
    env: {wrappers: '[]', metrics: '[]', id: PointMaze-v0, num_envs: 16, backend: auto, kwargs: '{size:
        3}', eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: dreamer, rollout_steps: 32, buffer_size: 300000, batch_size: 32, sequence_length: 8,
      learning_starts: 1000, train_every: 8, gradient_steps: 4, lr: 0.003, max_grad_norm: 100.0, layers: 2,
      recurrent_width: null, variables: 8, classes: 8, bins: 41, bin_limit: 5.0, reconstruction_weight: 10.0,
      dreams: 128, horizon: 15, behaviour_lr: 0.003, gamma: 0.97, return_lambda: 0.95, entropy_weight: 0.003,
      target_every: 1, target_rate: 0.02, disagreement: 0.0, members: 5, prompt_updates: 900, prompt_temperature: 0.5,
      extrinsic_weight: 1.0, clip_rewards: false, hidden: 64, cnn: dqn, whiten: vectors, keys: null, layout: null,
      contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: icm}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=dreamer env=procgen reward=irrl:
    env: {wrappers: '[]', metrics: '[]', id: procgen/CoinrunEasy-v0, num_envs: 64, backend: auto, kwargs: '{split:
        train}', eval_kwargs: '{split: test}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: dreamer, rollout_steps: 32, buffer_size: 300000, batch_size: 32, sequence_length: 16,
      learning_starts: 1000, train_every: 4, gradient_steps: 4, lr: 0.001, max_grad_norm: 100.0, layers: 2,
      recurrent_width: null, variables: 8, classes: 8, bins: 41, bin_limit: 5.0, reconstruction_weight: 1.0,
      dreams: 128, horizon: 15, behaviour_lr: 0.001, gamma: 0.99, return_lambda: 0.95, entropy_weight: 0.003,
      target_every: 1, target_rate: 0.02, disagreement: 0.0, members: 5, prompt_updates: 300, prompt_temperature: 1.0,
      extrinsic_weight: 1.0, clip_rewards: false, hidden: null, cnn: dqn, whiten: vectors, keys: null,
      layout: null, contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: irrl}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=fb env=atari reward=iw:
    env: {wrappers: '[]', metrics: '[]', id: ALE/MontezumaRevenge-v5, num_envs: 8, backend: auto, kwargs: '{}',
      eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: fb, dataset: null, rollout_steps: 128, buffer_size: 300000, batch_size: 128, lr: 0.001,
      learning_starts: 1000, train_every: 16, gradient_steps: 16, target_every: 1, target_rate: 0.02,
      width: 32, gamma: 0.96, state_tasks: 0.8, orthonormality: 100.0, value_weight: 1.0, frequencies: 0,
      frequency_scale: 2.0, noise: 0.2, members: 1, explore: random, candidates: 100, prompt_steps: 100,
      hidden: null, cnn: dqn, whiten: vectors, keys: null, layout: null, contrastive_data: null, contrastive_steps: 300,
      freeze_encoders: false}
    reward: '{name: iw}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=fb env=control reward=lare:
    env: {wrappers: '[]', metrics: '[]', id: dm_control/cartpole-swingup_sparse-v0, num_envs: 8, backend: auto,
      kwargs: '{}', eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: fb, dataset: null, rollout_steps: 128, buffer_size: 300000, batch_size: 128, lr: 0.001,
      learning_starts: 1000, train_every: 16, gradient_steps: 16, target_every: 1, target_rate: 0.02,
      width: 32, gamma: 0.96, state_tasks: 0.8, orthonormality: 100.0, value_weight: 1.0, frequencies: 0,
      frequency_scale: 2.0, noise: 0.2, members: 1, explore: random, candidates: 100, prompt_steps: 100,
      hidden: null, cnn: dqn, whiten: vectors, keys: null, layout: null, contrastive_data: null, contrastive_steps: 300,
      freeze_encoders: false}
    reward: '{name: lare}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=fb env=crafter reward=llm_judge:
    env: {wrappers: '[]', metrics: '[]', id: CrafterReward-v1, num_envs: 8, backend: auto, kwargs: '{}',
      eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: fb, dataset: null, rollout_steps: 128, buffer_size: 300000, batch_size: 128, lr: 0.001,
      learning_starts: 1000, train_every: 16, gradient_steps: 16, target_every: 1, target_rate: 0.02,
      width: 32, gamma: 0.96, state_tasks: 0.8, orthonormality: 100.0, value_weight: 1.0, frequencies: 0,
      frequency_scale: 2.0, noise: 0.2, members: 1, explore: random, candidates: 100, prompt_steps: 100,
      hidden: null, cnn: dqn, whiten: vectors, keys: null, layout: null, contrastive_data: null, contrastive_steps: 300,
      freeze_encoders: false}
    reward: '{name: llm_judge, objective: Explore the world and make progress in the game.}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=fb env=crafter_symbolic reward=metra:
    env: {wrappers: '[]', metrics: '[]', id: CrafterSymbolic-v0, num_envs: 64, backend: auto, kwargs: '{}',
      eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: fb, dataset: null, rollout_steps: 128, buffer_size: 300000, batch_size: 128, lr: 0.001,
      learning_starts: 1000, train_every: 16, gradient_steps: 16, target_every: 1, target_rate: 0.02,
      width: 32, gamma: 0.96, state_tasks: 0.8, orthonormality: 100.0, value_weight: 1.0, frequencies: 0,
      frequency_scale: 2.0, noise: 0.2, members: 1, explore: random, candidates: 100, prompt_steps: 100,
      hidden: null, cnn: dqn, whiten: vectors, keys: null, layout: null, contrastive_data: null, contrastive_steps: 300,
      freeze_encoders: false}
    reward: '{name: metra}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=fb env=deep_sea reward=motif:
    env: {wrappers: '[]', metrics: '[]', id: DeepSea-v0, num_envs: 16, backend: auto, kwargs: '{size:
        20}', eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: fb, dataset: null, rollout_steps: 128, buffer_size: 300000, batch_size: 128, lr: 0.001,
      learning_starts: 1000, train_every: 16, gradient_steps: 16, target_every: 1, target_rate: 0.02,
      width: 32, gamma: 0.96, state_tasks: 0.8, orthonormality: 100.0, value_weight: 1.0, frequencies: 0,
      frequency_scale: 2.0, noise: 0.2, members: 1, explore: random, candidates: 100, prompt_steps: 100,
      hidden: null, cnn: dqn, whiten: vectors, keys: null, layout: null, contrastive_data: null, contrastive_steps: 300,
      freeze_encoders: false}
    reward: '{name: motif, objective: Explore the world and make progress in the game., collect_steps:
      None, collect_from: None, captions: None, pairs: 2000, sampling: distinct, compare: scores, preferences:
      None, fitted: None}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=fb env=gym reward=ngu:
    env: {wrappers: '[]', metrics: '[]', id: CartPole-v1, num_envs: 8, backend: auto, kwargs: '{}', eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: fb, dataset: null, rollout_steps: 128, buffer_size: 300000, batch_size: 128, lr: 0.001,
      learning_starts: 1000, train_every: 16, gradient_steps: 16, target_every: 1, target_rate: 0.02,
      width: 32, gamma: 0.96, state_tasks: 0.8, orthonormality: 100.0, value_weight: 1.0, frequencies: 0,
      frequency_scale: 2.0, noise: 0.2, members: 1, explore: random, candidates: 100, prompt_steps: 100,
      hidden: null, cnn: dqn, whiten: vectors, keys: null, layout: null, contrastive_data: null, contrastive_steps: 300,
      freeze_encoders: false}
    reward: '{name: ngu}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=fb env=minigrid reward=ngu_re3:
    env: {wrappers: '[]', metrics: '[]', id: MiniGrid-MultiRoom-N6-v0, num_envs: 128, backend: auto, kwargs: '{}',
      eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: fb, dataset: null, rollout_steps: 128, buffer_size: 300000, batch_size: 128, lr: 0.001,
      learning_starts: 1000, train_every: 16, gradient_steps: 16, target_every: 1, target_rate: 0.02,
      width: 32, gamma: 0.96, state_tasks: 0.8, orthonormality: 100.0, value_weight: 1.0, frequencies: 0,
      frequency_scale: 2.0, noise: 0.2, members: 1, explore: random, candidates: 100, prompt_steps: 100,
      hidden: null, cnn: dqn, whiten: vectors, keys: null, layout: null, contrastive_data: null, contrastive_steps: 300,
      freeze_encoders: false}
    reward: '{name: ngu_re3}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=fb env=nethack reward=none:
    env: {wrappers: '[]', metrics: '[]', id: MiniHack-MultiRoom-N6-v0, num_envs: 64, backend: auto, kwargs: '{}',
      eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: fb, dataset: null, rollout_steps: 128, buffer_size: 300000, batch_size: 128, lr: 0.001,
      learning_starts: 1000, train_every: 16, gradient_steps: 16, target_every: 1, target_rate: 0.02,
      width: 32, gamma: 0.96, state_tasks: 0.8, orthonormality: 100.0, value_weight: 1.0, frequencies: 0,
      frequency_scale: 2.0, noise: 0.2, members: 1, explore: random, candidates: 100, prompt_steps: 100,
      hidden: null, cnn: dqn, whiten: vectors, keys: null, layout: null, contrastive_data: null, contrastive_steps: 300,
      freeze_encoders: false}
    reward: '{name: none}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=fb env=pantry reward=noveld:
    env: {wrappers: '[]', metrics: '[]', id: Pantry-v0, num_envs: 32, backend: auto, kwargs: '{aim: cake}',
      eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: fb, dataset: null, rollout_steps: 128, buffer_size: 300000, batch_size: 128, lr: 0.001,
      learning_starts: 1000, train_every: 16, gradient_steps: 16, target_every: 1, target_rate: 0.02,
      width: 32, gamma: 0.96, state_tasks: 0.8, orthonormality: 100.0, value_weight: 1.0, frequencies: 0,
      frequency_scale: 2.0, noise: 0.2, members: 1, explore: random, candidates: 100, prompt_steps: 100,
      hidden: null, cnn: dqn, whiten: vectors, keys: null, layout: null, contrastive_data: null, contrastive_steps: 300,
      freeze_encoders: false}
    reward: '{name: noveld}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=fb env=point_maze reward=oni:
    env: {wrappers: '[]', metrics: '[]', id: PointMaze-v0, num_envs: 16, backend: auto, kwargs: '{size:
        3}', eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: fb, dataset: null, rollout_steps: 128, buffer_size: 300000, batch_size: 192, lr: 0.001,
      learning_starts: 1000, train_every: 16, gradient_steps: 16, target_every: 1, target_rate: 0.05,
      width: 32, gamma: 0.96, state_tasks: 0.8, orthonormality: 100.0, value_weight: 1.0, frequencies: 16,
      frequency_scale: 2.0, noise: 0.2, members: 1, explore: random, candidates: 100, prompt_steps: 100,
      hidden: 96, cnn: dqn, whiten: vectors, keys: null, layout: null, contrastive_data: null, contrastive_steps: 300,
      freeze_encoders: false}
    reward: '{name: oni, objective: Explore the world and make progress in the game.}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=fb env=procgen reward=pseudo_counts:
    env: {wrappers: '[]', metrics: '[]', id: procgen/CoinrunEasy-v0, num_envs: 64, backend: auto, kwargs: '{split:
        train}', eval_kwargs: '{split: test}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: fb, dataset: null, rollout_steps: 128, buffer_size: 300000, batch_size: 128, lr: 0.001,
      learning_starts: 1000, train_every: 16, gradient_steps: 16, target_every: 1, target_rate: 0.02,
      width: 32, gamma: 0.96, state_tasks: 0.8, orthonormality: 100.0, value_weight: 1.0, frequencies: 0,
      frequency_scale: 2.0, noise: 0.2, members: 1, explore: random, candidates: 100, prompt_steps: 100,
      hidden: null, cnn: dqn, whiten: vectors, keys: null, layout: null, contrastive_data: null, contrastive_steps: 300,
      freeze_encoders: false}
    reward: '{name: pseudo_counts}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=hilp env=atari reward=rdd:
    env: {wrappers: '[]', metrics: '[]', id: ALE/MontezumaRevenge-v5, num_envs: 8, backend: auto, kwargs: '{}',
      eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: hilp, dataset: null, rollout_steps: 128, buffer_size: 300000, batch_size: 128, lr: 0.001,
      learning_starts: 1000, train_every: 16, gradient_steps: 16, target_every: 1, target_rate: 0.02,
      width: 8, gamma: 0.99, distance_expectile: 0.95, random_goals: 0.375, skill_gamma: 0.9, expectile: 0.9,
      beta: 10.0, max_weight: 100.0, prompt_steps: 100, hidden: null, cnn: dqn, whiten: vectors, keys: null,
      layout: null, contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: rdd}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=hilp env=control reward=re3:
    env: {wrappers: '[]', metrics: '[]', id: dm_control/cartpole-swingup_sparse-v0, num_envs: 8, backend: auto,
      kwargs: '{}', eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: hilp, dataset: null, rollout_steps: 128, buffer_size: 300000, batch_size: 128, lr: 0.001,
      learning_starts: 1000, train_every: 16, gradient_steps: 16, target_every: 1, target_rate: 0.02,
      width: 8, gamma: 0.99, distance_expectile: 0.95, random_goals: 0.375, skill_gamma: 0.9, expectile: 0.9,
      beta: 10.0, max_weight: 100.0, prompt_steps: 100, hidden: null, cnn: dqn, whiten: vectors, keys: null,
      layout: null, contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: re3}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=hilp env=crafter reward=ride:
    env: {wrappers: '[]', metrics: '[]', id: CrafterReward-v1, num_envs: 8, backend: auto, kwargs: '{}',
      eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: hilp, dataset: null, rollout_steps: 128, buffer_size: 300000, batch_size: 128, lr: 0.001,
      learning_starts: 1000, train_every: 16, gradient_steps: 16, target_every: 1, target_rate: 0.02,
      width: 8, gamma: 0.99, distance_expectile: 0.95, random_goals: 0.375, skill_gamma: 0.9, expectile: 0.9,
      beta: 10.0, max_weight: 100.0, prompt_steps: 100, hidden: null, cnn: dqn, whiten: vectors, keys: null,
      layout: null, contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: ride}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=hilp env=crafter_symbolic reward=rl_vlm_f:
    env: {wrappers: '[]', metrics: '[]', id: CrafterSymbolic-v0, num_envs: 64, backend: auto, kwargs: '{}',
      eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: hilp, dataset: null, rollout_steps: 128, buffer_size: 300000, batch_size: 128, lr: 0.001,
      learning_starts: 1000, train_every: 16, gradient_steps: 16, target_every: 1, target_rate: 0.02,
      width: 8, gamma: 0.99, distance_expectile: 0.95, random_goals: 0.375, skill_gamma: 0.9, expectile: 0.9,
      beta: 10.0, max_weight: 100.0, prompt_steps: 100, hidden: null, cnn: dqn, whiten: vectors, keys: null,
      layout: null, contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: rl_vlm_f, goal: None}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=hilp env=deep_sea reward=rle:
    env: {wrappers: '[]', metrics: '[]', id: DeepSea-v0, num_envs: 16, backend: auto, kwargs: '{size:
        20}', eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: hilp, dataset: null, rollout_steps: 128, buffer_size: 300000, batch_size: 128, lr: 0.001,
      learning_starts: 1000, train_every: 16, gradient_steps: 16, target_every: 1, target_rate: 0.02,
      width: 8, gamma: 0.99, distance_expectile: 0.95, random_goals: 0.375, skill_gamma: 0.9, expectile: 0.9,
      beta: 10.0, max_weight: 100.0, prompt_steps: 100, hidden: null, cnn: dqn, whiten: vectors, keys: null,
      layout: null, contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: rle}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=hilp env=gym reward=rnd:
    env: {wrappers: '[]', metrics: '[]', id: CartPole-v1, num_envs: 8, backend: auto, kwargs: '{}', eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: hilp, dataset: null, rollout_steps: 128, buffer_size: 300000, batch_size: 128, lr: 0.001,
      learning_starts: 1000, train_every: 16, gradient_steps: 16, target_every: 1, target_rate: 0.02,
      width: 8, gamma: 0.99, distance_expectile: 0.95, random_goals: 0.375, skill_gamma: 0.9, expectile: 0.9,
      beta: 10.0, max_weight: 100.0, prompt_steps: 100, hidden: null, cnn: dqn, whiten: vectors, keys: null,
      layout: null, contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: rnd}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=hilp env=minigrid reward=tldr:
    env: {wrappers: '[]', metrics: '[]', id: MiniGrid-MultiRoom-N6-v0, num_envs: 128, backend: auto, kwargs: '{}',
      eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: hilp, dataset: null, rollout_steps: 128, buffer_size: 300000, batch_size: 128, lr: 0.001,
      learning_starts: 1000, train_every: 16, gradient_steps: 16, target_every: 1, target_rate: 0.02,
      width: 8, gamma: 0.99, distance_expectile: 0.95, random_goals: 0.375, skill_gamma: 0.9, expectile: 0.9,
      beta: 10.0, max_weight: 100.0, prompt_steps: 100, hidden: null, cnn: dqn, whiten: vectors, keys: null,
      layout: null, contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: tldr}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=hilp env=nethack reward=vlm:
    env: {wrappers: '[]', metrics: '[]', id: MiniHack-MultiRoom-N6-v0, num_envs: 64, backend: auto, kwargs: '{}',
      eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: hilp, dataset: null, rollout_steps: 128, buffer_size: 300000, batch_size: 128, lr: 0.001,
      learning_starts: 1000, train_every: 16, gradient_steps: 16, target_every: 1, target_rate: 0.02,
      width: 8, gamma: 0.99, distance_expectile: 0.95, random_goals: 0.375, skill_gamma: 0.9, expectile: 0.9,
      beta: 10.0, max_weight: 100.0, prompt_steps: 100, hidden: null, cnn: dqn, whiten: vectors, keys: null,
      layout: null, contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: vlm, goal: None, distill: None}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=hilp env=pantry:
    env: {wrappers: '[]', metrics: '[]', id: Pantry-v0, num_envs: 32, backend: auto, kwargs: '{aim: cake}',
      eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: hilp, dataset: null, rollout_steps: 128, buffer_size: 300000, batch_size: 128, lr: 0.001,
      learning_starts: 1000, train_every: 16, gradient_steps: 16, target_every: 1, target_rate: 0.02,
      width: 8, gamma: 0.99, distance_expectile: 0.95, random_goals: 0.375, skill_gamma: 0.9, expectile: 0.9,
      beta: 10.0, max_weight: 100.0, prompt_steps: 100, hidden: null, cnn: dqn, whiten: vectors, keys: null,
      layout: null, contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: none}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=hilp env=point_maze:
    env: {wrappers: '[]', metrics: '[]', id: PointMaze-v0, num_envs: 16, backend: auto, kwargs: '{size:
        3}', eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: hilp, dataset: null, rollout_steps: 128, buffer_size: 300000, batch_size: 128, lr: 0.002,
      learning_starts: 1000, train_every: 16, gradient_steps: 16, target_every: 1, target_rate: 0.05,
      width: 8, gamma: 0.99, distance_expectile: 0.95, random_goals: 0.375, skill_gamma: 0.9, expectile: 0.9,
      beta: 10.0, max_weight: 100.0, prompt_steps: 100, hidden: 64, cnn: dqn, whiten: vectors, keys: null,
      layout: null, contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: none}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=hilp env=procgen:
    env: {wrappers: '[]', metrics: '[]', id: procgen/CoinrunEasy-v0, num_envs: 64, backend: auto, kwargs: '{split:
        train}', eval_kwargs: '{split: test}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: hilp, dataset: null, rollout_steps: 128, buffer_size: 300000, batch_size: 128, lr: 0.001,
      learning_starts: 1000, train_every: 16, gradient_steps: 16, target_every: 1, target_rate: 0.02,
      width: 8, gamma: 0.99, distance_expectile: 0.95, random_goals: 0.375, skill_gamma: 0.9, expectile: 0.9,
      beta: 10.0, max_weight: 100.0, prompt_steps: 100, hidden: null, cnn: dqn, whiten: vectors, keys: null,
      layout: null, contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: none}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=iql env=atari:
    env: {wrappers: '[]', metrics: '[]', id: ALE/MontezumaRevenge-v5, num_envs: 8, backend: auto, kwargs: '{}',
      eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: iql, dataset: null, gradient_steps: 1, rollout_steps: 64, batch_size: 256, lr: 0.0003,
      expectile: 0.7, beta: 3.0, max_weight: 100.0, target_rate: 0.005, deterministic: null, gamma: 0.99,
      extrinsic_weight: 1.0, clip_rewards: false, reward_shift: 0.0, reward_epochs: 1, hidden: null, cnn: dqn,
      whiten: vectors, keys: null, layout: null, contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: none}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=iql env=control:
    env: {wrappers: '[]', metrics: '[]', id: dm_control/cartpole-swingup_sparse-v0, num_envs: 8, backend: auto,
      kwargs: '{}', eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: iql, dataset: null, gradient_steps: 1, rollout_steps: 64, batch_size: 256, lr: 0.0003,
      expectile: 0.7, beta: 3.0, max_weight: 100.0, target_rate: 0.005, deterministic: null, gamma: 0.99,
      extrinsic_weight: 1.0, clip_rewards: false, reward_shift: 0.0, reward_epochs: 1, hidden: null, cnn: dqn,
      whiten: vectors, keys: null, layout: null, contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: none}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=iql env=crafter:
    env: {wrappers: '[]', metrics: '[]', id: CrafterReward-v1, num_envs: 8, backend: auto, kwargs: '{}',
      eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: iql, dataset: null, gradient_steps: 1, rollout_steps: 64, batch_size: 256, lr: 0.0003,
      expectile: 0.7, beta: 3.0, max_weight: 100.0, target_rate: 0.005, deterministic: null, gamma: 0.99,
      extrinsic_weight: 1.0, clip_rewards: false, reward_shift: 0.0, reward_epochs: 1, hidden: null, cnn: dqn,
      whiten: vectors, keys: null, layout: null, contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: none}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=iql env=crafter_symbolic:
    env: {wrappers: '[]', metrics: '[]', id: CrafterSymbolic-v0, num_envs: 64, backend: auto, kwargs: '{}',
      eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: iql, dataset: null, gradient_steps: 1, rollout_steps: 64, batch_size: 256, lr: 0.0003,
      expectile: 0.7, beta: 3.0, max_weight: 100.0, target_rate: 0.005, deterministic: null, gamma: 0.99,
      extrinsic_weight: 1.0, clip_rewards: false, reward_shift: 0.0, reward_epochs: 1, hidden: null, cnn: dqn,
      whiten: vectors, keys: null, layout: null, contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: none}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=iql env=deep_sea:
    env: {wrappers: '[]', metrics: '[]', id: DeepSea-v0, num_envs: 16, backend: auto, kwargs: '{size:
        20}', eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: iql, dataset: null, gradient_steps: 1, rollout_steps: 64, batch_size: 256, lr: 0.0003,
      expectile: 0.7, beta: 3.0, max_weight: 100.0, target_rate: 0.005, deterministic: null, gamma: 0.99,
      extrinsic_weight: 1.0, clip_rewards: false, reward_shift: 0.0, reward_epochs: 1, hidden: null, cnn: dqn,
      whiten: vectors, keys: null, layout: null, contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: none}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=iql env=gym:
    env: {wrappers: '[]', metrics: '[]', id: CartPole-v1, num_envs: 8, backend: auto, kwargs: '{}', eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: iql, dataset: null, gradient_steps: 1, rollout_steps: 64, batch_size: 256, lr: 0.0003,
      expectile: 0.7, beta: 3.0, max_weight: 100.0, target_rate: 0.005, deterministic: null, gamma: 0.99,
      extrinsic_weight: 1.0, clip_rewards: false, reward_shift: 0.0, reward_epochs: 1, hidden: null, cnn: dqn,
      whiten: vectors, keys: null, layout: null, contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: none}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=iql env=minigrid:
    env: {wrappers: '[]', metrics: '[]', id: MiniGrid-MultiRoom-N6-v0, num_envs: 128, backend: auto, kwargs: '{}',
      eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: iql, dataset: null, gradient_steps: 1, rollout_steps: 64, batch_size: 256, lr: 0.0003,
      expectile: 0.7, beta: 3.0, max_weight: 100.0, target_rate: 0.005, deterministic: null, gamma: 0.99,
      extrinsic_weight: 1.0, clip_rewards: false, reward_shift: 0.0, reward_epochs: 1, hidden: null, cnn: dqn,
      whiten: vectors, keys: null, layout: null, contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: none}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=iql env=nethack:
    env: {wrappers: '[]', metrics: '[]', id: MiniHack-MultiRoom-N6-v0, num_envs: 64, backend: auto, kwargs: '{}',
      eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: iql, dataset: null, gradient_steps: 1, rollout_steps: 64, batch_size: 256, lr: 0.0003,
      expectile: 0.7, beta: 3.0, max_weight: 100.0, target_rate: 0.005, deterministic: null, gamma: 0.99,
      extrinsic_weight: 1.0, clip_rewards: false, reward_shift: 0.0, reward_epochs: 1, hidden: null, cnn: dqn,
      whiten: vectors, keys: null, layout: null, contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: none}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=iql env=pantry:
    env: {wrappers: '[]', metrics: '[]', id: Pantry-v0, num_envs: 32, backend: auto, kwargs: '{aim: cake}',
      eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: iql, dataset: null, gradient_steps: 1, rollout_steps: 64, batch_size: 256, lr: 0.0003,
      expectile: 0.7, beta: 3.0, max_weight: 100.0, target_rate: 0.005, deterministic: null, gamma: 0.99,
      extrinsic_weight: 1.0, clip_rewards: false, reward_shift: 0.0, reward_epochs: 1, hidden: null, cnn: dqn,
      whiten: vectors, keys: null, layout: null, contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: none}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=iql env=point_maze:
    env: {wrappers: '[]', metrics: '[]', id: PointMaze-v0, num_envs: 16, backend: auto, kwargs: '{size:
        3}', eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: iql, dataset: null, gradient_steps: 1, rollout_steps: 64, batch_size: 256, lr: 0.0003,
      expectile: 0.7, beta: 3.0, max_weight: 100.0, target_rate: 0.005, deterministic: null, gamma: 0.99,
      extrinsic_weight: 1.0, clip_rewards: false, reward_shift: 0.0, reward_epochs: 1, hidden: null, cnn: dqn,
      whiten: vectors, keys: null, layout: null, contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: none}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=iql env=procgen:
    env: {wrappers: '[]', metrics: '[]', id: procgen/CoinrunEasy-v0, num_envs: 64, backend: auto, kwargs: '{split:
        train}', eval_kwargs: '{split: test}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: iql, dataset: null, gradient_steps: 1, rollout_steps: 64, batch_size: 256, lr: 0.0003,
      expectile: 0.7, beta: 3.0, max_weight: 100.0, target_rate: 0.005, deterministic: null, gamma: 0.99,
      extrinsic_weight: 1.0, clip_rewards: false, reward_shift: 0.0, reward_epochs: 1, hidden: null, cnn: dqn,
      whiten: vectors, keys: null, layout: null, contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: none}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=ppo env=atari:
    env: {wrappers: '[]', metrics: '[]', id: ALE/MontezumaRevenge-v5, num_envs: 8, backend: auto, kwargs: '{}',
      eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: ppo, rollout_steps: 128, epochs: 4, batch_size: 256, lr: 0.00025, gamma: 0.99, gae_lambda: 0.95,
      clip: 0.1, entropy_weight: 0.01, value_weight: 0.5, max_grad_norm: 0.5, anneal_lr: false, target_kl: null,
      value_clip: null, normalize_advantages: true, normalize_returns: false, extrinsic_weight: 1.0, clip_rewards: true,
      intrinsic_head: false, intrinsic_gamma: 0.99, intrinsic_episodic: false, hidden: 512, cnn: dqn,
      shared_encoder: true, recurrent: false, sequence_steps: 16, whiten: vectors, keys: null, layout: null,
      contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: e3b, log: True}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=ppo env=control:
    env: {wrappers: '[]', metrics: '[]', id: dm_control/cartpole-swingup_sparse-v0, num_envs: 8, backend: auto,
      kwargs: '{}', eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: ppo, rollout_steps: 256, epochs: 10, batch_size: 64, lr: 0.0003, gamma: 0.99, gae_lambda: 0.95,
      clip: 0.2, entropy_weight: 0.0, value_weight: 0.5, max_grad_norm: 0.5, anneal_lr: false, target_kl: null,
      value_clip: null, normalize_advantages: true, normalize_returns: false, extrinsic_weight: 1.0, clip_rewards: false,
      intrinsic_head: false, intrinsic_gamma: 0.99, intrinsic_episodic: false, hidden: 64, cnn: dqn, shared_encoder: false,
      recurrent: false, sequence_steps: 16, whiten: vectors, keys: null, layout: null, contrastive_data: null,
      contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: e3b, log: True}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=ppo env=crafter:
    env: {wrappers: '[]', metrics: '[]', id: CrafterReward-v1, num_envs: 8, backend: auto, kwargs: '{}',
      eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: ppo, rollout_steps: 256, epochs: 10, batch_size: 64, lr: 0.0003, gamma: 0.99, gae_lambda: 0.95,
      clip: 0.2, entropy_weight: 0.0, value_weight: 0.5, max_grad_norm: 0.5, anneal_lr: false, target_kl: null,
      value_clip: null, normalize_advantages: true, normalize_returns: false, extrinsic_weight: 1.0, clip_rewards: false,
      intrinsic_head: false, intrinsic_gamma: 0.99, intrinsic_episodic: false, hidden: 512, cnn: dqn,
      shared_encoder: true, recurrent: false, sequence_steps: 16, whiten: vectors, keys: null, layout: null,
      contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: e3b, log: True}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=ppo env=crafter_symbolic:
    env: {wrappers: '[]', metrics: '[]', id: CrafterSymbolic-v0, num_envs: 64, backend: auto, kwargs: '{}',
      eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: ppo, rollout_steps: 64, epochs: 2, batch_size: 1024, lr: 0.001, gamma: 0.99, gae_lambda: 0.95,
      clip: 0.2, entropy_weight: 0.01, value_weight: 0.5, max_grad_norm: 0.5, anneal_lr: false, target_kl: null,
      value_clip: null, normalize_advantages: true, normalize_returns: false, extrinsic_weight: 1.0, clip_rewards: false,
      intrinsic_head: false, intrinsic_gamma: 0.99, intrinsic_episodic: false, hidden: null, cnn: dqn,
      shared_encoder: true, recurrent: false, sequence_steps: 16, whiten: vectors, keys: null, layout: null,
      contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: e3b, log: True}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=ppo env=deep_sea:
    env: {wrappers: '[]', metrics: '[]', id: DeepSea-v0, num_envs: 16, backend: auto, kwargs: '{size:
        20}', eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: ppo, rollout_steps: 64, epochs: 2, batch_size: 1024, lr: 0.001, gamma: 0.99, gae_lambda: 0.95,
      clip: 0.2, entropy_weight: 0.01, value_weight: 0.5, max_grad_norm: 0.5, anneal_lr: false, target_kl: null,
      value_clip: null, normalize_advantages: true, normalize_returns: false, extrinsic_weight: 1.0, clip_rewards: false,
      intrinsic_head: false, intrinsic_gamma: 0.99, intrinsic_episodic: false, hidden: null, cnn: dqn,
      shared_encoder: true, recurrent: false, sequence_steps: 16, whiten: vectors, keys: null, layout: null,
      contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: e3b, log: True}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=ppo env=gym:
    env: {wrappers: '[]', metrics: '[]', id: CartPole-v1, num_envs: 8, backend: auto, kwargs: '{}', eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: ppo, rollout_steps: 256, epochs: 10, batch_size: 256, lr: 0.0003, gamma: 0.99, gae_lambda: 0.95,
      clip: 0.2, entropy_weight: 0.0, value_weight: 0.5, max_grad_norm: 0.5, anneal_lr: false, target_kl: null,
      value_clip: null, normalize_advantages: true, normalize_returns: false, extrinsic_weight: 1.0, clip_rewards: false,
      intrinsic_head: false, intrinsic_gamma: 0.99, intrinsic_episodic: false, hidden: null, cnn: dqn,
      shared_encoder: false, recurrent: false, sequence_steps: 16, whiten: vectors, keys: null, layout: null,
      contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: e3b, log: True}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=ppo env=minigrid:
    env: {wrappers: '[]', metrics: '[]', id: MiniGrid-MultiRoom-N6-v0, num_envs: 128, backend: auto, kwargs: '{}',
      eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: ppo, rollout_steps: 64, epochs: 2, batch_size: 1024, lr: 0.001, gamma: 0.99, gae_lambda: 0.95,
      clip: 0.2, entropy_weight: 0.01, value_weight: 0.5, max_grad_norm: 0.5, anneal_lr: false, target_kl: null,
      value_clip: null, normalize_advantages: true, normalize_returns: false, extrinsic_weight: 1.0, clip_rewards: false,
      intrinsic_head: false, intrinsic_gamma: 0.99, intrinsic_episodic: false, hidden: null, cnn: dqn,
      shared_encoder: true, recurrent: false, sequence_steps: 16, whiten: vectors, keys: null, layout: null,
      contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: e3b, log: True}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=ppo env=nethack:
    env: {wrappers: '[]', metrics: '[]', id: MiniHack-MultiRoom-N6-v0, num_envs: 64, backend: auto, kwargs: '{}',
      eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: ppo, rollout_steps: 64, epochs: 2, batch_size: 512, lr: 0.001, gamma: 0.99, gae_lambda: 0.95,
      clip: 0.2, entropy_weight: 0.005, value_weight: 0.5, max_grad_norm: 0.5, anneal_lr: false, target_kl: null,
      value_clip: null, normalize_advantages: true, normalize_returns: false, extrinsic_weight: 1.0, clip_rewards: false,
      intrinsic_head: false, intrinsic_gamma: 0.99, intrinsic_episodic: false, hidden: null, cnn: dqn,
      shared_encoder: true, recurrent: false, sequence_steps: 16, whiten: vectors, keys: '[glyphs_crop,
        blstats, message]', layout: null, contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: e3b, log: True, keys: [glyphs_crop]}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=ppo env=pantry:
    env: {wrappers: '[]', metrics: '[]', id: Pantry-v0, num_envs: 32, backend: auto, kwargs: '{aim: cake}',
      eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: ppo, rollout_steps: 64, epochs: 4, batch_size: 512, lr: 0.003, gamma: 0.99, gae_lambda: 0.95,
      clip: 0.2, entropy_weight: 0.005, value_weight: 0.5, max_grad_norm: 0.5, anneal_lr: false, target_kl: null,
      value_clip: null, normalize_advantages: false, normalize_returns: false, extrinsic_weight: 1.0,
      clip_rewards: false, intrinsic_head: false, intrinsic_gamma: 0.99, intrinsic_episodic: false, hidden: 64,
      cnn: dqn, shared_encoder: true, recurrent: false, sequence_steps: 16, whiten: none, keys: null,
      layout: null, contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: e3b, log: True}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=ppo env=point_maze:
    env: {wrappers: '[]', metrics: '[]', id: PointMaze-v0, num_envs: 16, backend: auto, kwargs: '{size:
        3}', eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: ppo, rollout_steps: 64, epochs: 2, batch_size: 1024, lr: 0.001, gamma: 0.99, gae_lambda: 0.95,
      clip: 0.2, entropy_weight: 0.01, value_weight: 0.5, max_grad_norm: 0.5, anneal_lr: false, target_kl: null,
      value_clip: null, normalize_advantages: true, normalize_returns: false, extrinsic_weight: 1.0, clip_rewards: false,
      intrinsic_head: false, intrinsic_gamma: 0.99, intrinsic_episodic: false, hidden: null, cnn: dqn,
      shared_encoder: true, recurrent: false, sequence_steps: 16, whiten: vectors, keys: null, layout: null,
      contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: e3b, log: True}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=ppo env=procgen:
    env: {wrappers: '[]', metrics: '[]', id: procgen/CoinrunEasy-v0, num_envs: 64, backend: auto, kwargs: '{split:
        train}', eval_kwargs: '{split: test}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: ppo, rollout_steps: 256, epochs: 3, batch_size: 2048, lr: 0.0005, gamma: 0.999, gae_lambda: 0.95,
      clip: 0.2, entropy_weight: 0.01, value_weight: 0.5, max_grad_norm: 0.5, anneal_lr: false, target_kl: null,
      value_clip: null, normalize_advantages: true, normalize_returns: false, extrinsic_weight: 1.0, clip_rewards: false,
      intrinsic_head: false, intrinsic_gamma: 0.99, intrinsic_episodic: false, hidden: null, cnn: impala,
      shared_encoder: true, recurrent: false, sequence_steps: 16, whiten: vectors, keys: null, layout: null,
      contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: e3b, log: True}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=sac env=atari:
    env: {wrappers: '[]', metrics: '[]', id: ALE/MontezumaRevenge-v5, num_envs: 8, backend: auto, kwargs: '{}',
      eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: sac, rollout_steps: 128, buffer_size: 100000, batch_size: 256, lr: 0.001, learning_starts: 1000,
      train_every: 1, gradient_steps: 1, n_step: 1, target_every: 1, target_rate: 0.005, temperature: 1.0,
      target_entropy: null, max_info: false, gamma: 0.99, extrinsic_weight: 1.0, clip_rewards: false,
      rescore: true, relabel: 0.0, stacked_frames: null, hidden: null, cnn: dqn, whiten: vectors, keys: null,
      layout: null, contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: e3b, log: True}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=sac env=control:
    env: {wrappers: '[]', metrics: '[]', id: dm_control/cartpole-swingup_sparse-v0, num_envs: 8, backend: auto,
      kwargs: '{}', eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: sac, rollout_steps: 128, buffer_size: 1000000, batch_size: 256, lr: 0.0003, learning_starts: 5000,
      train_every: 1, gradient_steps: 8, n_step: 1, target_every: 1, target_rate: 0.005, temperature: 1.0,
      target_entropy: null, max_info: false, gamma: 0.99, extrinsic_weight: 1.0, clip_rewards: false,
      rescore: true, relabel: 0.0, stacked_frames: null, hidden: 256, cnn: dqn, whiten: vectors, keys: null,
      layout: null, contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: e3b, log: True}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=sac env=crafter:
    env: {wrappers: '[]', metrics: '[]', id: CrafterReward-v1, num_envs: 8, backend: auto, kwargs: '{}',
      eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: sac, rollout_steps: 128, buffer_size: 100000, batch_size: 256, lr: 0.001, learning_starts: 1000,
      train_every: 1, gradient_steps: 1, n_step: 1, target_every: 1, target_rate: 0.005, temperature: 1.0,
      target_entropy: null, max_info: false, gamma: 0.99, extrinsic_weight: 1.0, clip_rewards: false,
      rescore: true, relabel: 0.0, stacked_frames: null, hidden: null, cnn: dqn, whiten: vectors, keys: null,
      layout: null, contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: e3b, log: True}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=sac env=crafter_symbolic:
    env: {wrappers: '[]', metrics: '[]', id: CrafterSymbolic-v0, num_envs: 64, backend: auto, kwargs: '{}',
      eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: sac, rollout_steps: 128, buffer_size: 100000, batch_size: 256, lr: 0.001, learning_starts: 1000,
      train_every: 1, gradient_steps: 1, n_step: 1, target_every: 1, target_rate: 0.005, temperature: 1.0,
      target_entropy: null, max_info: false, gamma: 0.99, extrinsic_weight: 1.0, clip_rewards: false,
      rescore: true, relabel: 0.0, stacked_frames: null, hidden: null, cnn: dqn, whiten: vectors, keys: null,
      layout: null, contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: e3b, log: True}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=sac env=deep_sea:
    env: {wrappers: '[]', metrics: '[]', id: DeepSea-v0, num_envs: 16, backend: auto, kwargs: '{size:
        20}', eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: sac, rollout_steps: 128, buffer_size: 100000, batch_size: 256, lr: 0.001, learning_starts: 1000,
      train_every: 1, gradient_steps: 1, n_step: 1, target_every: 1, target_rate: 0.005, temperature: 1.0,
      target_entropy: null, max_info: false, gamma: 0.99, extrinsic_weight: 1.0, clip_rewards: false,
      rescore: true, relabel: 0.0, stacked_frames: null, hidden: null, cnn: dqn, whiten: vectors, keys: null,
      layout: null, contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: e3b, log: True}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=sac env=gym:
    env: {wrappers: '[]', metrics: '[]', id: CartPole-v1, num_envs: 8, backend: auto, kwargs: '{}', eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: sac, rollout_steps: 128, buffer_size: 100000, batch_size: 256, lr: 0.001, learning_starts: 1000,
      train_every: 1, gradient_steps: 1, n_step: 1, target_every: 1, target_rate: 0.005, temperature: 1.0,
      target_entropy: null, max_info: false, gamma: 0.99, extrinsic_weight: 1.0, clip_rewards: false,
      rescore: true, relabel: 0.0, stacked_frames: null, hidden: null, cnn: dqn, whiten: vectors, keys: null,
      layout: null, contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: e3b, log: True}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=sac env=minigrid:
    env: {wrappers: '[]', metrics: '[]', id: MiniGrid-MultiRoom-N6-v0, num_envs: 128, backend: auto, kwargs: '{}',
      eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: sac, rollout_steps: 128, buffer_size: 100000, batch_size: 256, lr: 0.001, learning_starts: 1000,
      train_every: 1, gradient_steps: 1, n_step: 1, target_every: 1, target_rate: 0.005, temperature: 1.0,
      target_entropy: null, max_info: false, gamma: 0.99, extrinsic_weight: 1.0, clip_rewards: false,
      rescore: true, relabel: 0.0, stacked_frames: null, hidden: null, cnn: dqn, whiten: vectors, keys: null,
      layout: null, contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: e3b, log: True}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=sac env=nethack:
    env: {wrappers: '[]', metrics: '[]', id: MiniHack-MultiRoom-N6-v0, num_envs: 64, backend: auto, kwargs: '{}',
      eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: sac, rollout_steps: 128, buffer_size: 100000, batch_size: 256, lr: 0.001, learning_starts: 1000,
      train_every: 1, gradient_steps: 1, n_step: 1, target_every: 1, target_rate: 0.005, temperature: 1.0,
      target_entropy: null, max_info: false, gamma: 0.99, extrinsic_weight: 1.0, clip_rewards: false,
      rescore: true, relabel: 0.0, stacked_frames: null, hidden: null, cnn: dqn, whiten: vectors, keys: null,
      layout: null, contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: e3b, log: True}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=sac env=pantry:
    env: {wrappers: '[]', metrics: '[]', id: Pantry-v0, num_envs: 32, backend: auto, kwargs: '{aim: cake}',
      eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: sac, rollout_steps: 128, buffer_size: 100000, batch_size: 256, lr: 0.001, learning_starts: 1000,
      train_every: 1, gradient_steps: 1, n_step: 1, target_every: 1, target_rate: 0.005, temperature: 1.0,
      target_entropy: null, max_info: false, gamma: 0.99, extrinsic_weight: 1.0, clip_rewards: false,
      rescore: true, relabel: 0.0, stacked_frames: null, hidden: null, cnn: dqn, whiten: vectors, keys: null,
      layout: null, contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: e3b, log: True}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=sac env=point_maze:
    env: {wrappers: '[]', metrics: '[]', id: PointMaze-v0, num_envs: 16, backend: auto, kwargs: '{size:
        3}', eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: sac, rollout_steps: 32, buffer_size: 100000, batch_size: 128, lr: 0.003, learning_starts: 1000,
      train_every: 1, gradient_steps: 1, n_step: 3, target_every: 1, target_rate: 0.02, temperature: 0.3,
      target_entropy: 0.0, max_info: false, gamma: 0.99, extrinsic_weight: 300.0, clip_rewards: false,
      rescore: true, relabel: 0.0, stacked_frames: null, hidden: 64, cnn: dqn, whiten: vectors, keys: null,
      layout: null, contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: e3b, log: True, weight: 1.0}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=sac env=procgen:
    env: {wrappers: '[]', metrics: '[]', id: procgen/CoinrunEasy-v0, num_envs: 64, backend: auto, kwargs: '{split:
        train}', eval_kwargs: '{split: test}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: sac, rollout_steps: 128, buffer_size: 100000, batch_size: 256, lr: 0.001, learning_starts: 1000,
      train_every: 1, gradient_steps: 1, n_step: 1, target_every: 1, target_rate: 0.005, temperature: 1.0,
      target_entropy: null, max_info: false, gamma: 0.99, extrinsic_weight: 1.0, clip_rewards: false,
      rescore: true, relabel: 0.0, stacked_frames: null, hidden: null, cnn: dqn, whiten: vectors, keys: null,
      layout: null, contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: e3b, log: True}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=tldr env=atari:
    env: {wrappers: '[]', metrics: '[]', id: ALE/MontezumaRevenge-v5, num_envs: 8, backend: auto, kwargs: '{}',
      eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: tldr, dataset: null, rollout_steps: 128, buffer_size: 300000, batch_size: 128, lr: 0.001,
      learning_starts: 1000, train_every: 16, gradient_steps: 16, target_every: 1, target_rate: 0.02,
      width: 4, multiplier: 30.0, k: 12, candidates: 1024, frontier: 8, explorer_share: 0.5, random_goals: 0.2,
      goal_gamma: 0.97, gamma: 0.99, temperature: 0.1, target_entropy: null, hidden: null, cnn: dqn, whiten: vectors,
      keys: null, layout: null, contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: none}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=tldr env=control:
    env: {wrappers: '[]', metrics: '[]', id: dm_control/cartpole-swingup_sparse-v0, num_envs: 8, backend: auto,
      kwargs: '{}', eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: tldr, dataset: null, rollout_steps: 128, buffer_size: 300000, batch_size: 128, lr: 0.001,
      learning_starts: 1000, train_every: 16, gradient_steps: 16, target_every: 1, target_rate: 0.02,
      width: 4, multiplier: 30.0, k: 12, candidates: 1024, frontier: 8, explorer_share: 0.5, random_goals: 0.2,
      goal_gamma: 0.97, gamma: 0.99, temperature: 0.1, target_entropy: null, hidden: null, cnn: dqn, whiten: vectors,
      keys: null, layout: null, contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: none}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=tldr env=crafter:
    env: {wrappers: '[]', metrics: '[]', id: CrafterReward-v1, num_envs: 8, backend: auto, kwargs: '{}',
      eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: tldr, dataset: null, rollout_steps: 128, buffer_size: 300000, batch_size: 128, lr: 0.001,
      learning_starts: 1000, train_every: 16, gradient_steps: 16, target_every: 1, target_rate: 0.02,
      width: 4, multiplier: 30.0, k: 12, candidates: 1024, frontier: 8, explorer_share: 0.5, random_goals: 0.2,
      goal_gamma: 0.97, gamma: 0.99, temperature: 0.1, target_entropy: null, hidden: null, cnn: dqn, whiten: vectors,
      keys: null, layout: null, contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: none}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=tldr env=crafter_symbolic:
    env: {wrappers: '[]', metrics: '[]', id: CrafterSymbolic-v0, num_envs: 64, backend: auto, kwargs: '{}',
      eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: tldr, dataset: null, rollout_steps: 128, buffer_size: 300000, batch_size: 128, lr: 0.001,
      learning_starts: 1000, train_every: 16, gradient_steps: 16, target_every: 1, target_rate: 0.02,
      width: 4, multiplier: 30.0, k: 12, candidates: 1024, frontier: 8, explorer_share: 0.5, random_goals: 0.2,
      goal_gamma: 0.97, gamma: 0.99, temperature: 0.1, target_entropy: null, hidden: null, cnn: dqn, whiten: vectors,
      keys: null, layout: null, contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: none}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=tldr env=deep_sea:
    env: {wrappers: '[]', metrics: '[]', id: DeepSea-v0, num_envs: 16, backend: auto, kwargs: '{size:
        20}', eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: tldr, dataset: null, rollout_steps: 128, buffer_size: 300000, batch_size: 128, lr: 0.001,
      learning_starts: 1000, train_every: 16, gradient_steps: 16, target_every: 1, target_rate: 0.02,
      width: 4, multiplier: 30.0, k: 12, candidates: 1024, frontier: 8, explorer_share: 0.5, random_goals: 0.2,
      goal_gamma: 0.97, gamma: 0.99, temperature: 0.1, target_entropy: null, hidden: null, cnn: dqn, whiten: vectors,
      keys: null, layout: null, contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: none}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=tldr env=gym:
    env: {wrappers: '[]', metrics: '[]', id: CartPole-v1, num_envs: 8, backend: auto, kwargs: '{}', eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: tldr, dataset: null, rollout_steps: 128, buffer_size: 300000, batch_size: 128, lr: 0.001,
      learning_starts: 1000, train_every: 16, gradient_steps: 16, target_every: 1, target_rate: 0.02,
      width: 4, multiplier: 30.0, k: 12, candidates: 1024, frontier: 8, explorer_share: 0.5, random_goals: 0.2,
      goal_gamma: 0.97, gamma: 0.99, temperature: 0.1, target_entropy: null, hidden: null, cnn: dqn, whiten: vectors,
      keys: null, layout: null, contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: none}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=tldr env=minigrid:
    env: {wrappers: '[]', metrics: '[]', id: MiniGrid-MultiRoom-N6-v0, num_envs: 128, backend: auto, kwargs: '{}',
      eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: tldr, dataset: null, rollout_steps: 128, buffer_size: 300000, batch_size: 128, lr: 0.001,
      learning_starts: 1000, train_every: 16, gradient_steps: 16, target_every: 1, target_rate: 0.02,
      width: 4, multiplier: 30.0, k: 12, candidates: 1024, frontier: 8, explorer_share: 0.5, random_goals: 0.2,
      goal_gamma: 0.97, gamma: 0.99, temperature: 0.1, target_entropy: null, hidden: null, cnn: dqn, whiten: vectors,
      keys: null, layout: null, contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: none}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=tldr env=nethack:
    env: {wrappers: '[]', metrics: '[]', id: MiniHack-MultiRoom-N6-v0, num_envs: 64, backend: auto, kwargs: '{}',
      eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: tldr, dataset: null, rollout_steps: 128, buffer_size: 300000, batch_size: 128, lr: 0.001,
      learning_starts: 1000, train_every: 16, gradient_steps: 16, target_every: 1, target_rate: 0.02,
      width: 4, multiplier: 30.0, k: 12, candidates: 1024, frontier: 8, explorer_share: 0.5, random_goals: 0.2,
      goal_gamma: 0.97, gamma: 0.99, temperature: 0.1, target_entropy: null, hidden: null, cnn: dqn, whiten: vectors,
      keys: null, layout: null, contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: none}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=tldr env=pantry:
    env: {wrappers: '[]', metrics: '[]', id: Pantry-v0, num_envs: 32, backend: auto, kwargs: '{aim: cake}',
      eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: tldr, dataset: null, rollout_steps: 128, buffer_size: 300000, batch_size: 128, lr: 0.001,
      learning_starts: 1000, train_every: 16, gradient_steps: 16, target_every: 1, target_rate: 0.02,
      width: 4, multiplier: 30.0, k: 12, candidates: 1024, frontier: 8, explorer_share: 0.5, random_goals: 0.2,
      goal_gamma: 0.97, gamma: 0.99, temperature: 0.1, target_entropy: null, hidden: null, cnn: dqn, whiten: vectors,
      keys: null, layout: null, contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: none}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=tldr env=point_maze:
    env: {wrappers: '[]', metrics: '[]', id: PointMaze-v0, num_envs: 16, backend: auto, kwargs: '{size:
        3}', eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: tldr, dataset: null, rollout_steps: 128, buffer_size: 300000, batch_size: 128, lr: 0.003,
      learning_starts: 1000, train_every: 16, gradient_steps: 16, target_every: 1, target_rate: 0.02,
      width: 4, multiplier: 30.0, k: 12, candidates: 1024, frontier: 8, explorer_share: 0.5, random_goals: 0.2,
      goal_gamma: 0.97, gamma: 0.99, temperature: 0.1, target_entropy: 0.0, hidden: 64, cnn: dqn, whiten: vectors,
      keys: null, layout: null, contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: none}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train agent=tldr env=procgen:
    env: {wrappers: '[]', metrics: '[]', id: procgen/CoinrunEasy-v0, num_envs: 64, backend: auto, kwargs: '{split:
        train}', eval_kwargs: '{split: test}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: tldr, dataset: null, rollout_steps: 128, buffer_size: 300000, batch_size: 128, lr: 0.001,
      learning_starts: 1000, train_every: 16, gradient_steps: 16, target_every: 1, target_rate: 0.02,
      width: 4, multiplier: 30.0, k: 12, candidates: 1024, frontier: 8, explorer_share: 0.5, random_goals: 0.2,
      goal_gamma: 0.97, gamma: 0.99, temperature: 0.1, target_entropy: null, hidden: null, cnn: dqn, whiten: vectors,
      keys: null, layout: null, contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: none}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train recipe=door_key_16x16:
    env: {wrappers: '[]', metrics: '[]', id: MiniGrid-DoorKey-16x16-v0, num_envs: 128, backend: auto,
      kwargs: '{}', eval_kwargs: '{}'}
    seed: 0
    total_steps: 1000000
    stop_at_success: 0.9
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: ppo, rollout_steps: 64, epochs: 2, batch_size: 1024, lr: 0.001, gamma: 0.99, gae_lambda: 0.95,
      clip: 0.2, entropy_weight: 0.01, value_weight: 0.5, max_grad_norm: 0.5, anneal_lr: false, target_kl: null,
      value_clip: null, normalize_advantages: true, normalize_returns: false, extrinsic_weight: 1.0, clip_rewards: false,
      intrinsic_head: false, intrinsic_gamma: 0.99, intrinsic_episodic: false, hidden: null, cnn: dqn,
      shared_encoder: true, recurrent: false, sequence_steps: 16, whiten: vectors, keys: null, layout: null,
      contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: noveld}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train recipe=door_key_16x16_tuned:
    env: {wrappers: '[]', metrics: '[]', id: MiniGrid-DoorKey-16x16-v0, num_envs: 128, backend: auto,
      kwargs: '{}', eval_kwargs: '{}'}
    seed: 0
    total_steps: 1500000
    stop_at_success: 0.9
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: ppo, rollout_steps: 64, epochs: 2, batch_size: 1024, lr: 0.001, gamma: 0.99, gae_lambda: 0.95,
      clip: 0.2, entropy_weight: 0.01, value_weight: 0.5, max_grad_norm: 0.5, anneal_lr: false, target_kl: null,
      value_clip: null, normalize_advantages: true, normalize_returns: false, extrinsic_weight: 5.0, clip_rewards: false,
      intrinsic_head: false, intrinsic_gamma: 0.99, intrinsic_episodic: false, hidden: null, cnn: dqn,
      shared_encoder: true, recurrent: false, sequence_steps: 16, whiten: vectors, keys: null, layout: null,
      contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: iw}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train recipe=key_corridor_s10r7:
    env: {wrappers: '[]', metrics: '[]', id: MiniGrid-KeyCorridorS10R7-v0, num_envs: 128, backend: auto,
      kwargs: '{}', eval_kwargs: '{}'}
    seed: 0
    total_steps: 48000000
    stop_at_success: 0.9
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: ppo, rollout_steps: 64, epochs: 3, batch_size: 1024, lr: 0.001, gamma: 0.98, gae_lambda: 0.95,
      clip: 0.2, entropy_weight: 0.02, value_weight: 0.5, max_grad_norm: 0.5, anneal_lr: false, target_kl: null,
      value_clip: null, normalize_advantages: true, normalize_returns: false, extrinsic_weight: 5.0, clip_rewards: false,
      intrinsic_head: false, intrinsic_gamma: 0.99, intrinsic_episodic: false, hidden: null, cnn: dqn,
      shared_encoder: true, recurrent: false, sequence_steps: 16, whiten: vectors, keys: null, layout: null,
      contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: noveld, weight: 0.005, capacity: 8192}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train recipe=key_corridor_s10r7_from_s6r3:
    env: {wrappers: '[]', metrics: '[]', id: MiniGrid-KeyCorridorS10R7-v0, num_envs: 256, backend: auto,
      kwargs: '{}', eval_kwargs: '{}'}
    seed: 0
    total_steps: 40000000
    stop_at_success: 0.9
    run_dir: null
    init_from: runs/key_corridor_s6r3
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: 1000, every_steps: 2000000, max_steps: 30000}
    agent: {name: ppo, rollout_steps: 64, epochs: 2, batch_size: 1024, lr: 0.0005, gamma: 0.985, gae_lambda: 0.95,
      clip: 0.2, entropy_weight: 0.01, value_weight: 0.5, max_grad_norm: 0.5, anneal_lr: true, target_kl: null,
      value_clip: null, normalize_advantages: true, normalize_returns: false, extrinsic_weight: 5.0, clip_rewards: false,
      intrinsic_head: false, intrinsic_gamma: 0.99, intrinsic_episodic: false, hidden: null, cnn: dqn,
      shared_encoder: true, recurrent: false, sequence_steps: 16, whiten: vectors, keys: null, layout: null,
      contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: iw}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train recipe=key_corridor_s3r3:
    env: {wrappers: '[]', metrics: '[]', id: MiniGrid-KeyCorridorS3R3-v0, num_envs: 64, backend: auto,
      kwargs: '{}', eval_kwargs: '{}'}
    seed: 0
    total_steps: 1000000
    stop_at_success: 0.9
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: ppo, rollout_steps: 32, epochs: 4, batch_size: 512, lr: 0.001, gamma: 0.95, gae_lambda: 0.8,
      clip: 0.2, entropy_weight: 0.03, value_weight: 0.5, max_grad_norm: 0.5, anneal_lr: false, target_kl: null,
      value_clip: null, normalize_advantages: true, normalize_returns: false, extrinsic_weight: 1.0, clip_rewards: false,
      intrinsic_head: false, intrinsic_gamma: 0.99, intrinsic_episodic: false, hidden: null, cnn: dqn,
      shared_encoder: true, recurrent: false, sequence_steps: 16, whiten: vectors, keys: null, layout: null,
      contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: counts, episodic: True, first_visit: True, weight: 0.005}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train recipe=key_corridor_s6r3:
    env: {wrappers: '[]', metrics: '[]', id: MiniGrid-KeyCorridorS6R3-v0, num_envs: 128, backend: auto,
      kwargs: '{}', eval_kwargs: '{}'}
    seed: 0
    total_steps: 5000000
    stop_at_success: 0.9
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: ppo, rollout_steps: 64, epochs: 4, batch_size: 512, lr: 0.001, gamma: 0.98, gae_lambda: 0.95,
      clip: 0.2, entropy_weight: 0.02, value_weight: 0.5, max_grad_norm: 0.5, anneal_lr: false, target_kl: null,
      value_clip: null, normalize_advantages: true, normalize_returns: false, extrinsic_weight: 5.0, clip_rewards: false,
      intrinsic_head: false, intrinsic_gamma: 0.99, intrinsic_episodic: false, hidden: null, cnn: dqn,
      shared_encoder: true, recurrent: false, sequence_steps: 16, whiten: vectors, keys: null, layout: null,
      contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: noveld, weight: 0.005}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train recipe=multi_room_n12_s10:
    env: {wrappers: '[]', metrics: '[]', id: MiniGrid-MultiRoom-N12-S10-v0, num_envs: 128, backend: auto,
      kwargs: '{}', eval_kwargs: '{}'}
    seed: 0
    total_steps: 2000000
    stop_at_success: 0.9
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: ppo, rollout_steps: 64, epochs: 2, batch_size: 1024, lr: 0.001, gamma: 0.99, gae_lambda: 0.95,
      clip: 0.2, entropy_weight: 0.01, value_weight: 0.5, max_grad_norm: 0.5, anneal_lr: false, target_kl: null,
      value_clip: null, normalize_advantages: true, normalize_returns: false, extrinsic_weight: 1.0, clip_rewards: false,
      intrinsic_head: false, intrinsic_gamma: 0.99, intrinsic_episodic: false, hidden: null, cnn: dqn,
      shared_encoder: true, recurrent: false, sequence_steps: 16, whiten: vectors, keys: null, layout: null,
      contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: counts, episodic: True, first_visit: True}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train recipe=obstructed_maze_1q:
    env: {wrappers: '[]', metrics: '[]', id: MiniGrid-ObstructedMaze-1Q-v1, num_envs: 128, backend: auto,
      kwargs: '{}', eval_kwargs: '{}'}
    seed: 0
    total_steps: 10000000
    stop_at_success: 0.9
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 131072, max_steps: 30000}
    agent: {name: ppo, rollout_steps: 64, epochs: 3, batch_size: 1024, lr: 0.001, gamma: 0.995, gae_lambda: 0.9,
      clip: 0.2, entropy_weight: 0.02, value_weight: 0.5, max_grad_norm: 0.5, anneal_lr: false, target_kl: null,
      value_clip: null, normalize_advantages: true, normalize_returns: false, extrinsic_weight: 5.0, clip_rewards: false,
      intrinsic_head: false, intrinsic_gamma: 0.99, intrinsic_episodic: false, hidden: null, cnn: dqn,
      shared_encoder: true, recurrent: false, sequence_steps: 16, whiten: vectors, keys: null, layout: null,
      contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: iw}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train recipe=obstructed_maze_2dlh:
    env: {wrappers: '[]', metrics: '[]', id: MiniGrid-ObstructedMaze-2Dlh-v0, num_envs: 128, backend: auto,
      kwargs: '{}', eval_kwargs: '{}'}
    seed: 0
    total_steps: 4000000
    stop_at_success: 0.9
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: ppo, rollout_steps: 64, epochs: 3, batch_size: 1024, lr: 0.001, gamma: 0.97, gae_lambda: 0.9,
      clip: 0.2, entropy_weight: 0.04, value_weight: 0.5, max_grad_norm: 0.5, anneal_lr: false, target_kl: null,
      value_clip: null, normalize_advantages: true, normalize_returns: false, extrinsic_weight: 1.0, clip_rewards: false,
      intrinsic_head: false, intrinsic_gamma: 0.99, intrinsic_episodic: false, hidden: null, cnn: dqn,
      shared_encoder: true, recurrent: false, sequence_steps: 16, whiten: vectors, keys: null, layout: null,
      contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: noveld, weight: 0.001}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train recipe=obstructed_maze_2dlhb:
    env: {wrappers: '[]', metrics: '[]', id: MiniGrid-ObstructedMaze-2Dlhb-v1, num_envs: 128, backend: auto,
      kwargs: '{}', eval_kwargs: '{}'}
    seed: 0
    total_steps: 10000000
    stop_at_success: 0.9
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 131072, max_steps: 30000}
    agent: {name: ppo, rollout_steps: 64, epochs: 3, batch_size: 1024, lr: 0.001, gamma: 0.995, gae_lambda: 0.9,
      clip: 0.2, entropy_weight: 0.02, value_weight: 0.5, max_grad_norm: 0.5, anneal_lr: false, target_kl: null,
      value_clip: null, normalize_advantages: true, normalize_returns: false, extrinsic_weight: 3.0, clip_rewards: false,
      intrinsic_head: false, intrinsic_gamma: 0.99, intrinsic_episodic: false, hidden: null, cnn: dqn,
      shared_encoder: true, recurrent: false, sequence_steps: 16, whiten: vectors, keys: null, layout: null,
      contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: iw}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train recipe=obstructed_maze_2q:
    env: {wrappers: '[]', metrics: '[]', id: MiniGrid-ObstructedMaze-2Q-v1, num_envs: 128, backend: auto,
      kwargs: '{}', eval_kwargs: '{}'}
    seed: 0
    total_steps: 30000000
    stop_at_success: 0.9
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 524288, max_steps: 30000}
    agent: {name: ppo, rollout_steps: 64, epochs: 3, batch_size: 1024, lr: 0.001, gamma: 0.995, gae_lambda: 0.9,
      clip: 0.2, entropy_weight: 0.02, value_weight: 0.5, max_grad_norm: 0.5, anneal_lr: false, target_kl: null,
      value_clip: null, normalize_advantages: true, normalize_returns: false, extrinsic_weight: 20.0,
      clip_rewards: false, intrinsic_head: false, intrinsic_gamma: 0.99, intrinsic_episodic: false, hidden: null,
      cnn: dqn, shared_encoder: true, recurrent: false, sequence_steps: 16, whiten: vectors, keys: null,
      layout: null, contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: iw}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train recipe=obstructed_maze_full:
    env: {wrappers: '[]', metrics: '[]', id: MiniGrid-ObstructedMaze-Full-v1, num_envs: 128, backend: auto,
      kwargs: '{}', eval_kwargs: '{}'}
    seed: 0
    total_steps: 45000000
    stop_at_success: 0.9
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: ppo, rollout_steps: 64, epochs: 3, batch_size: 1024, lr: 0.001, gamma: 0.98, gae_lambda: 0.95,
      clip: 0.2, entropy_weight: 0.02, value_weight: 0.5, max_grad_norm: 0.5, anneal_lr: false, target_kl: null,
      value_clip: null, normalize_advantages: true, normalize_returns: false, extrinsic_weight: 5.0, clip_rewards: false,
      intrinsic_head: false, intrinsic_gamma: 0.99, intrinsic_episodic: false, hidden: null, cnn: dqn,
      shared_encoder: true, recurrent: false, sequence_steps: 16, whiten: vectors, keys: null, layout: null,
      contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: noveld, weight: 0.005, capacity: 8192}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train recipe=obstructed_maze_full_tuned:
    env: {wrappers: '[]', metrics: '[]', id: MiniGrid-ObstructedMaze-Full-v1, num_envs: 128, backend: auto,
      kwargs: '{}', eval_kwargs: '{}'}
    seed: 0
    total_steps: 50000000
    stop_at_success: 0.9
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: 1000, every_steps: 4000000, max_steps: 30000}
    agent: {name: ppo, rollout_steps: 64, epochs: 3, batch_size: 1024, lr: 0.001, gamma: 0.997, gae_lambda: 0.9,
      clip: 0.2, entropy_weight: 0.01, value_weight: 0.5, max_grad_norm: 0.5, anneal_lr: true, target_kl: null,
      value_clip: null, normalize_advantages: true, normalize_returns: false, extrinsic_weight: 20.0,
      clip_rewards: false, intrinsic_head: false, intrinsic_gamma: 0.99, intrinsic_episodic: false, hidden: null,
      cnn: dqn, shared_encoder: true, recurrent: false, sequence_steps: 16, whiten: vectors, keys: null,
      layout: null, contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: counts, episodic: True, first_visit: True, keys: [26..27]}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train sweep=atari:
    env: {wrappers: '[]', metrics: '[]', id: ALE/MontezumaRevenge-v5, num_envs: 32, backend: auto, kwargs: '{max_num_frames_per_episode:
        18000}', eval_kwargs: '{}'}
    seed: 0
    total_steps: 500000000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: ppo, rollout_steps: 128, epochs: 4, batch_size: 1024, lr: 0.0001, gamma: 0.999, gae_lambda: 0.95,
      clip: 0.1, entropy_weight: 0.001, value_weight: 0.5, max_grad_norm: 0.5, anneal_lr: false, target_kl: null,
      value_clip: null, normalize_advantages: true, normalize_returns: false, extrinsic_weight: 2.0, clip_rewards: true,
      intrinsic_head: true, intrinsic_gamma: 0.99, intrinsic_episodic: false, hidden: 512, cnn: dqn, shared_encoder: true,
      recurrent: false, sequence_steps: 16, whiten: vectors, keys: null, layout: null, contrastive_data: null,
      contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: e3b, log: True, weight: 1.0, normalize: return_std, lr: 0.0001, epochs: 4, batch_size:
      1024, train_fraction: 1.0}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: '{env.id: ALE/Gravitar-v5,
        ALE/MontezumaRevenge-v5, ALE/Pitfall-v5, ALE/PrivateEye-v5, ALE/Solaris-v5, ALE/Venture-v5, reward:
        none,rnd,drnd,rdd, seed: range(3)}', n_trials: null}
  wanderlust train sweep=autorl:
    env: {wrappers: '[]', metrics: '[]', id: MiniGrid-DoorKey-8x8-v0, num_envs: 32, backend: auto, kwargs: '{}',
      eval_kwargs: '{}'}
    seed: 0
    total_steps: 100000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: false
    eval: {episodes: 50, every_steps: 16384, max_steps: 30000}
    agent: {name: ppo, rollout_steps: 64, epochs: 2, batch_size: 512, lr: 0.003, gamma: 0.99, gae_lambda: 0.95,
      clip: 0.2, entropy_weight: 0.01, value_weight: 0.5, max_grad_norm: 0.5, anneal_lr: false, target_kl: null,
      value_clip: null, normalize_advantages: true, normalize_returns: false, extrinsic_weight: 1.0, clip_rewards: false,
      intrinsic_head: false, intrinsic_gamma: 0.99, intrinsic_episodic: false, hidden: 64, cnn: dqn, shared_encoder: true,
      recurrent: false, sequence_steps: 16, whiten: vectors, keys: null, layout: null, contrastive_data: null,
      contrastive_steps: 300, freeze_encoders: false}
    reward: "{name: expression, names: {held: obs_3_6_0, ahead: obs_3_5_0, door_state: obs_3_5_2}, code:\
      \ key = (next_held == 5) - (held == 5)\ndoor = (action == 5) * (ahead == 4) * ((next_door_state\
      \ == 0) - (door_state == 0))\nbump = -(action == 2) * (ahead == 2)\nenter = (action == 2) * (ahead\
      \ == 4) * (door_state == 0)\ndrop = key < 0\nclose = door < 0\nreward = (w_key * key + w_door *\
      \ door + w_bump * bump\n          + w_enter * enter + w_drop * drop + w_close * close)\n}"
    sweeper: {_target_: hydra_plugins.hydra_optuna_sweeper.optuna_sweeper.OptunaSweeper, params: '{reward.constants.w_key:
        tag(log, interval(0.0001, 0.1)), reward.constants.w_door: tag(log, interval(0.0001, 0.1)), reward.constants.w_bump:
        tag(log, interval(0.0001, 0.1)), reward.constants.w_enter: tag(log, interval(0.0001, 0.1)), reward.constants.w_drop:
        tag(log, interval(0.0001, 0.1)), reward.constants.w_close: tag(log, interval(0.0001, 0.1))}',
      n_trials: 24}
  wanderlust train sweep=control:
    env: {wrappers: '[]', metrics: '[]', id: dm_control/cartpole-swingup_sparse-v0, num_envs: 8, backend: auto,
      kwargs: '{action_repeat: 2}', eval_kwargs: '{}'}
    seed: 0
    total_steps: 250000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: sac, rollout_steps: 128, buffer_size: 1000000, batch_size: 256, lr: 0.0003, learning_starts: 5000,
      train_every: 1, gradient_steps: 8, n_step: 1, target_every: 1, target_rate: 0.005, temperature: 1.0,
      target_entropy: null, max_info: false, gamma: 0.99, extrinsic_weight: 1.0, clip_rewards: false,
      rescore: true, relabel: 0.0, stacked_frames: null, hidden: 256, cnn: dqn, whiten: vectors, keys: null,
      layout: null, contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: e3b, log: True}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: '{env.id: dm_control/cartpole-swingup_sparse-v0,
        dm_control/pendulum-swingup-v0, dm_control/hopper-hop-v0, dm_control/quadruped-run-v0, reward:
        none,re3,rnd,icm, seed: range(5)}', n_trials: null}
  wanderlust train sweep=crafter:
    env: {wrappers: '[]', metrics: '[]', id: CrafterReward-v1, num_envs: 8, backend: auto, kwargs: '{}',
      eval_kwargs: '{}'}
    seed: 0
    total_steps: 1000000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: ppo, rollout_steps: 256, epochs: 10, batch_size: 64, lr: 0.0003, gamma: 0.99, gae_lambda: 0.95,
      clip: 0.2, entropy_weight: 0.0, value_weight: 0.5, max_grad_norm: 0.5, anneal_lr: false, target_kl: null,
      value_clip: null, normalize_advantages: true, normalize_returns: false, extrinsic_weight: 1.0, clip_rewards: false,
      intrinsic_head: false, intrinsic_gamma: 0.99, intrinsic_episodic: false, hidden: 512, cnn: dqn,
      shared_encoder: true, recurrent: false, sequence_steps: 16, whiten: vectors, keys: null, layout: null,
      contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: e3b, log: True}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: '{env.id: CrafterReward-v1,CrafterNoReward-v1,
        reward: none,rnd,disagreement,e3b, seed: range(5)}', n_trials: null}
  wanderlust train sweep=explore_first:
    env: {wrappers: '[]', metrics: '[]', id: PointMaze-v0, num_envs: 16, backend: auto, kwargs: '{size:
        3}', eval_kwargs: '{}'}
    seed: 0
    total_steps: 8192
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain:
      steps: 100000
      env_kwargs: {goal: none}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: ppo, rollout_steps: 64, epochs: 2, batch_size: 1024, lr: 0.001, gamma: 0.99, gae_lambda: 0.95,
      clip: 0.2, entropy_weight: 0.01, value_weight: 0.5, max_grad_norm: 0.5, anneal_lr: false, target_kl: null,
      value_clip: null, normalize_advantages: true, normalize_returns: false, extrinsic_weight: 1.0, clip_rewards: false,
      intrinsic_head: false, intrinsic_gamma: 0.99, intrinsic_episodic: false, hidden: null, cnn: dqn,
      shared_encoder: true, recurrent: false, sequence_steps: 16, whiten: vectors, keys: null, layout: null,
      contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: e3b, log: True}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: '{env.kwargs.goal:
        [1,1],[2,1],[0,2], seed: range(3), unsupervised: no_bonus,apt,rle,diayn,metra,tldr,hilp,fb,fb_uncertain,plan2explore}',
      n_trials: null}
  wanderlust train sweep=hard_minigrid:
    env: {wrappers: '[]', metrics: '[]', id: MiniGrid-MultiRoom-N6-v0, num_envs: 128, backend: auto, kwargs: '{}',
      eval_kwargs: '{}'}
    seed: 0
    total_steps: 10000000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: ppo, rollout_steps: 64, epochs: 2, batch_size: 1024, lr: 0.001, gamma: 0.99, gae_lambda: 0.95,
      clip: 0.2, entropy_weight: 0.01, value_weight: 0.5, max_grad_norm: 0.5, anneal_lr: false, target_kl: null,
      value_clip: null, normalize_advantages: true, normalize_returns: false, extrinsic_weight: 1.0, clip_rewards: false,
      intrinsic_head: false, intrinsic_gamma: 0.99, intrinsic_episodic: false, hidden: null, cnn: dqn,
      shared_encoder: true, recurrent: false, sequence_steps: 16, whiten: vectors, keys: null, layout: null,
      contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: e3b, log: True}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: '{env.id: MiniGrid-MultiRoom-N6-v0,
        MiniGrid-DoorKey-16x16-v0, MiniGrid-KeyCorridorS3R3-v0, MiniGrid-KeyCorridorS6R3-v0, MiniGrid-ObstructedMaze-2Dlh-v0,
        MiniGrid-ObstructedMaze-1Q-v1, reward: none,rnd,ride,noveld,e3b,deir,etd, seed: range(5)}', n_trials: null}
  wanderlust train sweep=leaderboard:
    env: {wrappers: '[]', metrics: '[]', id: MiniGrid-MultiRoom-N6-v0, num_envs: 128, backend: auto, kwargs: '{}',
      eval_kwargs: '{}'}
    seed: 0
    total_steps: 1000000
    stop_at_success: 0.9
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: false
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: ppo, rollout_steps: 64, epochs: 2, batch_size: 1024, lr: 0.001, gamma: 0.99, gae_lambda: 0.95,
      clip: 0.2, entropy_weight: 0.01, value_weight: 0.5, max_grad_norm: 0.5, anneal_lr: false, target_kl: null,
      value_clip: null, normalize_advantages: true, normalize_returns: false, extrinsic_weight: 1.0, clip_rewards: false,
      intrinsic_head: false, intrinsic_gamma: 0.99, intrinsic_episodic: false, hidden: null, cnn: dqn,
      shared_encoder: true, recurrent: false, sequence_steps: 16, whiten: vectors, keys: null, layout: null,
      contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: e3b, log: True}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: '{seed: range(3),
        env.id: MiniGrid-MultiRoom-N6-v0,MiniGrid-KeyCorridorS3R3-v0, reward: none, airs, byol_explore,
        counts, deir, disagreement, drnd, e3b, e3b_rnd, empowerment, etd, hindsight, hire, icm, irrl,
        ngu, ngu_re3, noveld, pseudo_counts, rdd, re3, ride, rnd, tldr}', n_trials: null}
  wanderlust train sweep=minihack:
    env: {wrappers: '[]', metrics: '[]', id: MiniHack-MultiRoom-N6-v0, num_envs: 64, backend: auto, kwargs: '{}',
      eval_kwargs: '{}'}
    seed: 0
    total_steps: 50000000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: 100, every_steps: 1000000, max_steps: 30000}
    agent: {name: ppo, rollout_steps: 64, epochs: 2, batch_size: 512, lr: 0.001, gamma: 0.99, gae_lambda: 0.95,
      clip: 0.2, entropy_weight: 0.005, value_weight: 0.5, max_grad_norm: 0.5, anneal_lr: false, target_kl: null,
      value_clip: null, normalize_advantages: true, normalize_returns: false, extrinsic_weight: 1.0, clip_rewards: false,
      intrinsic_head: false, intrinsic_gamma: 0.99, intrinsic_episodic: false, hidden: null, cnn: dqn,
      shared_encoder: true, recurrent: false, sequence_steps: 16, whiten: vectors, keys: '[glyphs_crop,
        blstats, message]', layout: null, contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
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
    env: {wrappers: '[]', metrics: '[]', id: procgen/CoinrunEasy-v0, num_envs: 64, backend: auto, kwargs: '{split:
        train}', eval_kwargs: '{split: test}'}
    seed: 0
    total_steps: 25000000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: 100, every_steps: 16384, max_steps: 30000}
    agent: {name: ppo, rollout_steps: 256, epochs: 3, batch_size: 2048, lr: 0.0005, gamma: 0.999, gae_lambda: 0.95,
      clip: 0.2, entropy_weight: 0.01, value_weight: 0.5, max_grad_norm: 0.5, anneal_lr: false, target_kl: null,
      value_clip: null, normalize_advantages: true, normalize_returns: false, extrinsic_weight: 1.0, clip_rewards: false,
      intrinsic_head: false, intrinsic_gamma: 0.99, intrinsic_episodic: false, hidden: null, cnn: impala,
      shared_encoder: true, recurrent: false, sequence_steps: 16, whiten: vectors, keys: null, layout: null,
      contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: e3b, log: True}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: '{env.id: procgen/BigfishEasy-v0,
        procgen/BossfightEasy-v0, procgen/CaveflyerEasy-v0, procgen/ChaserEasy-v0, procgen/ClimberEasy-v0,
        procgen/CoinrunEasy-v0, procgen/DodgeballEasy-v0, procgen/FruitbotEasy-v0, procgen/HeistEasy-v0,
        procgen/JumperEasy-v0, procgen/LeaperEasy-v0, procgen/MazeEasy-v0, procgen/MinerEasy-v0, procgen/NinjaEasy-v0,
        procgen/PlunderEasy-v0, procgen/StarpilotEasy-v0, reward: none,re3,e3b,airs, seed: range(3)}',
      n_trials: null}
  wanderlust train sweep=quick:
    env: {wrappers: '[]', metrics: '[]', id: MiniGrid-MultiRoom-N6-v0, num_envs: 128, backend: auto, kwargs: '{}',
      eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: ppo, rollout_steps: 64, epochs: 2, batch_size: 1024, lr: 0.001, gamma: 0.99, gae_lambda: 0.95,
      clip: 0.2, entropy_weight: 0.01, value_weight: 0.5, max_grad_norm: 0.5, anneal_lr: false, target_kl: null,
      value_clip: null, normalize_advantages: true, normalize_returns: false, extrinsic_weight: 1.0, clip_rewards: false,
      intrinsic_head: false, intrinsic_gamma: 0.99, intrinsic_episodic: false, hidden: null, cnn: dqn,
      shared_encoder: true, recurrent: false, sequence_steps: 16, whiten: vectors, keys: null, layout: null,
      contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: e3b, log: True}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: '{env.id: MiniGrid-MultiRoom-N6-v0,MiniGrid-DoorKey-8x8-v0,
        reward: none,rnd,e3b, seed: range(3)}', n_trials: null}
  wanderlust train sweep=tune:
    env: {wrappers: '[]', metrics: '[]', id: MiniGrid-MultiRoom-N6-v0, num_envs: 128, backend: auto, kwargs: '{}',
      eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: ppo, rollout_steps: 64, epochs: 2, batch_size: 1024, lr: 0.001, gamma: 0.99, gae_lambda: 0.95,
      clip: 0.2, entropy_weight: 0.01, value_weight: 0.5, max_grad_norm: 0.5, anneal_lr: false, target_kl: null,
      value_clip: null, normalize_advantages: true, normalize_returns: false, extrinsic_weight: 1.0, clip_rewards: false,
      intrinsic_head: false, intrinsic_gamma: 0.99, intrinsic_episodic: false, hidden: null, cnn: dqn,
      shared_encoder: true, recurrent: false, sequence_steps: 16, whiten: vectors, keys: null, layout: null,
      contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: hire}'
    sweeper: {_target_: hydra_plugins.hydra_optuna_sweeper.optuna_sweeper.OptunaSweeper, params: '{reward.weight:
        tag(log, interval(0.0003, 0.03)), reward.fusion: sum,product,cycle,max, seed: 0,1}', n_trials: 20}
  wanderlust train paper=airs:
    env: {wrappers: '[]', metrics: '[]', id: MiniGrid-MultiRoom-N6-v0, num_envs: 16, backend: auto, kwargs: '{}',
      eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: ppo, rollout_steps: 5, epochs: 1, batch_size: 80, lr: 0.001, gamma: 0.99, gae_lambda: 0.95,
      clip: 0.2, entropy_weight: 0.01, value_weight: 0.5, max_grad_norm: 0.5, anneal_lr: false, target_kl: null,
      value_clip: null, normalize_advantages: true, normalize_returns: false, extrinsic_weight: 1.0, clip_rewards: false,
      intrinsic_head: false, intrinsic_gamma: 0.99, intrinsic_episodic: false, hidden: null, cnn: dqn,
      shared_encoder: true, recurrent: false, sequence_steps: 16, whiten: vectors, keys: null, layout: null,
      contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: airs, variant: paper}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train paper=e3b:
    env: {wrappers: '[]', metrics: '[]', id: MiniGrid-MultiRoom-N6-v0, num_envs: 8, backend: auto, kwargs: '{}',
      eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: ppo, rollout_steps: 80, epochs: 1, batch_size: 640, lr: 0.0001, gamma: 0.99, gae_lambda: 1.0,
      clip: 0.2, entropy_weight: 0.005, value_weight: 0.5, max_grad_norm: 40.0, anneal_lr: false, target_kl: null,
      value_clip: null, normalize_advantages: false, normalize_returns: false, extrinsic_weight: 1.0,
      clip_rewards: true, intrinsic_head: false, intrinsic_gamma: 0.99, intrinsic_episodic: false, hidden: 1024,
      cnn: dqn, shared_encoder: true, recurrent: true, sequence_steps: 80, whiten: vectors, keys: null,
      layout: null, contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: e3b, variant: paper, keys: None}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train paper=ellm:
    env: {wrappers: '[]', metrics: '[]', id: MiniGrid-MultiRoom-N6-v0, num_envs: 1, backend: auto, kwargs: '{}',
      eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: dqn, rollout_steps: 128, buffer_size: 100000, batch_size: 64, lr: 6.25e-05, learning_starts: 5000,
      train_every: 4, gradient_steps: 1, n_step: 3, double: true, dueling: true, target_every: 2000, target_rate: 1.0,
      final_epsilon: 0.01, epsilon_steps: 1000000, eval_epsilon: 0.001, max_grad_norm: 10.0, gamma: 0.99,
      extrinsic_weight: 0.0, clip_rewards: false, rescore: true, relabel: 0.0, stacked_frames: null, hidden: 512,
      cnn: dqn, whiten: vectors, keys: null, layout: null, contrastive_data: null, contrastive_steps: 300,
      freeze_encoders: false}
    reward: '{name: ellm, variant: paper}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train paper=hindsight:
    env: {wrappers: '[]', metrics: '[]', id: MiniGrid-MultiRoom-N6-v0, num_envs: 128, backend: auto, kwargs: '{}',
      eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: ppo, rollout_steps: 64, epochs: 2, batch_size: 1024, lr: 0.001, gamma: 0.99, gae_lambda: 0.95,
      clip: 0.2, entropy_weight: 0.01, value_weight: 0.5, max_grad_norm: 0.5, anneal_lr: false, target_kl: null,
      value_clip: null, normalize_advantages: true, normalize_returns: false, extrinsic_weight: 0.0, clip_rewards: false,
      intrinsic_head: false, intrinsic_gamma: 0.99, intrinsic_episodic: false, hidden: null, cnn: dqn,
      shared_encoder: true, recurrent: true, sequence_steps: 16, whiten: vectors, keys: null, layout: null,
      contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: hindsight, variant: paper}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train paper=hire:
    env: {wrappers: '[]', metrics: '[]', id: MiniGrid-MultiRoom-N6-v0, num_envs: 256, backend: auto, kwargs: '{}',
      eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: ppo, rollout_steps: 32, epochs: 4, batch_size: 2048, lr: 0.00025, gamma: 0.99, gae_lambda: 0.95,
      clip: 0.1, entropy_weight: 0.01, value_weight: 0.5, max_grad_norm: 0.5, anneal_lr: false, target_kl: null,
      value_clip: null, normalize_advantages: true, normalize_returns: false, extrinsic_weight: 1.0, clip_rewards: false,
      intrinsic_head: false, intrinsic_gamma: 0.99, intrinsic_episodic: false, hidden: null, cnn: dqn,
      shared_encoder: true, recurrent: false, sequence_steps: 16, whiten: vectors, keys: null, layout: null,
      contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: hire, variant: paper}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train paper=icm:
    env: {wrappers: '[]', metrics: '[]', id: MiniGrid-MultiRoom-N6-v0, num_envs: 20, backend: auto, kwargs: '{}',
      eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: ppo, rollout_steps: 20, epochs: 1, batch_size: 20, lr: 0.0001, gamma: 0.99, gae_lambda: 1.0,
      clip: 0.2, entropy_weight: 0.01, value_weight: 0.5, max_grad_norm: 40.0, anneal_lr: false, target_kl: null,
      value_clip: null, normalize_advantages: false, normalize_returns: false, extrinsic_weight: 1.0,
      clip_rewards: true, intrinsic_head: false, intrinsic_gamma: 0.99, intrinsic_episodic: false, hidden: 256,
      cnn: dqn, shared_encoder: true, recurrent: true, sequence_steps: 20, whiten: vectors, keys: null,
      layout: null, contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: icm, variant: paper}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train paper=motif:
    env: {wrappers: '[]', metrics: '[]', id: MiniGrid-MultiRoom-N6-v0, num_envs: 480, backend: auto, kwargs: '{}',
      eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: ppo, rollout_steps: 32, epochs: 1, batch_size: 4096, lr: 0.0001, gamma: 0.99, gae_lambda: 0.95,
      clip: 0.1, entropy_weight: 0.003, value_weight: 0.5, max_grad_norm: 4.0, anneal_lr: false, target_kl: null,
      value_clip: 1.0, normalize_advantages: true, normalize_returns: false, extrinsic_weight: 1.0, clip_rewards: false,
      intrinsic_head: false, intrinsic_gamma: 0.99, intrinsic_episodic: false, hidden: 512, cnn: dqn,
      shared_encoder: true, recurrent: true, sequence_steps: 32, whiten: vectors, keys: null, layout: null,
      contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: motif, objective: Explore the world and make progress in the game., collect_steps:
      None, collect_from: None, captions: None, pairs: 500000, sampling: visits, compare: pairs, preferences:
      None, fitted: None, variant: paper, max_queries: 1000000}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train paper=ngu:
    env: {wrappers: '[]', metrics: '[]', id: MiniGrid-MultiRoom-N6-v0, num_envs: 8, backend: auto, kwargs: '{}',
      eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: dqn, rollout_steps: 128, buffer_size: 100000, batch_size: 64, lr: 0.0001, learning_starts: 1000,
      train_every: 1, gradient_steps: 1, n_step: 3, double: true, dueling: true, target_every: 1500, target_rate: 1.0,
      final_epsilon: 0.05, epsilon_steps: 20000, eval_epsilon: 0.01, max_grad_norm: 40.0, gamma: 0.99,
      extrinsic_weight: 1.0, clip_rewards: false, rescore: false, relabel: 0.0, stacked_frames: null,
      hidden: null, cnn: dqn, whiten: vectors, keys: null, layout: null, contrastive_data: null, contrastive_steps: 300,
      freeze_encoders: false}
    reward: '{name: ngu, variant: paper}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train paper=noveld:
    env: {wrappers: '[]', metrics: '[]', id: MiniGrid-MultiRoom-N6-v0, num_envs: 32, backend: auto, kwargs: '{}',
      eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: ppo, rollout_steps: 100, epochs: 1, batch_size: 3200, lr: 0.0001, gamma: 0.99, gae_lambda: 1.0,
      clip: 0.2, entropy_weight: 0.0005, value_weight: 0.5, max_grad_norm: 40.0, anneal_lr: true, target_kl: null,
      value_clip: null, normalize_advantages: false, normalize_returns: false, extrinsic_weight: 1.0,
      clip_rewards: true, intrinsic_head: false, intrinsic_gamma: 0.99, intrinsic_episodic: false, hidden: 1024,
      cnn: dqn, shared_encoder: true, recurrent: true, sequence_steps: 100, whiten: vectors, keys: null,
      layout: null, contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: noveld, variant: paper}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train paper=rdd:
    env: {wrappers: '[]', metrics: '[]', id: MiniGrid-MultiRoom-N6-v0, num_envs: 32, backend: auto, kwargs: '{}',
      eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: ppo, rollout_steps: 128, epochs: 4, batch_size: 1024, lr: 0.0001, gamma: 0.999, gae_lambda: 0.95,
      clip: 0.1, entropy_weight: 0.001, value_weight: 0.5, max_grad_norm: 0.5, anneal_lr: false, target_kl: null,
      value_clip: null, normalize_advantages: true, normalize_returns: false, extrinsic_weight: 2.0, clip_rewards: true,
      intrinsic_head: true, intrinsic_gamma: 0.99, intrinsic_episodic: false, hidden: null, cnn: dqn,
      shared_encoder: true, recurrent: false, sequence_steps: 16, whiten: vectors, keys: null, layout: null,
      contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: rdd, variant: paper}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train paper=ride:
    env: {wrappers: '[]', metrics: '[]', id: MiniGrid-MultiRoom-N6-v0, num_envs: 32, backend: auto, kwargs: '{}',
      eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: ppo, rollout_steps: 100, epochs: 1, batch_size: 3200, lr: 0.0001, gamma: 0.99, gae_lambda: 1.0,
      clip: 0.2, entropy_weight: 0.0005, value_weight: 0.5, max_grad_norm: 40.0, anneal_lr: true, target_kl: null,
      value_clip: null, normalize_advantages: false, normalize_returns: false, extrinsic_weight: 1.0,
      clip_rewards: true, intrinsic_head: false, intrinsic_gamma: 0.99, intrinsic_episodic: false, hidden: 1024,
      cnn: dqn, shared_encoder: true, recurrent: true, sequence_steps: 100, whiten: vectors, keys: null,
      layout: null, contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: ride, variant: paper}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train paper=rnd:
    env: {wrappers: '[]', metrics: '[]', id: MiniGrid-MultiRoom-N6-v0, num_envs: 32, backend: auto, kwargs: '{}',
      eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: ppo, rollout_steps: 128, epochs: 4, batch_size: 1024, lr: 0.0001, gamma: 0.999, gae_lambda: 0.95,
      clip: 0.1, entropy_weight: 0.001, value_weight: 0.5, max_grad_norm: 0.5, anneal_lr: false, target_kl: null,
      value_clip: null, normalize_advantages: true, normalize_returns: false, extrinsic_weight: 2.0, clip_rewards: true,
      intrinsic_head: true, intrinsic_gamma: 0.99, intrinsic_episodic: false, hidden: null, cnn: dqn,
      shared_encoder: true, recurrent: false, sequence_steps: 16, whiten: vectors, keys: null, layout: null,
      contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: rnd, variant: paper}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train unsupervised=apt:
    env: {wrappers: '[]', metrics: '[]', id: MiniGrid-MultiRoom-N6-v0, num_envs: 128, backend: auto, kwargs: '{}',
      eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: sac, rollout_steps: 128, buffer_size: 100000, batch_size: 256, lr: 0.001, learning_starts: 1000,
      train_every: 1, gradient_steps: 1, n_step: 1, target_every: 1, target_rate: 0.005, temperature: 1.0,
      target_entropy: null, max_info: false, gamma: 0.99, extrinsic_weight: 1.0, clip_rewards: false,
      rescore: true, relabel: 0.0, stacked_frames: null, hidden: null, cnn: dqn, whiten: vectors, keys: null,
      layout: null, contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: apt}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train unsupervised=diayn:
    env: {wrappers: '[]', metrics: '[]', id: MiniGrid-MultiRoom-N6-v0, num_envs: 128, backend: auto, kwargs: '{}',
      eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: sac, rollout_steps: 128, buffer_size: 100000, batch_size: 256, lr: 0.001, learning_starts: 1000,
      train_every: 1, gradient_steps: 1, n_step: 1, target_every: 1, target_rate: 0.005, temperature: 1.0,
      target_entropy: null, max_info: false, gamma: 0.99, extrinsic_weight: 1.0, clip_rewards: false,
      rescore: true, relabel: 0.0, stacked_frames: null, hidden: null, cnn: dqn, whiten: vectors, keys: null,
      layout: null, contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: diayn}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train unsupervised=fb:
    env: {wrappers: '[]', metrics: '[]', id: MiniGrid-MultiRoom-N6-v0, num_envs: 128, backend: auto, kwargs: '{}',
      eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: fb, dataset: null, rollout_steps: 128, buffer_size: 300000, batch_size: 128, lr: 0.001,
      learning_starts: 1000, train_every: 16, gradient_steps: 16, target_every: 1, target_rate: 0.02,
      width: 32, gamma: 0.96, state_tasks: 0.8, orthonormality: 100.0, value_weight: 1.0, frequencies: 0,
      frequency_scale: 2.0, noise: 0.2, members: 1, explore: random, candidates: 100, prompt_steps: 100,
      hidden: null, cnn: dqn, whiten: vectors, keys: null, layout: null, contrastive_data: null, contrastive_steps: 300,
      freeze_encoders: false}
    reward: '{name: none}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train unsupervised=fb_uncertain:
    env: {wrappers: '[]', metrics: '[]', id: MiniGrid-MultiRoom-N6-v0, num_envs: 128, backend: auto, kwargs: '{}',
      eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: fb, dataset: null, rollout_steps: 128, buffer_size: 300000, batch_size: 128, lr: 0.001,
      learning_starts: 1000, train_every: 16, gradient_steps: 16, target_every: 1, target_rate: 0.02,
      width: 32, gamma: 0.96, state_tasks: 0.8, orthonormality: 100.0, value_weight: 1.0, frequencies: 0,
      frequency_scale: 2.0, noise: 0.2, members: 3, explore: uncertain, candidates: 100, prompt_steps: 100,
      hidden: null, cnn: dqn, whiten: vectors, keys: null, layout: null, contrastive_data: null, contrastive_steps: 300,
      freeze_encoders: false}
    reward: '{name: none}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train unsupervised=hilp:
    env: {wrappers: '[]', metrics: '[]', id: MiniGrid-MultiRoom-N6-v0, num_envs: 128, backend: auto, kwargs: '{}',
      eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: hilp, dataset: null, rollout_steps: 128, buffer_size: 300000, batch_size: 128, lr: 0.001,
      learning_starts: 1000, train_every: 16, gradient_steps: 16, target_every: 1, target_rate: 0.02,
      width: 8, gamma: 0.99, distance_expectile: 0.95, random_goals: 0.375, skill_gamma: 0.9, expectile: 0.9,
      beta: 10.0, max_weight: 100.0, prompt_steps: 100, hidden: null, cnn: dqn, whiten: vectors, keys: null,
      layout: null, contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: none}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train unsupervised=metra:
    env: {wrappers: '[]', metrics: '[]', id: MiniGrid-MultiRoom-N6-v0, num_envs: 128, backend: auto, kwargs: '{}',
      eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: sac, rollout_steps: 128, buffer_size: 100000, batch_size: 256, lr: 0.001, learning_starts: 1000,
      train_every: 1, gradient_steps: 1, n_step: 1, target_every: 1, target_rate: 0.005, temperature: 1.0,
      target_entropy: null, max_info: false, gamma: 0.99, extrinsic_weight: 1.0, clip_rewards: false,
      rescore: true, relabel: 0.0, stacked_frames: null, hidden: null, cnn: dqn, whiten: vectors, keys: null,
      layout: null, contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: metra, skills: 16}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train unsupervised=no_bonus:
    env: {wrappers: '[]', metrics: '[]', id: MiniGrid-MultiRoom-N6-v0, num_envs: 128, backend: auto, kwargs: '{}',
      eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: sac, rollout_steps: 128, buffer_size: 100000, batch_size: 256, lr: 0.001, learning_starts: 1000,
      train_every: 1, gradient_steps: 1, n_step: 1, target_every: 1, target_rate: 0.005, temperature: 1.0,
      target_entropy: null, max_info: false, gamma: 0.99, extrinsic_weight: 1.0, clip_rewards: false,
      rescore: true, relabel: 0.0, stacked_frames: null, hidden: null, cnn: dqn, whiten: vectors, keys: null,
      layout: null, contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: none}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train unsupervised=plan2explore:
    env: {wrappers: '[]', metrics: '[]', id: MiniGrid-MultiRoom-N6-v0, num_envs: 16, backend: auto, kwargs: '{}',
      eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: dreamer, rollout_steps: 32, buffer_size: 300000, batch_size: 32, sequence_length: 8,
      learning_starts: 1000, train_every: 4, gradient_steps: 6, lr: 0.003, max_grad_norm: 100.0, layers: 2,
      recurrent_width: null, variables: 8, classes: 8, bins: 41, bin_limit: 5.0, reconstruction_weight: 1.0,
      dreams: 128, horizon: 10, behaviour_lr: 0.003, gamma: 0.95, return_lambda: 0.95, entropy_weight: 0.001,
      target_every: 1, target_rate: 0.02, disagreement: 1.0, members: 5, prompt_updates: 300, prompt_temperature: 1.0,
      extrinsic_weight: 1.0, clip_rewards: false, hidden: 64, cnn: dqn, whiten: vectors, keys: null, layout: null,
      contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: none}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train unsupervised=rle:
    env: {wrappers: '[]', metrics: '[]', id: MiniGrid-MultiRoom-N6-v0, num_envs: 128, backend: auto, kwargs: '{}',
      eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: sac, rollout_steps: 128, buffer_size: 100000, batch_size: 256, lr: 0.001, learning_starts: 1000,
      train_every: 1, gradient_steps: 1, n_step: 1, target_every: 1, target_rate: 0.005, temperature: 1.0,
      target_entropy: null, max_info: false, gamma: 0.99, extrinsic_weight: 1.0, clip_rewards: false,
      rescore: true, relabel: 0.0, stacked_frames: null, hidden: null, cnn: dqn, whiten: vectors, keys: null,
      layout: null, contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: rle}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
  wanderlust train unsupervised=tldr:
    env: {wrappers: '[]', metrics: '[]', id: MiniGrid-MultiRoom-N6-v0, num_envs: 128, backend: auto, kwargs: '{}',
      eval_kwargs: '{}'}
    seed: 0
    total_steps: 600000
    stop_at_success: null
    run_dir: null
    init_from: null
    pretrain: {}
    checkpoint_every_seconds: 300
    device: cpu
    processes: 1
    threads: null
    imports: '[]'
    logger: {}
    gif: true
    eval: {episodes: null, every_steps: 16384, max_steps: 30000}
    agent: {name: tldr, dataset: null, rollout_steps: 128, buffer_size: 300000, batch_size: 128, lr: 0.001,
      learning_starts: 1000, train_every: 16, gradient_steps: 16, target_every: 1, target_rate: 0.02,
      width: 4, multiplier: 30.0, k: 12, candidates: 1024, frontier: 8, explorer_share: 0.5, random_goals: 0.2,
      goal_gamma: 0.97, gamma: 0.99, temperature: 0.1, target_entropy: null, hidden: null, cnn: dqn, whiten: vectors,
      keys: null, layout: null, contrastive_data: null, contrastive_steps: 300, freeze_encoders: false}
    reward: '{name: none}'
    sweeper: {_target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper, params: null, n_trials: null}
