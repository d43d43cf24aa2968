"""The site's notebooks/ folder: JupyterLite with Plopp's extension, but without the notebooks."""

import json
import os
import shutil
import sys
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from ..locales import LANGUAGES, words
from .downloads import run_tool, sha256
from .front_page import SCRIPTS
from .pyodide import STARTUP_FILE

_EXTENSIONS = "jupyterlite-pyodide-kernel", "jupyterlab-widgets", "anywidget"
_GERMAN_MENUS = "jupyterlab-language-pack-de-de"
# Only building JupyterLite needs these wheels. Python in the browser does not import them.
BUILD_ONLY_WHEELS = "jupyterlite-pyodide-kernel", "jupyterlab-widgets", _GERMAN_MENUS

# These add-ons would copy packages from the user's environment, or download them from the web.
_UNUSED_ADDONS = [f"jupyterlite-pyodide-kernel-{name}" for name in ("lock", "piplite", "pyodide")]
# Pyodide loads these at its start. Otherwise the kernel would fetch its own as .whl files, and
# Plopp only for an import in a cell, not for one in a student's module.
_PRELOADED = (
    *("micropip", "piplite", "ipykernel", "comm", "pyodide-kernel", "jedi", "ipython"),
    "plopp-widget",
)
# js/site/notebook/index.ts has a command for each of these buttons.
_BUTTONS = "run", "catchUp", "restart", "handIn", "undo", "redo", "addCell", "deleteCell", "upload"
_REPLACED_BUTTONS = (
    *("save", "insert", "cut", "copy", "paste", "run", "interrupt", "restart", "restart-and-run"),
    *("kernelName", "executionProgress"),
)


def jupyterlite_files(
    wheels: Mapping[str, Path], language: str | None, online: bool
) -> dict[str, bytes]:
    """Build JupyterLite, and return the contents of its files by their relative paths.

    Jupyter's menus start in `language`. A cell may install from PyPI only if `online` is true.
    """
    with TemporaryDirectory() as scratch:
        project, output, packs = (Path(scratch, name) for name in ("project", "output", "packs"))
        _write_extension(project / "plopp")
        for name, config in _config_files(output, wheels, language, online).items():
            (project / name).write_text(json.dumps(config), "utf-8")

        # JupyterLite looks for language packs among the packages that it can import.
        shutil.unpack_archive(wheels[_GERMAN_MENUS], packs, "zip")
        path = os.pathsep.join(filter(None, [str(packs), os.environ.get("PYTHONPATH")]))
        command = [sys.executable, "-m", "jupyterlite_core", "build"]
        environment = os.environ | {"PYTHONPATH": path}
        run_tool(command, "JupyterLite could not be built", cwd=project, env=environment)
        built = (f for f in sorted(output.rglob("*")) if f.is_file() and f.suffix != ".whl")
        return {file.relative_to(output).as_posix(): file.read_bytes() for file in built}


def _write_extension(folder: Path) -> None:
    """Write js/site/notebook as a prebuilt JupyterLab extension."""
    script = (SCRIPTS / "notebook.js").read_bytes()
    name = f"static/remoteEntry.{sha256(script)[:8]}.js"
    build = {"load": name, "extension": "./extension"}
    package = {"name": "plopp", "version": "1.0.0", "jupyterlab": {"_build": build}}
    (folder / "static").mkdir(parents=True)
    (folder / name).write_bytes(script)
    (folder / "package.json").write_text(json.dumps(package), "utf-8")


def _config_files(
    output: Path, wheels: Mapping[str, Path], language: str | None, online: bool
) -> dict[str, object]:
    kernel = {
        "pyodideUrl": "./../python/load.js",
        "disablePyPIFallback": not online,
        "loadPyodideOptions": {"packages": _PRELOADED, "env": {"PYTHONSTARTUP": STARTUP_FILE}},
    }
    toolbar = [
        {"name": f"plopp-{name}", "command": f"plopp:{name}", "rank": rank}
        for rank, name in enumerate(_BUTTONS)
    ]
    toolbar += [{"name": name, "disabled": True} for name in _REPLACED_BUTTONS]
    texts = {each: words(each, "site") for each in LANGUAGES}
    return {
        "jupyter-lite.json": {
            "jupyter-lite-schema-version": 0,
            "jupyter-config-data": {
                "appName": "Plopp",
                "exposeAppInBrowser": True,  # for scripts/lite_page.py
                "litePluginSettings": {"@jupyterlite/pyodide-kernel-extension:kernel": kernel},
                "contentsAllJsonFile": "all.json",  # contents.py writes these listings
                "plopp": {"language": language, "words": texts},
            },
        },
        "overrides.json": {
            # The default of two minutes would lose that much work when a tablet closes the page.
            "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 5},
            "@jupyterlab/notebook-extension:panel": {"toolbar": toolbar},
            "@jupyterlab/notebook-extension:tracker": {
                "autoStartDefaultKernel": True,  # whichever kernel a notebook names
                "autoRenderMarkdownCells": True,
            },
            "@jupyterlab/filebrowser-extension:browser": {"singleClickNavigation": True},
            "@jupyterlab/translation-extension:plugin": {
                "locale": "de_DE" if language == "de" else "en"
            },
        },
        "jupyter_lite_config.json": {
            "LiteBuildConfig": {
                "output_dir": str(output),
                "apps": ["lab", "notebooks", "tree", "edit"],
                "federated_extensions": [*(str(wheels[name]) for name in _EXTENSIONS), "plopp"],
                "ignore_sys_prefix": ["federated_extensions", "settings", "mimetypes"],
                "disable_addons": [*_UNUSED_ADDONS, "report"],
                "no_sourcemaps": True,
                "no_unused_shared_packages": True,
            }
        },
    }
