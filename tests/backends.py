"""Blocks in which games are played in another way than the tests' usual one, which is compiled."""

import warnings
from contextlib import ExitStack, contextmanager
from unittest import mock

from plopp_widget.batch import backends
from plopp_widget.fast import compiler


@contextmanager
def without_numba():
    """The code on bitboards runs as plain Python."""
    with ExitStack() as stack:
        stack.enter_context(warnings.catch_warnings())
        warnings.filterwarnings("ignore", "Playing in plain Python")
        stack.enter_context(mock.patch.object(compiler, "_numba_is_broken", True))
        for unit in backends.all_units():
            stack.enter_context(mock.patch.object(unit, "_compiled", {}))
        yield


def in_engine():
    """Batches that are made in this block play in the plain engine."""
    return mock.patch.object(backends, "_uses_bitboards", lambda *_: False)
