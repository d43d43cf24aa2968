"""What the table's page can ask for. Each request is checked, and a bad one changes nothing."""

import base64
import inspect
from collections.abc import Callable, Mapping
from typing import Any

from ..coach.puzzles import NotOneSolution, Puzzle
from ..engine.checks import integer, items, one_of, shown, squeezed
from ..engine.record import wound_to
from ..engine.rules import MAX_PLAYERS
from ..formats import files
from ..formats.moves import move_from_dict
from ..formats.script import line_for, script_for
from ..formats.share import decode
from ..game import Game, change, game_from, record_of
from . import coaching
from .sitting import Sitting, seated
from .snapshot import step, to_json

Table = Any

MAX_KEPT = 20  # earlier games that a table can return to


def answer(table: "Table", message: Mapping[str, Any]) -> dict[str, Any] | None:
    given = dict(message)
    name, view, revision = given.pop("do"), str(given.pop("from", "")), given.pop("revision", None)
    if name in ("hello", "bye"):  # a table that no page shows need not be drawn
        views = table._views or set()
        table._views = views | {view} if name == "hello" else views - {view}
        table._draw()
        return None
    handler = _HANDLERS[one_of("a request", name, _HANDLERS)]
    try:
        inspect.signature(handler).bind(table, **given)
    except TypeError as error:
        raise TypeError(f"the request {name!r} is malformed: {error}") from None
    if handler in _IN_A_POSITION and integer("revision", revision) != table._revision:
        return None
    result = handler(table, **given)
    return result and {"revision": table._revision, "json": to_json(result)}


def play(table: "Table", move: object) -> Any:
    sitting = table._sitting
    first_try = len(table.game.moves) == sitting.retry
    table.play(move_from_dict(move))
    return coaching.retried(sitting) if first_try else None


def bot(table: "Table") -> None:
    if table._sitting.bots_alone:
        table.step()
    else:
        table._wake_bots()


def undo(table: "Table") -> None:
    table.undo()


def redo(table: "Table") -> None:
    table.redo()


def hint(table: "Table") -> Any:
    return {"hint": coaching.hint(table._sitting)}


def review(table: "Table", player: object) -> Any:
    player = integer("player", player, 0, table.game.players - 1)
    return {"review": coaching.review_more(table._sitting, player)}


def retry(table: "Table", number: object) -> None:
    number = integer("number", number, 0, len(table.game.moves) - 1)
    game = table.game.at(number)
    bots = {seat: bot for seat, bot in table._sitting.bots.items() if seat != game.current}
    _replace(table, Sitting(game, bots, retry=number))


def history(table: "Table") -> Any:
    game = table.game
    steps = [step(game, n) | {"code": line_for(move)} for n, move in enumerate(game.moves)]
    return {"history": steps, "script": script_for(record_of(game))}


def share(table: "Table") -> Any:
    return {"code": table.game.share_code()}


def download(table: "Table") -> Any:
    return {"file": files.to_text(record_of(table.game))}


def load(table: "Table", file: object = None, code: object = None) -> None:
    """A file names its bots. A code does not, so a person's opponents stay in their seats."""
    old, bots = table._sitting, None
    if isinstance(file, str):
        game = game_from(
            files.from_bytes(base64.b64decode(file[: 2 * files.MAX_BYTES], validate=True))
        )
    else:
        game = game_from(decode(code))  # type: ignore[arg-type]
        bots = old.bots if game.players == old.game.players and not old.bots_alone else None
    _replace(table, seated(game, bots, table._known_bots))


def new(table: "Table", seats: object, advanced: Any, solo: Any, seed: object) -> None:
    known, chosen = table._known_bots, items("seats", seats, 1, MAX_PLAYERS)
    for name in chosen:
        if name is not None and name not in list(known):
            raise ValueError(f"there is no bot named {shown(name)}")
    games = (each.game for each in (table._sitting, *table._previous[::-1]) if not each.puzzle)
    old = next(games, Game())
    was = [
        *zip(record_of(old).names, record_of(old).bots, strict=True),
        *[(None, None)] * MAX_PLAYERS,
    ]
    names = [
        name if label == now else None for (name, label), now in zip(was, chosen, strict=False)
    ]
    game = Game(seed=_seed(table, seed), advanced=advanced, solo=solo, rules=old.rules, names=names)
    _replace(table, seated(game, [name and known[name] for name in chosen]))


def puzzle(table: "Table", level: Any = None, seed: object = "") -> None:
    """With no level, the one after the puzzle on the table."""
    now = table._sitting.puzzle
    if level is None and now and now.seed is not None and now.difficulty:
        made = Puzzle.generate((now.seed + 1) % 2**64, now.difficulty)
    else:
        made = Puzzle.generate(_seed(table, seed), level or "easy")
    _replace(table, Sitting(made.game(), puzzle=made))


def own(table: "Table", runway: Any, cards: Any, goal: Any) -> None:
    try:
        made = Puzzle(runway, cards, goal=goal)
    except NotOneSolution as error:
        words = table._words["manySolutions" if error.count else "noSolution"]
        raise ValueError(words.format(n=error.count)) from None
    _replace(table, Sitting(made.game(), puzzle=made))


def restart(table: "Table") -> None:
    change(table.game, lambda record: wound_to(record, table._sitting.retry or 0))


def back(table: "Table") -> None:
    if not table._previous:
        raise ValueError("there is no earlier game")
    table._sit(table._previous.pop())


def _replace(table: "Table", sitting: Sitting) -> None:
    """The game that was on the table is kept, unless one puzzle follows another."""
    if not (sitting.puzzle and table._sitting.puzzle):
        table._previous = [*table._previous, table._sitting][-MAX_KEPT:]
    table._paused = False
    table._sit(sitting)


def _seed(table: "Table", typed: object) -> int | None:
    text = squeezed(str(typed))
    if text and not (text.isdecimal() and len(text) <= 20):
        raise ValueError(table._words["badSeed"])
    return int(text) if text else None


Handler = Callable[..., Any]
_IN_A_POSITION: list[Handler] = [play, bot, undo, redo, hint, retry, restart, back, puzzle]
_ANY_TIME: list[Handler] = [review, history, share, download, load, new, own]
_HANDLERS = {handler.__name__: handler for handler in _IN_A_POSITION + _ANY_TIME}
