"""The site's notebooks/ folder: JupyterLite, with the notebooks in every language."""

import json
import os
import shutil
import sys
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from ..locales import LANGUAGES
from ..teaching.notebooks.writing import write_notebooks
from .downloads import run_tool

_EXTENSIONS = "jupyterlite-pyodide-kernel", "jupyterlab-widgets", "anywidget"
_GERMAN_MENUS = "jupyterlab-language-pack-de-de"
# Only building JupyterLite needs these wheels. Python in the browser does not import them.
BUILD_ONLY_WHEELS = "jupyterlite-pyodide-kernel", "jupyterlab-widgets", _GERMAN_MENUS

# These add-ons would copy packages from the user's environment, or download them from the web.
_UNUSED_ADDONS = [f"jupyterlite-pyodide-kernel-{name}" for name in ("lock", "piplite", "pyodide")]


def jupyterlite_files(wheels: Mapping[str, Path], language: str, online: bool) -> dict[str, bytes]:
    """Build JupyterLite, and return the contents of its files by their relative paths.

    Jupyter's menus start in `language`. A cell may install from PyPI only if `online` is true.
    """
    with TemporaryDirectory() as scratch:
        project, output, packs = (Path(scratch, name) for name in ("project", "output", "packs"))
        for each in LANGUAGES:
            write_notebooks(project / "files" / each, each, in_browser=True)
        for name, config in _config_files(output, wheels, language, online).items():
            (project / name).write_text(json.dumps(config), "utf-8")

        # JupyterLite looks for language packs among the packages that it can import.
        shutil.unpack_archive(wheels[_GERMAN_MENUS], packs, "zip")
        path = os.pathsep.join(filter(None, [str(packs), os.environ.get("PYTHONPATH")]))
        command = [sys.executable, "-m", "jupyterlite_core", "build"]
        environment = os.environ | {"PYTHONPATH": path}
        run_tool(command, "JupyterLite could not be built", cwd=project, env=environment)
        built = filter(Path.is_file, sorted(output.rglob("*")))
        return {file.relative_to(output).as_posix(): file.read_bytes() for file in built}


def _config_files(
    output: Path, wheels: Mapping[str, Path], language: str, online: bool
) -> dict[str, object]:
    kernel = {"pyodideUrl": "./../python/load.js", "disablePyPIFallback": not online}
    return {
        "jupyter-lite.json": {
            "jupyter-lite-schema-version": 0,
            "jupyter-config-data": {
                "appName": "Plopp",
                "exposeAppInBrowser": True,  # for scripts/lite_page.py
                "litePluginSettings": {"@jupyterlite/pyodide-kernel-extension:kernel": kernel},
            },
        },
        "overrides.json": {
            # The default of two minutes would lose that much work when a tablet closes the page.
            "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 5},
            "@jupyterlab/translation-extension:plugin": {
                "locale": "de_DE" if language == "de" else "en"
            },
        },
        "jupyter_lite_config.json": {
            "LiteBuildConfig": {
                "output_dir": str(output),
                "apps": ["lab", "notebooks", "tree", "edit"],
                "federated_extensions": [str(wheels[name]) for name in _EXTENSIONS],
                "ignore_sys_prefix": ["federated_extensions", "settings", "mimetypes"],
                "disable_addons": [*_UNUSED_ADDONS, "report"],
                "no_sourcemaps": True,
                "no_unused_shared_packages": True,
            }
        },
    }
