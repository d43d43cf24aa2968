"""Starting, limiting and ending the child processes of leagues, grading and rooms."""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from numbers import Real
from pathlib import Path
from typing import Any

from .engine.checks import shown
from .locales import say

# SIGHUP is sent when the terminal is closed. Windows does not have it.
_TERMINATION_SIGNALS = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP")]


def time_limit(name: str, seconds: float, most: int) -> float:
    """Check the argument `name`, which is a time limit, and return it as a float."""
    is_number = isinstance(seconds, Real) and not isinstance(seconds, bool)
    if is_number and 0 < seconds <= most:
        return float(seconds)
    error = ValueError if is_number else TypeError
    raise error(say("checks.seconds", name=name, most=most, value=shown(seconds)))


def start_python(
    program: str, start_new_session: bool = True, **options: Any
) -> "subprocess.Popen[bytes]":
    """Run Python code, by default in a session of its own, which Ctrl+C does not reach.

    It imports nothing from the current folder. `options` are those of `Popen`.
    """
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW
    command = [sys.executable, "-P", "-c", program]
    return subprocess.Popen(
        command, start_new_session=start_new_session, creationflags=flags, **options
    )


def program_for(module: str) -> str:
    """The code that calls `main()` in one of Plopp's modules, even if Plopp is not installed."""
    root = str(Path(__file__).parents[1])
    return f"import sys; sys.path.append({root!r}); from {module} import main; main()"


def kill_process_tree(pid: int) -> None:
    """Kill a process that was started in a new session, and all processes that it has started."""
    import psutil  # not at the top, since Python in a browser does not have it

    with suppress(psutil.Error):
        for descendant in psutil.Process(pid).children(recursive=True):
            with suppress(psutil.Error):
                descendant.kill()
    if sys.platform != "win32":
        # A process whose parent has died is no descendant any more, but it is still in the group.
        with suppress(OSError):
            os.killpg(pid, signal.SIGKILL)
    with suppress(psutil.Error):
        psutil.Process(pid).kill()


@contextmanager
def clean_up_before_termination() -> Iterator[None]:
    """On SIGTERM or SIGHUP, run the block's `finally` and `with` clauses before the process ends.

    By default, these signals end Python at once, which leaves its children and temporary folders
    behind. A signal that the program handles or ignores itself is left alone.
    """
    received: list[int] = []

    def leave_block(number: int, frame: object) -> None:
        received.append(number)
        if len(received) == 1:  # a second signal must not cut the clean-up short
            raise SystemExit(128 + number)

    handled = [each for each in _TERMINATION_SIGNALS if signal.getsignal(each) == signal.SIG_DFL]
    if threading.current_thread() is not threading.main_thread():
        handled = []  # Python lets only the main thread set a handler
    try:
        for each in handled:
            signal.signal(each, leave_block)
        yield
    finally:
        for each in handled:
            signal.signal(each, signal.SIG_DFL)
        if received:
            signal.raise_signal(received[0])
