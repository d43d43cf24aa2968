"""Saying what to install when a feature's libraries are missing."""

import sys
from importlib.metadata import requires
from importlib.util import find_spec

_MODULES = {
    "jupyter": ("nbclient", "ipykernel", "cloudpickle", "xlsxwriter"),
    "site": ("jupyterlite_core", "jupyterlab_server", "pip", "packaging", "platformdirs"),
}


class MissingExtra(ImportError):
    pass


def require_extra(extra: str, feature: str) -> None:
    """The advice never names Plopp to pip: on PyPI, `plopp` is another project."""
    if missing := [module for module in _MODULES[extra] if find_spec(module) is None]:
        listed = (line.partition(";") for line in requires("plopp-widget") or [])
        libraries = [f'"{name.strip()}"' for name, _, marker in listed if extra in marker]
        raise MissingExtra(
            f"{feature} needs the extra '{extra}', and {sys.executable} lacks "
            f"{', '.join(missing)}.\n"
            f'In a clone of Plopp:  python -m pip install ".[{extra}]"\n'
            f"Anywhere else:        python -m pip install {' '.join(libraries)}"
        )
