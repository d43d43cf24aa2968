"""What the expert makes of a position, for the coach. docs/expert.md explains the method."""

from collections.abc import Callable
from typing import NamedTuple

from ...engine.legal import checked
from ...engine.moves import Move
from ...game import Game, record_of
from ..basic import moves_to_choose
from .choosing import thinker_for
from .lookahead import Lookahead
from .player import EFFORT, checked_effort
from .search import SEARCH, plain_seconds_for

__all__ = ["EFFORT", "QUICK_EFFORT", "Advice", "advise"]

QUICK_EFFORT = 1  # plans the turn after every move, and looks no further


class Advice(NamedTuple):
    scores: dict[Move, float]  # the mover's expected final score after each legal move
    line: Callable[[Move], tuple[Move, ...]]  # a move and those planned to the end of the turn


def advise(
    game: Game,
    effort: int | None = None,
    *,
    expert: object = None,
    also: Move | None = None,
    wait: bool = True,
) -> Advice:
    """It looks closely at the best moves, and at `also`.

    With `wait=False` it never waits for the compiler, which it starts in the background. A line
    never spends a token that it wins on the way, so it is legal in any deal.
    """
    game, effort = game.copy(), EFFORT if effort is None else checked_effort(effort)
    moves_to_choose(game)

    def legal(move: Move) -> Move:
        return checked(record_of(game).setup, record_of(game).state, move)

    thinker = thinker_for(game, expert, effort)
    if isinstance(thinker, Lookahead):
        if wait:
            SEARCH.expect(plain_seconds_for(effort))
        else:
            SEARCH.compile_in_background()
    scores = thinker.expected_scores(legal(also) if also else None)
    return Advice(scores, lambda move: thinker.line(legal(move)))
