"""Checks on what users pass in, with errors that name the cause."""

import operator
import reprlib
from collections.abc import Iterable, Mapping, Sized
from itertools import islice
from typing import Any

from ..locales import say

MAX_SIDE = 100  # of a runway
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b"))  # a byte order mark, a zero-width space


def shown(value: object) -> str:
    """A repr short enough for an error message."""
    if isinstance(value, int) and value.bit_length() > 1000:  # Python refuses to print some
        return "10^300 or more" if value > 0 else "-10^300 or less"
    return reprlib.repr(value)


def integer(name: str, value: Any, low: int | None = None, high: int | None = None) -> int:
    """`value` as a plain int, which NumPy's integers are not."""
    if type(value) is int and low is None and high is None:
        return value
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
    if value not in (True, False):
        raise TypeError(say("checks.flag", name=name, value=shown(value)))
    return bool(value)


def job_count(n_jobs: int | None) -> int | None:
    """`n_jobs`, checked. As in joblib, -1 means every core and None means the default."""
    if n_jobs is not None and (n_jobs := integer("n_jobs", n_jobs)) == 0:
        raise ValueError(say("checks.no_jobs"))
    return n_jobs


def items(name: str, value: Any, low: int, high: int | None = None) -> tuple[Any, ...]:
    """A list of `low` to `high` items, or of exactly `low`, as a tuple."""
    if isinstance(value, str | bytes | Mapping) or not isinstance(value, Iterable):
        raise TypeError(say("checks.list", name=name, value=shown(value)))
    most = low if high is None else high
    found = tuple(islice(value, most + 1))  # it may have no end
    if low <= len(found) <= most:
        return found
    count: object = len(found)
    if len(found) > most:
        count = len(value) if isinstance(value, Sized) else say("checks.more")
    key = "checks.length" if most == low else "checks.lengths"
    raise ValueError(say(key, name=name, n=low, high=high, count=count))


def squeezed(text: str) -> str:
    """`text` without white space, visible or not."""
    return "".join(text.translate(_INVISIBLE).split())


def one_of(name: str, value: object, options: Iterable[str]) -> str:
    """The option that `value` spells, in any letter case and with any stray spaces."""
    options = tuple(options)
    word = squeezed(value).lower() if isinstance(value, str) else None
    if word is None or word not in options:
        raise ValueError(say("checks.one_of", name=name, options=options, value=shown(value)))
    return word


def grid(kind: str, text: object, max_side: int) -> tuple[str, ...]:
    """The rows of a typed "card" or "runway", which "/" or line ends separate."""

    def problem(key: str, **values: object) -> str:
        return say(f"checks.{key}", None, kind=say(f"checks.{kind}"), side=max_side, **values)

    if not isinstance(text, str):
        raise TypeError(problem("not_text", value=shown(text)))
    if len(text) > 10 * MAX_SIDE**2:
        raise ValueError(problem("too_big"))
    rows = tuple(filter(None, map(squeezed, text.upper().replace("/", "\n").splitlines())))
    if not rows:
        raise ValueError(problem("no_rows"))
    if max(len(rows), *map(len, rows)) > max_side:
        raise ValueError(problem("too_big"))
    for number, row in enumerate(rows):
        if strange := [letter for letter in row if letter not in "BYRPW."]:
            raise ValueError(problem("letter", n=number, row=shown(row), letter=repr(strange[0])))
        if len(row) != len(rows[0]):
            widths = {"width": len(row), "first": len(rows[0])}
            raise ValueError(problem("ragged", n=number, row=shown(row), **widths))
    return rows
