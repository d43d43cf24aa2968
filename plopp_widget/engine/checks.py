"""Checks on what users pass in, with errors that name the cause."""

import operator
import reprlib
from collections.abc import Iterable, Mapping
from typing import Any

MAX_SIDE = 100  # of a runway
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b"))  # a byte order mark, a zero-width space


def shown(value: object) -> str:
    """A repr short enough for an error message."""
    return reprlib.repr(value)


def integer(name: str, value: Any, low: int | None = None, high: int | None = None) -> int:
    """`value` as a plain int, which NumPy's integers are not."""
    try:
        if isinstance(value, bool):
            raise TypeError
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be a whole number, not {shown(value)}") from None
    if (low is not None and number < low) or (high is not None and number > high):
        wanted = f"at least {low}" if high is None else f"from {low} to {high}"
        raise ValueError(f"{name} must be {wanted}, not {shown(number)}")
    return number


def flag(name: str, value: Any) -> bool:
    if value not in (True, False):
        raise TypeError(f"{name} must be True or False, not {shown(value)}")
    return bool(value)


def items(name: str, value: Any, low: int, high: int | None = None) -> tuple[Any, ...]:
    """A list of `low` to `high` items, or of exactly `low`, as a tuple."""
    if isinstance(value, str | bytes | Mapping) or not isinstance(value, Iterable):
        raise TypeError(f"{name} must be a list, not {shown(value)}")
    found = tuple(value)
    if not low <= len(found) <= (low if high is None else high):
        wanted = f"{low} item{'s' * (low != 1)}" if high is None else f"{low} to {high} items"
        raise ValueError(f"{name} must have {wanted}, not {len(found)}")
    return found


def squeezed(text: str) -> str:
    """`text` without white space, visible or not."""
    return "".join(text.translate(_INVISIBLE).split())


def one_of(name: str, value: object, options: Iterable[str]) -> str:
    """The option that `value` spells, in any letter case and with any stray spaces."""
    options = tuple(options)
    word = squeezed(value).lower() if isinstance(value, str) else None
    if word is None or word not in options:
        raise ValueError(f"{name} must be one of {', '.join(options)}, not {shown(value)}")
    return word


def grid(name: str, text: object, max_side: int) -> tuple[str, ...]:
    """The rows of a typed card or runway, which "/" or line ends separate."""
    if not isinstance(text, str):
        raise TypeError(f"a {name} is written as text such as 'B./BY', not {shown(text)}")
    too_big = ValueError(f"a {name} has at most {max_side} rows and {max_side} columns")
    if len(text) > 10 * MAX_SIDE**2:
        raise too_big
    rows = tuple(filter(None, map(squeezed, text.upper().replace("/", "\n").splitlines())))
    if not rows:
        raise ValueError(f"the {name} has no rows")
    if max(len(rows), *map(len, rows)) > max_side:
        raise too_big
    for number, row in enumerate(rows):
        where = f"row {number} of the {name}, {shown(row)},"
        if strange := [letter for letter in row if letter not in "BYRPW."]:
            raise ValueError(f"{where} has {strange[0]!r}. Use B, Y, R, P, W and . for a gap.")
        if len(row) != len(rows[0]):
            raise ValueError(f"{where} is {len(row)} wide, but row 0 is {len(rows[0])} wide")
    return rows
