"""Share codes: a game as one word. docs/saved-games.md describes the format."""

import base64
import binascii
import json
import re
import zlib
from typing import TYPE_CHECKING

from . import saved
from .checks import shown
from .position import Position
from .rules import LEVELS, STANDARD

if TYPE_CHECKING:
    from .game import Game

PREFIX = "plopp"
_SHORT, _LONG = "1", "2"
_SOLO = (None, *LEVELS)


def encode(game: "Game") -> str:
    if game.seed is not None and game.rules == STANDARD and game.start == Position():
        kind, body = _SHORT, _pack(game, game.seed)
    else:
        data = {k: v for k, v in game.to_dict().items() if k not in ("names", "bots")}
        kind, body = _LONG, zlib.compress(json.dumps(data, separators=(",", ":")).encode(), 9)
    letters = base64.b32encode(body + _checksum(body)).decode().rstrip("=").lower()
    return f"{PREFIX}{kind}-{letters}"


def decode(cls: type["Game"], code: str) -> "Game":
    if not isinstance(code, str):
        raise TypeError(f"a share code is text, not {shown(code)}")
    if len(code) > saved.MAX_BYTES:
        raise ValueError(f"a share code has at most {saved.MAX_BYTES:,} characters")
    # Chats restyle dashes, wrap and quote lines, and slip in invisible marks.
    found = re.search(rf"{PREFIX}(\d+)[^\w.]+(.*)", code.lower(), re.S)
    if not found:
        raise ValueError(f"{shown(code)} is not a share code, which looks like {PREFIX}1-abc…")
    kind, letters = found[1], re.sub("[^a-z0-9]", "", found[2])
    if kind not in (_SHORT, _LONG):
        raise ValueError("this share code comes from a newer Plopp. Upgrade Plopp.")
    try:
        raw = base64.b32decode(letters + "=" * (-len(letters) % 8), casefold=True)
        body = raw[:-3]
        if body and raw[-3:] == _checksum(body):
            if kind == _SHORT:
                return _unpack(cls, body)
            return saved.from_bytes(cls, zlib.decompressobj().decompress(body, saved.MAX_BYTES + 1))
    except (binascii.Error, zlib.error):
        pass
    raise ValueError("this share code is damaged: a letter is wrong or missing. Copy it again.")


def _checksum(body: bytes) -> bytes:
    return zlib.crc32(body).to_bytes(4)[1:]


def _pack(game: "Game", seed: int) -> bytes:
    """One number whose digits, each in a base of its own, are the options and then the moves."""
    size = (seed.bit_length() + 7) // 8
    digits = [(game.players - 1, 4), (int(game.advanced), 2), (_SOLO.index(game.solo), 4)]
    digits += [(size, 9), (seed, 256**size)]
    replay = game._at(0)
    for move in game.moves:
        options = replay.legal_moves()
        digits.append((options.index(move) + 1, len(options) + 1))  # never 0, which is the end
        replay.redo()
    number = 0
    for digit, base in reversed(digits):
        number = number * base + digit
    return number.to_bytes(number.bit_length() // 8 + 1)


def _unpack(cls: type["Game"], body: bytes) -> "Game":
    number = int.from_bytes(body)

    def digit(base: int) -> int:
        nonlocal number
        number, rest = divmod(number, base)
        return rest

    players, advanced, solo = digit(4) + 1, bool(digit(2)), _SOLO[digit(4)]
    game = cls(players, seed=digit(256 ** digit(9)), advanced=advanced, solo=solo)
    while number:
        options = game.legal_moves()
        if not (choice := digit(len(options) + 1)):
            raise ValueError(f"this share code is damaged at move {len(game.moves)}")
        game.play(options[choice - 1])
    return game
