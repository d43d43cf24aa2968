"""Compiling the expert's search in the background, so that nobody has to wait for it."""

import sys
import threading
from contextlib import suppress
from functools import cache
from importlib.util import find_spec

from ...fast import compiler
from ...game import Game
from .lookahead import Lookahead
from .search import best_plan
from .storage import shipped

_failed = threading.Event()


def is_ready() -> bool:
    """Whether the compiled search can be called without a wait. Never, without Numba."""
    return compiler.is_ready(best_plan)


def will_be_ready() -> bool:
    """Whether `warm_up` can help. It does not import Numba to find out."""
    if "numba" in sys.modules:
        return sys.modules["numba"] is not None and not _failed.is_set()
    return find_spec("numba") is not None and not _failed.is_set()


@cache
def warm_up() -> None:
    """Begin to compile, and return at once."""
    if will_be_ready() and not is_ready():
        with suppress(RuntimeError):  # there are no threads to be had
            threading.Thread(target=_compile, name="plopp-compiler", daemon=True).start()
            return
        _failed.set()


def _compile() -> None:
    try:
        Lookahead(Game(seed=0), shipped(False), 0, use_numba=True).quick_move()
    finally:
        if not is_ready():  # Numba is there, but broken or turned off
            _failed.set()
