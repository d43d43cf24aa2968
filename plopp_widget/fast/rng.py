"""The engine's SplitMix64 for compiled code, where a 64-bit number is a signed integer."""

from typing import Any

import numpy as np

from ..engine.rng import GAMMA, MASK, mix
from .compiler import jit_as, jit_inline


def signed(number: int) -> int:
    """The same 64 bits, as they fit an int64."""
    return (number + 2**63 & MASK) - 2**63


def _draw_with_overflow(seed: int, nth: int) -> Any:
    z = np.uint64(seed) + np.uint64(nth) * np.uint64(GAMMA)
    z = (z ^ z >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ z >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return np.int64(z ^ z >> np.uint64(31))


@jit_as(_draw_with_overflow)
def draw(seed: int, nth: int) -> int:
    """What the nth call of `SplitMix64(seed).next()` returns, counting from 1."""
    return signed(mix(int(seed) + int(nth) * GAMMA & MASK))


@jit_inline
def below(number: int, stop: int) -> int:
    """From 0 to `stop - 1`, as `SplitMix64.integers` makes it of a drawn number."""
    return (number >> 32 & 0xFFFFFFFF) * stop >> 32
