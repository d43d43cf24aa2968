"""One source that runs in two ways: compiled by Numba, or as plain Python.

`@jit` and `@jit_inline` only mark a function, so importing them is quick. Python enters marked
code through `compiled(entry)` or `plain(entry)`, with NumPy arrays. Both give the same results as
long as integers stay within 63 bits, and a 2-D array is indexed as `rows[i][j]`.
"""

import threading
from collections.abc import Callable
from functools import cache, lru_cache
from importlib import import_module
from types import ModuleType
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..interrupts import uninterrupted

__all__ = [
    *("Numbers", "compiled", "count", "has_numba", "is_ready", "jit", "jit_as", "jit_inline"),
    *("jit_remembered", "numbers", "plain", "uninterrupted", "view"),
]

Numbers = Any  # an array in compiled code, and a memoryview or a list in plain Python
F = TypeVar("F", bound=Callable[..., Any])

_lock = threading.Lock()
_ready: set[Callable[..., Any]] = set()


def jit(function: F) -> F:
    """Mark a function that compiled code may enter or call. It may not call itself."""
    vars(function).update(jit_source=function, jit_options={"_nrt": True})
    return function


def jit_inline(function: F) -> F:
    """`jit` for a function in an inner loop. It may use arrays, but may not make or return one."""
    vars(function).update(jit_source=function, jit_options={"forceinline": True, "_nrt": False})
    return function


def jit_remembered(function: F) -> F:
    """`jit_inline` for a pure function whose results plain Python had better look up."""
    return cast(F, jit_as(function)(lru_cache(maxsize=2**16)(function)))


def jit_as(source: Callable[..., Any]) -> Callable[[F], F]:
    """`jit_inline` for a function that compiled code must spell differently, as `source` does."""

    def mark(function: F) -> F:
        vars(jit_inline(function)).update(jit_source=source)
        return function

    return mark


@jit_as(int.bit_count)
def count(bits: int) -> int:
    """How many bits are set. Compiled, it is one instruction."""
    return bits.bit_count()


def numbers(values: ArrayLike) -> NDArray[np.int64]:
    return np.asarray(values, np.int64).ravel()


def view(value: Any) -> Any:
    """For plain Python: arrays, also within tuples, as views whose items are Python's numbers."""
    if isinstance(value, np.ndarray):
        return value.data if value.ndim == 1 else [view(row) for row in value]
    if isinstance(value, tuple):
        items = map(view, value)
        return value._make(items) if hasattr(value, "_make") else tuple(items)
    return value.item() if isinstance(value, np.generic) else value


@cache
def plain(entry: F) -> F:
    """`entry` as plain Python, whether or not Numba is installed."""
    return cast(F, lambda *arguments: entry(*map(view, arguments)))


@cache
def compiled(entry: F) -> F:
    """`entry` compiled on its first call, or loaded from disk. Without Numba it is `plain`."""
    if (backend := _backend()) is None:
        return cast(F, plain(entry))
    with uninterrupted(), _lock:
        dispatcher = backend.entry_point(entry)

    def call(*arguments: Any) -> Any:
        with uninterrupted():  # inside Numba an interrupt would become a SystemError
            result = dispatcher(*arguments)
        _ready.add(entry)
        return result

    vars(call)["dispatcher"] = dispatcher
    return cast(F, call)


def is_ready(entry: Callable[..., Any]) -> bool:
    """Whether `compiled(entry)` has run in this process, so that the next call need not wait."""
    return entry in _ready


def has_numba() -> bool:
    """The first call imports it, which takes a moment."""
    return _backend() is not None


@cache
def _backend() -> ModuleType | None:
    with uninterrupted():  # half an import of Numba cannot be mended
        try:
            backend = import_module(".numba_backend", __package__)
        except ImportError:
            return None
    return backend if backend.is_enabled() else None
