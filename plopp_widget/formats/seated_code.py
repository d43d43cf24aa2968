"""Codes with seats: a share code with its players and its fair settings in front of it.

`share.decode` skips that front part. docs/saved-games.md describes the format.
"""

import re
from dataclasses import replace
from typing import NamedTuple

from ..engine.checks import items
from ..engine.record import Record, checked_name
from ..locales import say
from . import saved, share

_FORMAT = "1"
# A line break may fall anywhere in a long link, even into the prefix.
_GAP = r"(?:[^\w\s]*+|- |[^\w\n]*+\n\W*+)"  # not a space alone: "Plopp seats 4" is no code
_PREFIX = re.compile(_GAP.join([*"ploppseats", r"(\d+)"]))
_NO_HINTS, _NO_UNDO = 1, 2  # the bits of the body's first byte


class SharedGame(NamedTuple):
    record: Record  # with its names and its bots' labels
    allow_hints: bool
    allow_undo: bool


def encode(shared: SharedGame) -> str:
    """The code with seats, or the bare share code if that says all about a game for one."""
    record, code = shared.record, share.encode(shared.record)
    flags = _NO_HINTS * (not shared.allow_hints) | _NO_UNDO * (not shared.allow_undo)
    if not flags and record.names == record.bots == (None,):
        return code
    lines = "\n".join(text or "" for text in record.names + record.bots)
    return f"plopp-seats{_FORMAT}-{share.to_letters(bytes([flags]) + lines.encode())}-{code}"


def decode(message: str) -> SharedGame | None:
    """The first code with seats in a text, or None if it has none. A damaged one raises."""
    text = message[: saved.MAX_BYTES].lower()
    if not (prefix := _PREFIX.search(text)):
        return None
    if prefix[1] != _FORMAT:
        raise ValueError(say("codes.newer"))
    rest = text[prefix.end() :]
    if not (body := share.find_body(rest)) or not share.CODE_START.search(rest):
        raise ValueError(say("codes.damaged"))
    record = share.decode(rest)
    players = record.setup.players
    try:
        lines = items("seats", body[1:].decode().split("\n"), 2 * players)
        names = tuple(map(checked_name, lines[:players]))
        bots = tuple(saved.checked_bot(line or None) for line in lines[players:])
    except ValueError:
        raise ValueError(say("codes.damaged")) from None
    record = replace(record, names=names, bots=bots)
    return SharedGame(record, not body[0] & _NO_HINTS, not body[0] & _NO_UNDO)
