"""The site's notebooks/ folder: JupyterLite, with the notebooks in every language."""

import json
import os
import sys
import zipfile
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from ..locales import LANGUAGES
from ..teaching.notebooks.writing import write_notebooks
from .parts import run

_EXTENSIONS = "jupyterlite-pyodide-kernel", "jupyterlab-widgets", "anywidget"
_GERMAN_MENUS = "jupyterlab-language-pack-de-de"
# The wheels that only this build needs. Python in the browser does not.
BUILD_ONLY = "jupyterlite-pyodide-kernel", "jupyterlab-widgets", _GERMAN_MENUS

# These would copy whatever the builder's own environment holds, or fetch from the web.
_UNUSED_ADDONS = [f"jupyterlite-pyodide-kernel-{name}" for name in ("lock", "piplite", "pyodide")]


def write_lite(folder: Path, wheels: Mapping[str, Path], language: str, online: bool) -> None:
    """Jupyter's menus are in `language` at first. Only if `online` may a cell install from PyPI."""
    with TemporaryDirectory() as scratch:
        project = Path(scratch, "project")
        for each in LANGUAGES:
            write_notebooks(project / "files" / each, each, in_browser=True)
        kernel = {"pyodideUrl": "./../python/load.js", "disablePyPIFallback": not online}
        settings = {
            "appName": "Plopp",
            "exposeAppInBrowser": True,  # for scripts/lite_page.py
            "litePluginSettings": {"@jupyterlite/pyodide-kernel-extension:kernel": kernel},
        }
        overrides = {
            # By default, two minutes of work are lost when a tablet closes the page.
            "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 5},
            "@jupyterlab/translation-extension:plugin": {
                "locale": "de_DE" if language == "de" else "en"
            },
        }
        build = {
            "output_dir": str(folder),
            "apps": ["lab", "notebooks", "tree", "edit"],
            "federated_extensions": [str(wheels[name]) for name in _EXTENSIONS],
            "ignore_sys_prefix": ["federated_extensions", "settings", "mimetypes"],
            "disable_addons": [*_UNUSED_ADDONS, "report"],
            "no_sourcemaps": True,
            "no_unused_shared_packages": True,
        }
        for name, content in {
            "jupyter-lite.json": {
                "jupyter-lite-schema-version": 0,
                "jupyter-config-data": settings,
            },
            "overrides.json": overrides,
            "jupyter_lite_config.json": {"LiteBuildConfig": build},
        }.items():
            (project / name).write_text(json.dumps(content), "utf-8")

        # JupyterLite finds a language pack among the packages that it can import.
        packs = Path(scratch, "packs")
        with zipfile.ZipFile(wheels[_GERMAN_MENUS]) as archive:
            archive.extractall(packs)
        path = os.pathsep.join(filter(None, [str(packs), os.environ.get("PYTHONPATH")]))
        command = sys.executable, "-m", "jupyterlite_core", "build"
        environment = os.environ | {"PYTHONPATH": path}
        run("JupyterLite could not be built", *command, cwd=project, env=environment)
