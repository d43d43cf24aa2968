"""The engine's SplitMix64 for compiled code, which holds each 64-bit number as a signed one."""

from typing import Any

import numpy as np

from ..engine.rng import GAMMA, MASK, mix
from .compiler import jit_as, jit_inline


def to_int64(number: int) -> int:
    """The signed integer that has the same lowest 64 bits."""
    return (number + 2**63 & MASK) - 2**63


def _nth_random_compiled(seed: int, nth: int) -> Any:
    z = np.uint64(seed) + np.uint64(nth) * np.uint64(GAMMA)
    z = (z ^ z >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ z >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return np.int64(z ^ z >> np.uint64(31))


@jit_as(_nth_random_compiled)
def nth_random(seed: int, nth: int) -> int:
    """What the nth call of `SplitMix64(seed).next()` returns, counting from 1."""
    return to_int64(mix(int(seed) + int(nth) * GAMMA & MASK))


@jit_inline
def random_index(random_number: int, stop: int) -> int:
    """The number from 0 to `stop - 1` that `SplitMix64.integers` makes of a random number."""
    return (random_number >> 32 & 0xFFFFFFFF) * stop >> 32
