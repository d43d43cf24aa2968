"""Comparing and describing what answers return."""

import cmath
from collections.abc import Mapping, Set
from numbers import Number
from typing import Any

from ..engine.moves import Cell
from ..engine.runway import Runway
from ..locales import say

_KINDS: dict[str, Any] = {
    "truth": bool,
    "number": Number,
    "text": str,
    "list": list,
    "tuple": tuple,
    "set": Set,
    "dict": Mapping,
}


def same(result: Any, right: Any) -> bool:
    """Equality, which forgives rounding where the right result is a float, and takes arrays."""
    result, right = _plain(result), _plain(right)
    try:
        if isinstance(right, float) and isinstance(result, Number):
            return cmath.isclose(result, right, abs_tol=1e-12)  # type: ignore[arg-type]
        if isinstance(right, list | tuple) and _kind(result) == _kind(right):
            return len(result) == len(right) and all(map(same, result, right))
        if isinstance(right, Mapping) and isinstance(result, Mapping):
            return result.keys() == right.keys() and all(same(result[k], right[k]) for k in right)
        return bool(right.equals(result) if hasattr(right, "equals") else right == result)
    except (TypeError, ValueError, ArithmeticError):
        return False


def other_kind(result: object, right: object) -> str:
    """A sentence such as "That is a list, but a dict is wanted", or "" if the kinds agree."""
    given, wanted = _kind(result), _kind(right)
    if given == wanted:
        return ""
    return say("check.other_kind", given=_named(result), wanted=_named(right))


def written(value: object, limit: int = 200) -> str:
    """The value as Python writes it, cut to a length for a message. A set is sorted."""
    try:
        text = repr(value)
        if isinstance(value, Set) and value:
            text = "{" + ", ".join(sorted(map(repr, value))) + "}"
    except Exception:  # such as a number with more digits than Python will print
        text = f"<{type(value).__name__}>"
    return text if len(text) <= limit else text[: limit - 1] + "…"


def rows_of(argument: object) -> tuple[str, ...]:
    """The rows to draw, if the argument is a runway or a list of its rows."""
    if isinstance(argument, Runway):
        return argument.rows
    rows = tuple(argument) if isinstance(argument, list | tuple) else ()
    lettered = all(isinstance(row, str) and row and set(row) <= set("BYRPW.") for row in rows)
    return rows if lettered and len(set(map(len, rows))) == 1 else ()


def cells_on(rows: tuple[str, ...], result: object) -> set[Cell] | None:
    """The cells to mark, if the result is a Python set of pairs."""
    if rows and isinstance(result, Set) and all(isinstance(each, tuple) for each in result):
        return {(r, c) for r in range(len(rows)) for c in range(len(rows[0])) if (r, c) in result}
    return None


def _plain(value: Any) -> Any:
    return value.tolist() if type(value).__module__ == "numpy" else value


def _kind(value: object) -> str:
    if callable(value):
        return "function"
    kinds = (name for name, kind in _KINDS.items() if isinstance(_plain(value), kind))
    return next(kinds, type(value).__name__)


def _named(value: object) -> str:
    kind = _kind(value)
    if kind in _KINDS or kind == "function":
        return say(f"check.a_{kind}")
    return "None" if value is None else say("check.an_object", type=kind)
