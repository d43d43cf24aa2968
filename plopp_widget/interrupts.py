"""Holding Ctrl-C back where it would do harm: inside Numba, or halfway through an import."""

import _signal  # type: ignore[import-not-found]  # `signal` without its slow conversions to enums
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


@contextmanager
def undisturbed() -> Iterator[None]:
    """An interrupt inside the block takes effect when the block ends."""
    handler = _signal.getsignal(_signal.SIGINT)
    if not callable(handler) or threading.current_thread() is not threading.main_thread():
        yield
        return
    held: list[Any] = []
    _signal.signal(_signal.SIGINT, lambda *details: held.append(details))
    try:
        yield
    finally:
        _signal.signal(_signal.SIGINT, handler)
        if held:
            handler(*held[0])
