"""The result of a training: the weights of the value function, and the rules that they are for."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from ...engine.rules import Rules

STORED_UNIT = 1 << 10  # weights are stored in 64ths of a point, which is `evaluation.POINT // 64`


@dataclass(frozen=True, eq=False, repr=False)
class Weights:
    """A sparse vector of weights. Most stay 0, because their features never occur in a game."""

    rules: Rules
    advanced: bool
    games: int  # how many games the training played
    indexes: Any  # an array with the indexes of the weights that are not 0, in rising order
    values: Any  # an array with those weights, in multiples of `STORED_UNIT`

    @classmethod
    def from_dense(cls, dense: Any, rules: Rules, advanced: bool, games: int) -> Self:
        """Round the weights as a file does, so that saving does not change an expert's moves."""
        rounded = (dense + STORED_UNIT // 2) // STORED_UNIT
        (indexes,) = rounded.nonzero()
        return cls(rules, advanced, games, indexes, rounded[indexes])

    @cached_property
    def dense(self) -> Any:
        """An array of all the weights, as the value function reads them."""
        import numpy as np

        from .features import WEIGHT_COUNT

        dense = np.zeros(WEIGHT_COUNT, np.int32)
        dense[self.indexes] = self.values * STORED_UNIT
        return dense

    def __getstate__(self) -> dict[str, Any]:
        """Leave the large `dense` array out of the pickle that goes to a worker process."""
        return {name: value for name, value in vars(self).items() if name != "dense"}
