"""What a site takes from others: Pyodide from the npm registry, and wheels from PyPI.

Each part is pinned by its hash and kept in a cache, so only the first build needs the network.
"""

import hashlib
import os
import re
import shutil
import subprocess
import sys
from http.client import HTTPException
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import urlopen

from platformdirs import user_cache_path

PYODIDE = "314.0.8"
PYODIDE_SHA256 = "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
PINS = files(__package__) / "parts.txt"
_PYODIDE_WHEELS = "--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14"
_NPM_REGISTRY = "https://registry.npmjs.org"
_PIN = re.compile(r"^(\S+)==\S+ --hash=sha256:(\w+)", re.MULTILINE)


class SiteError(RuntimeError):
    """A part could not be fetched or built."""


def cache_folder() -> Path:
    folder = Path(os.environ.get("PLOPP_CACHE") or user_cache_path("plopp-widget")) / "site"
    folder.mkdir(parents=True, exist_ok=True)
    return folder.resolve()


def sha256(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def fetch_wheels() -> dict[str, Path]:
    """The wheels of parts.txt, by name. pip fetches them, so all its settings apply."""
    cache = cache_folder()
    pins = list(_PIN.finditer(PINS.read_text("utf-8")))
    cached = {sha256(wheel): wheel for wheel in cache.glob("*.whl")}
    if missing := [pin[0] for pin in pins if pin[2] not in cached]:
        with TemporaryDirectory(dir=cache) as scratch:
            Path(scratch, "wanted.txt").write_text("\n".join(missing), "utf-8")
            pip = sys.executable, "-m", "pip", "download", "--quiet", "--dest", scratch
            options = "--no-deps", "--only-binary=:all:", "--require-hashes", *_PYODIDE_WHEELS
            wanted = "--requirement", Path(scratch, "wanted.txt")
            run("pip could not fetch the site's wheels", *pip, *options, *wanted)
            for wheel in Path(scratch).glob("*.whl"):
                fetched = wheel.replace(cache / wheel.name)
                cached[sha256(fetched)] = fetched
    return {pin[1]: cached[pin[2]] for pin in pins}


def fetch_pyodide() -> Path:
    """Pyodide's package. npm fetches it where it is installed, so that all its settings apply."""
    cached = cache_folder() / f"pyodide-{PYODIDE}.tgz"
    if cached.is_file() and sha256(cached) == PYODIDE_SHA256:
        return cached
    with TemporaryDirectory(dir=cached.parent) as scratch:
        fetched = Path(scratch, cached.name)
        if npm := shutil.which("npm"):
            pack = "pack", f"pyodide@{PYODIDE}", "--pack-destination", scratch
            run("npm could not fetch Pyodide", npm, *pack, "--loglevel=error")
        else:
            _download(f"{npm_registry()}/pyodide/-/{cached.name}", fetched)
        if sha256(fetched) != PYODIDE_SHA256:
            raise SiteError(f"the npm registry's {cached.name} is not the file that Plopp expects")
        return fetched.replace(cached)


def npm_registry() -> str:
    """The registry that npm would ask: by the environment, or by an .npmrc here or at home."""
    settings = {name.lower(): value for name, value in os.environ.items()}
    named = [settings.get("npm_config_registry")]
    for file in Path(".npmrc"), Path(settings.get("npm_config_userconfig", Path.home() / ".npmrc")):
        if file.is_file():
            text = os.path.expandvars(file.read_text("utf-8-sig", errors="replace"))
            named += reversed(re.findall(r"""(?m)^\s*registry\s*=\s*["']?([^\s"']+)""", text))
    return next(filter(None, named), _NPM_REGISTRY).rstrip("/")


def _download(url: str, file: Path) -> None:
    try:
        with urlopen(url, timeout=60) as response, file.open("wb") as stream:
            shutil.copyfileobj(response, stream)
    except (OSError, ValueError, HTTPException) as error:
        raise SiteError(
            f"could not fetch Pyodide from the npm registry ({error}). "
            "Check the network, or name a mirror in NPM_CONFIG_REGISTRY."
        ) from None


def run(
    failure: str, *command: str | Path, cwd: Path | None = None, env: dict[str, str] | None = None
) -> None:
    """Run a tool in silence. If it fails, the error ends with its last words."""
    done = subprocess.run(
        command, cwd=cwd, env=env, capture_output=True, text=True, errors="replace"
    )
    if done.returncode:
        last_words = (done.stderr or done.stdout).strip().splitlines()[-8:]
        raise SiteError("\n  ".join([f"{failure}:", *last_words]))
