"""Paths, text decoding and safe writing, for every file that the package reads or writes."""

import errno
import os
import secrets
import shutil
import stat
from collections.abc import Callable, Mapping
from itertools import count
from pathlib import Path

from ..locales import say

PathLike = str | os.PathLike[str]


def as_path(path: PathLike) -> Path:
    """A path that a user gave, with a leading `~` replaced by the home folder."""
    return Path(os.path.expanduser(path))


def cache_path(name: str) -> Path:
    """A folder in Plopp's cache. It may not exist yet."""
    from platformdirs import user_cache_path

    return as_path(os.environ.get("PLOPP_CACHE") or user_cache_path("plopp-widget")) / name


def first_free_name(stem: str, suffix: str, is_taken: Callable[[str], bool]) -> str:
    """The first name such as page.html, page-2.html or page-3.html that is not taken."""
    names = (f"{stem}-{number}{suffix}" if number > 1 else stem + suffix for number in count(1))
    return next(name for name in names if not is_taken(name))


def decode(content: bytes, code_page: str = "cp1252") -> str:
    """The text of a file in UTF-8, in UTF-16 with a byte order mark, or in a Windows code page.

    A byte order mark is removed, and line endings stay as they are. In a file with another code
    page, only the ASCII characters come out right.
    """
    from bs4 import UnicodeDammit

    if not content:  # the library would log that characters were replaced
        return ""
    # Latin-1 accepts every byte, so the library never goes on to guess an encoding.
    encodings = ["utf-8", code_page, "latin-1"]
    return UnicodeDammit(content, user_encodings=encodings).unicode_markup or ""


def write(path: PathLike, content: bytes) -> None:
    """Write a file. If that fails, an existing file of that name is left unchanged."""
    write_all({path: content})


def write_all(contents: Mapping[PathLike, bytes] | Mapping[Path, bytes]) -> None:
    """Write several files that belong together.

    Each is first written to a temporary file beside its target. No existing file is replaced
    until all of those are on the disk, so a full disk leaves every old file unchanged.
    """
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
    except OSError as error:  # name the user's path, and not the temporary file
        raise OSError(error.errno, error.strerror or str(error), os.fspath(path)) from None
    finally:
        for draft in filter(Path.exists, drafts.values()):
            draft.unlink()


def writable(path: PathLike) -> Path:
    """The absolute path of a file to write.

    Raises OSError if the path names a folder, or if the file or its folder is write-protected.
    """
    target = as_path(path).resolve()
    if os.fspath(path).endswith(("/", os.sep)) or (target.exists() and not target.is_file()):
        raise OSError(say("files.not_a_file", path=repr(os.fspath(path))))
    if target.exists() and _is_protected(target):  # os.replace would ignore the protection
        raise PermissionError(errno.EACCES, str(say("files.protected")), os.fspath(path))
    if target.parent.is_dir():
        check_folder_permission(target.parent)
    return target


def check_folder_permission(folder: Path) -> None:
    """Raise a PermissionError unless the user may create files in this existing folder."""
    if not os.access(folder, os.W_OK | os.X_OK):
        raise PermissionError(errno.EACCES, str(say("files.protected_folder")), str(folder))


def _is_protected(file: Path) -> bool:
    """Whether the file is read-only. The mode is checked too, since root passes `os.access`."""
    writers = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH
    return not (os.access(file, os.W_OK) and file.stat().st_mode & writers)
