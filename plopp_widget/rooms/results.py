"""A room's finished games as a table like that of `simulate`."""

from contextlib import closing
from pathlib import Path
from typing import Any

import pandas as pd

from ..batch.results import TOTALS, totals_of
from ..engine.legal import legal_moves
from ..engine.rules import changes
from ..experiments.replays import recipe_with_moves
from ..experiments.stand_ins import MARK, notice_for
from ..formats.spreadsheet import as_text
from ..game import Game, from_record
from ..table.seating import built_in_bot
from .store import Store, StoredGame

PERSON = "person"
_COLUMNS: dict[str, Any] = {
    "game": "int32",
    "seed": "int64",
    "player": "int32",
    "name": str,
    "bot": str,
    **dict.fromkeys(TOTALS, "int32"),
    "won": bool,
    "players": "int32",
    "challenge": "Int32",
    "recipe": str,
}


def games_table(folder: Path) -> pd.DataFrame:
    """A row for each player of each finished game. `Room.games` describes the columns."""
    with closing(Store(folder)) as store, store.reporting_errors("room.cannot_read"):
        games = [store.game(id) for id in store.finished_ids()]
        names = {guest.id: guest.name or f"removed guest {guest.id}" for guest in store.guests()}
    rows = [row for stored in games for row in _rows(stored, names)]
    has_long_seed = any((stored.record.seed or 0) >= 2**63 for stored in games)
    dtypes = _COLUMNS | ({"seed": "uint64"} if has_long_seed else {})
    return pd.DataFrame(rows, columns=list(dtypes), dtype=object).astype(dtypes)


def _rows(stored: StoredGame, guest_names: dict[int, str]) -> list[tuple[Any, ...]]:
    game = from_record(stored.record)
    names = [None if guest is None else guest_names[guest] for guest, _ in stored.seats]
    recipe, rows = _recipe(stored, game, names), []
    for seat, (name, totals) in enumerate(zip(names, totals_of(game), strict=True)):
        who = _played_by(stored, game, seat)
        player = seat, as_text(name or who), who
        rows.append(
            (stored.id, game.seed, *player, *totals, game.players, stored.challenge, recipe)
        )
    return rows


def _played_by(stored: StoredGame, game: Game, seat: int) -> str:
    """Who has made this seat's moves: "person", "greedy", or "person and greedy"."""
    moves = zip(game.steps, stored.movers, strict=True)
    labels = {label for step, label in moves if step.player == seat}
    bots = [_marked(label, game) for label in sorted(filter(None, labels))]
    return " and ".join([PERSON, *bots] if None in labels else bots)


def _marked(label: str, game: Game) -> str:
    bot = built_in_bot(label)
    return label + MARK if bot and notice_for(bot, game) else label


def _recipe(stored: StoredGame, game: Game, names: list[str | None]) -> str:
    bots = [None if name else seat.bot for name, seat in zip(names, stored.seats, strict=True)]
    setup = stored.record.setup
    choices = (legal_moves(setup, step.before).index(step.move) for step in game.steps)
    options = {"advanced": game.advanced, "solo": game.solo, "rules": changes(game.rules)}
    return recipe_with_moves(bots, names, game.seed, choices, **options)
