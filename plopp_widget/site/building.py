"""`plopp site`: all parts of the site, built aside and then put in place."""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from .front_page import SCRIPTS, front_page
from .lite import BUILD_ONLY, write_lite
from .own_wheel import pack_plopp
from .parts import fetch_pyodide, fetch_wheels
from .placing import check_room, place
from .runtime import write_runtime


def build_site(
    folder: Path,
    language: str | None = None,
    *,
    online: bool = False,
    report: Callable[[str], object] = lambda step: None,
) -> None:
    """Write the site into `folder`. A build that fails leaves the folder as it was."""
    check_room(folder)
    report("Gathering Python for the browser. The first time, that downloads about 18 MB.")
    pyodide, wheels = fetch_pyodide(), fetch_wheels()
    with TemporaryDirectory() as scratch:
        site = Path(scratch)
        python = site / "python"
        python.mkdir()
        plopp = pack_plopp(python)
        packages = [wheel for name, wheel in wheels.items() if name not in BUILD_ONLY]
        write_runtime(python, pyodide, packages, online)
        (python / "load.js").write_bytes((SCRIPTS / "python.js").read_bytes())

        for name, content in front_page(language, wheel=f"python/{plopp.name}").items():
            (site / name).write_bytes(content)
        (site / ".nojekyll").touch()  # or GitHub Pages drops files whose names begin with _

        report("Building JupyterLite.")
        write_lite(site / "notebooks", wheels, language or "en", online)
        place(site, folder)
