"""Saved games as text and as files."""

import errno
import json
import os
import re
import secrets
import shutil
import stat
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..engine.checks import shown
from ..engine.record import Record
from ..locales import say
from .objects import place
from .saved import from_dict, to_dict

PathLike = str | os.PathLike[str]

MAX_BYTES = 5_000_000
MAX_NESTING = 20


def to_text(record: Record) -> str:
    """JSON with a line for each rule, pile and move."""

    def lines(value: Any, indent: str) -> str:
        inner = indent + "  "
        if isinstance(value, dict) and value and len(indent) < 4:
            parts = [f'{inner}"{key}": {lines(item, inner)}' for key, item in value.items()]
            return "{\n" + ",\n".join(parts) + f"\n{indent}}}"
        if isinstance(value, list) and value and isinstance(value[0], dict):
            return "[\n" + ",\n".join(inner + json.dumps(item) for item in value) + f"\n{indent}]"
        return json.dumps(value, ensure_ascii=False)

    return lines(to_dict(record), "") + "\n"


def from_bytes(raw: bytes) -> Record:
    if len(raw) > MAX_BYTES:
        raise ValueError(say("files.too_large", most=f"{MAX_BYTES:,}"))
    encoding = json.detect_encoding(raw)
    try:
        text = raw.decode(encoding)
    except UnicodeDecodeError as error:
        raise ValueError(say("files.encoding", byte=error.start, encoding=encoding)) from None
    depth = 0
    for token in re.finditer(r'"(?:[^"\\]++|\\.?)*+"?|[][{}]', text):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if depth > MAX_NESTING:
            raise ValueError(say("files.nested", most=MAX_NESTING))
    try:
        data = json.loads(text, object_pairs_hook=_no_key_twice)
    except json.JSONDecodeError as error:
        where = {"line": error.lineno, "column": error.colno, "cause": error.msg}
        raise ValueError(say("files.not_json", None, **where)) from None
    return from_dict(data)


def _no_key_twice(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    for key, count in Counter(key for key, _ in pairs).items():
        if count > 1:
            raise ValueError(say("files.key_twice", name=shown(key)))
    return dict(pairs)


def read(path: str | os.PathLike[str]) -> Record:
    with as_path(path).open("rb") as file:
        raw = file.read(MAX_BYTES + 1)
    with place(os.fspath(path)):
        return from_bytes(raw)


def as_path(path: PathLike) -> Path:
    """A path that a user gave, with `~` for the home folder."""
    return Path(os.path.expanduser(path))


def decode(content: bytes) -> str:
    """The text of a file as editors save it: UTF-8, UTF-16 with a BOM, or Windows-1252."""
    from bs4 import UnicodeDammit

    return UnicodeDammit(content, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""


def write(path: PathLike, content: bytes) -> None:
    """Write a file. If that fails, an older file of that name stays whole."""
    write_all({path: content})


def write_all(contents: Mapping[PathLike, bytes] | Mapping[Path, bytes]) -> None:
    """Write files that belong together. No older file is replaced until all are on the disk."""
    targets = {path: writable(path) for path in contents}
    drafts = {path: targets[path].with_name(f".plopp-{secrets.token_hex(8)}") for path in targets}
    try:
        for path, content in contents.items():
            with drafts[path].open("xb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            if targets[path].exists():
                shutil.copymode(targets[path], drafts[path])
        for path in contents:
            os.replace(drafts[path], targets[path])
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), os.fspath(path)) from None
    finally:
        for draft in filter(Path.exists, drafts.values()):
            draft.unlink()


def writable(path: PathLike) -> Path:
    """The file that `path` names. It is an error if that is a folder or is write-protected."""
    target = as_path(path).resolve()
    if os.fspath(path).endswith(("/", os.sep)) or (target.exists() and not target.is_file()):
        raise OSError(say("files.not_a_file", path=repr(os.fspath(path))))
    if target.exists() and _is_protected(target):  # os.replace would ignore the protection
        raise PermissionError(errno.EACCES, str(say("files.protected")), os.fspath(path))
    return target


def _is_protected(file: Path) -> bool:
    """Root may write anything, but a file that nobody else may write was protected on purpose."""
    writers = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH
    return not (os.access(file, os.W_OK) and file.stat().st_mode & writers)
