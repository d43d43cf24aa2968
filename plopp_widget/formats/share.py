"""Share codes: a game as one word. docs/saved-games.md describes the format."""

import base64
import json
import re
import zlib
from itertools import accumulate, islice

from ..engine.checks import shown
from ..engine.legal import legal_moves
from ..engine.position import NEW_GAME
from ..engine.record import Record, new_record, played
from ..engine.rules import LEVELS, STANDARD, changes
from ..locales import say
from . import files, saved

PREFIX = "plopp"
_SHORT, _LONG = "1", "2"
_SOLO = (None, *LEVELS)
_MAX_MENTIONS = 10  # of something like the prefix, in one message


def encode(record: Record) -> str:
    setup, version = record.setup, saved.format_for(record)
    usual = setup.rules == STANDARD and setup.start == NEW_GAME and version == 1
    if record.seed is not None and usual:
        kind, body = _SHORT, _pack(record, record.seed)
    else:
        data = {k: v for k, v in saved.to_dict(record).items() if k not in ("names", "bots")}
        if version > 1:  # a position or a puzzle should fit a link
            data["rules"] = changes(setup.rules)
            if record.seed is not None:
                del data["deal"]
        kind, body = _LONG, zlib.compress(json.dumps(data, separators=(",", ":")).encode(), 9)
    letters = base64.b32encode(body + _checksum(zlib.crc32(body))).decode().rstrip("=").lower()
    return f"{PREFIX}{kind}-{letters}"


def decode(message: str) -> Record:
    """The game of the first whole code in a message."""
    if not isinstance(message, str):
        raise TypeError(say("codes.not_text", value=shown(message)))
    if len(message) > files.MAX_BYTES:
        raise ValueError(say("codes.too_long", most=f"{files.MAX_BYTES:,}"))
    text = message.lower()
    # Chats restyle dashes, wrap and quote lines, and slip in invisible marks.
    mentions = list(islice(re.finditer(rf"{PREFIX}(\d+)[^\w.]+", text), _MAX_MENTIONS))
    if not mentions:
        raise ValueError(say("codes.none", value=shown(message)))
    for mention in mentions:
        if mention[1] in (_SHORT, _LONG) and (body := _body(text[mention.end() :])):
            return _unpack(body) if mention[1] == _SHORT else _inflate(body)
    known = any(mention[1] in (_SHORT, _LONG) for mention in mentions)
    raise ValueError(say("codes.damaged" if known else "codes.newer"))


def _body(text: str) -> bytes | None:
    """Breaks may stand inside a code and words after it, so it ends where its checksum fits."""
    pieces = re.findall("[a-z2-7]+", text)
    letters = "".join(pieces)
    raw = base64.b32decode(letters + "a" * (-len(letters) % 8), casefold=True)
    crc, length = 0, 0
    for count in accumulate(map(len, pieces)):
        end = count * 5 // 8 - 3
        if end > length:
            crc, length = zlib.crc32(raw[length:end], crc), end
            if raw[end : end + 3] == _checksum(crc):
                return raw[:end]
    return None


def _checksum(crc: int) -> bytes:
    return crc.to_bytes(4)[1:]


def _inflate(body: bytes) -> Record:
    try:
        return files.from_bytes(zlib.decompressobj().decompress(body, files.MAX_BYTES + 1))
    except zlib.error:
        raise ValueError(say("codes.damaged")) from None


def _pack(record: Record, seed: int) -> bytes:
    """One number whose digits, each in a base of its own, are the options and then the moves."""
    setup, size = record.setup, (seed.bit_length() + 7) // 8
    digits = [(setup.players - 1, 4), (int(setup.advanced), 2), (_SOLO.index(setup.solo), 4)]
    digits += [(size, 9), (seed, 256**size)]
    for step in record.steps:
        options = legal_moves(setup, step.before)
        digits.append((options.index(step.move) + 1, len(options) + 1))  # 0 is the end
    number = 0
    for digit, base in reversed(digits):
        number = number * base + digit
    return number.to_bytes(number.bit_length() // 8 + 1)


def _unpack(body: bytes) -> Record:
    number = int.from_bytes(body)

    def digit(base: int) -> int:
        nonlocal number
        number, rest = divmod(number, base)
        return rest

    players, advanced, solo = digit(4) + 1, bool(digit(2)), _SOLO[digit(4)]
    record = new_record(players, seed=digit(256 ** digit(9)), advanced=advanced, solo=solo)
    while number:
        options = legal_moves(record.setup, record.state)
        if not (choice := digit(len(options) + 1)):
            raise ValueError(say("codes.damaged_at", move=len(record.steps)))
        record = played(record, options[choice - 1])
    return record
