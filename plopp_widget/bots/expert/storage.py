"""The file of a trained expert. It holds only numbers, in three parts that are packed with gzip:

1. The line `plopp expert`.
2. A line of JSON with `format`, `rules`, `advanced`, `games`, and the number of `weights`.
3. For each weight that is not 0, the gap from the previous one's index, starting at -1. Then those
   weights, in 64ths of a point. All are little-endian 32-bit integers.
"""

import gzip
import io
import json
import os
import zlib
from functools import cache
from importlib import resources

import numpy as np

from ...engine.checks import flag, integer, shown
from ...engine.rules import Rules, house_rules
from ...formats.files import PathLike, as_path
from ...formats.objects import field_names, json_object, place, rules_to_dict
from ...locales import grouped, say
from .features import WEIGHT_COUNT
from .weights import STORED_UNIT, Weights

FORMAT = 2  # the newest. It is format 1 with house rules among the rules.
MAX_BYTES = 40_000_000  # packed or unpacked; even a file in which no weight is 0 needs less

_FIRST_LINE = b"plopp expert\n"
_GZIP_MAGIC = b"\x1f\x8b"
_MAX_HEADER_BYTES = 200_000
_MAX_VALUE = (2**31 - 1) // STORED_UNIT  # a greater one would overflow in `Weights.dense`


def to_bytes(weights: Weights) -> bytes:
    header = {
        "format": 2 if house_rules(weights.rules) else 1,
        "rules": rules_to_dict(weights.rules),
        "advanced": weights.advanced,
        "games": weights.games,
        "weights": len(weights.indexes),
    }
    gaps = np.diff(weights.indexes, prepend=-1)
    numbers = np.concatenate([gaps, weights.values]).astype("<i4").tobytes()
    return gzip.compress(_FIRST_LINE + json.dumps(header).encode() + b"\n" + numbers, 6, mtime=0)


def from_bytes(packed: bytes) -> Weights:
    content = io.BytesIO(_unpack(packed))
    if content.read(len(_FIRST_LINE)) != _FIRST_LINE:
        raise ValueError(say("expert.file.foreign"))
    try:
        header = json.loads(content.readline(_MAX_HEADER_BYTES))
        version = header["format"]
    except (ValueError, TypeError, KeyError, RecursionError):
        raise ValueError(say("expert.file.damaged")) from None
    if version not in range(1, FORMAT + 1):
        raise ValueError(say("expert.file.version", found=shown(version), known=FORMAT))
    header = json_object(header, ["format", "rules", "advanced", "games", "weights"])
    with place("rules"):
        rules = Rules(**json_object(header["rules"], [], field_names(Rules)))
    numbers = content.read()
    if len(numbers) != 8 * integer("weights", header["weights"], 0, WEIGHT_COUNT):
        raise ValueError(say("expert.file.damaged"))
    gaps, values = np.frombuffer(numbers, "<i4").astype(np.int64).reshape(2, header["weights"])
    if (gaps < 1).any() or gaps.sum() > WEIGHT_COUNT or (abs(values) > _MAX_VALUE).any():
        raise ValueError(say("expert.file.damaged"))
    advanced, games = flag("advanced", header["advanced"]), integer("games", header["games"], 0)
    return Weights(rules, advanced, games, (gaps.cumsum() - 1).astype(np.intp), values)


def read(path: PathLike) -> Weights:
    with as_path(path).open("rb") as file:
        packed = file.read(MAX_BYTES + 1)
    with place(os.fspath(path)):
        return from_bytes(packed)


@cache
def built_in_weights(advanced: bool) -> Weights:
    name = "advanced.expert" if advanced else "basic.expert"
    return from_bytes(resources.files(__package__).joinpath(name).read_bytes())


def _unpack(packed: bytes) -> bytes:
    """Like `gzip.decompress`, but it stops at `MAX_BYTES` and refuses anything after the end."""
    if not packed.startswith(_GZIP_MAGIC):
        raise ValueError(say("expert.file.foreign"))
    unpacker = zlib.decompressobj(wbits=zlib.MAX_WBITS | 16)  # 16 selects gzip, with its checksum
    try:
        content = unpacker.decompress(packed, MAX_BYTES + 1)
    except zlib.error:
        raise ValueError(say("expert.file.damaged")) from None
    if max(len(packed), len(content)) > MAX_BYTES:
        raise ValueError(say("expert.file.too_large", most=grouped(MAX_BYTES)))
    if not unpacker.eof or unpacker.unused_data:
        raise ValueError(say("expert.file.damaged"))
    return content
