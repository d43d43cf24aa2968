"""The expert's analysis of a position, from which the coach makes hints and reviews."""

from collections.abc import Callable
from typing import NamedTuple

from ...engine.legal import checked
from ...engine.moves import Move
from ...fast.compiler import has_numba as has_numba  # for `table`, which may not import `fast`
from ...game import Game, record_of
from ..basic import moves_to_choose
from .lookahead import Lookahead
from .player import EFFORT, checked_effort, expect_search, planner_for
from .search import SEARCH

QUICK_EFFORT = 1  # plans the rest of the turn for each legal move, and looks no further


class Advice(NamedTuple):
    scores: dict[Move, float]  # the current player's expected final score after each legal move
    line: Callable[[Move], tuple[Move, ...]]  # gives a move and those planned to end the turn


def advise(
    game: Game,
    effort: int | None = None,
    *,
    expert: object = None,
    also: Move | None = None,
    wait: bool = True,
) -> Advice:
    """Score every legal move. The search goes deeper for the best moves, and for the move `also`.

    With `wait=False`, the search is compiled in the background and runs as plain Python until then.
    A line never spends a token that it wins on the way, so it is legal in any deal.
    """
    game, effort = game.copy(), EFFORT if effort is None else checked_effort(effort)
    moves_to_choose(game)  # raises if the game is over

    def legal(move: Move) -> Move:
        return checked(record_of(game).setup, record_of(game).state, move)

    planner = planner_for(game, expert, effort)
    if isinstance(planner, Lookahead):
        if wait:
            expect_search(game, expert, effort)
        else:
            SEARCH.compile_in_background()
    scores = planner.expected_scores(legal(also) if also else None)
    return Advice(scores, lambda move: planner.line(legal(move)))
