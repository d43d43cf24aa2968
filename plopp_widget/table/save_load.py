"""The handlers of the requests that save the game, or put another game on the table."""

import base64
from collections.abc import Sequence
from dataclasses import replace

from ..engine.checks import items, shown, squeezed
from ..engine.record import Record, new_record
from ..engine.rng import MASK
from ..engine.rules import MAX_PLAYERS, STANDARD
from ..formats import saved
from ..formats.share import decode
from ..game import from_record, record_of
from ..locales import cause_of, say
from ..puzzles.puzzle import Puzzle
from .protocol import Download, Shared
from .recent_games import from_autosave
from .seating import SeatedGame, seat_puzzle
from .table import Table

# The errors about share codes that have a wording for players, with the key of that wording.
_CODE_PROBLEMS = {
    "codes.none": "problem.code_none",
    "codes.newer": "problem.code_newer",
    "codes.damaged": "problem.code_damaged",
}


def share(table: Table) -> Shared:
    """Get the game's share code."""
    return {"code": table.game.share_code()}


def download(table: Table) -> Download:
    """Get the game as a file, which also names its players and bots."""
    name = "plopp-puzzle.json" if table.seated.puzzle else "plopp.json"
    return {"name": name, "text": saved.to_text(table.seated.labelled_record)}


def load(table: Table, file: str | None = None, code: str | None = None) -> None:
    """Open a file, given in base64, or a share code. Either may hold a puzzle."""
    if file is None:
        table.switch_to_copy(from_record(_read_code(code or "")))
    else:  # unlike a code, a file names its bots
        record = _read_file(file)
        table.switch_to(table.registry.seat_record(record, record.bots))


def new_game(
    table: Table,
    seats: Sequence[str | None],
    advanced: bool = False,
    solo: str | None = None,
    seed: str = "",
    names: Sequence[str | None] | None = None,
) -> None:
    """Deal a new game under the same rules. A seat is one of the view's `bots`, or null."""
    labels = items("seats", seats, 1, MAX_PLAYERS)
    for label in labels:
        if label is not None and label not in list(table.registry.by_label):  # it may be unhashable
            raise ValueError(say("problem.no_such_bot", name=shown(label)))
    previous = _latest_non_puzzle(table)
    if names is None and previous:  # a person or bot that keeps its seat keeps its name
        old_names = zip(enumerate(previous.labels), record_of(previous.game).names, strict=True)
        names = list(map(dict(old_names).get, enumerate(labels)))
    rules = previous.game.rules if previous else STANDARD
    record = new_record(
        len(labels), seed=_parse_seed(seed), advanced=advanced, solo=solo, rules=rules, names=names
    )
    table.switch_to(table.registry.seat_record(record, labels))


def play_again(table: Table) -> None:
    """Deal a new game with the same seats, names and variant."""
    previous = table.seated.original
    game, rules = previous.game, STANDARD if previous.puzzle else previous.game.rules
    record = new_record(game.players, advanced=game.advanced, solo=game.solo, rules=rules)
    record = replace(record, names=record_of(game).names)
    table.switch_to(table.registry.seat_record(record, previous.playing_labels))


def new_puzzle(table: Table, level: str | None = None, seed: str = "") -> None:
    """Generate a puzzle. Without a level, it is the one that follows the puzzle on the table."""
    current = table.seated.puzzle
    if level is None and current and current.seed is not None and current.difficulty:
        puzzle = Puzzle.generate((current.seed + 1) & MASK, current.difficulty)
    else:
        puzzle = Puzzle.generate(_parse_seed(seed), level or "easy")
    table.switch_to(seat_puzzle(puzzle))


def go_back(table: Table, id: str | None = None) -> None:
    """Return to one of the view's `earlier` games.

    Without an id, return from a retry to its original, and from any other game to the latest.
    """
    candidates = [each for each in table.recent.games if id in (None, each.id)]
    if id is None and table.seated.retry_of:
        candidates = [table.seated.retry_of]
    if not candidates:
        raise ValueError(say("problem.no_earlier_game"))
    table.switch_to(candidates[0])


def resume(table: Table, memo: str) -> None:
    """Continue a game from the `text` of its autosave, which the view calls `memo`."""
    seated = from_autosave(memo, table.registry)
    for known in table.seated, *table.recent.games:
        if (known.id, known.game) == (seated.id, seated.game):  # the table still has this game
            seated = known
    if seated is not table.seated:
        table.switch_to(seated)


def _latest_non_puzzle(table: Table) -> SeatedGame | None:
    games = (each.original for each in (table.seated, *table.recent.games))
    return next((each for each in games if not each.puzzle), None)


def _read_code(code: str) -> Record:
    try:
        return decode(code)
    except ValueError as error:
        if key := _CODE_PROBLEMS.get(getattr(cause_of(error), "key", "")):
            raise ValueError(say(key)) from None
        raise ValueError(say("problem.code")) from error


def _read_file(encoded: str) -> Record:
    try:
        # A file that is cut off here is still too large for `from_bytes`, which says so.
        return saved.from_bytes(base64.b64decode(encoded[: 2 * saved.MAX_BYTES], validate=True))
    except ValueError as error:
        raise ValueError(say("problem.file")) from error


def _parse_seed(typed: object) -> int | None:
    """The seed that a player has typed, or None if the field is empty."""
    text = squeezed(str(typed))
    if text and not (text.isdecimal() and len(text) <= len(str(MASK)) and int(text) <= MASK):
        raise ValueError(say("problem.seed"))
    return int(text) if text else None
