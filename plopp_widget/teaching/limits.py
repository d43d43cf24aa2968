"""Call a student's function with limits on its lines, time and depth, and capture what it prints.

The limits are enforced by a trace function (`sys.settrace`), so they act between two lines of
Python. They protect against mistakes such as an endless loop. They are not a sandbox.
"""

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

MAX_LINES = 300_000  # the default for one call
# The time limit ends a loop whose lines are slow, such as one that searches a growing list.
SECONDS_PER_LINE = 5e-6
MAX_DEPTH = 300  # well below Python's recursion limit, at which the trace function would fail too
MAX_PRINTED = 10_000  # characters
MAX_YIELDED = 100_000  # items that are taken from a returned iterator
_JUMP_TO_ITSELF = bytes([dis.opmap["JUMP_BACKWARD"], 1])  # the bytecode of `while True: pass`

TraceCallback = Callable[[FrameType, str], object]


class CallResult(NamedTuple):
    """What happened in one call. `failure` continues a sentence that begins with the call."""

    value: Any
    failure: str  # such as "raises IndexError.", or "" if the function returned
    printed: str
    exceeded: str  # the limit that stopped the call: "lines", "time", "depth", or "" for none
    lines: int
    called: dict[CodeType, str]  # each function that ran, with the name of its module


def call_with_limits(
    function: Callable[..., Any],
    *arguments: object,
    max_lines: int = MAX_LINES,
    on_trace: TraceCallback | None = None,
) -> CallResult:
    """Call the function, and pass each trace event to `on_trace(frame, event)`.

    If the function returns an iterator, that is turned into a list under the same limits.
    """
    limiter, previous_trace = _Limiter(max_lines, on_trace), sys.gettrace()
    value, failure = None, ""
    with redirect_stdout(_CappedOutput()) as output:
        try:
            sys.settrace(limiter.trace)
            try:
                value = function(*arguments)
                if isinstance(value, Iterator):
                    value = list(islice(value, MAX_YIELDED))
            finally:
                limiter.running = False
                sys.settrace(previous_trace)
        except (Exception, SystemExit, _LimitExceeded) as error:
            failure = _describe_error(error)
    if limiter.exceeded:
        failure = say(f"check.stopped_{limiter.exceeded}", lines=max_lines, depth=MAX_DEPTH)
    printed = output.getvalue()
    return CallResult(value, failure, printed, limiter.exceeded, limiter.lines, limiter.called)


def _describe_error(error: BaseException) -> str:
    """Name the error, and quote the last line of the traceback that is in the student's file."""
    summary = f"{type(error).__name__}: {error!s:.300}".removesuffix(": ").rstrip(".")
    frames = traceback.extract_tb(error.__traceback__)[1:]
    lines = [frame.line for frame in frames if frame.filename == frames[0].filename and frame.line]
    if lines:
        return say("check.raises_in_line", error=summary, line=lines[-1][:200])
    return say("check.raises", error=summary)


class _CappedOutput(io.StringIO):
    def write(self, text: str) -> int:
        super().write(text[: max(MAX_PRINTED - self.tell(), 0)])
        return len(text)


class _LimitExceeded(BaseException):
    """Raised by the trace function to stop the call, even inside `try` with a bare `except:`.

    Python turns tracing off when a trace function raises. If the student's code swallows this
    exception, the exception is freed, and `__del__` turns tracing on again. The next line then
    raises once more, and so on until a line lies outside every `try`.
    """

    def __init__(self, limiter: "_Limiter", frame: FrameType) -> None:
        self.limiter, self.frame = limiter, frame

    def __del__(self) -> None:
        if self.limiter.running:
            self.frame.f_trace = self.limiter.trace
            sys.settrace(self.limiter.trace)


_UNTRACED = _LimitExceeded.__del__.__code__, _CappedOutput.write.__code__


class _Limiter:
    """Counts the lines, nested calls and processor time of one call."""

    def __init__(self, max_lines: int, on_trace: TraceCallback | None) -> None:
        self.max_lines, self.on_trace = max_lines, on_trace
        self.lines = self.depth = 0
        self.running, self.importing = True, False
        self.exceeded = ""
        self.called: dict[CodeType, str] = {}
        self._start_clock()

    def trace(self, frame: FrameType, event: str, _: object) -> Any:
        if event == "call":
            if self.importing or frame.f_code in _UNTRACED:
                return None
            if frame.f_code.co_name == "_find_and_load":  # importlib starts to load a module
                self.importing = True
                return self._trace_import
            self._enter(frame)
        elif event == "return":
            self.depth -= 1
        self.lines += 1
        if self.lines > self.max_lines:
            self.exceeded = self.exceeded or "lines"
        elif self.lines % 16 == 0 and self._out_of_time():
            self.exceeded = self.exceeded or "time"
        if self.exceeded:
            raise _LimitExceeded(self, frame)
        if self.on_trace:
            self.on_trace(frame, event)
        return self.trace

    def _enter(self, frame: FrameType) -> None:
        self.called[frame.f_code] = frame.f_globals.get("__name__", "")
        self.depth += 1
        if self.depth > MAX_DEPTH:
            self.exceeded = self.exceeded or "depth"
        # Python 3.11 sends no line events for `while True: pass`, so count its opcodes instead.
        if sys.version_info < (3, 12) and _JUMP_TO_ITSELF in frame.f_code.co_code:
            frame.f_trace_opcodes = True

    def _trace_import(self, _: FrameType, event: str, __: object) -> Any:
        """Suspend the limits during an import, which is slow and must not be left half done."""
        if event == "return":
            self.importing = False
            self._start_clock()
        return self._trace_import

    def _start_clock(self) -> None:
        seconds = self.max_lines * SECONDS_PER_LINE
        self.wall_deadline, self.cpu_deadline = perf_counter() + seconds, process_time() + seconds

    def _out_of_time(self) -> bool:
        # Processor time decides, because it is fair on a busy machine. The wall clock is read
        # first, because reading it is much cheaper.
        return perf_counter() > self.wall_deadline and process_time() > self.cpu_deadline
