"""The seeds of a run's games. Tables that users have saved depend on every detail here."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..engine.rng import GAMMA, mix


def game_seeds(run_seed: Any, numbers: ArrayLike) -> NDArray[np.int64]:
    """Each has 49 bits, so that it survives a float, and a spreadsheet's 15 digits."""
    steps = (np.asarray(numbers, np.uint64) + np.uint64(1)) * np.uint64(GAMMA)
    seeds: Any = mix(steps + np.asarray(mix(run_seed), np.uint64))  # type: ignore[arg-type]
    return np.asarray(seeds >> np.uint64(15), np.int64)
