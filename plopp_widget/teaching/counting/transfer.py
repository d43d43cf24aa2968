"""Counting runways with a transfer matrix, applied one cell at a time.

A set of three stands exactly where a marble has two neighbours of one colour, counting a joker
as all four. So the count needs only the last line of cells, and for each of them the colours in
which it has a neighbour already. Runways that agree in these are counted together.
"""

from collections import Counter
from decimal import Decimal
from functools import cache

from ...engine.checks import MAX_SIDE, flag, integer
from ...locales import say

_JOKER = 0b1111
_MARBLES = (0b0001, 0b0010, 0b0100, 0b1000, _JOKER)  # a bit for each colour that it counts as
_LONGEST = {1: MAX_SIDE, 2: MAX_SIDE, 3: MAX_SIDE, 4: MAX_SIDE, 5: 20}  # long side, by short side
_ALWAYS_PRINTED = 10**640  # Python can be set to refuse an int with more digits

Edge = tuple[int, ...]  # for each cell: its colours, and above those the ones that are paired


class LongCount(int):
    """An int that shows all of its digits, where a plain one raises an error after 4,300."""

    def __repr__(self) -> str:
        return str(Decimal(self))

    def __format__(self, spec: str) -> str:
        if spec.endswith(("b", "o", "x", "X")):
            return super().__format__(spec)
        return format(Decimal(self), spec.removesuffix("d"))


def count_runways(width: int = 5, height: int = 4, resting: bool = False) -> int:
    """The ways to fill a runway with the five kinds of marble so that none floats.

    With `resting=True`, only those in which no set of three stands. That is within reach up to
    100×4 and 20×5, either way round.
    """
    width, height = integer("width", width, 1, MAX_SIDE), integer("height", height, 1, MAX_SIDE)
    if not flag("resting", resting):
        count: int = sum(5**marbles for marbles in range(height + 1)) ** width
        return LongCount(count) if count >= _ALWAYS_PRINTED else count
    short, long = sorted((width, height))
    if long > _LONGEST.get(short, 0):
        raise ValueError(say("counting.resting_out_of_reach", width=width, height=height))
    by_columns = height <= width  # from the bottom up in both cases
    counts: Counter[Edge] = Counter({(0,) * short: 1})
    for line in range(long):
        for place in range(short):
            on_floor = (place if by_columns else line) == 0
            grown: Counter[Edge] = Counter()
            for edge, count in counts.items():
                behind, beside = edge[place], edge[place - 1] if place else 0
                held = on_floor or bool(beside if by_columns else behind)
                for pair in _placings(behind, beside, held):
                    start = edge[: place - 1] + pair if place else pair[1:]
                    grown[start + edge[place + 1 :]] += count
            counts = grown
        counts = _merged(counts)
    return counts.total()


@cache
def _placings(behind: int, beside: int, held: bool) -> list[Edge]:
    """What can go in a cell with these two neighbours, each as (the new `beside`, the cell)."""
    placings: list[Edge] = [(beside, 0)]
    for marble in _MARBLES if held else ():
        one, other = marble & behind, marble & beside
        if not (one & other or one & behind >> 4 or other & beside >> 4):
            placings.append((beside | other << 4, marble | (one | other) << 4))
    return placings


def _merged(counts: Counter[Edge]) -> Counter[Edge]:
    """Swapping colours changes no count, so edges that differ only by that become one."""
    merged: Counter[Edge] = Counter()
    for edge, count in counts.items():
        colors = sorted([cell >> color & 0x11 for cell in edge] for color in range(4))
        cells = zip(*colors, strict=True)
        merged[tuple(a | b << 1 | c << 2 | d << 3 for a, b, c, d in cells)] += count
    return merged
