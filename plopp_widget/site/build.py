"""`plopp site`: build all files of the site in memory, then write them to the user's folder."""

from collections.abc import Callable
from pathlib import Path

from ..engine.rules import STANDARD, Rules
from .downloads import fetch_pyodide, fetch_wheels
from .front_page import front_page
from .jupyterlite import BUILD_ONLY_WHEELS, jupyterlite_files
from .manifest import check_folder, update_folder
from .pyodide import fonts_wheel, plopp_wheel, pyodide_files


def build_site(
    folder: Path,
    language: str | None = None,
    *,
    rules: Rules = STANDARD,
    online: bool = False,
    report: Callable[[str], object] = lambda step: None,
) -> None:
    """Write the site into `folder`. A build that fails leaves the folder as it was."""
    check_folder(folder)
    report("Gathering Python for the browser. The first time, that downloads about 19 MB.")
    pyodide, wheels = fetch_pyodide(), fetch_wheels()
    packages = {
        wheel.name: wheel.read_bytes()
        for name, wheel in wheels.items()
        if name not in BUILD_ONLY_WHEELS
    }
    plopp_name, plopp = plopp_wheel()
    fonts_name, fonts = fonts_wheel()
    python = pyodide_files(pyodide, packages | {plopp_name: plopp, fonts_name: fonts}, online)

    report("Building JupyterLite.")
    notebooks = jupyterlite_files(wheels, language or "en", online)

    site = front_page(language, wheel=f"python/{plopp_name}", rules=rules)
    site |= {f"python/{name}": content for name, content in python.items()}
    site |= {f"notebooks/{name}": content for name, content in notebooks.items()}
    site[".nojekyll"] = b""  # Without it, GitHub Pages drops files whose names begin with _.
    update_folder(folder, site)
