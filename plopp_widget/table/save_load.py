"""The handlers of the requests that save the game, or put another game on the table."""

import base64
from collections import defaultdict
from collections.abc import Sequence
from urllib.parse import unquote

from ..engine.checks import flag, items, shown, squeezed
from ..engine.record import Record, new_record, wound_to
from ..engine.rng import MASK
from ..engine.rules import MAX_PLAYERS, STANDARD
from ..formats import saved, seated_code
from ..formats.share import decode
from ..game import from_record, record_of
from ..locales import cause_of, say
from ..puzzles.puzzle import Puzzle
from .autosave import from_autosave, to_autosave
from .protocol import Download, HouseRules, Shared
from .rule_choices import rules_for_new_game
from .seating import Labels, SeatedGame, seat_puzzle
from .table import Table

# The errors about share codes that have a wording for players, with the key of that wording.
_CODE_PROBLEMS = {
    "codes.none": "problem.code_none",
    "codes.newer": "problem.code_newer",
    "codes.damaged": "problem.code_damaged",
}


def share(table: Table) -> Shared:
    """Get the game's code, with its seats and its fair settings. A puzzle is shared unsolved."""
    seated = table.seated
    shared = seated_code.SharedGame(_record_to_share(table), seated.allow_hints, seated.allow_undo)
    return {"code": seated_code.encode(shared)}


def download(table: Table) -> Download:
    """Get the game as a file, which also names its players and bots. A puzzle is saved unsolved."""
    name = "plopp-puzzle.json" if table.seated.puzzle else "plopp.json"
    return {"name": name, "text": saved.to_text(_record_to_share(table))}


def load(table: Table, file: str | None = None, code: str | None = None) -> None:
    """Open a file, given in base64, or a text with a share code. Either may hold a puzzle."""
    if file is not None:
        record = _read_file(file)
        table.switch_to(table.registry.seat_record(record, record.bots))
    elif isinstance(found := _read_code(str(code or "")), seated_code.SharedGame):
        table.switch_to(table.registry.seat_shared(found, found.record.bots))
    else:  # a bare share code does not say who plays
        table.switch_to_copy(from_record(found))


def new_game(
    table: Table,
    seats: Sequence[str | None],
    advanced: bool = False,
    solo: str | None = None,
    seed: str = "",
    names: Sequence[str | None] | None = None,
    fair: bool = False,
    rules: int = 0,
    house_rules: HouseRules | None = None,
) -> None:
    """Deal a new game. A seat is a bot's label, or null. A fair game has no hints and no undo.

    `rules` is an index into the view's `ruleChoices`, and `house_rules` change those.
    """
    labels, allowed = _checked_labels(table, seats), not flag("fair", fair)
    chosen = rules_for_new_game(table, rules, house_rules)
    record = new_record(
        len(labels), seed=parse_seed(seed), advanced=advanced, solo=solo, rules=chosen, names=names
    )
    seated = table.registry.seat_record(record, labels)
    seated.restrict(allowed, allowed)
    table.switch_to(seated)


def play_again(
    table: Table, seats: Sequence[str | None] | None = None, solo: str | None = None
) -> None:
    """Deal a new game with the same rules, names, variant and fair settings.

    `seats` and `solo` are as in `new`. By default, the seats and the level stay as they are.
    """
    previous = table.seated.original
    game, rules = previous.game, STANDARD if previous.puzzle else previous.chosen_rules
    labels = previous.playing_labels if seats is None else _checked_labels(table, seats)
    solo, names = (solo or game.solo) if len(labels) == 1 else None, _kept_names(previous, labels)
    record = new_record(len(labels), advanced=game.advanced, solo=solo, rules=rules, names=names)
    seated = table.registry.seat_record(record, labels)
    seated.restrict(previous.allow_hints, previous.allow_undo)
    table.switch_to(seated)


def new_puzzle(table: Table, level: str | None = None, seed: str = "") -> None:
    """Generate a puzzle. Without a level, it is the one that follows the puzzle on the table."""
    if level is None and table.seated.generated_from:
        last_seed, difficulty = table.seated.generated_from
        puzzle = Puzzle.generate((last_seed + 1) & MASK, difficulty)
    else:
        puzzle = Puzzle.generate(parse_seed(seed), level or "easy")
    table.switch_to(seat_puzzle(puzzle))


def go_back(table: Table, id: str | None = None) -> None:
    """Return to one of the view's `earlier` games.

    Without an id, leave a retry or an analysis, or else return to the latest game.
    """
    candidates = [each for each in table.recent.games if id in (None, each.id)]
    if id is None and table.seated.copy_of:
        candidates = [table.seated.copy_of]
    if not candidates:
        raise ValueError(say("problem.no_earlier_game"))
    table.switch_to(candidates[0])


def resume(table: Table, memo: str) -> None:
    """Continue a game from the `text` of its autosave, which the view calls `memo`."""
    games = table.seated.outside_analysis, *table.recent.games
    known = (each for each in games if to_autosave(each) == memo)
    seated = next(known, None) or from_autosave(memo, table.registry)
    if seated is not table.seated:
        table.switch_to(seated)


def _record_to_share(table: Table) -> Record:
    record = table.seated.outside_analysis.labelled_record
    return wound_to(record, 0) if table.seated.puzzle else record


def _checked_labels(table: Table, seats: object) -> Labels:
    labels = items("seats", seats, 1, MAX_PLAYERS)
    for label in labels:
        if label is not None and not table.registry.knows(label):
            raise ValueError(say("problem.no_such_bot", name=shown(label)))
    return tuple(labels)


def _kept_names(previous: SeatedGame, labels: Labels) -> list[str | None]:
    """The names for new seats. The people keep theirs in order, and so does each kind of bot."""
    names: defaultdict[str | None, list[str | None]] = defaultdict(list)
    for label, name in zip(previous.playing_labels, record_of(previous.game).names, strict=True):
        names[label].append(name)
    return [names[label].pop(0) if names[label] else None for label in labels]


def _read_code(message: str) -> seated_code.SharedGame | Record:
    text = unquote(message)  # a mail program may wrap a link in one of its own
    try:
        return seated_code.decode(text) or decode(text)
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


def parse_seed(typed: object) -> int | None:
    """The seed that a player has typed, or None if the field is empty."""
    text = squeezed(str(typed))
    if text and not (text.isdecimal() and len(text) <= len(str(MASK)) and int(text) <= MASK):
        raise ValueError(say("problem.seed"))
    return int(text) if text else None
