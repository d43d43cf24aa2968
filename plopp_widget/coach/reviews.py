"""Rankings and reviews, from the expert's judgement of what lay open at the time."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from ..bots.expert.advice import Advice, advise
from ..bots.expert.compatibility import warn_of_stand_in
from ..bots.expert.rule_of_thumb import SOLO_STAKE
from ..bots.registry import Bot
from ..engine.checks import flag, integer
from ..engine.moves import Move
from ..game import Game, as_game
from ..progress import progress_bar

if TYPE_CHECKING:
    import pandas as pd


class RankedMove(NamedTuple):
    move: Move
    expected: float  # the mover's final score, if the expert plays on


class ReviewedMove(NamedTuple):
    """One move of a game. `expected` is the final score to expect after the best one."""

    number: int  # its place in `game.moves`
    turn: int
    player: int
    move: Move | str
    best: Move | str
    expected: float
    loss: float
    luck: float = 0.0  # how the outlook changed until the player's next move, or the end


def rank_moves(
    game: Game, *, effort: int | None = None, expert: Bot | None = None
) -> list[RankedMove]:
    """All legal moves with their expected final scores, the best first.

    In a solo game the risk of leaving a solo card undone counts against the score.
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
) -> "pd.DataFrame | list[ReviewedMove]":
    """A row for each move, of one player or of all, with what it lost and the luck that followed.

    For each player the first `expected`, less all `loss`, plus all `luck`, is the final score,
    less 24 if a solo game ends with any of its cards undone. With `as_text` the moves are text,
    which a file can hold and `parse_move` reads. Without pandas, the rows come as a list.
    """
    game, as_text = as_game(game).copy(), flag("as_text", as_text)
    if player is not None:
        player = integer("player", player, 0, game.players - 1)
    numbers = [number for number, step in enumerate(game.steps) if player in (None, step.player)]
    warn_of_stand_in(game, expert)
    rows = []
    with progress_bar(len(numbers), " moves", progress) as update:
        for number in numbers:
            advice = advise(game.at(number), effort, expert=expert, also=game.steps[number].move)
            rows.append(verdict(game, number, advice))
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


def verdict(game: Game, number: int, advice: Advice) -> ReviewedMove:
    """`advice` is for the position before that move."""
    step, best = game.steps[number], best_move(advice)
    expected = advice.scores[best]
    loss = expected - advice.scores[step.move]
    return ReviewedMove(
        number, step.turn, step.player, step.move, best if loss else step.move, expected, loss
    )


def with_luck(game: Game, verdicts: Sequence[ReviewedMove]) -> Iterator[ReviewedMove]:
    for index, each in enumerate(verdicts):
        later = (other.expected for other in verdicts[index + 1 :] if other.player == each.player)
        after = each.expected - each.loss
        end = game.scores[each.player] - SOLO_STAKE * (game.solo_done < len(game.solo_order))
        yield each._replace(luck=next(later, end if game.over else after) - after)
