"""Marked functions, handed to Numba. Only `compiler` imports this, and only when it must.

Numba gets a copy of each function, in whose scope every marked function that it calls is replaced
by a compiled one. The functions themselves stay plain Python.
"""

# Numba's insides have no annotations.
# mypy: disable-error-code="attr-defined, no-any-return, no-untyped-call"

import dis
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from itertools import pairwise
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numba
import numpy as np
from numba.core.caching import FunctionCache
from numba.core.registry import CPUDispatcher
from numba.extending import intrinsic

_OPTIONS = {"nopython": True, "error_model": "numpy", "no_cfunc_wrapper": True}


def is_enabled() -> bool:
    return not numba.config.DISABLE_JIT


def entry_point(function: FunctionType) -> Callable[..., Any]:
    """The compiled function that Python calls. It lets go of the GIL."""
    return _dispatcher(function, "entry", {"nogil": True})


@cache
def _callee(function: Any) -> Any:
    if function.jit_source is int.bit_count:
        return _bit_count
    return _dispatcher(function, "callee", {"no_cpython_wrapper": True, **function.jit_options})


def _dispatcher(function: Any, role: str, options: dict[str, bool]) -> Any:
    source = function.jit_source
    scope = {name: _for_numba(value) for name, value in _globals_of(source).items()}
    scope["__name__"] = source.__module__
    twin = FunctionType(source.__code__, scope, None, source.__defaults__)
    # Numba would keep old code after a change to a function or a constant in another file.
    # Its cache goes by name, so the name gets a checksum of all that the function reaches.
    twin.__qualname__ += f"_{role}_{_checksum(function):08x}"
    dispatcher = _Dispatcher(twin, targetoptions=_OPTIONS | options)
    with suppress(RuntimeError, OSError):  # with nowhere to write, each process compiles for itself
        dispatcher._cache = _ForgivingCache(twin)  # noqa: SLF001
    return dispatcher


class _Dispatcher(CPUDispatcher):
    def get_call_template(self, arguments: Any, keywords: Any) -> Any:
        """Numba would compile a function anew for each constant that is passed to it."""
        return super().get_call_template(tuple(map(numba.types.unliteral, arguments)), keywords)


class _ForgivingCache(FunctionCache):
    """A damaged file or a full disk costs a compilation, and nothing more."""

    def load_overload(self, *arguments: Any) -> Any:
        try:
            return super().load_overload(*arguments)
        except Exception:
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, *arguments: Any) -> None:
        with suppress(Exception):
            super().save_overload(*arguments)


@intrinsic
def _bit_count(_: Any, bits: Any) -> Any:
    return numba.int64(numba.int64), lambda _, builder, __, arguments: builder.ctpop(arguments[0])


def _is_marked(value: object) -> bool:
    return callable(value) and hasattr(value, "jit_source")


def _for_numba(value: Any) -> Any:
    if isinstance(value, _Members):
        if not any(map(_is_marked, value.values())):
            return value.module
        module = ModuleType(value.module.__name__)
        vars(module).update({name: _for_numba(member) for name, member in value.items()})
        return module
    return _callee(value) if _is_marked(value) else value


class _Members(dict[str, Any]):
    """Those names in a module that a function uses."""

    def __init__(self, module: ModuleType) -> None:
        self.module = module


@cache
def _globals_of(function: FunctionType) -> dict[str, Any]:
    """The globals that the function reads. `_Members` stands for a module."""
    found: dict[str, Any] = {}
    for code in _codes(function.__code__):
        instructions = [
            each for each in dis.get_instructions(code) if each.opname != "EXTENDED_ARG"
        ]
        for load, following in pairwise(instructions):
            if load.opname == "LOAD_GLOBAL" and load.argval in function.__globals__:
                name, value = load.argval, function.__globals__[load.argval]
                if isinstance(value, ModuleType):
                    member = getattr(value, following.argval)
                    found.setdefault(name, _Members(value))[following.argval] = member
                else:
                    found[name] = value
    return found


def _codes(code: CodeType) -> Iterator[CodeType]:
    """With that of its comprehensions and inner functions."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _codes(constant)


@cache
def _checksum(function: Any) -> int:
    source = function.jit_source
    if not isinstance(source, FunctionType):
        return 0
    facts = [_OPTIONS, function.jit_options, source.__defaults__]
    for code in _codes(source.__code__):
        constants = [each for each in code.co_consts if not isinstance(each, CodeType)]
        facts += [code.co_code, code.co_names, code.co_argcount, constants]
    facts += map(_fact, _globals_of(source).values())
    return zlib.crc32(repr(facts).encode())


def _fact(value: Any) -> object:
    """What compiled code takes from a value."""
    if _is_marked(value):
        return _checksum(value)
    if isinstance(value, _Members):
        return list(map(_fact, value.values()))
    if isinstance(value, tuple):
        return _fact(type(value)), list(map(_fact, value))
    if isinstance(value, np.ndarray):
        return value.dtype.str, value.shape, zlib.crc32(value.tobytes())
    if isinstance(value, type):
        return value.__module__, value.__qualname__, getattr(value, "_fields", None)
    return value if isinstance(value, int | float | str | np.generic) else None
