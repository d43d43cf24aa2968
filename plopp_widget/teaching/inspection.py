"""What the code of an answer shows: gaps that are still to fill, and work that others do."""

import dis
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import pairwise
from types import CodeType

_PACKAGE = __name__.partition(".")[0]
_COUNTING = f"{_PACKAGE}.teaching.counting"
# The engine's functions that apply a rule. Those that read or draw a runway solve nothing.
_RULES = {
    "sets",
    "standing_sets",
    "flood_fill",
    "drop",
    "pop",
    "turned",
    "legal_moves",
    "play",
    "preview",
    "after",
}


def has_dots(function: object) -> bool:
    """Whether a `...` of the skeleton is still in the function. `array[...]` is not one."""
    return any(
        this.argval is ... and "SUBSCR" not in following.opname and following.argrepr != "[]"
        for this, following in pairwise(_instructions(function))
    )


def has_caret(function: object) -> bool:
    """Whether the function uses `^`, which a calculator takes for a power."""
    return any(instruction.argrepr == "^" for instruction in _instructions(function))


def _instructions(function: object) -> Iterator[dis.Instruction]:
    code = getattr(function, "__code__", function)
    if isinstance(code, CodeType):
        yield from dis.get_instructions(code)
        for inner in code.co_consts:
            yield from _instructions(inner)


def borrowed(entered: Mapping[CodeType, str], reference: object) -> str:
    """The first function that ran and does an exercise's work, or "" if there is none."""
    for code, module in entered.items():
        if code is getattr(reference, "__code__", None):
            return str(code.co_name)
        if module.startswith(_COUNTING) and code.co_name != "<module>":
            return f"counting.{code.co_name}"
        in_engine = module.startswith((f"{_PACKAGE}.engine", f"{_PACKAGE}.game"))
        if in_engine and code.co_name in _RULES:
            return code.co_qualname
    return ""


@contextmanager
def standing_in(function: object, helpers: Mapping[str, object]) -> Iterator[None]:
    """For a while, the function finds these helpers in place of its globals of the same names."""
    names = getattr(function, "__globals__", {})
    own = {name: names[name] for name in helpers if name in names}
    try:
        names.update({name: helpers[name] for name in own})
        yield
    finally:
        names.update(own)
