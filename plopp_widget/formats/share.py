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
from ..locales import grouped, say
from . import saved

PREFIX = "plopp"
# Chat programs replace dashes and insert invisible characters, so any separator is accepted.
CODE_START = re.compile(rf"{PREFIX}(\d+)[^\w.]+")
# The digit after the prefix says how the body is encoded.
_PACKED = "1"  # a seeded standard game, as one number
_COMPRESSED = "2"  # any other game, as compressed JSON
_SOLO_LEVELS = (None, *LEVELS)
_MAX_CANDIDATES = 10  # how many occurrences of the prefix in one message are tried


def encode(record: Record) -> str:
    """The share code of a game. It leaves out the names of players and bots."""
    setup, version = record.setup, saved.format_for(record)
    standard = setup.rules == STANDARD and setup.start == NEW_GAME and version == 1
    if record.seed is not None and standard:
        kind, body = _PACKED, _pack(record, record.seed)
    else:
        data = {k: v for k, v in saved.to_dict(record).items() if k not in ("names", "bots")}
        if version > 1:  # leave out what can be derived, so that a puzzle fits into a link
            data["rules"] = changes(setup.rules)
            if record.seed is not None:
                del data["deal"]
        kind, body = _COMPRESSED, zlib.compress(json.dumps(data, separators=(",", ":")).encode(), 9)
    return f"{PREFIX}{kind}-{to_letters(body)}"


def decode(message: str) -> Record:
    """The game of the first undamaged share code in a text, such as a whole chat message."""
    if not isinstance(message, str):
        raise TypeError(say("codes.not_text", value=shown(message)))
    if len(message) > saved.MAX_BYTES:
        raise ValueError(say("codes.too_long", most=grouped(saved.MAX_BYTES)))
    text = message.lower()
    candidates = list(islice(CODE_START.finditer(text), _MAX_CANDIDATES))
    if not candidates:
        raise ValueError(say("codes.none", value=shown(message)))
    for candidate in candidates:
        if candidate[1] in (_PACKED, _COMPRESSED) and (body := find_body(text[candidate.end() :])):
            return _unpack(body) if candidate[1] == _PACKED else _decompress(body)
    known = any(candidate[1] in (_PACKED, _COMPRESSED) for candidate in candidates)
    raise ValueError(say("codes.damaged" if known else "codes.newer"))


def to_letters(body: bytes) -> str:
    """A body and its checksum in Base32."""
    return base64.b32encode(body + _checksum(zlib.crc32(body))).decode().rstrip("=").lower()


def find_body(text: str) -> bytes | None:
    """The body of the code with which `text` begins, or None if it is damaged.

    Line breaks and quote marks may interrupt a code, and other words may follow it. So the code
    is taken to end at the first break where the last three bytes are the checksum of the rest.
    """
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
    """The low three bytes of a CRC-32."""
    return crc.to_bytes(4)[1:]


def _decompress(body: bytes) -> Record:
    try:
        return saved.from_bytes(zlib.decompressobj().decompress(body, saved.MAX_BYTES + 1))
    except zlib.error:
        raise ValueError(say("codes.damaged")) from None


def _pack(record: Record, seed: int) -> bytes:
    """The game as one mixed-radix number, whose digits are the options and then the moves.

    A move's digit is its index among the legal moves, plus 1, so that no digit for a move is 0.
    """
    setup, size = record.setup, (seed.bit_length() + 7) // 8
    digits = [(setup.players - 1, 4), (int(setup.advanced), 2), (_SOLO_LEVELS.index(setup.solo), 4)]
    digits += [(size, 9), (seed, 256**size)]
    for step in record.steps:
        options = legal_moves(setup, step.before)
        digits.append((options.index(step.move) + 1, len(options) + 1))
    number = 0
    for digit, base in reversed(digits):
        number = number * base + digit
    return number.to_bytes(number.bit_length() // 8 + 1)


def _unpack(body: bytes) -> Record:
    """The inverse of `_pack`."""
    number = int.from_bytes(body)

    def digit(base: int) -> int:
        nonlocal number
        number, rest = divmod(number, base)
        return rest

    players, advanced, solo = digit(4) + 1, bool(digit(2)), _SOLO_LEVELS[digit(4)]
    record = new_record(players, seed=digit(256 ** digit(9)), advanced=advanced, solo=solo)
    while number:
        options = legal_moves(record.setup, record.state)
        if not (choice := digit(len(options) + 1)):
            raise ValueError(say("codes.damaged_at", move=len(record.steps)))
        record = played(record, options[choice - 1])
    return record
