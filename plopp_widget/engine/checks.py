"""Checks for the arguments that users pass in.

Each check returns the value in its normal form, or raises an error that names the argument.
"""

import operator
import reprlib
from collections.abc import Callable, Iterable, Mapping, Sized
from itertools import islice
from typing import Any, TypeVar

from ..locales import cause_of, say

T = TypeVar("T")

MAX_SIDE = 100  # the greatest width and height of a runway
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b"))  # byte order mark and zero-width space


def shown(value: object) -> str:
    """A repr of `value` that is short enough for an error message."""
    if isinstance(value, int) and value.bit_length() > 1000:  # repr() raises for huge integers
        return "10^300 or more" if value > 0 else "-10^300 or less"
    return reprlib.repr(value)


def integer(name: str, value: Any, low: int | None = None, high: int | None = None) -> int:
    """`value` as a Python int from `low` to `high`. NumPy's integers pass, and booleans do not."""
    try:
        if isinstance(value, bool):
            raise TypeError
        number = operator.index(value)
    except TypeError:
        raise TypeError(say("checks.whole", name=name, value=shown(value))) from None
    if (low is not None and number < low) or (high is not None and number > high):
        key = "checks.at_least" if high is None else "checks.between"
        raise ValueError(say(key, name=name, low=low, high=high, value=shown(number)))
    return number


def flag(name: str, value: Any) -> bool:
    """`value` as a bool. It must equal True or False, so that "no" does not count as true."""
    if value not in (True, False):
        raise TypeError(say("checks.flag", name=name, value=shown(value)))
    return bool(value)


def job_count(n_jobs: int | None) -> int | None:
    """Check an `n_jobs` argument. As in joblib, -1 means every core and None means the default."""
    if n_jobs is not None and (n_jobs := integer("n_jobs", n_jobs)) == 0:
        raise ValueError(say("checks.no_jobs"))
    return n_jobs


def items(name: str, value: Any, low: int, high: int | None = None) -> tuple[Any, ...]:
    """An iterable as a tuple of `low` to `high` items, or of exactly `low` without a `high`."""
    if isinstance(value, str | bytes | Mapping) or not isinstance(value, Iterable):
        raise TypeError(say("checks.list", name=name, value=shown(value)))
    most = low if high is None else high
    found = tuple(islice(value, most + 1))  # the iterable may be endless
    if low <= len(found) <= most:
        return found
    count: object = len(found)
    if len(found) > most:
        count = len(value) if isinstance(value, Sized) else say("checks.more")
    key = "checks.length" if most == low else "checks.lengths"
    raise ValueError(say(key, name=name, n=low, high=high, count=count))


def parsed(name: str, value: Any, parse: Callable[[Any], T]) -> T:
    """`parse(value)`. Its errors begin with `name`, and with the value if that is text."""
    try:
        return parse(value)
    except (ValueError, TypeError) as error:
        place = f"{name} = {shown(str(value))}" if isinstance(value, str) else name
        raise type(error)(say("files.at", place=place, cause=cause_of(error))) from None


def squeezed(text: str) -> str:
    """`text` without any white space, and without the invisible characters that pasting adds."""
    return "".join(text.translate(_INVISIBLE).split())


def one_of(name: str, value: object, options: Iterable[str]) -> str:
    """The option that equals `value`, ignoring the value's letter case and white space."""
    options = tuple(options)
    word = squeezed(value).lower() if isinstance(value, str) else None
    if word is None or word not in options:
        raise ValueError(say("checks.one_of", name=name, options=options, value=shown(value)))
    return word


def grid(kind: str, text: object, max_side: int) -> tuple[str, ...]:
    """Split text such as "R./BB" into rows. `kind` is "card" or "runway", for error messages."""

    def message(key: str, **values: object) -> str:
        return say(f"checks.{key}", None, kind=say(f"checks.{kind}"), side=max_side, **values)

    if not isinstance(text, str):
        raise TypeError(message("not_text", value=shown(text)))
    if len(text) > 10 * MAX_SIDE**2:
        raise ValueError(message("too_big"))
    rows = tuple(filter(None, map(squeezed, text.upper().replace("/", "\n").splitlines())))
    if not rows:
        raise ValueError(message("no_rows"))
    if max(len(rows), *map(len, rows)) > max_side:
        raise ValueError(message("too_big"))
    for number, row in enumerate(rows):
        if unknown := [letter for letter in row if letter not in "BYRPW."]:
            raise ValueError(message("letter", n=number, row=shown(row), letter=repr(unknown[0])))
        if len(row) != len(rows[0]):
            widths = {"width": len(row), "first": len(rows[0])}
            raise ValueError(message("ragged", n=number, row=shown(row), **widths))
    return rows
