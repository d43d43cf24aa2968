"""Calling a student's function, which may raise, print or never end. This is no sandbox."""

import dis
import io
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from itertools import islice
from time import perf_counter, process_time
from types import CodeType, FrameType
from typing import Any, NamedTuple

from ..locales import say

MAX_LINES = 300_000  # that one call may run, unless its exercise says otherwise
SECONDS_PER_LINE = 5e-6  # ends a loop whose lines get slower, as when they search a growing list
MAX_DEPTH = 300  # well below Python's own limit, at which tracing would fail too
MAX_PRINTED = 10_000  # characters
MAX_YIELDED = 100_000
_SPIN = bytes([dis.opmap["JUMP_BACKWARD"], 1])  # `while True: pass` reports no line in Python 3.11

Watcher = Callable[[FrameType, str], object]


class Call(NamedTuple):
    result: Any
    crash: str  # empty, or the rest of a sentence that begins with the call
    printed: str
    stopped: str  # empty, or why the guard ended the call: "lines", "time" or "depth"
    lines: int
    entered: dict[CodeType, str]  # the functions that ran, each with the name of its module


def call(
    function: Callable[..., Any],
    *arguments: object,
    max_lines: int = MAX_LINES,
    watch: Watcher | None = None,
) -> Call:
    """Call the function within limits. `watch(frame, event)` sees each event that is traced."""
    limit, before, result, crash = _Limit(max_lines, watch), sys.gettrace(), None, ""
    with redirect_stdout(_Output()) as output:
        try:
            sys.settrace(limit.count)
            try:
                result = function(*arguments)
                if isinstance(result, Iterator):
                    result = list(islice(result, MAX_YIELDED))
            finally:
                limit.running = False
                sys.settrace(before)
        except (Exception, SystemExit, _Stop) as error:
            crash = _described(error)
    if limit.exceeded:
        crash = say(f"check.stopped_{limit.exceeded}", lines=max_lines, depth=MAX_DEPTH)
    return Call(result, crash, output.getvalue(), limit.exceeded, limit.lines, limit.entered)


def _described(error: BaseException) -> str:
    """The error, with the last line that the student wrote on the way to it."""
    what = f"{type(error).__name__}: {error!s:.300}".removesuffix(": ").rstrip(".")
    frames = traceback.extract_tb(error.__traceback__)[1:]
    lines = [frame.line for frame in frames if frame.filename == frames[0].filename and frame.line]
    if lines:
        return say("check.raises_in_line", error=what, line=lines[-1][:200])
    return say("check.raises", error=what)


class _Output(io.StringIO):
    def write(self, text: str) -> int:
        super().write(text[: max(MAX_PRINTED - self.tell(), 0)])
        return len(text)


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


_OWN_CODE = _Stop.__del__.__code__, _Output.write.__code__


class _Limit:
    """A trace function that counts lines, nested calls and processor time."""

    def __init__(self, max_lines: int, watch: Watcher | None) -> None:
        self.max_lines, self.watch = max_lines, watch
        self.lines, self.depth, self.running, self.exceeded = 0, 0, True, ""
        self.entered: dict[CodeType, str] = {}
        self.importing: FrameType | None = None
        self._start_clock()

    def count(self, frame: FrameType, event: str, _: object) -> Any:
        if event == "call":
            if self.importing or frame.f_code in _OWN_CODE:
                return None
            if frame.f_code.co_name == "_find_and_load":
                self.importing = frame
                return self._await_import
            self._enter(frame)
        elif event == "return":
            self.depth -= 1
        self.lines += 1
        if self.lines > self.max_lines:
            self.exceeded = self.exceeded or "lines"
        elif not self.lines % 16 and self._out_of_time():
            self.exceeded = self.exceeded or "time"
        if self.exceeded:
            raise _Stop(self, frame)
        if self.watch:
            self.watch(frame, event)
        return self.count

    def _enter(self, frame: FrameType) -> None:
        self.entered[frame.f_code] = frame.f_globals.get("__name__", "")
        self.depth += 1
        if self.depth > MAX_DEPTH:
            self.exceeded = self.exceeded or "depth"
        if sys.version_info < (3, 12) and _SPIN in frame.f_code.co_code:
            frame.f_trace_opcodes = True

    def _await_import(self, _: FrameType, event: str, __: object) -> Any:
        """A first import is long, is not the student's work, and must not be left half done."""
        if event == "return":
            self.importing = None
            self._start_clock()
        return self._await_import

    def _start_clock(self) -> None:
        seconds = self.max_lines * SECONDS_PER_LINE
        self.wall_deadline, self.deadline = perf_counter() + seconds, process_time() + seconds

    def _out_of_time(self) -> bool:
        """The wall clock is cheap to read. Processor time is fair on a busy machine."""
        return perf_counter() > self.wall_deadline and process_time() > self.deadline
