"""Measure the values that a running function holds, to notice one that keeps growing."""

import gc
import sys
from collections import deque
from itertools import islice
from types import FrameType, ModuleType
from typing import Any, NamedTuple

MAX_OBJECTS = 2000  # that one measurement looks at


class Size(NamedTuple):
    """Both figures are lower bounds."""

    digits: int  # of the longest whole number
    bytes: int  # of all values together


def measure(frame: FrameType, returned: object = None) -> Size:
    """Measure the frame's variables, the globals that it names, and what lies inside them."""
    variables = [*frame.f_locals.values(), *map(frame.f_globals.get, frame.f_code.co_names)]
    values, seen = [returned, *variables], set()
    bits = total = 0
    for value in values:  # the list grows while it is read
        if id(value) in seen or callable(value) or isinstance(value, ModuleType | FrameType):
            continue
        seen.add(id(value))
        total += sys.getsizeof(value, 0)
        if isinstance(value, int):
            bits = max(bits, value.bit_length())
        elif len(values) < MAX_OBJECTS:
            values += islice(_parts(value), (MAX_OBJECTS - len(values)) // 2)
    return Size(bits * 3 // 10, total)


def _parts(value: Any) -> Any:
    """What a value holds. The newest items come first, since they tend to be the largest."""
    if type(value) in (list, tuple, deque):
        return reversed(value)
    if type(value) is dict:
        return reversed(value.values())
    return value if type(value) in (set, frozenset) else gc.get_referents(value)
