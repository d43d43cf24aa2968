"""Compiling the expert's search in the background, so that a table never waits for it."""

from ...fast.compiler import has_numba
from .search import SEARCH


def is_ready() -> bool:
    return SEARCH.is_compiled


will_be_ready = has_numba
warm_up = SEARCH.compile_in_background
