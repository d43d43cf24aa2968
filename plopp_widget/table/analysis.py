"""The handlers of the free analysis, in which a person moves for every seat in a copy of a game."""

from ..coach.differences import MIN_NOTABLE_LOSS
from ..coach.move_names import move_name
from ..coach.turn_results import TurnResult
from ..engine.checks import integer
from ..locales import say
from .protocol import BestTurn, BestTurns
from .seating import seat_analysis
from .slides import slides_of_turn
from .table import Table
from .view import move_data

BEST_TURNS = 3


def analyse(table: Table, number: int) -> None:
    """Open an analysis at the position before the move with this number. `back` ends it."""
    if table.seated.puzzle:
        raise ValueError(say("problem.no_analysis"))
    number = integer("number", number, 0, len(table.game.steps))
    table.switch_to(seat_analysis(table.seated, number))


def best_turns(table: Table) -> BestTurns:
    """Get the best three ways to finish the turn, or all of them if there are fewer."""
    from . import advice

    game = table.game.copy()
    if game.over:
        raise ValueError(say("advice.nobodyToMove"))
    compiling = advice.is_compiling(table)  # asked first, since compiling may end during the search
    found, shortened = advice.analyse_position(table, game)
    turns: dict[object, BestTurn] = {}
    for move in sorted(found.scores, key=lambda move: -found.scores[move]):
        turn = TurnResult(game, found.line(move))
        # Different moves can lead to the same position, such as two tokens in either order.
        end = turn.steps[-1].after
        key = end.seats[game.current], end.board, tuple(turn.cards_left)
        if key not in turns:
            name = move_name(turn.steps[0], table.language)
            turns[key] = {
                "expected": found.scores[move],
                "move": move_data(move),
                "text": name[0].upper() + name[1:] + (" …" if len(turn.line) > 1 else ""),
                "points": turn.points,
                "slides": slides_of_turn(turn, table.language),
            }
        if len(turns) == BEST_TURNS:
            break
    loss = None
    if game.steps:
        loss = advice.analyse_move(table, game, len(game.steps) - 1, refresh=True).review.loss
    return {
        "turns": list(turns.values()),
        "lastLoss": 0 if loss and loss < MIN_NOTABLE_LOSS else loss,
        "shortened": shortened,
        "compiling": compiling,
    }
