"""Clear errors for missing libraries: an extra is not installed, or the site's Python lacks one."""

import sys
from collections.abc import Callable
from functools import wraps
from importlib import import_module
from importlib.util import find_spec
from inspect import isfunction
from typing import Any, ParamSpec, TypeVar

from .locales import say

P = ParamSpec("P")
T = TypeVar("T")

_IN_BROWSER = sys.platform == "emscripten"
# For each extra, the modules that must be importable.
_MODULES = {
    "jupyter": ("jupyter_client", "ipykernel", "cloudpickle", "xlsxwriter"),
    "site": ("jupyterlite_core", "jupyterlab_server", "pip", "packaging"),
}


class MissingExtra(ImportError):
    """A feature needs an extra that is not installed."""


class NotInBrowser(ImportError):
    """A feature needs a library that Python in the browser does not have."""

    def _render_traceback_(self) -> list[str]:
        """IPython shows these lines instead of a traceback."""
        return [str(self)]


def require_extra(extra: str, feature: str) -> None:
    """Raise `MissingExtra`, with the commands that install it, unless the extra is installed."""
    if missing := [module for module in _MODULES[extra] if find_spec(module) is None]:
        from importlib.metadata import requires  # At the top, it would slow `import plopp_widget`.

        requirements = (line.partition(";") for line in requires("plopp-widget") or [])
        libraries = [f'"{name.strip()}"' for name, _, marker in requirements if extra in marker]
        # Neither command has pip fetch Plopp by name, because `plopp` on PyPI is another project.
        raise MissingExtra(
            f"{feature} needs the extra '{extra}', and {sys.executable} lacks "
            f"{', '.join(missing)}.\n"
            f'In a clone of Plopp:  python -m pip install ".[{extra}]"\n'
            f"Anywhere else:        python -m pip install {' '.join(libraries)}",
            name=missing[0],
        )


def explain_in_browser(function: Callable[P, T]) -> Callable[P, T]:
    """In a browser, make `function` raise `NotInBrowser` when it fails to import a library.

    Decorate each public method that imports a library which the site lacks. The functions that
    `plopp_widget` imports on first use need no decorator, since `import_public` applies it.
    """

    @wraps(function)
    def wrapper(*args: P.args, **kwargs: P.kwargs) -> T:
        try:
            return function(*args, **kwargs)
        except ImportError as error:
            if not (module := error.name or getattr(error.__cause__, "name", None)):
                raise
            library = module.partition(".")[0]
            message = say("checks.not_in_browser", name=function.__name__, library=library)
            raise NotInBrowser(message, name=library) from None

    return wrapper if _IN_BROWSER else function


def import_public(module: str, name: str) -> Any:
    """Import a public name from its module.

    In a browser, a name whose module cannot be imported becomes a function that tries the import
    again when it is called. So `import *` works, and only a call raises `NotInBrowser`.
    """

    def deferred(*args: Any, **kwargs: Any) -> Any:
        return getattr(import_module(module, __package__), name)(*args, **kwargs)

    try:
        value = getattr(import_module(module, __package__), name)
    except ImportError:
        if not _IN_BROWSER:
            raise
        deferred.__name__, value = name, deferred
    return explain_in_browser(value) if isfunction(value) else value
