"""The site's python/ folder: Pyodide and its packages, for the front page and JupyterLite alike."""

import json
import shutil
import tarfile
import zipfile
from collections.abc import Collection, Iterable
from importlib.metadata import PathDistribution
from pathlib import Path
from typing import Any

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name, parse_wheel_filename

from .parts import PYODIDE, sha256

# Many web servers do not know that .mjs is a script. js/site/python.entry.ts loads these names.
_CORE = {
    "pyodide.mjs": "pyodide.js",
    "pyodide.asm.mjs": "pyodide.asm.js",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
    "python_stdlib.zip": "python_stdlib.zip",
}
_FULL_RELEASE = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE}/full/"
_NOTICE = f"""This folder holds Python and Pyodide {PYODIDE} (Mozilla Public License 2.0).
Its source is at https://github.com/pyodide/pyodide. Each wheel names its own licence.
"""


def write_runtime(folder: Path, pyodide: Path, wheels: Iterable[Path], online: bool) -> None:
    """With `online`, the other packages of Pyodide's full release are listed at its CDN."""
    with tarfile.open(pyodide) as archive:
        for name, new_name in _CORE.items():
            (folder / new_name).write_bytes(_read(archive, name))
        lock = json.loads(_read(archive, "pyodide-lock.json"))

    for wheel in wheels:
        shutil.copyfile(wheel, folder / wheel.name)
    here = {parse_wheel_filename(wheel.name)[0]: wheel for wheel in sorted(folder.glob("*.whl"))}
    elsewhere = {
        name: package | {"file_name": _FULL_RELEASE + package["file_name"]}
        for name, package in lock["packages"].items()
        if online
    }
    lock["packages"] = elsewhere | {name: _package(wheel, here) for name, wheel in here.items()}
    (folder / "pyodide-lock.json").write_text(json.dumps(lock), "utf-8")
    (folder / "NOTICE.txt").write_text(_NOTICE, "utf-8")


def _read(archive: tarfile.TarFile, name: str) -> bytes:
    member = archive.extractfile(f"package/{name}")
    assert member is not None
    return member.read()


def _package(wheel: Path, available: Collection[str]) -> dict[str, Any]:
    """An entry of pyodide-lock.json. By `imports`, a cell gets a package with no install."""
    name, version, *_ = parse_wheel_filename(wheel.name)
    with zipfile.ZipFile(wheel) as archive:
        top = list(zipfile.Path(archive).iterdir())
        info = next(path for path in top if path.name.endswith(".dist-info"))
        requirements = map(Requirement, PathDistribution(info).requires or [])
    browser = {"sys_platform": "emscripten", "python_version": "3.14", "extra": ""}
    needed = {
        canonicalize_name(each.name)
        for each in requirements
        if each.marker is None or each.marker.evaluate(browser)
    }
    modules = (path.name.removesuffix(".py") for path in top)
    return {
        "name": name,
        "version": str(version),
        "file_name": wheel.name,
        "sha256": sha256(wheel),
        "install_dir": "site",
        "package_type": "package",
        "imports": sorted(filter(str.isidentifier, modules)),
        "depends": sorted(needed.intersection(available)),
    }
