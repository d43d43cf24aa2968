"""Putting a finished site into the user's folder, without harm to anything else in it.

A list in the folder names the files that Plopp wrote, with their hashes. Only a file that is on
the list and unchanged is ever replaced or removed.
"""

import json
import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from .parts import sha256

LIST = ".plopp-site.json"
_FORMAT = 1
Hashes = dict[str, list[str]]  # for each file, the contents that Plopp may have left in it


def place(built: Path, folder: Path) -> None:
    new = {
        file.relative_to(built).as_posix(): [sha256(file)]
        for file in sorted(built.rglob("*"))
        if file.is_file()
    }
    old = _read_list(folder)
    both = {name: old.get(name, []) + new.get(name, []) for name in old | new}
    _refuse_strangers(folder, new, both)

    folder.mkdir(parents=True, exist_ok=True)
    _write_list(folder, both)  # so that the next build can finish one that was interrupted
    for name in new:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        partial = shutil.copyfile(built / name, folder / f"{LIST}.part")
        partial.replace(folder / name)
    for name in old.keys() - new.keys():
        if _is_ours(folder, name, old):
            (folder / name).unlink()
            with suppress(OSError):  # at the first folder that holds more
                for parent in Path(name).parents[:-1]:
                    (folder / parent).rmdir()
    _write_list(folder, new)


def check_room(folder: Path) -> None:
    """Refuse before the build what `place` would most likely refuse after it."""
    if folder.exists() and not folder.is_dir():
        raise NotADirectoryError(f"{folder} is a file, not a folder")
    _refuse_strangers(folder, ["index.html"], _read_list(folder))


def _refuse_strangers(folder: Path, names: Iterable[str], ours: Hashes) -> None:
    for name in names:
        file = folder / name
        above = (folder / parent for parent in Path(name).parents)
        in_the_way = next((each for each in above if each.is_file()), file)
        taken = in_the_way.exists() or not _stays_inside(folder, name)
        if taken and not _is_ours(folder, name, ours):
            raise FileExistsError(
                f"{in_the_way} is in the way: Plopp did not write it, or it was edited since. "
                "Move it, or choose another folder. Nothing was changed."
            )


def _is_ours(folder: Path, name: str, ours: Hashes) -> bool:
    file = folder / name
    return _stays_inside(folder, name) and file.is_file() and sha256(file) in ours.get(name, [])


def _stays_inside(folder: Path, name: str) -> bool:
    """Whether the name leads into the folder by the straight way: by no link and no `..`."""
    file = (folder / name).resolve()
    return file == folder.resolve() / name and file.is_relative_to(folder.resolve())


def _read_list(folder: Path) -> Hashes:
    file = folder / LIST
    if not file.exists():
        return {}
    with suppress(ValueError, LookupError, TypeError, AttributeError):
        listed = json.loads(file.read_bytes())
        if listed["format"] == _FORMAT:
            return {name: list(hashes) for name, hashes in listed["files"].items()}
    raise ValueError(f"{file} is damaged or from a newer Plopp. Build into a new folder.")


def _write_list(folder: Path, hashes: Hashes) -> None:
    partial = folder / f"{LIST}.part"
    partial.write_text(json.dumps({"format": _FORMAT, "files": hashes}, indent=0), "utf-8")
    partial.replace(folder / LIST)
