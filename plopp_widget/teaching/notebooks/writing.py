"""Putting the notebooks into a folder, for a class or for oneself."""

import os
from pathlib import Path
from typing import NamedTuple

from ...engine.checks import flag
from ...locales import known_language
from .edition import Edition


class Written(NamedTuple):
    written: list[Path]
    kept: list[Path]  # were there already, and may hold someone's work


def write_notebooks(
    folder: str | os.PathLike[str],
    language: str = "en",
    *,
    solutions: bool = False,
    in_browser: bool = False,
) -> Written:
    """Write the notebooks into `folder`. A file that is there already is never touched.

    With `in_browser`, only those that run in JupyterLite without pandas, matplotlib and Numba.
    """
    place = "browser" if flag("in_browser", in_browser) else "folder"
    edition = Edition(known_language(language), place, flag("solutions", solutions))
    result = Written([], [])
    for name, text in edition.files().items():
        path = Path(folder).expanduser() / name
        path.parent.mkdir(parents=True, exist_ok=True)
        (result.written if _create(path, text) else result.kept).append(path)
    return result


def _create(path: Path, text: str) -> bool:
    if os.path.lexists(path):
        return False
    file = path.open("x", encoding="utf-8", newline="\n")
    try:
        with file:
            file.write(text)
    except BaseException:
        path.unlink()  # or the next run would take half a notebook for a student's work
        raise
    return True
