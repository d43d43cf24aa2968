"""Calling a student's function, which may raise, print or never end."""

import dis
import io
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from itertools import islice
from types import FrameType
from typing import Any, NamedTuple

MAX_LINES = 300_000  # that one call may run
MAX_DEPTH = 300  # well below Python's own limit, at which tracing would fail too
_SPIN = bytes([dis.opmap["JUMP_BACKWARD"], 1])  # `while True: pass` reports no line in Python 3.11
_SLOW = f"never ends, or is far too slow: it is stopped after {MAX_LINES:,} lines. "
_DEEP = "never ends: it calls itself deeper and deeper. "
_WHY = "Does it come back to something that it has done?"


class Call(NamedTuple):
    result: Any
    crash: str  # empty, or the rest of a sentence that begins "The call"
    printed: str


class _Stop(BaseException):
    """Raising it turns tracing off. If a bare `except:` swallows it, its end turns that on again.

    The next line then raises once more, until one lies outside every `try`.
    """

    def __init__(self, limit: "_Limit", frame: FrameType) -> None:
        self.limit, self.frame = limit, frame

    def __del__(self) -> None:
        if self.limit.running:
            self.frame.f_trace = self.limit.count
            sys.settrace(self.limit.count)


class _Limit:
    def __init__(self) -> None:
        self.lines, self.depth, self.running, self.verdict = 0, 0, True, ""

    def count(self, frame: FrameType, event: str, _: object) -> Any:
        if frame.f_code is _Stop.__del__.__code__:
            return None
        self.lines += 1
        self.depth += (event == "call") - (event == "return")
        if event == "call" and _SPIN in frame.f_code.co_code:
            frame.f_trace_opcodes = True
        if self.verdict or self.lines > MAX_LINES or self.depth > MAX_DEPTH:
            self.verdict = self.verdict or (_DEEP if self.depth > MAX_DEPTH else _SLOW) + _WHY
            raise _Stop(self, frame)
        return self.count


def call(function: Callable[..., Any], *arguments: object) -> Call:
    limit, before, result, crash = _Limit(), sys.gettrace(), None, ""
    with redirect_stdout(io.StringIO()) as output:
        try:
            sys.settrace(limit.count)
            try:
                result = function(*arguments)
                result = list(islice(result, 10_000)) if isinstance(result, Iterator) else result
            finally:
                limit.running = False
                sys.settrace(before)
        except (Exception, SystemExit, _Stop) as error:
            frames = traceback.extract_tb(error.__traceback__)[1:]
            place = f" in the line `{frames[-1].line}`" if frames and frames[-1].line else ""
            crash = f"raises {type(error).__name__}: {error}{place}."
    return Call(result, limit.verdict or crash, output.getvalue())
