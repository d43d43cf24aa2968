"""`plopp site --add`: read a teacher's folder, and say what is worth knowing about its files."""

import json
import os
import re
import sys
import unicodedata
import zlib
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from ..formats.files import decode
from ..formats.handed_files import CLUTTER
from ..locales import LANGUAGES, Phrase, say
from ..rooms.store import ROOM_FILE, ROOM_LOCK
from ..teaching.notebooks.writing import IN_BROWSER
from .manifest import MANIFEST

MAX_FILES, MAX_MEGABYTES = 500, 50

_BAD_CHARACTERS = '%#?:"\\'  # JupyterLite reads these as parts of a URL or of Python code
_MODULE = r"\w[\w.]*(?: +as +\w+)?"
_MODULES = rf"{_MODULE}(?: *, *{_MODULE})*"
_IMPORT = re.compile(
    rf"(?m)^[ \t]*(?:from +({_MODULE}) +import\b|import +({_MODULES}) *(?:[#;]|$))"
)
_DEFINES_EXERCISE = re.compile(r"(?m)^[^#\n]*\bExercise *\(")
_SOLUTION = re.compile("solution|lösung|loesung", re.IGNORECASE)
_NOT_IN_PYODIDE = {"curses", "dbm", "msvcrt", "tkinter", "turtle", "winreg", "winsound"}
_BUILT_IN = sys.stdlib_module_names - _NOT_IN_PYODIDE | {"js", "pyodide", "pyodide_js"}


class Material(NamedTuple):
    files: dict[str, bytes]  # by their paths within the folder
    notes: list[Phrase]  # what was left out or changed


def read_material(folder: Path, site: Path) -> Material:
    """Read the files to publish. Raise ValueError or OSError if the folder cannot be published."""
    root, site = folder.resolve(), site.resolve()
    if not root.is_dir():
        raise NotADirectoryError(say("material.no_folder", folder=str(folder)))
    if root.is_relative_to(site):
        raise ValueError(say("material.inside_site", folder=str(folder)))
    material, size = Material({}, []), 0
    for file in _walk(root, root, site, material.notes):
        original = file.relative_to(root).as_posix()
        # macOS may store "ü" as two characters, and Python would not find the name as typed.
        name = unicodedata.normalize("NFC", original)
        if not name.isprintable() or set(name) & set(_BAD_CHARACTERS):
            raise ValueError(
                say("material.bad_name", file=repr(name), bad=" ".join(_BAD_CHARACTERS))
            )
        if name in material.files:
            raise ValueError(say("material.same_name", file=name))
        if name != original:
            material.notes.append(say("material.renamed", file=name))
        size += file.stat().st_size
        if len(material.files) == MAX_FILES or size > MAX_MEGABYTES * 10**6:
            limits = {"files": MAX_FILES, "megabytes": MAX_MEGABYTES}
            raise ValueError(say("material.too_much", None, folder=str(folder), **limits))
        material.files[name] = content = file.read_bytes()
        if is_notebook(name):
            material.files[name] = _checked_notebook(name, decode(content)).encode()
            if material.files[name] != content:
                material.notes.append(say("material.recoded", file=name))
    if not material.files:
        raise ValueError(say("material.empty", folder=str(folder)))
    return material


def _walk(folder: Path, root: Path, site: Path, notes: list[Phrase]) -> Iterator[Path]:
    """Yield the files to publish, and add a note for each file or folder that is left out."""
    for path in sorted(folder.iterdir()):
        name, target = path.relative_to(root).as_posix(), Path(os.path.realpath(path))
        if CLUTTER.fullmatch(path.name):
            notes.append(say("material.hidden", file=name))
        elif not target.is_relative_to(root):
            notes.append(say("material.link_leaves", file=name))
        elif any(map(CLUTTER.fullmatch, target.relative_to(root).parts)):
            notes.append(say("material.hidden", file=name))
        elif target.is_relative_to(site) or (target / MANIFEST).exists():
            notes.append(say("material.is_site", file=name))
        elif target.name.startswith((ROOM_FILE, ROOM_LOCK)):  # also the file's journal
            notes.append(say("material.is_room", file=name))
        elif target.is_file():
            yield path
        elif target.is_dir() and not path.is_symlink():
            yield from _walk(path, root, site, notes)
        else:
            notes.append(say("material.no_file", file=name))


def is_notebook(name: str) -> bool:
    return name.lower().endswith(".ipynb")


def _checked_notebook(name: str, text: str) -> str:
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        notebook = json.loads(text)
        if notebook["nbformat"] == 4 and isinstance(notebook["metadata"], dict):
            _code(name, text.encode())
            return text
    raise ValueError(say("material.no_notebook", file=name))


def _code(name: str, content: bytes) -> str:
    """The Python code in a notebook or a module, and nothing for other files."""
    if is_notebook(name):
        cells = json.loads(content)["cells"]
        text = "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    else:
        text = decode(content) if name.lower().endswith(".py") else ""
    return "\n".join(text.splitlines())


def warnings_about(files: Mapping[str, bytes], libraries: Collection[str]) -> Iterator[Phrase]:
    """What a teacher may regret. `libraries` are the modules in the site's wheels."""
    on_site = {*_BUILT_IN, *libraries}
    modules = [PurePosixPath(name) for name in files if name.endswith(".py")]
    own = {part for module in modules for part in module.with_suffix("").parts}
    for name, content in files.items():
        path, code = PurePosixPath(name), _code(name, content)
        if missing := sorted(_imports(code) - on_site - own):
            yield say("material.lacks_library", file=name, libraries=tuple(missing))
        if _DEFINES_EXERCISE.search(code):
            yield say("material.defines_exercise", file=name)
        elif _SOLUTION.search(name):
            yield say("material.named_solution", file=name)
        elif heading := _answer_key_heading(name, content):
            yield say("material.has_answer_key", file=name, heading=heading)
        if is_notebook(name) and any(cell.get("outputs") for cell in json.loads(content)["cells"]):
            yield say("material.has_outputs", file=name)
        if is_notebook(name) and path.stem in IN_BROWSER:
            yield say("material.like_ours", file=name)
        if path.suffix == ".py" and path.stem in on_site:
            yield say("material.like_library", file=name, library=path.stem)


def _answer_key_heading(name: str, content: bytes) -> str | None:
    """The heading of the answer key, if the file has it as `Worksheet.save` writes it."""
    if name.lower().endswith(".pdf"):
        pages, form, encoding = _pdf_streams(content), "({}) Tj", "cp1252"
    elif name.lower().endswith((".html", ".htm")):
        pages, form, encoding = iter([content]), ">{}</text>", "utf-8"
    else:
        return None
    headings = [str(say("sheet.key", language)) for language in LANGUAGES]
    marks = {form.format(each).encode(encoding, "replace"): each for each in headings}
    return next((marks[mark] for page in pages for mark in marks if mark in page), None)


def _pdf_streams(content: bytes) -> Iterator[bytes]:
    """The start of each compressed part of a PDF. A page's heading comes first in its part."""
    for part in content.split(b"stream\n"):
        with suppress(zlib.error):
            yield zlib.decompressobj().decompress(part, 10_000)


def _imports(code: str) -> set[str]:
    """The libraries that `code` imports. It is not parsed, since a task may have gaps in it."""
    lists = (first or second for first, second in _IMPORT.findall(code))
    return {re.split("[. ]", each.strip())[0] for names in lists for each in names.split(",")}
