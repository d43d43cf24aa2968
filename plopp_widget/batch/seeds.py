"""Seeds for many games at once. Rows that users have saved depend on every detail here."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..engine.rng import GAMMA, MASK, mix
from ..fast.rng import mix_uint64


def nth_random(seeds: ArrayLike, nth: ArrayLike) -> NDArray[np.uint64]:
    """What the nth call of `SplitMix64(seed).next()` returns, counting from 1, for arrays."""
    states = np.asarray(seeds, np.uint64) + np.asarray(nth, np.uint64) * np.uint64(GAMMA)
    return np.asarray(mix_uint64(states))


def game_seeds(run_seed: Any, numbers: ArrayLike) -> NDArray[np.uint64]:
    """The seeds of a run's games. Each has 49 bits, and so survives a spreadsheet's 15 digits."""
    return nth_random(mix(run_seed) + GAMMA & MASK, numbers) >> np.uint64(15)
