"""What an expert has learnt, and under which rules."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ...engine.rules import Rules

GRAIN = 1 << 10  # weights are kept in 64ths of a point, which is this many of `judgement`'s units


@dataclass(frozen=True, eq=False, repr=False)
class Knowledge:
    """Most cases never come up, so only the weights that are not 0 are kept."""

    rules: Rules
    advanced: bool
    games: int  # that it has learnt from
    cases: Any  # an array of rising places in the row of weights
    grains: Any  # an array with the weight of each

    @cached_property
    def weights(self) -> Any:
        """The whole row."""
        import numpy as np

        from .features import SIZE

        row = np.zeros(SIZE, np.int32)
        row[self.cases] = self.grains * GRAIN
        return row

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "weights"}


def knowledge_from(weights: Any, rules: Rules, advanced: bool, games: int) -> Knowledge:
    """Rounded as in a file, so that an expert plays the same before and after saving."""
    grains = (weights + GRAIN // 2) // GRAIN
    (cases,) = grains.nonzero()
    return Knowledge(rules, advanced, games, cases, grains[cases])
