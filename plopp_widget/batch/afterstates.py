"""All that a move can lead to, as NumPy arrays."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ..engine.rules import Rules
from ..game import Game, as_game
from .backends import new_batch
from .encoding import all_moves
from .outcomes import Integers, Outcomes


class Afterstates:
    """Arrays with a row for each way to finish a legal move, as far as a player can foresee it.

    `afterstates` returns one, and the function of a `value_bot` is given one. A move that leads to
    choices has a row for each way to make them. A point card that is not yet face up counts with
    the lowest value that it can have. Each array is computed when it is first read.

    Example:
        >>> after = afterstates(Game(seed=0, start=Position(runways=["RR..."], cards=["R"])))
        >>> after.moves[after.pops.argmax()]
        Drop(card=0, rotation=0, column=0)
        >>> after.runway.shape
        (20, 4, 5)
    """

    def __init__(self, outcomes: Outcomes, rules: Rules) -> None:
        self._outcomes, self._rules = outcomes, rules

    def __len__(self) -> int:
        return len(self.position)

    def __repr__(self) -> str:
        return f"<Afterstates: {len(self)} rows of {', '.join(NAMES)}>"

    @cached_property
    def position(self) -> Integers:
        """Which position a row comes from, counted from 0. A value bot sees many at once."""
        return self._outcomes.position.copy()

    @cached_property
    def moves(self) -> NDArray[np.object_]:
        """The legal move that each row begins with."""
        moves, actions = all_moves(self._rules), self._outcomes.actions().tolist()
        return np.fromiter((moves[action] for action in actions), object, len(actions))

    @cached_property
    def runway(self) -> NDArray[np.int8]:
        """The mover's runway, with the shape (rows, height, width).

        The top comes first. A cell is 0 for a gap, and 1 to 5 for blue, yellow, red, purple and the
        white joker.
        """
        return self._outcomes.runway()

    @cached_property
    def heights(self) -> Integers:
        """How many marbles each column holds, with the shape (rows, width)."""
        return np.asarray((self.runway > 0).sum(axis=1, dtype=np.int8), np.int64)

    @cached_property
    def marbles(self) -> Integers:
        """How many marbles the runway holds."""
        return np.asarray(self.heights.sum(axis=1))

    @cached_property
    def points(self) -> Integers:
        """The points gained, from point cards and stars."""
        return self._outcomes.total() - self._outcomes.total_before()

    @cached_property
    def score(self) -> Integers:
        """The mover's score, with what tokens and marbles are worth if the game ends there."""
        return self._outcomes.total() + (self.tokens + self.marbles) // self._rules.divisor

    @cached_property
    def pops(self) -> Integers:
        """How many sets have popped."""
        return self._outcomes.pops()

    @cached_property
    def tokens(self) -> Integers:
        """How many tokens the mover holds, including those just won."""
        return np.asarray(self.token_colors.sum(axis=1) + self._outcomes.tokens_won())

    @cached_property
    def token_colors(self) -> Integers:
        """The tokens of each colour, with the shape (rows, 4). Those just won are not counted."""
        return self._outcomes.token_colors()

    @cached_property
    def board(self) -> Integers:
        """The values of the point cards as in `Game.board`, with the shape (rows, 4, 3)."""
        return self._outcomes.board()

    @cached_property
    def solo_left(self) -> Integers:
        """How many solo cards are still to do, or 0 outside a solo game."""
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
        """How many cards the mover has yet to drop. At 0, `score` is final."""
        return self._outcomes.turns_before() - self.turn_over


NAMES = [name for name, each in vars(Afterstates).items() if isinstance(each, cached_property)]


def afterstates(game: Game) -> Afterstates:
    """Return where each legal move can lead the player who is to move.

    Args:
        game: A game, or a table that shows one. It is left as it is.

    Returns:
        Arrays with a row for each way to finish a legal move. A finished game has no rows.

    Raises:
        ValueError: If the sets can pop in more than 100,000 orders, which takes very large cards.

    Example:
        >>> game = Game(seed=1)
        >>> after = afterstates(game)
        >>> game.after(after.moves[after.score.argmax()]).turn
        2
    """
    game = as_game(game).copy()
    (outcomes,) = new_batch(game).afterstates(np.zeros(1, np.int64))
    return Afterstates(outcomes, game.rules)
