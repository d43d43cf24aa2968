"""Inspect the code of an answer: is it unfinished, and does it leave its work to Plopp?"""

import dis
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import pairwise
from types import CodeType

from ..engine.cards import Card
from ..engine.legal import legal_moves
from ..engine.runway import Runway, flood_fill, standing_sets
from ..game import Game

_COUNTING_MODULES = "plopp_widget.teaching.counting"
# The code of the engine's functions that apply a rule. Calling another one, which only reads or
# draws a runway, does not count as borrowing.
_RULE_FUNCTIONS = {
    function.__code__
    for function in (
        *(Runway.sets, Runway.drop, Runway.pop, Card.turned),
        *(Game.legal_moves, Game.play, Game.drop, Game.preview, Game.after),
        *(flood_fill, standing_sets, legal_moves),
    )
}


def has_placeholder(function: object) -> bool:
    """Whether the function still has a `...` for the student to replace. `array[...]` is none."""
    return any(
        this.argval is ... and "SUBSCR" not in following.opname and following.argrepr != "[]"
        for this, following in pairwise(_instructions(function))
    )


def uses_caret(function: object) -> bool:
    """Whether the function uses `^`, which students know from calculators as a power."""
    return any(instruction.argrepr == "^" for instruction in _instructions(function))


def _instructions(function: object) -> Iterator[dis.Instruction]:
    """The bytecode of a function, and of the functions and comprehensions inside it."""
    code = getattr(function, "__code__", function)
    if isinstance(code, CodeType):
        yield from dis.get_instructions(code)
        for constant in code.co_consts:
            yield from _instructions(constant)


def borrowed_function(called: Mapping[CodeType, str], reference: object) -> str:
    """The name of the first called function that does the student's work, or "" if none does.

    That is the reference itself, a function of `plopp_widget.counting`, or a rule of the engine.
    """
    for code, module in called.items():
        if code is getattr(reference, "__code__", None):
            return str(code.co_name)
        if module.startswith(_COUNTING_MODULES) and code.co_name != "<module>":
            return f"counting.{code.co_name}"
        if code in _RULE_FUNCTIONS:
            return code.co_qualname
    return ""


@contextmanager
def patched_globals(function: object, replacements: Mapping[str, object]) -> Iterator[None]:
    """Temporarily replace global variables of the function. Undefined names stay undefined."""
    namespace = getattr(function, "__globals__", {})
    originals = {name: namespace[name] for name in replacements if name in namespace}
    try:
        namespace.update({name: replacements[name] for name in originals})
        yield
    finally:
        namespace.update(originals)
