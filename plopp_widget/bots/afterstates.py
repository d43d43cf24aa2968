"""All that a move can lead to, as NumPy arrays."""

from functools import cached_property
from itertools import count

import numpy as np
from numpy.typing import NDArray

from ..engine.moves import Move
from ..fast.compiler import compiled, is_ready, plain
from ..fast.foresight import foresee
from ..fast.packing import can_pack, pack
from ..game import Game, as_game
from .outcomes import EngineOutcomes, Integers, Outcomes, bit_outcomes

# Plain Python takes a millisecond for one position, so a game at a table waits for no compiler.
_CALLS_BEFORE_COMPILING = 2000
_calls = count()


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
        return np.asarray((self.runway > 0).sum(axis=1, dtype=np.int8), np.int64)

    @cached_property
    def marbles(self) -> Integers:
        """The marbles on the runway."""
        return np.asarray(self.heights.sum(axis=1))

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
        return np.asarray(self.token_colors.sum(axis=1) + self._outcomes.tokens_won())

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
        return np.asarray((self._outcomes.solo_colors() > 0).sum(axis=1, dtype=np.int64))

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
    return Afterstates(outcomes_of(as_game(game).copy()))


def outcomes_of(game: Game) -> Outcomes:
    if not can_pack(game):
        return EngineOutcomes(game)
    setup, row = pack(game)
    run = compiled if is_ready(foresee) or next(_calls) >= _CALLS_BEFORE_COMPILING else plain
    return next(bit_outcomes(row[np.newaxis], np.zeros(1, np.int64), setup, run))
