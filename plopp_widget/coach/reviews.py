"""Rank moves and review games. The expert sees only what the player could see at the time."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from ..bots.expert.advice import Advice, advise
from ..bots.expert.compatibility import warn_of_stand_in
from ..bots.expert.evaluation import SOLO_PENALTY
from ..bots.expert.player import expect_search
from ..bots.registry import Bot
from ..engine.checks import flag, integer
from ..engine.moves import Move
from ..game import Game, as_game
from ..progress import progress_bar

if TYPE_CHECKING:
    import pandas as pd


class RankedMove(NamedTuple):
    """A legal move with its rating, as ``rank_moves`` returns it.

    Attributes:
        move: The move.
        expected: The final score that the player can expect after it, if the expert plays on.

    Example:
        >>> game = Game(seed=3, start=Position(runways=["RR.RR"], cards=["RB"], turns=1))
        >>> move, expected = rank_moves(game, effort=0)[0]
        >>> game.after(move).scores[0], round(expected)
        (6, 6)
    """

    move: Move
    expected: float


class ReviewedMove(NamedTuple):
    """One row of ``review``: a move that was played, compared with the expert's move.

    The fields are the columns of the table. Where pandas is not installed, ``review`` returns a
    list of these named tuples.

    Attributes:
        number: The index of the move in ``game.moves``.
        turn: The turn, counted from 1.
        player: The player who moved, counted from 0.
        move: The move that was played. It is text if the review was made with ``as_text=True``.
        best: The expert's move, in the same form. It equals ``move`` if that lost nothing.
        expected: The final score that the player could expect after ``best``.
        loss: How many points less than ``best`` the move is worth.
        luck: How much the expected score changed from this move to the player's next one, or to
            the end of the game. It comes from the draws, the other players and the expert's error.

    Example:
        >>> game = Game(seed=7).after(Drop(0, 0, 0))
        >>> row = ReviewedMove(*review(game, effort=0, progress=False).iloc[0])
        >>> print(row.turn, row.move == Drop(0, 0, 0), row.loss >= 0)
        1 True True
    """

    number: int
    turn: int
    player: int
    move: Move | str
    best: Move | str
    expected: float
    loss: float
    luck: float = 0.0


def rank_moves(
    game: Game, *, effort: int | None = None, expert: Bot | None = None
) -> list[RankedMove]:
    """Return all legal moves with their expected final scores, the best first.

    The expert sees only what the player can see, and never the order of a pile. Differences under
    0.3 points mean little. In a solo game, leaving any solo card undone counts as 24 points lost.

    Under rules that the built-in expert has not learnt, such as another size of runway, a weaker
    rule of thumb rates the moves. A warning says so once.

    Args:
        game: A game, or a table that shows one. It is not changed.
        effort: About how many positions the expert evaluates. The default is 80,000. At 0 or 1 it
            plans the whole turn but looks no further, which is quick.
        expert: An expert from ``train_expert`` or ``load_expert``, to judge in place of the
            built-in one.

    Returns:
        A ``RankedMove``, which is a pair ``(move, expected)``, for each legal move. The list is
        empty if the game is over.

    Raises:
        TypeError: If ``game`` is not a game, or ``expert`` is not an expert.
        ValueError: If ``effort`` is out of range, or ``expert`` was trained for other rules.

    Example:
        >>> game = Game(seed=7)
        >>> ranked = rank_moves(game, effort=0)
        >>> len(ranked) == len(game.legal_moves())
        True
        >>> ranked[0].expected > ranked[-1].expected
        True
    """
    game = as_game(game).copy()
    if game.over:
        return []
    scores = advise(game, effort, expert=expert).scores
    warn_of_stand_in(game, expert)
    return sorted(map(RankedMove, scores, scores.values()), key=lambda each: -each.expected)


def review(
    game: Game,
    player: int | None = None,
    *,
    effort: int | None = None,
    expert: Bot | None = None,
    as_text: bool = False,
    progress: bool = True,
) -> pd.DataFrame | list[ReviewedMove]:
    """Compare each move of a game with the expert's, and separate the losses from the luck.

    Each move is judged only by what the player could see at the time. A player's first
    ``expected``, minus all ``loss``, plus all ``luck``, equals their final score. If a solo game
    ends with a solo card undone, that sum is 24 lower.

    Args:
        game: A game, finished or not, or a table that shows one. It is not changed.
        player: The player whose moves are reviewed, counted from 0. The default is all players.
        effort: How far the expert looks ahead at each move, as for ``rank_moves``.
        expert: A trained expert to judge in place of the built-in one, as for ``rank_moves``.
        as_text: Whether ``move`` and ``best`` are given as text. A CSV or Parquet file can hold
            them then, and ``parse_move`` reads them back.
        progress: Whether to show a progress bar.

    Returns:
        A pandas table with a row for each move, and the columns ``number``, ``turn``, ``player``,
        ``move``, ``best``, ``expected``, ``loss`` and ``luck``, which ``ReviewedMove`` describes.
        Where pandas is not installed, the same rows as a list of ``ReviewedMove``.

    Raises:
        TypeError: If ``game`` is not a game, or ``expert`` is not an expert.
        ValueError: If the game has no such player, or ``expert`` was trained for other rules.

    Example:
        >>> game = Game(seed=3, start=Position(runways=["RR.RR"], cards=["BY", "RB"], turns=1))
        >>> rows = review(game.after(Drop(0, 0, 0)), effort=0, progress=False)
        >>> rows[["turn", "expected", "loss", "luck"]]
           turn  expected  loss  luck
        0     1       6.0   4.0   0.0
    """
    game, as_text = as_game(game).copy(), flag("as_text", as_text)
    if player is not None:
        player = integer("player", player, 0, game.players - 1)
    numbers = [number for number, step in enumerate(game.steps) if player in (None, step.player)]
    warn_of_stand_in(game, expert)
    expect_search(game, expert, effort, len(numbers))
    rows = []
    with progress_bar(len(numbers), " moves", progress) as update:
        for number in numbers:
            advice = advise(game.at(number), effort, expert=expert, also=game.steps[number].move)
            rows.append(review_move(game, number, advice))
            update(len(rows))
    rows = list(with_luck(game, rows))
    if as_text:
        rows = [row._replace(move=str(row.move), best=str(row.best)) for row in rows]
    try:
        import pandas as pd
    except ImportError:
        return rows
    return pd.DataFrame(rows, columns=ReviewedMove._fields)


def best_move(advice: Advice) -> Move:
    return max(advice.scores, key=advice.scores.__getitem__)


def review_move(game: Game, number: int, advice: Advice) -> ReviewedMove:
    """Review move `number`, given the advice for the position before it. `luck` stays 0."""
    step, best = game.steps[number], best_move(advice)
    expected = advice.scores[best]
    loss = expected - advice.scores[step.move]
    return ReviewedMove(
        number, step.turn, step.player, step.move, best if loss else step.move, expected, loss
    )


def with_luck(game: Game, rows: Sequence[ReviewedMove]) -> Iterator[ReviewedMove]:
    """Fill in each row's `luck`. For a player's last move in an unfinished game it is 0."""
    solo_penalty = SOLO_PENALTY if game.solo_done < len(game.solo_order) else 0
    for index, row in enumerate(rows):
        after_move = row.expected - row.loss
        at_end = game.scores[row.player] - solo_penalty if game.over else after_move
        later = (other.expected for other in rows[index + 1 :] if other.player == row.player)
        yield row._replace(luck=next(later, at_end) - after_move)
