"""The requests of the position editor."""

from ..engine.rules import STANDARD, Rules
from ..game import Game
from ..locales import say
from ..puzzles.puzzle import NotOneSolution, Puzzle
from .drafts import Draft, Kit, draft_of, game_from_draft, kit_for
from .requests import request
from .table import Table


@request(needs="hints")
def edit(table: Table) -> tuple[Draft, Kit]:
    """The position on the table as the editor holds it, and the pieces that the rules allow."""
    game, puzzle = table.game, table.sitting.puzzle
    if puzzle:
        return draft_of(Game(start=puzzle.game().start), puzzle.goal), kit_for(STANDARD)
    return draft_of(_last_at_rest(game)), kit_for(game.rules)


@request(needs="hints")
def set_up(table: Table, draft: Draft) -> None:
    """Play on from this position. What has not been drawn is shuffled anew."""
    names = None if table.sitting.puzzle else table.sitting.labelled.names
    table.seat_game(game_from_draft(draft, _rules(table), names))


@request(needs="hints")
def make_puzzle(table: Table, draft: Draft) -> None:
    """Set the mover's turn as a puzzle with the draft's goal."""
    rules = _rules(table)
    if (rules.width, rules.height, rules.min_size) != (5, 4, 3):
        raise ValueError(say("editor_problem.other_rules"))
    game = game_from_draft(draft, rules)
    try:
        puzzle = Puzzle.from_position(game, draft["goal"])
    except NotOneSolution as error:
        raise ValueError(error.for_players) from None
    table.seat_puzzle(puzzle)


def _rules(table: Table) -> Rules:
    return STANDARD if table.sitting.puzzle else table.game.rules


def _last_at_rest(game: Game) -> Game:
    """The editor holds no open choice and no finished game, so it goes back to before those."""
    while game.moves and (game.over or game.position().choice):
        game = game.at(len(game.moves) - 1)
    return game
