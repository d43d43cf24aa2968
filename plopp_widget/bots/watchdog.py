"""Naming a bot that does not return.

Nothing can safely stop a function inside its own process, so this only tells who is stuck. A league
plays in other processes, and does stop them.
"""

import os
import sys
import threading
import time
import warnings
from contextlib import suppress
from functools import cache
from types import TracebackType

from ..game import Game

PATIENCE = 10.0  # seconds after which a bot is named
SUSPECT = 1.0  # seconds after which an interrupt names the bot that it finds thinking

_PREPARERS = "importlib._bootstrap", "_frozen_importlib", "numba.core.dispatcher"
_thinking: set["watched"] = set()


class watched:
    """`with watched(name, game):` warns if the bot inside takes long. `game` is what it faces."""

    def __init__(self, name: str, game: Game | None = None) -> None:
        self.name, self.game = name, game

    def __enter__(self) -> None:
        _start_watchman(os.getpid())
        self.began, self.thread = time.monotonic(), threading.get_ident()
        _thinking.add(self)

    def __exit__(self, kind: object, error: object, trace: TracebackType | None) -> None:
        _thinking.discard(self)
        if isinstance(error, KeyboardInterrupt) and self.seconds() >= SUSPECT:
            self.warn("The interrupt found it there.")

    def seconds(self) -> float:
        return time.monotonic() - self.began

    def warn(self, advice: str) -> None:
        where = f" in Game({self.game.share_code()!r})" if self.game else ""
        waited = f"The bot {self.name!r} has not moved for {self.seconds():.0f} s{where}."
        warnings.warn(f"{waited} {advice}", stacklevel=1)


def is_preparing(thread: int, folder: str | None = None) -> bool:
    """Whether the thread is in an import or in Numba's compiler, and not in a file of `folder`."""
    frame = sys._current_frames().get(thread)  # noqa: SLF001 (documented, for debuggers)
    while frame and os.path.dirname(frame.f_code.co_filename) != folder:
        if frame.f_globals.get("__name__") in _PREPARERS:
            return True
        frame = frame.f_back
    return False


@cache
def _start_watchman(process: int) -> None:
    """Once in each process, since a forked one inherits no threads."""
    with suppress(RuntimeError):  # Python in a browser has no threads
        threading.Thread(target=_watch, name="plopp-watchman", daemon=True).start()


def _watch() -> None:
    while True:
        time.sleep(0.5)
        for call in _thinking.copy():
            if is_preparing(call.thread):
                call.began = time.monotonic()
            elif call.seconds() >= PATIENCE:
                _thinking.discard(call)
                with suppress(Warning):  # a filter may turn it into an error
                    call.warn("If it is stuck, interrupt it. league() has a time limit.")
