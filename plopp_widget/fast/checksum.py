"""A checksum of the marked code, so that no cache returns what older code has made."""

import zlib
from functools import cache
from pathlib import Path

_FOLDERS_WITH_MARKED_CODE = "fast", "bots/expert"


@cache
def source_checksum() -> int:
    package = Path(__file__).parents[1]
    files = [
        file for folder in _FOLDERS_WITH_MARKED_CODE for file in package.glob(f"{folder}/*.py")
    ]
    return zlib.crc32(b"".join(file.read_bytes() for file in sorted(files)))
