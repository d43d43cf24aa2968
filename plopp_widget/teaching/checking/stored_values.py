"""The arguments and results of a saved exercise as JSON values. Reading them runs no code.

None, booleans, texts, lists and whole numbers are written as they are. Every other value is an
object with one key, which names its type, as in {"tuple": [1, 2]}. That includes floats and very
large numbers, because a browser that stores the file would turn 1.0 into 1, and round them.
"""

import re
from collections import Counter, deque
from collections.abc import Callable, Mapping, Set
from fractions import Fraction
from typing import Any

from ...engine.cards import Card
from ...engine.checks import shown
from ...engine.colors import Color
from ...engine.runway import Runway
from ...locales import say

MAX_NESTING = 30
_MAX_PLAIN_INTEGER = 2**53

# For each type: its key, how to write a value as a text, and how to read that.
_TEXTS: dict[type, tuple[str, Callable[[Any], str], Callable[[str], Any]]] = {
    int: ("int", hex, lambda text: int(text, 16)),
    float: ("float", repr, float),
    complex: ("complex", repr, complex),
    bytes: ("bytes", bytes.hex, bytes.fromhex),
    Runway: ("runway", lambda runway: "/".join(runway.rows), Runway),
    Card: ("card", str, Card),
    Color: ("color", str, Color),
}
# For each type: its key, how to list a value's parts, and how to make it from that list.
_LISTS: dict[type, tuple[str, Callable[[Any], Any], Callable[[Any], Any]]] = {
    tuple: ("tuple", iter, tuple),
    set: ("set", lambda items: sorted(items, key=repr), set),
    frozenset: ("frozenset", lambda items: sorted(items, key=repr), frozenset),
    dict: ("dict", lambda pairs: map(list, pairs.items()), dict),
    Counter: ("counter", lambda pairs: map(list, pairs.items()), lambda p: Counter(dict(p))),
    deque: ("deque", lambda queue: [list(queue), queue.maxlen], lambda parts: deque(*parts)),
    Fraction: ("fraction", Fraction.as_integer_ratio, lambda parts: _fraction(*parts)),
}
_READ_TEXT = {key: read for key, _, read in _TEXTS.values()}
_READ_LIST = {key: read for key, _, read in _LISTS.values()}
# A result is only compared, so a defaultdict or a named tuple may be stored as its plain kind.
_PLAIN_KINDS = {Mapping: dict, Set: set, tuple: tuple, list: list, str: str, int: int}
_ARRAY_TYPE = re.compile(r"bool|str|u?int(8|16|32|64)|float(16|32|64)|complex(64|128)")


def encode(value: object, is_argument: bool = False) -> Any:
    """The value as JSON. It is a ValueError if reading that would not give the value back."""
    changeable: dict[int, object] = {}  # holding the objects keeps their ids apart

    def write(value: Any, depth: int) -> Any:
        kind = type(value)
        if depth > MAX_NESTING:
            raise ValueError(say("files.nested", most=MAX_NESTING))
        if is_argument and kind.__hash__ is None:
            if id(value) in changeable:
                raise ValueError(say("stored.shared", value=shown(value)))
            changeable[id(value)] = value
        if (
            value is None
            or kind in (bool, str)
            or (kind is int and abs(value) < _MAX_PLAIN_INTEGER)
        ):
            return value
        if kind is list:
            return [write(each, depth + 1) for each in value]
        if kind in _TEXTS:
            key, as_text, _ = _TEXTS[kind]
            return {key: as_text(value)}
        if kind in _LISTS:
            key, parts, _ = _LISTS[kind]
            return {key: [write(each, depth + 1) for each in parts(value)]}
        if kind.__module__ == "numpy" and hasattr(value, "dtype"):
            name = "str" if value.dtype.kind == "U" else value.dtype.name
            if _ARRAY_TYPE.fullmatch(name):
                shape = list(value.shape) if kind.__name__ == "ndarray" else None
                return {"array": [name, shape, write(value.ravel().tolist(), depth + 1)]}
        for abstract, plain in _PLAIN_KINDS.items():
            if isinstance(value, abstract) and not is_argument and plain(value) == value:
                return write(plain(value), depth)
        raise ValueError(say("stored.type", type=kind.__name__))

    return write(value, 0)


def decode(data: Any, depth: int = 0) -> Any:
    """The value that `encode` was given. Anything that it does not write is a ValueError."""
    if depth > MAX_NESTING:
        raise ValueError(say("files.nested", most=MAX_NESTING))
    if isinstance(data, list):
        return [decode(each, depth + 1) for each in data]
    if not isinstance(data, dict):
        return data
    if len(data) == 1:
        ((key, content),) = data.items()
        if isinstance(content, list):
            read, content = (
                (_array if key == "array" else _READ_LIST.get(key)),
                decode(content, depth),
            )
        else:
            read = _READ_TEXT.get(key) if isinstance(content, str) else None
        try:
            if read:
                return read(content)
        except (ValueError, TypeError, ArithmeticError, MemoryError):
            pass
    raise ValueError(say("stored.no_value", value=shown(data)))


def _fraction(numerator: int, denominator: int) -> Fraction:
    return Fraction(numerator, denominator)  # a single text such as "1e999999999" would not end


def _array(parts: list[Any]) -> Any:
    import numpy as np

    name, shape, items = parts
    if not _ARRAY_TYPE.fullmatch(name):
        raise ValueError
    array = np.array(items, dtype=name)
    return array.reshape(())[()] if shape is None else array.reshape(shape)
