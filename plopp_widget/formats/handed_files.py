"""The files that a class has handed in, from a folder or a zip file, and the notebooks among them.

A zip file is read in memory, and counts as a folder. Nothing is unpacked onto the disk, except
by `copy_files`.
"""

import json
import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, partial
from io import BytesIO
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import Any, NamedTuple
from zipfile import BadZipFile, ZipFile, ZipInfo

from ..locales import cause_of, grouped, say
from . import files

MAX_ZIP_MEGABYTES = 500  # unpacked, with the zip files inside it
MAX_ZIP_ENTRIES = 5_000
MAX_ZIP_DEPTH = 3
MAX_NOTEBOOK_MEGABYTES = 50
MAX_COPIED_BYTES = 20_000_000

# Tablets and mail programs add ".json" or ".txt" to the name, and a second download adds " (1)".
NOTEBOOK_ENDING = re.compile(r"\.ipynb( ?\(\d+\))?(\.json|\.txt)?$", re.IGNORECASE)
# What operating systems, Jupyter and office programs leave behind.
CLUTTER = re.compile(r"(?is)\..*|~\$.*|.*~|__pycache__|__MACOSX|Thumbs\.db|desktop\.ini")
_UTF_8_NAME = 0x800  # a flag of an entry in a zip file


@dataclass(frozen=True, eq=False)
class HandedFile:
    """A file, an empty folder, or a zip file that cannot be opened."""

    path: PurePosixPath  # within the class's folder or zip file
    size: int = 0
    load: Callable[[], bytes] | None = field(default=None, repr=False)
    problem: str = ""  # why a zip file cannot be opened
    on_disk: Path | None = None

    @property
    def name(self) -> str:
        return str(self.path)

    @property
    def is_folder(self) -> bool:
        return self.load is None and not self.problem

    @cached_property
    def is_notebook(self) -> bool:
        """Whether it is named like a notebook, or is one under any other name."""
        if self.load is None:
            return False
        if NOTEBOOK_ENDING.search(self.name):
            return True
        try:
            read_notebook(self)
        except ValueError:
            return False
        return True

    def read(self) -> bytes:
        """The content. If it cannot be read, raise a ValueError that says why."""
        if self.load is None:
            raise ValueError(self.problem)
        try:
            return self.load()
        except Exception as error:  # each method of compression has errors of its own
            cause = getattr(error, "strerror", None) or str(error)
            raise ValueError(say("handed.unreadable", cause=cause)) from None


class Notebook(NamedTuple):
    cells: tuple[str, ...]  # the source of each code cell
    results: tuple[str, ...]  # for each code cell, the result that was saved with it, as plain text
    plopp: dict[str, Any]  # Plopp's part of the metadata


def read_notebook(file: HandedFile) -> Notebook:
    """Read a notebook. If that fails, raise a ValueError that says why."""
    if file.size > MAX_NOTEBOOK_MEGABYTES * 1_000_000:
        raise ValueError(say("handed.too_large", megabytes=MAX_NOTEBOOK_MEGABYTES))
    content = file.read()
    try:
        notebook = json.loads(files.decode(content), strict=False)
        code = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
        cells = tuple("".join(cell["source"]).encode(errors="replace").decode() for cell in code)
    except (ValueError, LookupError, TypeError, RecursionError):
        raise ValueError(say("handed.damaged")) from None
    match notebook:
        case {"metadata": {"plopp": dict(plopp)}}:
            return Notebook(cells, tuple(map(_saved_result, code)), plopp)
    return Notebook(cells, tuple(map(_saved_result, code)), {})


def _saved_result(cell: dict[str, Any]) -> str:
    match cell:
        case {"outputs": [*_, {"data": {"text/plain": str(text) | [str(text), *_]}}]}:
            return text
    return ""


def copy_files(handed: Iterable[HandedFile], folder: PurePosixPath, target: Path) -> None:
    """Copy what lies in `folder` into `target`, so that a notebook can import or read it there.

    The smallest files come first, up to `MAX_COPIED_BYTES`. Notebooks are not copied.
    """
    total = 0
    for file in sorted(handed, key=lambda file: file.size):
        if folder in file.path.parents and not file.is_notebook:
            if (total := total + file.size) > MAX_COPIED_BYTES:
                break
            with suppress(OSError, ValueError):
                content, copy = file.read(), target / file.path.relative_to(folder)
                if not any(PureWindowsPath(part).drive for part in file.path.parts):
                    copy.parent.mkdir(parents=True, exist_ok=True)
                    copy.write_bytes(content)


def list_files(source: Path) -> list[HandedFile]:
    """All files in a folder or a zip file, at any depth, sorted by name.

    Raises:
        OSError: If `source` is neither.
        ValueError: If `source` is a zip file that is damaged or past the limits. Such a zip file
            further inside is listed with its `problem`.
    """
    check_source(source)
    if source.is_dir():
        found = [each for file in _in_folder(source) for each in _expanded(file, _ZipReader(), 1)]
    else:
        try:
            found = _ZipReader().entries(on_disk(source, ""), 1)
        except ValueError as error:
            raise ValueError(say("files.at", place=str(source), cause=cause_of(error))) from None
    return sorted(found, key=lambda file: file.name.casefold())


def check_source(source: Path) -> None:
    if not source.is_dir() and not (source.is_file() and source.suffix.lower() == ".zip"):
        error = NotADirectoryError if source.exists() else FileNotFoundError
        raise error(say("handed.not_a_folder", folder=str(source)))


def on_disk(file: Path, name: str) -> HandedFile:
    """A file on the disk, listed as `name`. Unpacking can leave bytes in it that are not UTF-8."""
    path = PurePosixPath(os.fsencode(name).decode(errors="backslashreplace"))
    if file.is_dir():
        return HandedFile(path, on_disk=file)
    if file.exists() and not file.is_file():  # reading a pipe would never end
        return HandedFile(path, problem=say("handed.damaged"), on_disk=file)
    return HandedFile(path, file.exists() and file.stat().st_size, file.read_bytes, on_disk=file)


def _in_folder(folder: Path) -> Iterator[HandedFile]:
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not CLUTTER.fullmatch(name)]
        for name in *folders, *names:
            if not CLUTTER.fullmatch(name):
                file = Path(parent, name)
                yield on_disk(file, file.relative_to(folder).as_posix())


def _expanded(file: HandedFile, reader: "_ZipReader", depth: int) -> list[HandedFile]:
    """The file itself, or if it is a zip file, a folder of that name and the files in it."""
    if file.path.suffix.lower() != ".zip" or file.is_folder or file.is_notebook:
        return [file]
    try:
        return [HandedFile(file.path), *reader.entries(file, depth)]
    except ValueError as error:
        return [HandedFile(file.path, problem=cause_of(error))]


class _ZipReader:
    """Lists a zip file and those inside it, which share the limits."""

    def __init__(self) -> None:
        self._bytes_left, self._entries_left = MAX_ZIP_MEGABYTES * 1_000_000, MAX_ZIP_ENTRIES

    def entries(self, file: HandedFile, depth: int) -> list[HandedFile]:
        if depth > MAX_ZIP_DEPTH:
            raise ValueError(say("handed.zip_too_deep"))
        self._check_limits(0, file.size)
        try:
            archive = ZipFile(BytesIO(file.read()))
        except (BadZipFile, NotImplementedError, UnicodeError):
            raise ValueError(say("handed.zip_damaged")) from None
        infos = archive.infolist()
        if any(info.flag_bits & 1 for info in infos):
            raise ValueError(say("handed.zip_password"))
        self._check_limits(len(infos), size := sum(info.file_size for info in infos))
        self._entries_left -= len(infos)
        self._bytes_left -= size
        found = []
        for info in infos:
            parts = _parts(info)
            if parts and not any(map(CLUTTER.fullmatch, parts)):
                load = None if info.is_dir() else partial(_unpack, archive, info)
                entry = HandedFile(file.path.joinpath(*parts), info.file_size, load)
                found += _expanded(entry, self, depth + 1)
        return found

    def _check_limits(self, entries: int, size: int) -> None:
        if entries > self._entries_left or size > self._bytes_left:
            limits = {"files": grouped(MAX_ZIP_ENTRIES), "megabytes": MAX_ZIP_MEGABYTES}
            raise ValueError(say("handed.zip_too_large", None, **limits))


def _parts(info: ZipInfo) -> list[str]:
    """The folders and the name of an entry, without any part that would lead out of the archive."""
    name = info.filename
    if not info.flag_bits & _UTF_8_NAME:  # macOS writes UTF-8 without saying so
        name = files.decode(name.encode("cp437", "replace"), code_page="cp850")
    return [part for part in re.split(r"[/\\]", name) if part not in ("", ".", "..")]


def _unpack(archive: ZipFile, info: ZipInfo) -> bytes:
    with archive.open(info) as stream:
        return stream.read(info.file_size)  # no more than the size that counted towards the limit
