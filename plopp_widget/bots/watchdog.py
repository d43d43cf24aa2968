"""Warn about a bot that takes very long for a move.

A function cannot be stopped safely from inside its own process, so the bot is only named. A league
runs its bots in other processes, and does stop them.
"""

import os
import sys
import threading
import time
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache

from ..game import Game
from ..locales import say

WARN_AFTER_SECONDS = 10.0
WARN_AT_INTERRUPT_AFTER_SECONDS = 1.0

# The code in which a thread imports or compiles. Time spent there does not count against a bot,
# here or in a league. Each entry is a module and a function in it, or None for all its functions.
PREPARING_CODE: set[tuple[str, str | None]] = {
    ("importlib._bootstrap", None),
    ("_frozen_importlib", None),
    ("numba.core.dispatcher", None),
    ("plopp_widget.fast.compiler", "_wait_for_compiler"),
}


@dataclass(eq=False)
class _BotCall:
    name: str
    game: Game | None
    thread: int
    started: float

    @property
    def seconds(self) -> float:
        return time.monotonic() - self.started

    def warn(self, advice: str) -> None:
        values = {"name": repr(self.name), "seconds": round(self.seconds), "advice": advice}
        if self.game is None:
            message = say("bots.no_move", None, **values)
        else:
            message = say("bots.no_move_in", None, code=repr(self.game.share_code()), **values)
        warnings.warn(message, stacklevel=1)


_running_calls: set[_BotCall] = set()


@contextmanager
def watched(name: str, game: Game | None = None) -> Iterator[None]:
    """Warn if the block takes long. In it, the bot `name` chooses its move in `game`."""
    _start_watchdog(os.getpid())
    call = _BotCall(name, game, threading.get_ident(), time.monotonic())
    try:
        _running_calls.add(call)
        yield
    except KeyboardInterrupt:
        if call.seconds >= WARN_AT_INTERRUPT_AFTER_SECONDS:
            call.warn(say("bots.was_interrupted"))
        raise
    finally:
        _running_calls.discard(call)


def is_preparing(thread: int, bot_folder: str | None = None) -> bool:
    """Whether a thread is importing a library or compiling, and not running a bot's own code.

    Code in a file of `bot_folder` is a bot's own, even while that file is being imported.
    """
    frame = sys._current_frames().get(thread)  # noqa: SLF001 (documented despite its underscore)
    while frame and os.path.dirname(frame.f_code.co_filename) != bot_folder:
        module, function = frame.f_globals.get("__name__"), frame.f_code.co_name
        if (module, None) in PREPARING_CODE or (module, function) in PREPARING_CODE:
            return True
        frame = frame.f_back
    return False


@cache
def _start_watchdog(pid: int) -> None:
    """Start the thread once for each `pid`, because a forked process inherits no threads."""
    with suppress(RuntimeError):  # Python in a browser has no threads
        threading.Thread(target=_warn_of_slow_calls, name="plopp-watchdog", daemon=True).start()


def _warn_of_slow_calls() -> None:
    while True:
        time.sleep(0.5)
        for call in _running_calls.copy():
            if is_preparing(call.thread):
                call.started = time.monotonic()
            elif call.seconds >= WARN_AFTER_SECONDS:
                _running_calls.discard(call)  # one warning is enough
                with suppress(Warning):  # a warnings filter may turn it into an exception
                    call.warn(say("bots.may_be_stuck"))
