"""The text that a browser stores for a game. docs/protocol.md describes it."""

import json
from dataclasses import replace
from typing import Any

from ..engine.checks import flag, integer, items, one_of
from ..engine.record import checked_name, played, wound_to
from ..engine.rng import MASK
from ..engine.rules import LEVELS
from ..formats import saved, share
from ..formats.notation import parse_move
from ..game import record_of
from ..locales import grouped, say
from .seating import BotRegistry, SeatedGame

FORMAT = 2  # the newest format
# The keys that format 2 adds, with the values that they have in every game of format 1.
_FORMAT_1_VALUES: dict[str, Any] = {
    "undone": [],
    "unclicked": [],
    "allow_hints": True,
    "allow_undo": True,
}


def to_autosave(seated: SeatedGame) -> str:
    """The text for a game, in the oldest format that can hold it.

    It is made after every move, so it lists the moves, which is quicker than making a share code.
    """
    record = record_of(seated.game)
    data = {
        "format": 1,
        "id": seated.game_id,
        "start": seated.start_code,
        "moves": [str(step.move) for step in record.steps],
        "names": record.names,
        "bots": seated.labels,
        "puzzle": seated.generated_from,
    }
    added = {
        "undone": [str(step.move) for step in record.undone],
        # In a played game that cannot count for the record, it no longer matters who made a move.
        "unclicked": seated.unclicked if seated.recorded_bots or not seated.was_played else [],
        "allow_hints": seated.allow_hints,
        "allow_undo": seated.allow_undo,
    }
    if added != _FORMAT_1_VALUES:
        data |= {"format": 2, **added}
    if seated.chosen_rules != seated.game.rules:  # a release that skips this key loses no game
        data["chosen_stacks"] = seated.chosen_rules.stacks
    return json.dumps(data, separators=(",", ":"))


def from_autosave(text: str, registry: BotRegistry) -> SeatedGame:
    """Read the text of `to_autosave`. Raises ValueError if it is damaged or of a newer format."""
    try:
        if len(text) > saved.MAX_BYTES:
            raise ValueError(say("files.too_large", most=grouped(saved.MAX_BYTES)))
        data = json.loads(text)
        if integer("format", data["format"], 1) > FORMAT:
            raise ValueError(say("files.newer", given=data["format"], known=FORMAT))
        return _seat(data | _FORMAT_1_VALUES if data["format"] == 1 else data, registry)
    except (LookupError, RecursionError, TypeError, ValueError) as error:
        raise ValueError(say("problem.memo")) from error


def _seat(data: dict[str, Any], registry: BotRegistry) -> SeatedGame:
    record = share.decode(data["start"])
    moves, undone, unclicked = (
        items(key, data[key], 0, saved.MAX_MOVES) for key in ("moves", "undone", "unclicked")
    )
    for move in *moves, *undone:
        record = played(record, parse_move(move))
    names, labels = (
        tuple(map(checked_name, items(key, data[key], record.setup.players)))
        for key in ("names", "bots")
    )
    seated = registry.seat_record(replace(wound_to(record, len(moves)), names=names), labels)
    seated.game_id = checked_name(data["id"]) or seated.game_id
    seated.clicked = {(n, step.move) for n, step in enumerate(record.steps) if n not in unclicked}
    seated.restrict(*(flag(key, data[key]) for key in ("allow_hints", "allow_undo")))
    if "chosen_stacks" in data:
        seated.unadapted_rules = replace(seated.game.rules, stacks=data["chosen_stacks"])
    if data["puzzle"] and seated.puzzle:
        seed, level = data["puzzle"]
        seated.generated_from = integer("seed", seed, 0, MASK), one_of("level", level, LEVELS)
    return seated
