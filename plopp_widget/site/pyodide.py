"""The site's python/ folder: Pyodide and the wheels, which the front page and JupyterLite share."""

import json
import tarfile
import zipfile
from collections.abc import Collection, Mapping
from importlib.metadata import PathDistribution, requires, version
from io import BytesIO
from pathlib import Path
from typing import Any

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name, parse_wheel_filename

from ..pictures.pdf import font_files
from .downloads import PYODIDE_VERSION, PYTHON_VERSION, sha256
from .front_page import SCRIPTS

_PACKAGE = Path(__file__).parents[1]
# Plopp's wheel leaves out these folders, which nothing in a browser uses.
_UNUSED_FOLDERS = "static/site/", "site/", "teaching/notebooks/sources/"
_KERNEL_FILES = "site/__init__.py", "site/output_limit.py"  # except for these
# IPython runs this file of Plopp's wheel when a notebook's kernel starts.
STARTUP_FILE = f"/lib/python{PYTHON_VERSION}/site-packages/plopp_widget/site/startup.py"
_STARTUP = b'get_ipython().extension_manager.load_extension("plopp_widget.site.output_limit")'
_RUNTIME_FILES = "pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip"
_CDN = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE_VERSION}/full/"
_NOTICE = f"""This folder holds Python and Pyodide {PYODIDE_VERSION} (Mozilla Public License 2.0).
Its source is at https://github.com/pyodide/pyodide. Each wheel names its own licence.
"""


def plopp_wheel() -> tuple[str, bytes]:
    """Pack the installed Plopp, since there may be no checkout to build a wheel from."""
    contents = {"site/startup.py": _STARTUP}
    for file in filter(Path.is_file, sorted(_PACKAGE.rglob("*"))):
        name = file.relative_to(_PACKAGE).as_posix()
        is_unused = "__pycache__" in name or name.startswith(_UNUSED_FOLDERS)
        if name in _KERNEL_FILES or not is_unused:
            contents[name] = file.read_bytes()
    requirements = [*(requires("plopp-widget") or []), "plopp-fonts"]
    return _wheel("plopp_widget", contents, "MIT", requirements)


def fonts_wheel() -> tuple[str, bytes]:
    """Pack the font for PDFs. It has its own wheel so that the front page need not download it."""
    fonts = {file.name: file.read_bytes() for file in font_files()}
    return _wheel("plopp_fonts", {"__init__.py": b"", **fonts}, "See LICENSE_DEJAVU", [])


def kernel_wheels(extension: Path) -> dict[str, bytes]:
    """Return the wheels inside JupyterLite's kernel extension, the newest for each project."""
    with zipfile.ZipFile(extension) as archive:
        paths = sorted(path for path in archive.namelist() if path.endswith(".whl"))
        newest = {Path(path).name.partition("-")[0]: path for path in paths}
        return {Path(path).name: archive.read(path) for path in newest.values()}


def served_name(wheel: str) -> str:
    """The name of a wheel on the site. Some web servers and filters refuse the ending .whl."""
    return wheel.removesuffix(".whl") + ".zip"


def _wheel(
    package: str, contents: Mapping[str, bytes], licence: str, requirements: list[str]
) -> tuple[str, bytes]:
    """Zip the files of a package, and return the wheel's file name and its bytes.

    Pyodide only unpacks the wheel, so it has no RECORD or WHEEL file. The name holds a hash of the
    contents, so that a browser never uses an outdated cached copy.
    """
    release, wheel = version("plopp-widget"), BytesIO()
    metadata = ["Metadata-Version: 2.1", f"Name: {package}", f"Version: {release}"]
    metadata += [f"License: {licence}", *(f"Requires-Dist: {each}" for each in requirements)]
    members = {f"{package}/{name}": content for name, content in contents.items()}
    members[f"{package}-{release}.dist-info/METADATA"] = "\n".join(metadata).encode()
    with zipfile.ZipFile(wheel, "w") as archive:
        for name, content in members.items():
            # A bare ZipInfo has a fixed date, so that the hash depends on the contents alone.
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    build_tag = f"0{sha256(wheel.getvalue())[:8]}"
    return f"{package}-{release}-{build_tag}-py3-none-any.whl", wheel.getvalue()


def pyodide_files(npm_package: Path, wheels: Mapping[str, bytes], online: bool) -> dict[str, bytes]:
    """Return the contents of the folder's files, by name. `wheels` has the same form.

    With `online`, the lock file also lists the other packages of Pyodide's release, at its CDN.
    """
    with tarfile.open(npm_package) as archive:
        packed = {each.name: file.read() for each in archive if (file := archive.extractfile(each))}
    # Many web servers do not know that .mjs is JavaScript. js/site/python.entry.ts loads the .js.
    runtime = {name.replace(".mjs", ".js"): packed[f"package/{name}"] for name in _RUNTIME_FILES}
    # The loader falls back on this copy. It tries .wasm first, which more servers compress.
    runtime["pyodide.asm.bin"] = runtime["pyodide.asm.wasm"]

    lock = json.loads(packed["package/pyodide-lock.json"])
    remote = {
        name: entry | {"file_name": _CDN + entry["file_name"]}
        for name, entry in lock["packages"].items()
    }
    file_names = {parse_wheel_filename(name)[0]: name for name in sorted(wheels)}
    local = {name: _lock_entry(file, wheels[file], file_names) for name, file in file_names.items()}
    lock["packages"] = remote | local if online else local
    return {
        **runtime,
        **{served_name(name): wheel for name, wheel in wheels.items()},
        "load.js": (SCRIPTS / "python.js").read_bytes(),
        "pyodide-lock.json": json.dumps(lock).encode(),
        "NOTICE.txt": _NOTICE.encode(),
    }


def importable_names(python: Mapping[str, bytes]) -> set[str]:
    """The libraries that a notebook can import, given the result of `pyodide_files`."""
    packages = json.loads(python["pyodide-lock.json"])["packages"]
    return {name for package in packages.values() for name in package["imports"]}


def _lock_entry(file_name: str, wheel: bytes, available: Collection[str]) -> dict[str, Any]:
    """Describe a wheel for pyodide-lock.json. Requirements that are not `available` are dropped."""
    name, release, *_ = parse_wheel_filename(file_name)
    top_level = list(zipfile.Path(BytesIO(wheel)).iterdir())
    dist_info = next(path for path in top_level if path.name.endswith(".dist-info"))
    browser = {"sys_platform": "emscripten", "python_version": PYTHON_VERSION, "extra": ""}
    required = {
        canonicalize_name(each.name)
        for each in map(Requirement, PathDistribution(dist_info).requires or [])
        if each.marker is None or each.marker.evaluate(browser)
    }
    modules = (path.name.removesuffix(".py") for path in top_level)
    return {
        "name": name,
        "version": str(release),
        "file_name": served_name(file_name),
        "sha256": sha256(wheel),
        "install_dir": "site",
        "package_type": "package",
        # Pyodide loads the wheel when a cell imports one of these, so no cell needs %pip install.
        "imports": sorted(filter(str.isidentifier, modules)),
        "depends": sorted(required.intersection(available)),
    }
