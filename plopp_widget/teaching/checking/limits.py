"""Call a student's function with limits, and capture what it prints.

The limits are enforced by a trace function (`sys.settrace`), so they act between two lines of
Python. They protect against mistakes such as an endless loop. They are not a sandbox.

Counting lines and nested calls gives the same verdict on every device. Two more limits end a loop
that would need minutes or gigabytes to use up its lines: one on values that keep growing, and as
a last resort one on time, which is longer on a slower device.
"""

import dis
import inspect
import io
import math
import sys
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import redirect_stdout
from functools import cache
from itertools import islice
from time import perf_counter, process_time
from types import CodeType, FrameType, TracebackType
from typing import Any, NamedTuple

from ...locales import grouped, say
from .sizes import measure

MAX_LINES = 300_000  # the default for one call
# The limits on time and size are multiples of a budget, which is counted in lines. For each line
# of it, a number may have one digit, and the call may use this much memory and time:
BYTES_PER_LINE = 100
SECONDS_PER_LINE = 5e-6  # or the time of TRACE_CALLS_PER_LINE calls of the trace function, if more
TRACE_CALLS_PER_LINE = 6
MIN_BUDGET = 100_000
INSPECTION_SECONDS = 0.002, 0.05  # the least and the most between two looks at size and time
MAX_DEPTH = 300  # well below Python's recursion limit, at which the trace function would fail too
MAX_PRINTED = 10_000  # characters
MAX_YIELDED = 100_000  # items that are taken from a returned iterator
_JUMP_TO_ITSELF = bytes([dis.opmap["JUMP_BACKWARD"], 1])  # the bytecode of `while True: pass`

TraceCallback = Callable[[FrameType, str], object]


class CallResult(NamedTuple):
    """What happened in one call. `failure` continues a sentence that begins with the call."""

    value: Any
    failure: str = ""  # such as "raises IndexError.", if the function did not return
    printed: str = ""
    exceeded: str = ""  # the limit that stopped it: "lines", "depth", "digits", "bytes" or "time"
    lines: int = 0
    budget: int = 0  # the smallest budget that has the time and size that the call took
    called: Mapping[CodeType, str] = {}  # each function that ran, with the name of its module


def call_with_limits(
    function: Callable[..., Any],
    *arguments: object,
    max_lines: int = MAX_LINES,
    budget: int = 0,
    on_trace: TraceCallback | None = None,
) -> CallResult:
    """Call the function, and pass each trace event to `on_trace(frame, event)`.

    If the function returns an iterator, that is turned into a list under the same limits. The
    time that `on_trace` takes does not count. The budget is at least `max_lines`.
    """
    limiter, previous_trace = _Limiter(max_lines, budget, on_trace), sys.gettrace()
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
        except BaseException as error:
            if isinstance(error, KeyboardInterrupt) and not _raised_by_answer(error.__traceback__):
                raise
            failure = _describe_error(error)
    if limiter.exceeded:
        failure = say(
            f"check.stopped_{limiter.exceeded}",
            lines=max_lines,
            depth=MAX_DEPTH,
            digits=grouped(limiter.budget),
            megabytes=limiter.budget * BYTES_PER_LINE // 1_000_000,
        )
    counts = limiter.lines, limiter.used_budget()
    return CallResult(value, failure, output.getvalue(), limiter.exceeded, *counts, limiter.called)


def _raised_by_answer(trace: TracebackType | None) -> bool:
    """Whether an error comes from a `raise` in the answer's file, and so not from Ctrl+C."""
    frames = [frame for frame, _ in traceback.walk_tb(trace)][1:]
    while trace and trace.tb_next:
        trace = trace.tb_next
    if not trace or not frames or frames[0].f_globals is not trace.tb_frame.f_globals:
        return False
    return trace.tb_frame.f_code.co_code[trace.tb_lasti] == dis.opmap["RAISE_VARARGS"]


def _describe_error(error: BaseException) -> str:
    """Name the error, and quote the last line of the traceback that is in the student's file."""
    try:
        summary = f"{type(error).__name__}: {error!s:.300}".removesuffix(": ").rstrip(".")
    except Exception:  # such as a KeyError for a number with more digits than Python will print
        summary = type(error).__name__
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
    """Counts the lines and nested calls of one call, and now and then looks at size and time."""

    def __init__(self, max_lines: int, budget: int, on_trace: TraceCallback | None) -> None:
        self.max_lines, self.on_trace = max_lines, on_trace
        self.budget = max(budget, max_lines, MIN_BUDGET)
        self.lines = self.depth = 0
        self.running, self.importing = True, False
        self.exceeded = ""
        self.called: dict[CodeType, str] = {}
        self.largest = 0  # the greatest size so far, in lines of the budget
        self.first_sizes: dict[str, int] = {}  # the first that were over 1 % of the budget
        self.clock = _Clock()

    def trace(self, frame: FrameType, event: str, argument: object) -> Any:
        if event == "call":
            if self.importing or frame.f_code in _UNTRACED:
                return None
            if frame.f_code.co_name == "_find_and_load":  # importlib starts to load a module
                self.importing = True
                self.clock.stop()
                return self._trace_import
            self._enter(frame)
        elif event == "return":
            self.depth -= 1
        self.lines += 1
        if self.lines > self.max_lines:
            self.exceeded = self.exceeded or "lines"
        elif perf_counter() > self.clock.next_reading and not self.exceeded:
            self.clock.stop()
            self.exceeded = self._overgrown(frame, argument) or self._overdue()
            self.clock.start()
        if self.exceeded:
            raise _LimitExceeded(self, frame)
        if self.on_trace:
            before = perf_counter()
            self.on_trace(frame, event)
            self.clock.excused += perf_counter() - before
        return self.trace

    def used_budget(self) -> int:
        seconds = self.clock.seconds  # a short call is not worth measuring the device for
        return max(self.largest, int(seconds / _seconds_per_line()) if seconds > 0.02 else 0)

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
            self.clock.start()
        return self._trace_import

    def _overgrown(self, frame: FrameType, returned: object) -> str:
        """The limit on size that is exceeded, if any. Values that were made large at once pass."""
        size = measure(frame, returned)
        for limit, lines in ("digits", size.digits), ("bytes", size.bytes // BYTES_PER_LINE):
            self.largest = max(self.largest, lines)
            if lines > self.budget / 100:
                first = self.first_sizes.setdefault(limit, lines)
                if lines > max(self.budget, 3 * first):
                    return limit
        return ""

    def _overdue(self) -> str:
        """The longest pause is forgiven, since the device may have been asleep."""
        used = (self.clock.seconds - self.clock.longest) / self.budget
        if used <= SECONDS_PER_LINE or used <= _seconds_per_line():
            return ""
        _seconds_per_line.cache_clear()  # the device may have become slower
        return "time" if used > _seconds_per_line() else ""


class _Clock:
    """A stopwatch for processor time, which is fair on a busy machine.

    In a browser, `process_time` is the wall clock, and may tick only once in a millisecond.
    """

    def __init__(self) -> None:
        self.seconds = self.longest = 0.0  # in all, and between one start and stop
        self.stopped = math.inf
        self.start()

    def start(self) -> None:
        self.started, self.excused, now = process_time(), 0.0, perf_counter()
        # Wait longer after a costly inspection, so that most of the time goes to the call.
        shortest, longest = INSPECTION_SECONDS
        self.next_reading = now + max(shortest, min(4 * (now - self.stopped), longest))

    def stop(self) -> None:
        seconds = max(process_time() - self.started - self.excused, 0)
        self.seconds, self.longest = self.seconds + seconds, max(self.longest, seconds)
        self.stopped = perf_counter()


@cache
def _seconds_per_line() -> float:
    """The time for each line of a budget on this device, from 20 ms of calling a trace function."""
    limiter, frame = _Limiter(sys.maxsize, 0, None), inspect.currentframe()
    limiter.clock.next_reading = math.inf
    assert frame
    start = perf_counter()
    while (seconds := perf_counter() - start) < 0.02 or limiter.lines < 1000:
        for _ in range(100):
            limiter.trace(frame, "line", None)
    return max(SECONDS_PER_LINE, TRACE_CALLS_PER_LINE * seconds / limiter.lines)
