"""CPU loops over batches of byte images, which spare torch's full-size float temporaries."""

import math

import numpy as np
import torch
from torch import Tensor

from ..compiled import compiles, loop
from ..leaves import Leaf

MIN_FRAMES = 4  # fewer are faster in plain torch
MAX_PLANES = 16  # the loop is unrolled over them
BLOCK = 64  # values that are checked together for any far one
LARGEST = np.finfo(np.float32).max


def is_cpu_batch(images: Tensor) -> bool:
    """Whether [B, ...] images should take the CPU's fast path."""
    return compiles(images) and len(images) >= MIN_FRAMES


def is_byte_batch(images: Tensor) -> bool:
    """Whether the functions here take these [B, ...] images."""
    return images.dtype == torch.uint8 and is_cpu_batch(images)


def count_planes(leaf: Leaf) -> int:
    """The channels for `standardize` to interleave, or 1 to keep the order in memory."""
    is_planar = leaf.kind == "channels_first" and len(leaf.shape) == 3
    return leaf.shape[0] if is_planar and leaf.shape[0] <= MAX_PLANES else 1


def standardize(
    images: Tensor, center: Tensor, scale: Tensor, planes: int, linear_range: float | None = None
) -> Tensor:
    """`(images - center) / scale` in float32, from bytes [B, *shape] and two tensors [*shape].

    Args:
        planes: From `count_planes`. With several, the result lies in channels-last memory, as
            the convolutions want it. Its shape is that of `images` either way.
        linear_range: Beyond it, values grow only by the logarithm of 1 plus their excess.
    """
    pixels = center.numel() // planes
    frames = images.contiguous().numpy().reshape(len(images), planes, pixels)
    statistics = (x.float().numpy().reshape(planes, pixels) for x in (center, scale))
    out = np.empty((len(images), pixels * planes), np.float32)
    _interleave(frames, *statistics, (0,) * planes, out)
    if linear_range is not None:
        _soft_clip(out.reshape(-1), np.float32(linear_range))
    return torch.from_numpy(out.reshape(-1, pixels, planes).swapaxes(1, 2).reshape(images.shape))


def mean_and_squares(images: Tensor) -> tuple[Tensor, Tensor]:
    """Bytes [B, *shape] to each element's mean and summed squared deviations, float64 [*shape]."""
    count, shape = len(images), images.shape[1:]
    sums, squares = np.zeros((2, math.prod(shape)), np.int64)
    _add_powers(images.contiguous().numpy().reshape(count, -1), sums, squares)
    deviations = (count * squares - sums * sums) / count  # exact in integers, up to 10M images
    return torch.from_numpy(sums / count).view(shape), torch.from_numpy(deviations).view(shape)


@loop
def _interleave(
    frames: np.ndarray, center: np.ndarray, scale: np.ndarray, planes: tuple, out: np.ndarray
) -> None:
    """`planes` gives their number by its length, a constant that lets the loop vectorise."""
    for row in range(len(frames)):
        for pixel in range(frames.shape[2]):
            for plane in range(len(planes)):
                shifted = np.float32(frames[row, plane, pixel]) - center[plane, pixel]
                out[row, pixel * len(planes) + plane] = shifted / scale[plane, pixel]


@loop
def _soft_clip(values: np.ndarray, limit: np.float32) -> None:
    """In place. Far values are rare and logarithms slow, so blocks without any are skipped."""
    for start in range(0, len(values), BLOCK):
        block, has_far = values[start : start + BLOCK], False
        for i in range(len(block)):
            has_far |= abs(block[i]) > limit
        if has_far:
            for i in range(len(block)):
                excess = min(abs(block[i]) - limit, LARGEST)
                if excess > 0:
                    block[i] = np.copysign(limit + np.log1p(excess), block[i])


@loop
def _add_powers(rows: np.ndarray, sums: np.ndarray, squares: np.ndarray) -> None:
    for row in range(len(rows)):
        for i in range(rows.shape[1]):
            value = np.int64(rows[row, i])
            sums[i] += value
            squares[i] += value * value
