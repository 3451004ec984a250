"""Comparisons that say what differs."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import torch
from torch import Tensor

from ...core.tree import tree_map


def require(condition: bool, message: str) -> None:
    if not condition:
        raise AssertionError(message)


def assert_close(actual: Tensor, expected: Tensor, scale: Tensor | None = None) -> None:
    """Equal up to the rounding that differently shaped batches cause."""
    largest = max([0.0, *(expected if scale is None else scale).abs().flatten().tolist()])
    torch.testing.assert_close(actual, expected, rtol=1e-3, atol=2e-3 * largest + 1e-7)


def assert_same(actual: Any, expected: Any, message: str, path: str = "") -> None:
    if isinstance(expected, Mapping) and actual.keys() == expected.keys():
        for key in expected:
            assert_same(actual[key], expected[key], message, f"{path}/{key}")
    elif isinstance(expected, Tensor | tuple):
        tree_map(lambda a, b: require(torch.equal(a, b), f"{message} {path}"), actual, expected)
    elif isinstance(expected, np.ndarray):
        require(np.array_equal(actual, expected), f"{message} {path}")
    else:
        require(actual == expected, f"{message} {path}")
