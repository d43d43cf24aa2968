"""Hints and reviews, from the expert's judgement of what lay open at the time."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from ..bots.expert.rule_of_thumb import SOLO_STAKE
from ..engine.checks import integer
from ..engine.moves import Move
from ..game import Game, game_of
from ..progress import progress_bar

if TYPE_CHECKING:
    import pandas as pd


class RankedMove(NamedTuple):
    move: Move
    expected: float  # the mover's final score, if the expert plays on


class Verdict(NamedTuple):
    """One move of a game. `expected` is the final score to expect after the best one."""

    number: int  # its place in `game.moves`
    turn: int
    player: int
    move: Move
    best: Move
    expected: float
    loss: float


def rank_moves(game: Game, *, effort: int | None = None) -> list[RankedMove]:
    """All legal moves with their expected final scores, the best first.

    In a solo game the risk of leaving a solo card undone counts against the score.
    """
    game = game_of(game)
    return [] if game.over else _ranked(game, effort)


def _ranked(game: Game, effort: int | None, also: Move | None = None) -> list[RankedMove]:
    from ..bots.expert.judge import expected_scores

    ranked = map(RankedMove, game.legal_moves(), expected_scores(game.imagine(0), effort, also))
    return sorted(ranked, key=lambda each: -each.expected)


def review(
    game: Game, player: int | None = None, *, effort: int | None = None, progress: bool = True
) -> "pd.DataFrame":
    """A row for each move, of one player or of all, with what it lost and the luck that followed.

    For each player the first `expected`, less all `loss`, plus all `luck`, is the final score,
    less 24 if a solo game ends with any of its cards undone.
    """
    import pandas as pd

    game = game_of(game)
    players = (
        range(game.players) if player is None else [integer("player", player, 0, game.players - 1)]
    )
    numbers = [number for number, step in enumerate(game.steps) if step.player in players]
    verdicts = []
    with progress_bar(len(numbers), " moves", progress) as update:
        for number in numbers:
            verdicts.append(verdict(game, number, effort))
            update(len(verdicts))
    frame = pd.DataFrame(verdicts, columns=Verdict._fields)
    return frame.assign(luck=list(lucks(game, verdicts)))


def verdict(game: Game, number: int, effort: int | None = None) -> Verdict:
    step = game.steps[number]
    ranked = _ranked(game.at(number), effort, also=step.move)
    loss = ranked[0].expected - dict(ranked)[step.move]
    best = ranked[0].move if loss else step.move
    return Verdict(number, step.turn, step.player, step.move, best, ranked[0].expected, loss)


def lucks(game: Game, verdicts: list[Verdict]) -> Iterator[float]:
    """How the outlook changed between each move and the player's next, or the end."""
    for index, each in enumerate(verdicts):
        later = (other.expected for other in verdicts[index + 1 :] if other.player == each.player)
        after = each.expected - each.loss
        end = game.scores[each.player] - SOLO_STAKE * (game.solo_done < len(game.solo_order))
        yield next(later, end if game.over else after) - after
