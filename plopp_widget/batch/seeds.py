"""Seeds for many games at once. Rows that users have saved depend on every detail here."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..engine.rng import GAMMA, mix


def nth_random(seeds: ArrayLike, nth: ArrayLike) -> NDArray[np.uint64]:
    """What the nth call of `SplitMix64(seed).next()` returns, counting from 1, for arrays."""
    states: Any = np.asarray(seeds, np.uint64) + np.asarray(nth, np.uint64) * np.uint64(GAMMA)
    return np.asarray(mix(states))


def game_seeds(run_seed: Any, numbers: ArrayLike) -> NDArray[np.uint64]:
    """The seeds of a run's games. Each has 49 bits, and so survives a spreadsheet's 15 digits."""
    return nth_random(mix(run_seed), np.add(numbers, 1)) >> np.uint64(15)
