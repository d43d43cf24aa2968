"""Write a site into a folder that may also hold an older site and the user's own files.

A manifest in the folder lists the files that Plopp wrote, with their hashes. Only a file that is
listed and still has a listed hash is ever replaced or deleted.
"""

import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from ..formats import files
from ..processes import clean_up_before_termination
from .downloads import sha256

MANIFEST = ".plopp-site.json"
_FORMAT = 1
Manifest = dict[str, list[str]]  # for each file, the hashes of what Plopp may have written there


def check_folder(folder: Path, new: Manifest | None = None) -> None:
    """Raise an error if writing the new files into `folder` would harm a file of the user's.

    Before a build, when the files are not known yet, it checks the front page.
    """
    if folder.exists() and not folder.is_dir():
        raise NotADirectoryError(f"{folder} is a file, not a folder")
    new = {"index.html": []} if new is None else new
    manifest = _merged(read_manifest(folder), new)
    for name in new:
        parents = (folder / parent for parent in Path(name).parents)
        obstacle = next(filter(Path.is_file, parents), folder / name)
        is_free = not obstacle.exists() and _is_inside(folder, name)
        if not is_free and not _is_ours(folder, name, manifest):
            raise FileExistsError(
                f"{obstacle} is in the way: Plopp did not write it, or it was edited since. "
                "Move it, or choose another folder. Nothing was changed."
            )


def update_folder(folder: Path, site: Mapping[str, bytes]) -> None:
    """Write the files of `site`, all or none, and delete those that only the older site had."""
    new = hashes_of(site)
    check_folder(folder, new)
    folder = folder.resolve()
    old = read_manifest(folder)
    # Until all files are replaced, the manifest lists the hashes of both sites. If this process
    # is killed halfway, the next build then still recognises every file as Plopp's.
    contents = {MANIFEST: _manifest_json(_merged(old, new)), **site}
    created = {each for name in contents for each in (folder / name).parents if not each.exists()}
    try:
        for each in sorted(created):
            each.mkdir()
        with clean_up_before_termination():
            files.write_all({folder / name: content for name, content in contents.items()})
    except BaseException:
        _remove_empty_folders(created)
        raise
    obsolete = [name for name in old if name not in new and _is_ours(folder, name, old)]
    for name in obsolete:
        (folder / name).unlink()
    _remove_empty_folders(folder / each for name in obsolete for each in Path(name).parents)
    files.write(folder / MANIFEST, _manifest_json(new))


def hashes_of(site: Mapping[str, bytes]) -> Manifest:
    return {name: [sha256(content)] for name, content in site.items()}


def _merged(old: Manifest, new: Manifest) -> Manifest:
    return {name: old.get(name, []) + new.get(name, []) for name in old | new}


def _is_ours(folder: Path, name: str, manifest: Manifest) -> bool:
    """Whether Plopp wrote this file and nobody has edited it since."""
    file = folder / name
    is_listed = name in manifest and _is_inside(folder, name) and file.is_file()
    return is_listed and sha256(file.read_bytes()) in manifest[name]


def _is_inside(folder: Path, name: str) -> bool:
    """Whether `name` is a path inside `folder` that goes through no symbolic link and no `..`."""
    file = (folder / name).resolve()
    return file == folder.resolve() / name and file.is_relative_to(folder.resolve())


def _remove_empty_folders(folders: Iterable[Path]) -> None:
    for folder in sorted(set(folders), reverse=True):  # each folder before its parent
        with suppress(OSError):
            folder.rmdir()


def read_manifest(folder: Path) -> Manifest:
    file = folder / MANIFEST
    if not file.exists():
        return {}
    with suppress(ValueError, LookupError, TypeError, AttributeError):
        manifest = json.loads(file.read_bytes())
        if manifest["format"] == _FORMAT:
            return {name: list(hashes) for name, hashes in manifest["files"].items()}
    raise ValueError(f"{file} is damaged or from a newer Plopp. Build into a new folder.")


def _manifest_json(manifest: Manifest) -> bytes:
    return json.dumps({"format": _FORMAT, "files": manifest}, indent=0).encode()
