"""A block in which all marked code runs as plain Python, as it does where Numba is missing."""

from contextlib import contextmanager
from unittest import mock

from plopp_widget.fast import compiler


@contextmanager
def without_numba():
    compiler.compiled.cache_clear()
    try:
        with mock.patch.object(compiler, "_backend", lambda: None):
            yield
    finally:
        compiler.compiled.cache_clear()
