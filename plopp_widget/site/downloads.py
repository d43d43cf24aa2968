"""Download Pyodide from the npm registry and the wheels of requirements.txt from PyPI.

Each file is pinned by its hash and kept in a cache, so only the first build needs the network.
"""

import hashlib
import os
import re
import shutil
import subprocess
import sys
from http.client import HTTPException
from pathlib import Path
from typing import Any
from urllib.request import urlopen

from ..formats.files import cache_path

PYODIDE_VERSION = "314.0.8"
PYODIDE_SHA256 = "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
PYTHON_VERSION = "3.14"  # of that Pyodide
REQUIREMENTS = Path(__file__).with_name("requirements.txt")


class SiteError(RuntimeError):
    """A download failed, or a tool that the build runs did."""


def fetch_wheels() -> dict[str, Path]:
    """Return the wheels by project name. pip downloads them, so all of its settings apply."""
    pins = dict(re.findall(r"(?m)^(\S+)==\S+ --hash=sha256:(\w+)", REQUIREMENTS.read_text("utf-8")))
    if not _cached_files().keys() >= set(pins.values()):
        command = [sys.executable, "-m", "pip", "download", "--quiet", f"--dest={cache_folder()}"]
        command += ["--platform=pyemscripten_2026_0_wasm32", f"--python-version={PYTHON_VERSION}"]
        command += ["--no-deps", "--only-binary=:all:", "--require-hashes", "-r", str(REQUIREMENTS)]
        run_tool(command, "pip could not fetch the site's wheels")
    cached = _cached_files()
    return {name: cached[digest] for name, digest in pins.items()}


def fetch_pyodide() -> Path:
    """Return Pyodide's npm package. If npm is installed it downloads it, with all its settings."""
    if cached := _cached_files().get(PYODIDE_SHA256):
        return cached
    file = cache_folder() / f"pyodide-{PYODIDE_VERSION}.tgz"
    if npm := shutil.which("npm"):
        command = [npm, "pack", f"pyodide@{PYODIDE_VERSION}", f"--pack-destination={file.parent}"]
        run_tool([*command, "--loglevel=error"], "npm could not fetch Pyodide")
    else:
        try:
            with urlopen(f"{npm_registry()}/pyodide/-/{file.name}", timeout=60) as response:
                file.write_bytes(response.read())
        except (OSError, ValueError, HTTPException) as error:
            raise SiteError(
                f"could not fetch Pyodide from the npm registry ({error}). "
                "Check the network, or name a mirror in NPM_CONFIG_REGISTRY."
            ) from None
    if sha256(file.read_bytes()) != PYODIDE_SHA256:
        file.unlink()
        raise SiteError(f"the npm registry's {file.name} is not the file that Plopp expects")
    return file


def npm_registry() -> str:
    """Return the registry that the environment or an .npmrc names, for a computer without npm."""
    environment = {name.lower(): value for name, value in os.environ.items()}
    candidates = [environment.get("npm_config_registry")]
    users_npmrc = environment.get("npm_config_userconfig", Path.home() / ".npmrc")
    for file in filter(Path.is_file, [Path(".npmrc"), Path(users_npmrc)]):
        text = os.path.expandvars(file.read_text("utf-8-sig", errors="replace"))
        candidates += re.findall(r"""(?m)^\s*registry\s*=\s*["']?([^\s"']+)""", text)[-1:]
    return next(filter(None, candidates), "https://registry.npmjs.org").rstrip("/")


def cache_folder() -> Path:
    folder = cache_path("site")
    folder.mkdir(parents=True, exist_ok=True)
    return folder.resolve()


def _cached_files() -> dict[str, Path]:
    """Return the files in the cache by their hashes, so that a damaged file is never found."""
    return {sha256(file.read_bytes()): file for file in cache_folder().iterdir() if file.is_file()}


def sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def run_tool(command: list[str], failure: str, **options: Any) -> None:
    """Run a command with its output hidden. If it fails, raise `failure` and its last lines."""
    result = subprocess.run(command, capture_output=True, text=True, errors="replace", **options)
    if result.returncode:
        last_lines = (result.stderr or result.stdout).strip().splitlines()[-8:]
        raise SiteError("\n  ".join([f"{failure}:", *last_lines]))
