"""Postpone Ctrl+C in code that must not be left half done, such as compiling or an import."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Postpone an interrupt that arrives inside the block until the block ends.

    This does nothing outside the main thread, since Python interrupts only that one. It also does
    nothing if the signal has no handler in Python.
    """
    handler = signal.getsignal(signal.SIGINT)
    if not callable(handler) or threading.current_thread() is not threading.main_thread():
        yield
        return
    postponed: list[Any] = []  # the handler's arguments for each interrupt
    signal.signal(signal.SIGINT, lambda *arguments: postponed.append(arguments))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
        if postponed:
            handler(*postponed[0])
