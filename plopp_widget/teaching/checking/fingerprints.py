"""A `Fingerprint` recognises a value without holding it.

It is a salted hash. That keeps a right answer from being read, but not from being guessed: anyone
can try values until one matches.
"""

import cmath
import hashlib
import math
import secrets
from collections.abc import Mapping, Set
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from numbers import Number
from typing import Any

from ...engine.cards import Card
from ...engine.runway import Runway
from ...locales import say
from .cases import ABSOLUTE_TOLERANCE, RELATIVE_TOLERANCE, without_numpy


@dataclass(frozen=True)
class Fingerprint:
    """`matches(value)` says the same as `cases.equal(value, right)`.

    Where `right` has a float, nearby numbers must have the same hash. So the number line is cut
    into intervals as wide as the tolerance, shifted so that the float is in the middle of one, and
    the interval's number is hashed. `shifts` has that shift for each float, by its place among the
    value's numbers.
    """

    salt: str
    digest: str
    shifts: Mapping[int, float]

    def matches(self, value: object) -> bool:
        try:
            return _Hasher(dict(self.shifts)).digest(self.salt, value) == self.digest
        except (ValueError, TypeError, ArithmeticError, RecursionError):
            return False


def fingerprint(right: object) -> Fingerprint:
    """Raises a ValueError if the value holds a type that cannot be hashed."""
    hasher, salt = _Hasher({}, is_right=True), secrets.token_hex(8)
    return Fingerprint(salt, hasher.digest(salt, right), hasher.shifts)


@dataclass
class _Hasher:
    shifts: dict[int, float]
    is_right: bool = False  # then the shifts are chosen here
    numbers: int = 0

    def digest(self, salt: str, value: object) -> str:
        return hashlib.sha256(ascii([salt, self._text(value, exact=False)]).encode()).hexdigest()

    def _text(self, value: Any, exact: bool) -> str:
        """A text that equal values share. Items of sets and keys of dicts are compared exactly."""
        value = without_numpy(value)
        if isinstance(value, Number):
            return _exact_text(value) if exact else self._number_text(value)
        if isinstance(value, str):
            return ascii(str(value))
        if isinstance(value, list | tuple):
            items = ",".join([self._text(each, exact) for each in value])
            return f"[{items}]" if isinstance(value, list) else f"({items})"
        if isinstance(value, Set):
            return f"set({','.join(sorted(self._text(each, True) for each in value))})"
        if isinstance(value, Mapping):
            keys = {self._text(key, True): key for key in value}
            pairs = [f"{text}:{self._text(value[keys[text]], exact)}" for text in sorted(keys)]
            return f"dict({','.join(pairs)})"
        if isinstance(value, Runway | Card):
            return f"{'runway' if isinstance(value, Runway) else 'card'}({'/'.join(value.rows)})"
        if isinstance(value, bytes | bytearray):
            return f"bytes({value.hex()})"
        if value is None:
            return "None"
        raise ValueError(say("stored.type", type=type(value).__name__))

    def _number_text(self, number: Any) -> str:
        place = self.numbers = self.numbers + 1
        if self.is_right and isinstance(number, float) and math.isfinite(number):
            self.shifts[place] = round((_in_tolerances(number) - 1) % 2, 3)
        if place not in self.shifts:
            return _exact_text(number)
        number = complex(number)
        if not cmath.isclose(number, number.real, abs_tol=ABSOLUTE_TOLERANCE):
            return "not real"
        return f"~{math.floor((_in_tolerances(number.real) - self.shifts[place]) / 2)}"


def _in_tolerances(number: float) -> float:
    """The number on a scale on which two numbers count as equal if they differ by at most 1."""
    linear = abs(number) / ABSOLUTE_TOLERANCE
    if linear * RELATIVE_TOLERANCE <= 1:
        return math.copysign(linear, number)
    logarithm = math.log(abs(number)) - math.log(ABSOLUTE_TOLERANCE / RELATIVE_TOLERANCE)
    return math.copysign((1 + logarithm) / RELATIVE_TOLERANCE, number)


def _exact_text(number: Any) -> str:
    """The same text for 2, 2.0 and Fraction(2)."""
    if number != number:
        raise ValueError(say("stored.nan"))
    if isinstance(number, complex):
        real = _exact_text(number.real)
        return f"{real}+{_exact_text(number.imag)}j" if number.imag else real
    with suppress(OverflowError):
        fraction = Fraction(number)
        return f"{fraction.numerator:x}/{fraction.denominator:x}"
    return "inf" if number > 0 else "-inf"
