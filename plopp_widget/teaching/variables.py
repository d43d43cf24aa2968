"""A snapshot of one of a student's variables: its value as text, and the cells that it holds.

A `__repr__` of the student's own is never called, because it would run outside the limits.
"""

import marshal
import reprlib
from collections import OrderedDict, defaultdict, deque
from collections.abc import Sequence
from typing import Any, NamedTuple

from ..engine.moves import Cell

MAX_ITEMS = 2000  # a larger collection is shown only as text
_DICTS = dict, defaultdict, OrderedDict
COLLECTIONS = set, frozenset, list, tuple, deque, *_DICTS


class Snapshot(NamedTuple):
    text: str  # shortened with "..." if it is long
    kind: str  # "cell" for one pair, "cells" for any number, "none" for None, or else "other"
    cells: tuple[Cell, ...] = ()
    numbers: tuple[int, ...] = ()  # the value for each cell, if this is a dict of whole numbers
    size: int | None = None  # the `len` of a collection


def snapshot(value: Any, rows: Sequence[str]) -> Snapshot:
    """Describe the value. `rows` is the runway, whose shape a grid of flags has."""
    text = _ShortRepr().repr(value)
    if type(value) not in COLLECTIONS or len(value) > MAX_ITEMS:
        return Snapshot(text, "none" if value is None else "other")
    if _is_pair(value):
        return Snapshot(text, "cell", (tuple(value),))
    if _is_grid(value, rows):
        # On a runway of two columns, a grid of numbers could as well be a list of cells.
        if any(type(flag) is not bool for row in value for flag in row):
            return Snapshot(text, "other")
        flagged = ((r, c) for r, row in enumerate(value) for c, flag in enumerate(row) if flag)
        return Snapshot(text, "cells", tuple(flagged))
    if not all(map(_is_pair, value)):
        return Snapshot(text, "other", size=len(value))
    cells = tuple(map(tuple, sorted(value) if type(value) in (set, frozenset) else value))
    numbers = tuple(value.values()) if type(value) in _DICTS else ()
    return Snapshot(text, "cells", cells, numbers * all(map(_is_small_int, numbers)), len(value))


def change_key(value: Any) -> object:
    """Something that is quick to make, and equal for two values only if their snapshots are."""
    kind = type(value)
    if kind in COLLECTIONS and len(value) > MAX_ITEMS:
        return object()
    if kind in _DICTS:
        value = dict(value)
    elif kind in COLLECTIONS:
        value = list(value)
    try:
        return kind, marshal.dumps(value)
    except ValueError:  # the value is not made of Python's basic types
        return object()


def _is_small_int(value: object) -> bool:
    return type(value) is int and abs(value) < 10**9


def _is_pair(value: Any) -> bool:
    return type(value) in (tuple, list) and len(value) == 2 and all(map(_is_small_int, value))


def _is_grid(value: Any, rows: Sequence[str]) -> bool:
    has_rows = type(value) is list and len(value) == len(rows)
    return has_rows and all(type(row) is list and len(row) == len(rows[0]) for row in value)


class _ShortRepr(reprlib.Repr):
    """Like `repr`, with up to 40 items of a collection. An unknown type is only named."""

    def __init__(self) -> None:
        super().__init__()
        self.maxlevel = 3
        self.maxlist = self.maxtuple = self.maxdeque = self.maxdict = 40
        self.maxset = self.maxfrozenset = 40
        self.items_left = 400  # on all levels together

    def repr1(self, value: Any, level: int) -> str:
        self.items_left -= 1
        if isinstance(value, str):
            return self.repr_str(str.__str__(value), level)
        if type(value) in _DICTS:
            return self.repr_dict(value, level * (self.items_left > 0))
        if type(value) in COLLECTIONS:
            return super().repr1(value, level * (self.items_left > 0))
        if type(value) in (bool, float, type(None)) or _is_small_int(value):
            return repr(value)
        return "..." if value is ... else f"<{type(value).__name__}>"
