"""All that the methods in methods/ and combine/ are made of.

These names are kept in every later release. docs/writing-a-method.md says what each is for.
"""

from ..core.clock import EpisodeClock, EpisodeTime, VisitSeeds, with_seeds
from ..core.distributed import RankAware
from ..core.env_state import EnvState
from ..core.nets.layers import gru_cell, in_chunks, linear, mlp
from ..core.nets.temporal_distance import spread_loss, step_constraint
from ..core.nets.whitening import FeatureWhitening
from ..core.normalizers import RunningMoments, discounted_scan
from ..core.options import (
    Count,
    Fraction,
    Horizon,
    NonNegative,
    Positive,
    PositiveFraction,
    Range,
    Several,
    Width,
    check_size,
)
from ..core.randomness import mix, normal_from, uniform_from
from ..core.recurrence import Carry
from ..core.spec import Spec
from ..core.transitions import Memo, Transitions
from ..core.tree import Tree, replace_rows, tree_index, true_positions
from .engine.combination import Combination, Members
from .memory.buffers import ObservationBuffer, TensorBuffer
from .memory.counts import CountTable, EpisodicCounts, LifelongCounts
from .memory.ellipse import Ellipse
from .memory.hashing import StateKeys, hash_rows
from .memory.history import (
    EpisodeHistory,
    chunk_size,
    k_nearest,
    nearest_distances,
    squared_distances,
)
from .memory.replay import StepReplay
from .method import ON_ARRIVAL, Method
from .nets.convolutions import ATARI_LAYERS, Convolutions, Networks
from .nets.distillation import Distillation, default_target_width, make_predictor
from .nets.dynamics import ForwardModel, InverseModel
from .nets.world_model import Forecasts, WorldModel, cosine_error
from .registry import register_reward, shipped_method
from .skills import Skill, SkillMethod

__all__ = [
    "ATARI_LAYERS",
    "ON_ARRIVAL",
    "Carry",
    "Combination",
    "Convolutions",
    "Count",
    "CountTable",
    "Distillation",
    "Ellipse",
    "EnvState",
    "EpisodeClock",
    "EpisodeHistory",
    "EpisodeTime",
    "EpisodicCounts",
    "FeatureWhitening",
    "Forecasts",
    "ForwardModel",
    "Fraction",
    "Horizon",
    "InverseModel",
    "LifelongCounts",
    "Members",
    "Memo",
    "Method",
    "Networks",
    "NonNegative",
    "ObservationBuffer",
    "Positive",
    "PositiveFraction",
    "Range",
    "RankAware",
    "RunningMoments",
    "Several",
    "Skill",
    "SkillMethod",
    "Spec",
    "StateKeys",
    "StepReplay",
    "TensorBuffer",
    "Transitions",
    "Tree",
    "VisitSeeds",
    "Width",
    "WorldModel",
    "check_size",
    "chunk_size",
    "cosine_error",
    "default_target_width",
    "discounted_scan",
    "gru_cell",
    "hash_rows",
    "in_chunks",
    "k_nearest",
    "linear",
    "make_predictor",
    "mix",
    "mlp",
    "nearest_distances",
    "normal_from",
    "register_reward",
    "replace_rows",
    "shipped_method",
    "spread_loss",
    "squared_distances",
    "step_constraint",
    "tree_index",
    "true_positions",
    "uniform_from",
    "with_seeds",
]
