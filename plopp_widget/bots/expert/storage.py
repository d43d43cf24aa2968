"""An expert's file. docs/expert.md describes it. It holds numbers, and no code."""

import gzip
import io
import json
import os
import zlib
from dataclasses import asdict
from functools import cache
from importlib.resources import files

import numpy as np

from ...engine.checks import flag, integer, shown
from ...engine.rules import Rules
from ...formats.objects import field_names, json_object, place
from ...locales import say
from .features import SIZE
from .weights import GRAIN, Knowledge

FORMAT = 1
MAX_BYTES = 40_000_000  # packed or unpacked; an expert with a weight for every case needs less

_TITLE = b"plopp expert\n"
_MAX_HEADER = 200_000
_MAX_GRAINS = (2**31 - 1) // GRAIN


def to_bytes(knowledge: Knowledge) -> bytes:
    header = {
        "format": FORMAT,
        "rules": asdict(knowledge.rules),
        "advanced": knowledge.advanced,
        "games": knowledge.games,
        "weights": len(knowledge.cases),
    }
    gaps = np.diff(knowledge.cases, prepend=-1)
    numbers = np.concatenate([gaps, knowledge.grains]).astype("<i4").tobytes()
    return gzip.compress(_TITLE + json.dumps(header).encode() + b"\n" + numbers, 6, mtime=0)


def from_bytes(packed: bytes) -> Knowledge:
    content = io.BytesIO(_unpacked(packed))
    if content.read(len(_TITLE)) != _TITLE:
        raise ValueError(say("expert.file.foreign"))
    try:
        header = json.loads(content.readline(_MAX_HEADER))
        version = header["format"]
    except (ValueError, TypeError, KeyError, RecursionError):
        raise ValueError(say("expert.file.damaged")) from None
    if version != FORMAT:
        raise ValueError(say("expert.file.version", found=shown(version), known=FORMAT))
    header = json_object(header, ["format", "rules", "advanced", "games", "weights"])
    with place("rules"):
        rules = Rules(**json_object(header["rules"], [], field_names(Rules)))
    numbers = content.read()
    if len(numbers) != 8 * integer("weights", header["weights"], 0, SIZE):
        raise ValueError(say("expert.file.damaged"))
    gaps, grains = np.frombuffer(numbers, "<i4").astype(np.int64).reshape(2, header["weights"])
    if (gaps < 1).any() or gaps.sum() > SIZE or (abs(grains) > _MAX_GRAINS).any():
        raise ValueError(say("expert.file.damaged"))
    advanced, games = flag("advanced", header["advanced"]), integer("games", header["games"], 0)
    return Knowledge(rules, advanced, games, (gaps.cumsum() - 1).astype(np.intp), grains)


def read(path: str | os.PathLike[str]) -> Knowledge:
    path = os.fspath(path)
    with open(os.path.expanduser(path), "rb") as file:
        packed = file.read(MAX_BYTES + 1)
    with place(path):
        return from_bytes(packed)


@cache
def shipped(advanced: bool) -> Knowledge:
    """What the built-in expert knows."""
    name = "advanced.expert" if advanced else "basic.expert"
    return from_bytes(files(__package__).joinpath(name).read_bytes())


def _unpacked(packed: bytes) -> bytes:
    if not packed.startswith(b"\x1f\x8b"):
        raise ValueError(say("expert.file.foreign"))
    unpacker = zlib.decompressobj(wbits=zlib.MAX_WBITS | 16)  # gzip, whose checksum it tests
    try:
        content = unpacker.decompress(packed, MAX_BYTES + 1)
    except zlib.error:
        raise ValueError(say("expert.file.damaged")) from None
    if max(len(packed), len(content)) > MAX_BYTES:
        raise ValueError(say("expert.file.too_large", most=f"{MAX_BYTES:,}"))
    if not unpacker.eof or unpacker.unused_data:
        raise ValueError(say("expert.file.damaged"))
    return content
