"""Randomness that leaves the global generators alone and does not depend on batching."""

import hashlib
import math
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
import torch
from torch import Tensor

FIRST_FACTOR, SECOND_FACTOR = 0xBF58476D1CE4E5B9, 0x94D049BB133111EB


@contextmanager
def private_generator(seed: int, purpose: object, device: torch.device) -> Iterator[None]:
    """Inside, torch's random functions draw from a stream fixed by `seed` and `purpose`."""
    digest = hashlib.blake2b(repr((seed, purpose)).encode(), digest_size=7).digest()
    stream = int.from_bytes(digest, "little")
    on_gpu = device.type == "cuda"
    with torch.random.fork_rng(devices=[device] if on_gpu else []):
        torch.default_generator.manual_seed(stream)
        if on_gpu:
            with torch.cuda.device(device):
                torch.cuda.manual_seed(stream)
        yield


def random_keys(*shape: int) -> Tensor:
    """Random int64 values to salt `mix` with."""
    return torch.randint(-(1 << 62), 1 << 62, shape)


def mix(x: Tensor) -> Tensor:
    """Scramble int64 values one to one (the SplitMix64 finaliser)."""
    if x.is_cpu:  # NumPy has unsigned shifts, and less than half of torch's cost for each pass
        bits = x.numpy().reshape(-1).view(np.uint64)
        bits = (bits ^ (bits >> 30)) * FIRST_FACTOR
        bits = (bits ^ (bits >> 27)) * SECOND_FACTOR
        return torch.from_numpy((bits ^ (bits >> 31)).view(np.int64)).view(x.shape)
    return mix_with_torch(x)


def mix_with_torch(x: Tensor) -> Tensor:
    """`mix` on any device."""
    # Masks turn torch's arithmetic shifts into logical ones.
    x = (x ^ ((x >> 30) & ((1 << 34) - 1))) * (FIRST_FACTOR - (1 << 64))
    x = (x ^ ((x >> 27) & ((1 << 37) - 1))) * (SECOND_FACTOR - (1 << 64))
    return x ^ ((x >> 31) & ((1 << 33) - 1))


def uniform_from(keys: Tensor, width: int) -> Tensor:
    """[...] int64 to [..., width] floats in (0, 1): the same keys give the same numbers."""
    bits = mix(mix(keys).unsqueeze(-1) + torch.arange(width, device=keys.device))
    return ((bits & ((1 << 23) - 1)).float() + 0.5) / (1 << 23)


def normal_from(keys: Tensor, width: int) -> Tensor:
    """[...] int64 to [..., width] standard normal numbers, fixed by the keys."""
    return torch.erfinv(2 * uniform_from(keys, width) - 1) * math.sqrt(2)
