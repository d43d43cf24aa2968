"""The requests that play and show the game on the table."""

from ..engine.checks import flag
from ..formats.notation import move_from_dict
from ..formats.script import line_for, script_for
from ..game import record_of
from ..locales import known_language
from .protocol import History, MoveData
from .requests import request
from .snapshot import step
from .table import Table


@request()
def hello(table: Table) -> None:
    """A view has opened. Bots that waited for it now move."""
    table.greet()


@request()
def bye(table: Table) -> None:
    """A view has closed."""


@request(in_position=True)
def play(table: Table, move: MoveData) -> None:
    """Make a person's move, and let the bots answer."""
    read, made = table.notices, len(table.game.steps)
    table.notices = ()
    try:
        table.play(move_from_dict(move))
    finally:
        if len(table.game.steps) == made:
            table.notices = read


@request(in_position=True)
def bot(table: Table) -> None:
    """Let the bots move. Among bots alone, that is one move."""
    if not table.sitting.bots_alone:
        table.wake_bots()
        return
    try:
        table.step()
    except BaseException:
        table.paused = True  # or the page would ask again and again
        raise


@request(in_position=True, needs="undo")
def undo(table: Table) -> None:
    table.undo()


@request(in_position=True, needs="undo")
def redo(table: Table) -> None:
    table.redo()


@request(in_position=True, needs="undo")
def restart(table: Table) -> None:
    """Go back to the start of a puzzle, or to the move that is tried again."""
    table.restart()


@request()
def pause(table: Table, paused: bool) -> None:
    table.paused = flag("paused", paused)


@request()
def dismiss(table: Table) -> None:
    """The notices have been read."""
    table.notices = ()


@request()
def language(table: Table, language: str) -> None:
    table.language = known_language(language)


@request()
def history(table: Table) -> History:
    game = table.game.copy()
    return {
        "steps": [{**step(game, n), "code": line_for(move)} for n, move in enumerate(game.moves)],
        "script": script_for(record_of(game)),
    }
