"""Running a student's function safely, and saying how it did."""

import dis
import io
import sys
import traceback
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass
from html import escape
from itertools import islice
from types import FrameType
from typing import Any

from ..engine import svg
from ..engine.moves import Cell

MAX_LINES = 300_000  # that one call may run
_SPIN = bytes([dis.opmap["JUMP_BACKWARD"], 1])  # `while True: pass` reports no line in Python 3.11


@dataclass(frozen=True, repr=False)
class Feedback:
    """True if the answer is right. A notebook shows its message and its runways."""

    ok: bool
    message: str
    rows: Sequence[str] = ()
    expected: Collection[Cell] | None = None
    returned: Collection[Cell] | None = None

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        return "\n".join([self._headline, *self.rows])

    @property
    def _headline(self) -> str:
        return f"{'✓' if self.ok else '✗'} {self.message}"

    def _repr_html_(self) -> str:
        marks = {"Expected": self.expected, "Returned": self.returned}
        shown = {title: cells for title, cells in marks.items() if cells is not None} or {"": ()}
        figures = "".join(
            f"<div>{title}<br>"
            + svg.picture(
                *svg.size(self.rows), f"{title} {sorted(cells)}", svg.runway(self.rows, cells)
            )
            + "</div>"
            for title, cells in shown.items()
            if self.rows
        )
        edge = svg.PALETTE["tiers"]["teal" if self.ok else "orange"]
        return (
            f'<div class="tex2jax_ignore mathjax_ignore" style="border-left:4px solid {edge};'
            f'padding:4px 12px;max-width:46em">{escape(self._headline)}'
            f'<div style="display:flex;gap:24px">{figures}</div></div>'
        )


NOT_A_FUNCTION = Feedback(False, "Pass the function itself, without brackets after its name.")
NOT_ANSWERED = Feedback(False, "Not answered yet. Put your answer in place of the three dots.")


class Crash(Exception):
    """The student's function raised or did not end. Its text goes on from "the call"."""


class _Endless(BaseException):
    """Not an Exception, so that a student's `except Exception` lets it pass."""


def run(function: Callable[..., Any], *arguments: object) -> Any:
    """Call the function with a limit on the lines that it runs, and without its prints."""
    lines = 0

    def count(frame: FrameType, event: str, _: object) -> Any:
        nonlocal lines
        lines += 1
        if event == "call" and _SPIN in frame.f_code.co_code:
            frame.f_trace_opcodes = True
        if lines > MAX_LINES:
            raise _Endless
        return count

    before = sys.gettrace()
    try:
        with redirect_stdout(io.StringIO()):
            sys.settrace(count)
            try:
                result = function(*arguments)
                return list(islice(result, 10_000)) if isinstance(result, Iterator) else result
            finally:
                sys.settrace(before)
    except (_Endless, RecursionError):
        raise Crash("never ends. Does it come back to something that it has done?") from None
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)[1:]
        place = f" in the line `{frames[-1].line}`" if frames and frames[-1].line else ""
        raise Crash(f"raises {type(error).__name__}: {error}{place}.") from None
