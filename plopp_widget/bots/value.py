"""Bots that are one function: a value for each row of `afterstates`."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..engine.checks import shown
from ..engine.moves import IllegalMove, Move
from ..fast import foresight
from ..fast.compiler import compiled
from ..fast.games import BitSetup
from ..game import Game
from ..locales import say
from .afterstates import Afterstates, outcomes_of
from .outcomes import Integers, Outcomes, bit_outcomes

Value = Callable[[Afterstates], ArrayLike]


def value_bot(value: Value) -> "ValueBot":
    """A bot that plays the move of the best row, and among equal rows the first.

    `value(after)` gets `Afterstates` and returns a number for each row. In a simulation the rows
    of many games come at once, so a row's value must not depend on the other rows.
    """
    if not callable(value):
        raise TypeError(f"value_bot needs a function after -> values, not {shown(value)}")
    return ValueBot(value)


class ValueBot:
    """It has the name of its function, which it keeps as `value`."""

    def __init__(self, value: Value) -> None:
        self.value = value
        self.__name__ = getattr(getattr(value, "func", value), "__name__", type(value).__name__)

    def __repr__(self) -> str:
        return f"value_bot({self.__name__})"

    def __call__(self, game: Game, rng: object = None) -> Move:
        if game.over:
            raise IllegalMove(say("moves.over"))
        outcomes = outcomes_of(game)
        return outcomes.moves()[int(self._best_rows(outcomes)[0])]

    def in_step(self, model: Game, setup: BitSetup) -> Callable[[Integers, Integers], Integers]:
        def choose(games: Integers, rows: Integers) -> Integers:
            parts = bit_outcomes(games, rows, setup, compiled)
            return np.concatenate([p.table[foresight.MOVE, self._best_rows(p)] for p in parts])

        return choose

    def _best_rows(self, outcomes: Outcomes) -> NDArray[np.intp]:
        """One for each position.

        A matrix product rounds a row differently by where it lies among the others. So values
        that differ only by such rounding count as equal.
        """
        position = outcomes.position
        values = _checked(self.value(Afterstates(outcomes)), len(position))
        starts = np.searchsorted(position, np.arange(position[-1] + 1))
        best = np.maximum.reduceat(values, starts)
        if np.isnan(best).any():
            raise ValueError(say("afterstates.nan"))
        if values.dtype.kind == "f":
            blur = 1e-12 if values.dtype.itemsize >= 8 else 1e-6
            best = np.minimum(best * (1 - blur), best * (1 + blur))
        good = np.flatnonzero(values >= np.repeat(best, np.diff(starts, append=len(values))))
        return good[np.searchsorted(good, starts)]


def _checked(given: Any, rows: int) -> NDArray[Any]:
    values = np.asarray(given)
    if values.dtype.kind not in "biuf":
        raise TypeError(say("afterstates.not_numbers", value=shown(given)))
    if values.shape not in ((rows,), (rows, 1)):
        raise ValueError(say("afterstates.wrong_shape", rows=rows, shape=str(values.shape)))
    return values.reshape(rows)
