"""`plopp site`: build all files of the site in memory, then write them to the user's folder."""

from collections.abc import Callable
from pathlib import Path

from ..engine.rules import STANDARD, Rules
from ..locales import say
from .contents import MATERIAL, changes_since, contents_files
from .downloads import fetch_pyodide, fetch_wheels
from .front_page import front_page
from .jupyterlite import BUILD_ONLY_WHEELS, jupyterlite_files
from .manifest import check_folder, hashes_of, read_manifest, update_folder
from .material import Material, read_material, warnings_about
from .pyodide import (
    fonts_wheel,
    importable_names,
    kernel_wheels,
    plopp_wheel,
    pyodide_files,
    served_name,
)


def build_site(
    folder: Path,
    language: str | None = None,
    *,
    rules: Rules = STANDARD,
    online: bool = False,
    add: Path | None = None,
    report: Callable[[str], object] = lambda step: None,
) -> None:
    """Write the site into `folder`. A build that fails leaves the folder as it was.

    `add` is a folder of the teacher's own files. `report` gets a sentence about each step, and at
    the end about each of those files.
    """
    material = read_material(add, folder) if add else Material({}, [])
    notebooks = {f"notebooks/{name}": each for name, each in contents_files(material.files).items()}
    check_folder(folder, {"index.html": []} | hashes_of(notebooks))
    changes = list(changes_since(read_manifest(folder), material.files))

    report(say("site_build.gathering"))
    pyodide, wheels = fetch_pyodide(), fetch_wheels()
    packages = kernel_wheels(wheels["jupyterlite-pyodide-kernel"]) | {
        wheel.name: wheel.read_bytes()
        for name, wheel in wheels.items()
        if name not in BUILD_ONLY_WHEELS
    }
    plopp_name, plopp = plopp_wheel()
    fonts_name, fonts = fonts_wheel()
    python = pyodide_files(pyodide, packages | {plopp_name: plopp, fonts_name: fonts}, online)

    report(say("site_build.building"))
    jupyterlite = jupyterlite_files(wheels, language, online)

    site = front_page(language, wheel=f"python/{served_name(plopp_name)}", rules=rules)
    site |= {f"python/{name}": content for name, content in python.items()}
    site |= {f"notebooks/{name}": content for name, content in jupyterlite.items()} | notebooks
    site[".nojekyll"] = b""  # Without it, GitHub Pages drops files whose names begin with _.
    update_folder(folder, site)

    if add:
        report(say("material.published", n=len(material.files), folder=MATERIAL))
    listed = [f"  {name}" for name in material.files]
    warnings = warnings_about(material.files, importable_names(python))
    for line in *listed, *material.notes, *changes, *warnings:
        report(line)
    if rules != STANDARD:
        report(say("site_build.rules"))
    report(say("site_build.done", folder=str(folder)))
    report(f'  python -m http.server --bind 127.0.0.1 --directory "{folder}"')
