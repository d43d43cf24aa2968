"""The engine's SplitMix64 for compiled code, which holds each 64-bit number as a signed one."""

from typing import Any

import numpy as np

from ..engine.rng import GAMMA, MASK, mix
from .compiler import jit_as, jit_inline

_SHIFTS = np.uint64(30), np.uint64(27), np.uint64(31)
_FACTORS = np.uint64(0xBF58476D1CE4E5B9), np.uint64(0x94D049BB133111EB)


def to_int64(number: int) -> int:
    """The signed integer that has the same lowest 64 bits."""
    return (number + 2**63 & MASK) - 2**63


@jit_inline
def mix_uint64(z: Any) -> Any:
    """The engine's `mix` for NumPy's integers, which wrap around by themselves."""
    z = (z ^ z >> _SHIFTS[0]) * _FACTORS[0]
    z = (z ^ z >> _SHIFTS[1]) * _FACTORS[1]
    return z ^ z >> _SHIFTS[2]


def _nth_random_compiled(seed: int, nth: int) -> Any:
    return np.int64(mix_uint64(np.uint64(seed) + np.uint64(nth) * np.uint64(GAMMA)))


@jit_as(_nth_random_compiled)
def nth_random(seed: int, nth: int) -> int:
    """What the nth call of `SplitMix64(seed).next()` returns, counting from 1."""
    return to_int64(mix(int(seed) + int(nth) * GAMMA & MASK))


@jit_inline
def random_index(random_number: int, stop: int) -> int:
    """The number from 0 to `stop - 1` that `SplitMix64.integers` makes of a random number."""
    return (random_number >> 32 & 0xFFFFFFFF) * stop >> 32
