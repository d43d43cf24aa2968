"""`jit`: Numba where it is installed, and plain Python where it is not.

Importing this module imports Numba, which is slow, so its users are imported on first use too.
"""

import signal
import threading
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib.resources import files
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import ArrayLike

Numbers = Any  # a row of integers: an array for compiled code, and a list for plain Python
F = TypeVar("F", bound=Callable[..., Any])

numba: Any
try:
    import numba
    import numba.extending
except ImportError:
    numba = None

COMPILED: bool = numba is not None and not numba.config.DISABLE_JIT


def jit(function: F) -> F:
    """Compile `function` on its first call, and keep the code on disk if there is a place for it.

    It gives the same results either way as long as its integers stay within 63 bits.
    """
    return _compiled(function)


def jit_inline(function: F) -> F:
    """`jit` for a function in an inner loop. It may use arrays, but may not make or return one."""
    return _compiled(function, forceinline=True, _nrt=False)


def _compiled(function: F, **options: bool) -> F:
    if not COMPILED:
        return function
    # Numba would keep old code after a change to a function that this one calls in another file.
    # The cache goes by name, so the name gets a checksum of this whole folder.
    function.__qualname__ += f"_{_checksum():08x}"
    compiled = numba.njit(nogil=True, error_model="numpy", **options)(function)
    with suppress(RuntimeError):  # with nowhere to write, each process compiles for itself
        compiled.enable_caching()
    return cast(F, compiled)


@cache
def _checksum() -> int:
    folders = __package__, "plopp_widget.bots.expert"
    sources = sorted((file for folder in folders for file in files(folder).iterdir()), key=str)
    return zlib.crc32(b"".join(file.read_bytes() for file in sources if file.name.endswith(".py")))


@contextmanager
def undisturbed() -> Iterator[None]:
    """Hold Ctrl-C back until the block ends. Inside Numba it would become a SystemError."""
    handler = signal.getsignal(signal.SIGINT)
    if not callable(handler) or threading.current_thread() is not threading.main_thread():
        yield
        return
    held: list[Any] = []
    signal.signal(signal.SIGINT, lambda *details: held.append(details))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
        if held:
            handler(*held[0])


def numbers(values: ArrayLike) -> Numbers:
    row = np.asarray(values, np.int64).ravel()
    return row if COMPILED else row.tolist()


def count(bits: int) -> int:
    """How many bits are set. Compiled, it is one instruction."""
    return bits.bit_count()


if COMPILED:

    @numba.extending.intrinsic  # type: ignore[untyped-decorator]
    def _ctpop(_: Any, bits: Any) -> Any:
        return numba.int64(numba.int64), lambda _, builder, __, args: builder.ctpop(args[0])

    numba.extending.overload(count)(lambda bits: lambda bits: _ctpop(bits))
