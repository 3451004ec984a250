"""One random stream per environment: xoshiro128++ (Blackman and Vigna).

The four 32-bit words sit in int64 slots and are masked by hand. Nothing overflows, so compiled
code and the plain Python of the CUDA simulator draw the same numbers.
"""

import math

import numpy as np

from .task import Array, portable

RNG_WORDS = 4
_LOW_32 = 0xFFFFFFFF


def seed_streams(seed: int | None, count: int) -> Array:
    """int64 [count, 4]. Row i depends on `seed` and i alone, and other seeds share no rows."""
    return random_table(seed, count * RNG_WORDS).reshape(count, RNG_WORDS)


def random_table(seed: int | None, count: int) -> Array:
    """int64 [count] of 32 random bits each, from the raw stream that NumPy keeps stable."""
    return (np.random.PCG64(seed).random_raw(count) >> np.uint64(32)).astype(np.int64)


@portable
def random_bits(rng: Array) -> int:
    """The stream's next 32 bits."""
    a, b, c, d = rng[0], rng[1], rng[2], rng[3]
    total = (a + d) & _LOW_32
    result = (((total << 7) | (total >> 25)) + a) & _LOW_32
    c ^= a
    d ^= b
    rng[0] = a ^ d
    rng[1] = b ^ c
    rng[2] = c ^ ((b << 9) & _LOW_32)
    rng[3] = ((d << 11) | (d >> 21)) & _LOW_32
    return result


@portable
def random_int(rng: Array, low: int, high: int) -> int:
    """Uniform on low <= value < high, with a bias of at most (high - low) / 2**32."""
    return low + ((random_bits(rng) * (high - low)) >> 32)


@portable
def random_uniform(rng: Array, low: float, high: float) -> float:
    """Uniform between `low` and `high`, on 2**32 evenly spaced values."""
    return low + (high - low) * (random_bits(rng) / 2**32)


@portable
def random_normal(rng: Array) -> float:
    """Normal with mean 0 and deviation 1, by the Box-Muller transform."""
    radius = math.sqrt(-2.0 * math.log(1.0 - random_uniform(rng, 0.0, 1.0)))
    return radius * math.cos(random_uniform(rng, 0.0, 2.0 * math.pi))


@portable
def split_bits(bits: int, count: int) -> tuple[int, int]:
    """A value below `count`, and what is left of the 32 random `bits` for further small draws."""
    scaled = bits * count
    return scaled >> 32, scaled & _LOW_32
