"""The handlers of the requests about the current game and the table's settings."""

from ..engine.checks import flag
from ..formats.notation import move_from_dict
from ..formats.script import line_for, script_for
from ..game import record_of
from ..locales import known_language
from .protocol import History, MoveData
from .table import Table
from .view import step_data


def page_closed(table: Table) -> None:
    """A page has stopped showing the table. A widget counts its pages; the table ignores this."""


def play(table: Table, move: MoveData) -> None:
    """Make a person's move, and let the bots reply. A move also clears the notices."""
    notices, moves_before = table.notices, len(table.game.steps)
    table.notices = ()  # before the move, because the move publishes a view
    try:
        clicked = move_from_dict(move)
        table.seated.clicked.add((moves_before, clicked))
        table.play(clicked)
    finally:
        if len(table.game.steps) == moves_before:  # the move was refused
            table.notices = notices


def move_bots(table: Table) -> None:
    """Let the bots move until it is a person's turn. If only bots play, make one move."""
    if not table.seated.bots_only:
        table.run_bots()
        return
    try:
        table.step()
    except BaseException:
        table.paused = True  # otherwise the page would keep asking the failing bot
        raise


def pause(table: Table, paused: bool) -> None:
    """Pause or continue a game in which only bots play."""
    table.paused = flag("paused", paused)


def dismiss_notices(table: Table) -> None:
    """Clear the notices, which the player has read."""
    table.notices = ()


def change_language(table: Table, language: str) -> None:
    """Change the table's language."""
    table.language = known_language(language)


def history(table: Table) -> History:
    """Get all moves so far, and the Python code that replays them."""
    game = table.game.copy()
    return {
        "steps": [
            {**step_data(game, number), "code": line_for(move)}
            for number, move in enumerate(game.moves)
        ],
        "script": script_for(record_of(game)),
    }
