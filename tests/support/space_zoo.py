"""Every standard kind of space."""

import numpy as np
from gymnasium import spaces

OBSERVATIONS = {
    "vector": spaces.Box(-1, 1, (5,)),
    "float64_unbounded": spaces.Box(-np.inf, np.inf, (3,), np.float64),
    "scalar": spaces.Box(0, 1, ()),
    "matrix": spaces.Box(-1, 1, (3, 4)),
    "integer_vector": spaces.Box(-500, 500, (4,), np.int32),
    "boolean": spaces.Box(0, 1, (6,), bool),
    "channels_first": spaces.Box(0, 255, (4, 36, 40), np.uint8),
    "channels_last": spaces.Box(0, 255, (16, 20, 3), np.uint8),
    "float_grey": spaces.Box(0, 1, (16, 16)),
    "stacked_colour": spaces.Box(0, 255, (2, 16, 16, 3), np.uint8),
    "rank_five": spaces.Box(-1, 1, (2, 1, 2, 2, 2)),
    "minigrid": spaces.Box(0, 255, (7, 7, 3), np.uint8),
    "symbolic": spaces.Box(-1, 4, (5, 5), np.int8),
    "discrete": spaces.Discrete(9, start=-2),
    "multi_discrete": spaces.MultiDiscrete([[3, 4], [2, 5]]),
    "multi_binary": spaces.MultiBinary((2, 3)),
    "nethack": spaces.Dict(
        glyphs=spaces.Box(0, 5976, (5, 5), np.int16), message=spaces.Box(0, 255, (12,), np.uint8)
    ),
    "nested": spaces.Dict(
        view=spaces.Box(0, 255, (7, 7, 3), np.uint8),
        body=spaces.Tuple([spaces.Discrete(4), spaces.Dict(speed=spaces.Box(-2, 2, (2,)))]),
    ),
}
ACTIONS = {
    "discrete": spaces.Discrete(4, start=1),
    "multi_discrete": spaces.MultiDiscrete([3, 2, 4]),
    "multi_binary": spaces.MultiBinary(7),
    "box_1": spaces.Box(-2, 2, (1,)),
    "box_3": spaces.Box(-np.inf, np.inf, (3,), np.float64),
    "box_matrix": spaces.Box(0, 1, (2, 2)),
    "box_scalar": spaces.Box(-1, 1, ()),
}
PAIRS = {
    f"{name}-{list(ACTIONS)[i % len(ACTIONS)]}": (space, list(ACTIONS.values())[i % len(ACTIONS)])
    for i, (name, space) in enumerate(OBSERVATIONS.items())
}
