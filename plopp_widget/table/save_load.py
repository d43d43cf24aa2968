"""The requests that save a game, or put another one on the table."""

import base64
from collections.abc import Sequence
from dataclasses import replace

from ..engine.checks import items, shown, squeezed
from ..engine.record import Record, new_record
from ..engine.rng import MASK
from ..engine.rules import MAX_PLAYERS, STANDARD
from ..formats import files
from ..formats.share import decode
from ..game import from_record, record_of
from ..locales import cause_of, say
from ..puzzles.puzzle import Puzzle
from .memos import sitting_from
from .protocol import Download, Shared
from .requests import request
from .sitting import Sitting
from .table import Table


@request()
def share(table: Table) -> Shared:
    return {"code": table.game.share_code()}


@request()
def download(table: Table) -> Download:
    name = "plopp-puzzle.json" if table.sitting.puzzle else "plopp.json"
    return {"name": name, "text": files.to_text(table.sitting.labelled)}


@request()
def load(table: Table, file: str | None = None, code: str | None = None) -> None:
    """Open a file, given in base64, or a share code. Either may hold a puzzle."""
    if file is None:
        table.seat_game(from_record(_from_code(code or "")))
    else:  # a file names its bots
        record = _from_file(file)
        table.seat(table.bench.own(record, record.bots))


@request()
def new(
    table: Table,
    seats: Sequence[str | None],
    advanced: bool = False,
    solo: str | None = None,
    seed: str = "",
    names: Sequence[str | None] | None = None,
) -> None:
    """Deal a new game. A seat is one of the view's `bots`, or None for a person."""
    labels = items("seats", seats, 1, MAX_PLAYERS)
    for label in labels:
        if label is not None and label not in list(table.bench.bots):
            raise ValueError(say("problem.no_such_bot", name=shown(label)))
    old = _latest_game(table)
    if names is None:  # whoever stays in a seat keeps their name
        were = enumerate(zip(record_of(old.game).names, old.labels, strict=True)) if old else ()
        known = {(seat, label): name for seat, (name, label) in were}
        names = [known.get(place) for place in enumerate(labels)]
    rules = old.game.rules if old else STANDARD
    record = new_record(
        len(labels), seed=_seed(seed), advanced=advanced, solo=solo, rules=rules, names=names
    )
    table.seat(table.bench.own(record, labels))


@request(in_position=True)
def again(table: Table) -> None:
    """Deal anew, with the same seats, names and variant."""
    old = table.sitting.origin or table.sitting
    game, rules = old.game, STANDARD if old.puzzle else old.game.rules
    record = new_record(game.players, advanced=game.advanced, solo=game.solo, rules=rules)
    seats = range(game.players)
    labels = tuple(old.labels[seat] if seat in old.bots else None for seat in seats)
    table.seat(table.bench.own(replace(record, names=record_of(game).names), labels))


@request(in_position=True)
def puzzle(table: Table, level: str | None = None, seed: str = "") -> None:
    """With no level, the puzzle after the one on the table."""
    now = table.sitting.puzzle
    if level is None and now and now.seed is not None and now.difficulty:
        table.seat_puzzle(Puzzle.generate((now.seed + 1) & MASK, now.difficulty))
    else:
        table.seat_puzzle(Puzzle.generate(_seed(seed), level or "easy"))


@request(in_position=True)
def back(table: Table, id: str | None = None) -> None:
    """Return to one of the view's `earlier` games: by default the latest, or the reviewed one in
    a second try."""
    earlier = [each for each in table.shelf.sittings if id in (None, each.id)]
    if id is None and table.sitting.origin:
        earlier = [table.sitting.origin]
    if not earlier:
        raise ValueError(say("problem.no_earlier_game"))
    table.seat(earlier[0])


@request()
def resume(table: Table, memo: str) -> None:
    """Go on with a game from the `text` of its memo."""
    stored = sitting_from(memo, table.bench)
    for held in table.sitting, *table.shelf.sittings:
        if (held.id, held.game) == (stored.id, stored.game):
            stored = held
    if stored is not table.sitting:
        table.seat(stored)


def _latest_game(table: Table) -> Sitting | None:
    sittings = (each.origin or each for each in (table.sitting, *table.shelf.sittings))
    return next((each for each in sittings if not each.puzzle), None)


def _from_code(code: str) -> Record:
    try:
        return decode(code)
    except ValueError as error:
        key = getattr(cause_of(error), "key", "")
        if key in ("codes.none", "codes.newer", "codes.damaged"):
            raise ValueError(say(key.replace("codes.", "problem.code_"))) from None
        raise ValueError(say("problem.code")) from error


def _from_file(encoded: str) -> Record:
    try:
        return files.from_bytes(base64.b64decode(encoded[: 2 * files.MAX_BYTES], validate=True))
    except ValueError as error:
        raise ValueError(say("problem.file")) from error


def _seed(typed: object) -> int | None:
    text = squeezed(str(typed))
    if text and not (text.isdecimal() and len(text) <= 20 and int(text) <= MASK):
        raise ValueError(say("problem.seed"))
    return int(text) if text else None
