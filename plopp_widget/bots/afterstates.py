"""All that a move can lead to, as NumPy arrays."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..engine.moves import Move
from ..fast.packing import can_pack, pack
from ..game import Game, game_of
from .outcomes import EngineOutcomes, Integers, Outcomes, bit_outcomes


class Afterstates:
    """Arrays with a row for each way to finish a legal move, as far as a player can foresee it.

    A move that leads to choices has a row for each way to settle them. A point card that is not
    yet face up counts as the least that it can be. Each array is made when it is first read.
    """

    def __init__(self, outcomes: Outcomes) -> None:
        self._outcomes = outcomes

    def __len__(self) -> int:
        return len(self.position)

    def __repr__(self) -> str:
        return f"<Afterstates: {len(self)} rows of {', '.join(NAMES)}>"

    @cached_property
    def position(self) -> Integers:
        """Rows of one position share a number. The numbers rise from 0."""
        return self._outcomes.position.copy()

    @cached_property
    def moves(self) -> NDArray[np.object_]:
        """The legal move that each row begins with."""
        moves: list[Move] = self._outcomes.moves()
        return np.fromiter(moves, object, len(moves))

    @cached_property
    def runway(self) -> NDArray[np.int8]:
        """(rows, height, width): 0 for a gap, then 1 to 5 for blue, yellow, red, purple, white."""
        return self._outcomes.runway()

    @cached_property
    def heights(self) -> Integers:
        """(rows, width): the marbles in each column."""
        return (self.runway > 0).sum(axis=1, dtype=np.int8).astype(np.int64)  # type: ignore[no-any-return]

    @cached_property
    def marbles(self) -> Integers:
        """The marbles on the runway."""
        return self.heights.sum(axis=1)  # type: ignore[no-any-return]

    @cached_property
    def points(self) -> Integers:
        """The points gained, from point cards and stars."""
        return self._outcomes.total() - self._outcomes.total_before()

    @cached_property
    def score(self) -> Integers:
        """The mover's score, with what tokens and marbles are worth if the game ends there."""
        return self._outcomes.total() + (self.tokens + self.marbles) // self._outcomes.divisor

    @cached_property
    def pops(self) -> Integers:
        """The sets popped."""
        return self._outcomes.pops()

    @cached_property
    def tokens(self) -> Integers:
        """The tokens held, with those just won."""
        return self.token_colors.sum(axis=1) + self._outcomes.tokens_won()  # type: ignore[no-any-return]

    @cached_property
    def token_colors(self) -> Integers:
        """(rows, 4): the tokens held of each colour. Those just won are not known yet."""
        return self._outcomes.token_colors()

    @cached_property
    def board(self) -> Integers:
        """(rows, 4, 3): the values of the point cards, as in `game.board`."""
        return self._outcomes.board()

    @cached_property
    def solo_left(self) -> Integers:
        """The solo cards still to do, or 0 outside a solo game."""
        return (self._outcomes.solo_colors() > 0).sum(axis=1, dtype=np.int64)  # type: ignore[no-any-return]

    @cached_property
    def solo_color(self) -> Integers:
        """The colour of the next solo card, coded as in `runway`, or 0 if there is none."""
        return self._outcomes.solo_colors()[:, 0]

    @cached_property
    def turn_over(self) -> NDArray[np.bool_]:
        """True after a card. After a token or a tip, the mover has yet to drop one."""
        return self._outcomes.turn_over()

    @cached_property
    def turns_left(self) -> Integers:
        """The cards that the mover has yet to drop. At 0, `score` is final."""
        return self._outcomes.turns_before() - self.turn_over


NAMES = [name for name, each in vars(Afterstates).items() if isinstance(each, cached_property)]


def afterstates(game: Game) -> Afterstates:
    """Where each legal move can lead the player who is to move. A finished game has no rows."""
    return Afterstates(outcomes_of(game_of(game).copy()))


def outcomes_of(game: Game) -> Outcomes:
    if not can_pack(game):
        return EngineOutcomes(game)
    setup, row = pack(game)
    found: Iterator[Any] = bit_outcomes(row[np.newaxis], np.zeros(1, np.int64), setup)
    return next(found)  # type: ignore[no-any-return]
