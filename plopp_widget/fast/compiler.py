"""Code that runs as plain Python at first, and is compiled by Numba once that pays.

`@jit` and `@jit_inline` only mark a function, which stays plain Python. Other code calls marked
code through the entry points of a `CompileUnit`. The unit counts the time that they take in plain
Python, and compiles them when that has become more than compiling takes. So a small job never waits
for the compiler, and does not even import Numba.

Both ways give the same results, as long as integers stay within 63 bits and a matrix is indexed as
`rows[i][j]`. This module imports no NumPy, which a table in a browser may not have yet.
"""

import atexit
import math
import os
import sys
import threading
import time
import warnings
from collections.abc import Callable
from functools import cache, wraps
from importlib.util import find_spec
from typing import Annotated, Any, NamedTuple, TypeVar, cast

from ..interrupts import uninterrupted
from ..locales import say

Function = Callable[..., Any]
F = TypeVar("F", bound=Function)

# Arrays, each with its NumPy type and its number of dimensions. An entry point is compiled for the
# types in its annotations. In plain Python, marked code gets memoryviews or lists in their place.
Numbers = Annotated[Any, "int64", 1]
Matrix = Annotated[Any, "int64", 2]

# Importing Numba to look into its cache takes a second or two, so shorter jobs do not try.
_SECONDS_BEFORE_IMPORT = 5.0


class Marked(NamedTuple):
    source: Function  # what Numba compiles in place of the marked function
    inline: bool


def _print_notice(notice: str) -> None:
    print(notice, file=sys.stderr, flush=True)


MARKED: dict[Function, Marked] = {}

_lock = threading.Lock()  # held by the thread that is loading or compiling
_unfinished: set[threading.Event] = set()  # an event for each such thread, until it is done
_imported_numba = False
_numba_is_broken = False
_plain_seconds_left = math.inf  # for all units together
_announce: Callable[[str], None] = _print_notice


def jit(function: F) -> F:
    """Mark a function that compiled code may call. It must not call itself."""
    MARKED[function] = Marked(function, inline=False)
    return function


def jit_inline(function: F) -> F:
    """`jit` for a function in an inner loop. It may use arrays, but not create or return one."""
    return jit_as(function)(function)


def jit_as(source: Function) -> Callable[[F], F]:
    """`jit_inline` for a function that is written differently for Numba, as `source`."""

    def mark(function: F) -> F:
        MARKED[function] = Marked(source, inline=True)
        return function

    return mark


@jit_inline
def bit_count(bits: int) -> int:
    """How many bits are set. Compiled, it is one instruction."""
    return bits.bit_count()


@jit_inline
def prefetch(array: Numbers) -> None:
    """Compiled, it asks the processor to start loading the array into its cache."""


def as_plain(value: Any) -> Any:
    """Arrays, also within tuples, as memoryviews, whose items are Python's own numbers."""
    if isinstance(value, tuple):
        items = map(as_plain, value)
        return value._make(items) if hasattr(value, "_make") else tuple(items)
    if hasattr(value, "ndim"):
        return value.data if value.ndim == 1 else [as_plain(row) for row in value]
    return value


def has_numba() -> bool:
    """Whether Numba is installed and has not failed so far. This does not import it."""
    return not _numba_is_broken and _is_installed()


def limit_plain_time(seconds: float, announce: Callable[[str], None] = _print_notice) -> None:
    """From now on, compile rather than spend more than this long in plain Python.

    This is for a bot under a time limit. `announce` is given the sentence that tells of the wait.
    """
    global _plain_seconds_left, _announce
    _plain_seconds_left, _announce = seconds, announce


def compile_eagerly() -> None:
    """From now on, compile each unit at its first call, as tests and benchmarks need."""
    limit_plain_time(-math.inf)


class CompileUnit:
    """Entry points that are compiled together.

    `name` is the key of the unit's text in the section "compiler" of the language files. `seconds`
    is about how long compiling it takes.
    """

    def __init__(self, name: str, seconds: float) -> None:
        self.name, self.seconds = name, seconds
        self._entries: list[Function] = []
        self._compiled: dict[Function, Function] = {}
        self._plain_seconds = 0.0
        self._missed_cache = False

    def entry(self, function: F) -> F:
        """Make a marked function an entry point. It returns numbers, or plain tuples of them.

        To return a named tuple Numba would have to run Python code, and an interrupt that arrived
        there would become a SystemError.
        """
        self._entries.append(function)

        @wraps(function)
        def call(*arguments: Any) -> Any:
            global _plain_seconds_left
            if not self._compiled and not _unfinished:
                self.expect(0)
            if self._compiled:
                return self._compiled[function](arguments)
            began = time.process_time()
            result = function(*map(as_plain, arguments))
            spent = time.process_time() - began
            self._plain_seconds += spent
            _plain_seconds_left -= spent
            return result

        return cast(F, call)

    @property
    def is_compiled(self) -> bool:
        return bool(self._compiled)

    def expect(self, seconds: float) -> None:
        """Announce calls that would take this long in plain Python, and compile if that pays."""
        if self._compiled or not has_numba():
            return
        total = self._plain_seconds + seconds
        if total > self.seconds or seconds > _plain_seconds_left:
            self.compile()
        elif _imported_numba or total > _SECONDS_BEFORE_IMPORT:
            self._load_from_cache()

    def compile(self) -> None:
        """Load the unit from Numba's cache, or else say that it is being compiled and wait."""
        self._load_from_cache()
        if not self._compiled and has_numba():
            _announce(say("compiler.notice", what=say(f"compiler.{self.name}")))
            _wait_for_compiler(self._start(cache_only=False))

    def compile_in_background(self) -> None:
        """Return at once. The entry points run as plain Python until the unit is compiled."""
        if not self._compiled and has_numba() and not _unfinished:
            self._start(cache_only=False)

    def _load_from_cache(self) -> None:
        if not (self._compiled or self._missed_cache or _unfinished) and has_numba():
            _wait_for_compiler(self._start(cache_only=True))
            self._missed_cache = not self._compiled

    def _start(self, cache_only: bool) -> threading.Event:
        """Compile in a thread, where no interrupt can leave Numba in a broken state."""
        done = threading.Event()

        def work() -> None:
            try:
                with _lock:
                    self._compiled = self._compiled or _compile(self._entries, cache_only)
            finally:
                _unfinished.remove(done)
                done.set()

        with uninterrupted():
            _unfinished.add(done)
            threading.Thread(target=work, name="plopp-compiler", daemon=True).start()
        return done


def _compile(entries: list[Function], cache_only: bool) -> dict[Function, Function]:
    """The compiled entry points, or none if they are not in the cache or Numba fails."""
    global _imported_numba, _numba_is_broken
    try:
        from . import numba_backend

        _imported_numba = True
        _numba_is_broken = not numba_backend.is_enabled()
        if _numba_is_broken:
            return {}
        return numba_backend.compile_entries(entries, dict(MARKED), cache_only)
    except Exception as error:
        _numba_is_broken = True
        warnings.warn(say("compiler.failed", kind=type(error).__name__, cause=error), stacklevel=1)
        return {}


def _wait_for_compiler(done: threading.Event) -> None:
    """`bots.watchdog` knows this function by name, and does not count its time against a bot."""
    while not done.wait(0.1):  # on Windows, an interrupt cannot end a wait that has no timeout
        pass


@cache
def _is_installed() -> bool:
    return find_spec("numba") is not None


def _after_fork_in_child() -> None:
    """A child that is forked during a compile inherits Numba's locks, and nobody releases them."""
    global _numba_is_broken
    _numba_is_broken |= bool(_unfinished)


@atexit.register
def _halt_compiler() -> None:
    """The process would crash if LLVM were still at work while it is unloaded."""
    if _unfinished and _imported_numba and not _numba_is_broken:
        from . import numba_backend

        numba_backend.halt_llvm()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork_in_child)
