"""Bots that are one function: a value for each row of `afterstates`."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, final

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..bots.basic import moves_to_choose
from ..engine.checks import shown
from ..engine.moves import Move
from ..fast.afterstates import AFTERSTATES
from ..game import Game
from ..locales import say
from .afterstates import Afterstates
from .backends import new_batch
from .encoding import all_moves
from .game_batch import BatchBot, GameBatch, Integers

Value = Callable[[Afterstates], ArrayLike]


def value_bot(value: Value) -> ValueBot:
    """Make a bot of a function that gives each afterstate a value.

    The bot plays the move of the best row, and among equal rows the first. Such a bot is fast,
    because `simulate` passes it the rows of many games at once. So a row's value must not depend
    on the other rows.

    Args:
        value: A function that takes `Afterstates` and returns a number for each row. It has
            arrays such as ``score``, ``pops``, ``runway`` and ``heights``.

    Returns:
        A bot that has the function's name.

    Raises:
        TypeError: If ``value`` is not a function.

    Example:
        >>> def tidy(after):
        ...     return after.score - 0.5 * after.heights.max(axis=1)
        >>> simulate([value_bot(tidy), "random"], 2).bot.tolist()
        ['tidy', 'random', 'tidy', 'random']
    """
    if not callable(value):
        raise TypeError(say("afterstates.not_a_function", value=shown(value)))
    return ValueBot(value)


@final
class ValueBot(BatchBot):
    """The bot that `value_bot` makes. Like any bot, it is called as ``bot(game, rng)``.

    Attributes:
        value: The function that it was made from.

    Example:
        >>> bot = value_bot(lambda after: after.pops)
        >>> bot(Game(start=Position(runways=["...RR"], cards=["R"])))
        Drop(card=0, rotation=0, column=2)
    """

    unit, plain_seconds = AFTERSTATES, 5e-4

    def __init__(self, value: Value) -> None:
        self.value = value
        self.__name__ = getattr(getattr(value, "func", value), "__name__", type(value).__name__)

    def __repr__(self) -> str:
        return f"value_bot({self.__name__})"

    def __call__(self, game: Game, rng: object = None) -> Move:
        moves_to_choose(game)
        (action,) = self._choose(new_batch(game), np.zeros(1, np.int64))
        return all_moves(game.rules)[int(action)]

    def _choose(self, batch: GameBatch, rows: Integers) -> Integers:
        actions = []
        for part in batch.afterstates(rows):
            values = _checked(self.value(Afterstates(part, batch.model.rules)), len(part.position))
            actions.append(part.actions()[_best_rows(values, part.position)])
        return np.concatenate(actions)


def _best_rows(values: NDArray[Any], position: Integers) -> NDArray[np.intp]:
    """The first of the best rows of each position.

    A matrix product rounds a row differently depending on where it lies among the others. So that
    a bot plays the same in any batch, values that differ only by such rounding count as equal.
    """
    starts = np.searchsorted(position, np.arange(position[-1] + 1))
    best = np.maximum.reduceat(values, starts)
    if np.isnan(best).any():
        raise ValueError(say("afterstates.nan"))
    if values.dtype.kind == "f":
        tolerance = 1e-12 if values.dtype.itemsize >= 8 else 1e-6
        best = np.minimum(best * (1 - tolerance), best * (1 + tolerance))
    good = np.flatnonzero(values >= np.repeat(best, np.diff(starts, append=len(values))))
    return good[np.searchsorted(good, starts)]


def _checked(given: Any, rows: int) -> NDArray[Any]:
    values = np.asarray(given)
    if values.dtype.kind not in "biuf":
        raise TypeError(say("afterstates.not_numbers", value=shown(given)))
    if values.shape not in ((rows,), (rows, 1)):
        raise ValueError(say("afterstates.wrong_shape", rows=rows, shape=str(values.shape)))
    return values.reshape(rows)
