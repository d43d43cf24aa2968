"""Compiles marked functions with Numba. Only `compiler` imports this module, and only when needed.

Numba's usual decorators would optimise and generate machine code for each of our many small
functions, and again for each function that it is inlined into. That takes three times as long as
doing it once for each entry point, for which Numba has no public interface. So `_Callee` and
`_compile_callee` use private ones, and pyproject.toml caps Numba's version.
"""

# Numba has no annotations for most of this.
# mypy: disable-error-code="attr-defined, import-untyped, no-untyped-call"

import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext, suppress
from functools import cache, wraps
from typing import Annotated, Any, get_args, get_origin, get_type_hints

import numba
from llvmlite import ir
from llvmlite.binding import ffi
from numba.core import cgutils, event
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Flags, compile_extra
from numba.core.errors import WarningsFixer
from numba.core.registry import cpu_target
from numba.extending import as_numba_type, lower_builtin, type_callable

from .checksum import source_checksum

Function = Callable[..., Any]

# Numba takes longer to check the types of a call's arguments than a game takes to play. Only our
# own code makes these calls, so the tests alone switch the check on.
CHECK_TYPES = False


def is_enabled() -> bool:
    return not numba.config.DISABLE_JIT


def halt_llvm() -> None:
    """Wait for the running call of LLVM, and keep other threads from making another.

    llvmlite takes this lock for each call, and has no public name for it.
    """
    ffi.lib._lock.__enter__()  # noqa: SLF001


def compile_entries(
    entries: Sequence[Function], marked: Mapping[Function, tuple[Function, bool]], cache_only: bool
) -> dict[Function, Function]:
    """For each entry point, a compiled function that takes its arguments as one tuple.

    With `cache_only`, there are none unless all are cached.
    """
    for function, (source, inline) in marked.items():
        _register(function, source, inline)
    try:
        with (
            event.install_listener("numba:compile", _CacheGuard(cache_only)),
            _warnings_left_alone(),
        ):
            dispatchers = {entry: _dispatcher(entry) for entry in entries}
    except _NotCached:
        return {}
    return {
        entry: each if CHECK_TYPES else each.get_overload(*each.signatures)
        for entry, each in dispatchers.items()
    }


@contextmanager
def _warnings_left_alone() -> Iterator[None]:
    """While it infers types, Numba would hold back the warnings of all threads, and lose some."""
    original = WarningsFixer.catch_warnings
    WarningsFixer.catch_warnings = lambda *_, **__: nullcontext()
    try:
        yield
    finally:
        WarningsFixer.catch_warnings = original


@cache  # the compiled code lives only as long as its dispatcher
def _dispatcher(entry: Function) -> Any:
    def call(arguments: Any) -> Any:
        return entry(*arguments)

    # Numba names its cache files after the function, and misses changes in other source files.
    call.__qualname__ = f"{entry.__name__}_{source_checksum():08x}"
    dispatcher: Any = numba.njit(call, nogil=True)
    with suppress(RuntimeError):  # there is no folder to write the cache to
        dispatcher.enable_caching()
    hints = get_type_hints(entry, include_extras=True)
    del hints["return"]
    signature = (numba.types.BaseTuple.from_types(list(map(_numba_type, hints.values()))),)
    try:
        dispatcher.compile(signature)
    except _NotCached:
        raise
    except Exception:
        # On a full disk, the function is compiled and only could not be saved.
        if not dispatcher.signatures:
            dispatcher.recompile()  # this empties the function's cache, which must be damaged
            dispatcher.compile(signature)
    dispatcher.disable_compile()
    return dispatcher


def _numba_type(annotation: Any) -> Any:
    if get_origin(annotation) is Annotated:
        _, dtype, dimensions = get_args(annotation)
        return numba.types.Array(getattr(numba.types, dtype), dimensions, "C")
    if hasattr(annotation, "_fields"):
        fields = get_type_hints(annotation, include_extras=True).values()
        return numba.types.BaseTuple.from_types(list(map(_numba_type, fields)), annotation)
    if get_origin(annotation) is tuple:
        return numba.types.BaseTuple.from_types(list(map(_numba_type, get_args(annotation))))
    return as_numba_type(annotation)


@cache
def _register(function: Function, source: Function, inline: bool) -> None:
    """Let compiled code call `function`, by telling Numba its type and how to emit the call."""
    if function.__name__ in _INSTRUCTIONS:
        fixed_signature, emit = _INSTRUCTIONS[function.__name__]
        type_callable(function)(lambda _: lambda argument: fixed_signature)
        lower_builtin(function, *fixed_signature.args)(emit)
        return

    @wraps(source)
    def signature_for(*types: Any) -> Any:
        return _compile_callee(source, inline, tuple(map(numba.types.unliteral, types))).signature

    def emit_call(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        callee = _compile_callee(source, inline, signature.args)
        context.add_linking_libs([callee.library])
        return context.call_internal(builder, callee.fndesc, signature, arguments)

    type_callable(function)(lambda _: signature_for)
    lower_builtin(function, numba.types.VarArg(numba.types.Any))(emit_call)


@cache
def _compile_callee(source: Function, inline: bool, types: tuple[Any, ...]) -> Any:
    flags: Any = Flags()
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    flags.error_model = "numpy"  # no checks for a division by zero
    flags.forceinline, flags.nrt = inline, not inline  # `nrt` counts references to arrays
    typing, target = cpu_target.typing_context, cpu_target.target_context
    library = _Callee(target.codegen(), source.__name__)
    return compile_extra(typing, target, source, types, None, flags, {}, library=library)


def _emit_bit_count(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return builder.ctpop(*arguments)


def _emit_prefetch(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
    array = context.make_array(*signature.args)(context, builder, *arguments)
    start, cache_line = cgutils.intp_t(0), cgutils.intp_t(8)
    for_writing, keep_close, is_data = map(cgutils.int32_t, (1, 3, 1))
    pointer = array.data.type
    kind = ir.FunctionType(ir.VoidType(), [pointer, *[cgutils.int32_t] * 3])
    instruction = builder.module.declare_intrinsic("llvm.prefetch", [pointer], kind)
    with cgutils.for_range_slice(builder, start, array.nitems, cache_line) as (index, _):
        address = builder.gep(array.data, [index])
        builder.call(instruction, [address, for_writing, keep_close, is_data])


# The marked functions that become instructions of the processor, whatever their source says.
_INSTRUCTIONS = {
    "bit_count": (numba.int64(numba.int64), _emit_bit_count),
    "prefetch": (numba.void(numba.int64[::1]), _emit_prefetch),
}


class _Callee(JITCodeLibrary):
    """LLVM code that is only linked into its callers, and is neither optimised nor run alone."""

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _NotCached(Exception):
    pass


class _CacheGuard(event.Listener):
    """With `cache_only`, it stops this thread from compiling what Numba has not found on disk."""

    def __init__(self, cache_only: bool) -> None:
        self.guarded = threading.current_thread() if cache_only else None

    def on_start(self, _: Any) -> None:
        if threading.current_thread() is self.guarded:
            raise _NotCached

    def on_end(self, _: Any) -> None:
        pass
