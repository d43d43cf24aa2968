"""An IPython extension for the site's kernel that limits how much one cell can print or display.

JupyterLite sends each piece of output to the page at once. An endless loop that prints would send
them faster than the page can draw them, and then no button would respond.
"""

from collections import deque
from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Any

from ..locales import say

# A piece is one display, or one call of `write`, of which `print(1)` makes two.
SHOWN_PIECES, SHOWN_CHARACTERS = 2000, 500_000
LAST_PIECES, LAST_CHARACTERS = 40, 2000  # of the rest, these pieces are shown when the cell ends
STOP_FACTOR = 200  # a cell is stopped once its output is this many times what can be shown


class EndlessOutput(BaseException):
    """Stops a cell. A student's `except Exception` does not catch it."""

    def _render_traceback_(self) -> list[str]:
        """IPython shows these lines instead of a traceback."""
        return [str(self)]


class OutputLimit:
    """Passes on the start of a cell's output and its end. `notify` shows a text to the student."""

    def __init__(self, notify: Callable[[str], object]) -> None:
        self._notify = notify
        self._pieces = self._characters = 0
        self._held: deque[Callable[[], object]] = deque(maxlen=LAST_PIECES)

    def write(self, send: Callable[[str], object], text: str) -> int:
        room = max(SHOWN_CHARACTERS - self._characters, LAST_CHARACTERS)
        if self._held:
            self._add(partial(send, text[-LAST_CHARACTERS:]), len(text))
        elif len(text) > room:
            self._add(partial(send, text[:room]), room)
            self._add(partial(send, text[room:][-LAST_CHARACTERS:]), len(text) - room)
        else:
            self._add(partial(send, text), len(text))
        return len(text)

    def display(self, send: Callable[..., object], *args: object, **kwargs: object) -> None:
        # A picture is cheaper to show than a text of the same length.
        self._add(partial(send, *args, **kwargs), len(str((args, kwargs))) // 20)

    def end_cell(self, *_: object) -> None:
        while self._held:
            self._held.popleft()()
        self._pieces = self._characters = 0

    def _add(self, show: Callable[[], object], characters: int) -> None:
        used = max(self._pieces / SHOWN_PIECES, self._characters / SHOWN_CHARACTERS)
        self._pieces += 1
        self._characters += characters
        if used < 1:
            show()
            return
        if not self._held:
            self._notify(f"\n{say('site_kernel.shortened')}\n")
        self._held.append(show)
        if used > STOP_FACTOR:
            self._pieces, self._characters = SHOWN_PIECES, 0
            raise EndlessOutput(say("site_kernel.stopped"))


def load_ipython_extension(shell: Any) -> None:
    kernel = import_module("pyodide_kernel")
    limit = OutputLimit(kernel.stderr_stream.write)
    for stream in kernel.stdout_stream, kernel.stderr_stream:
        stream.write = partial(limit.write, stream.write)
    for name in "publish", "clear_output":
        setattr(shell.display_pub, name, partial(limit.display, getattr(shell.display_pub, name)))
    for event in "pre_run_cell", "post_run_cell":  # a widget's callback prints between cells
        shell.events.register(event, limit.end_cell)
