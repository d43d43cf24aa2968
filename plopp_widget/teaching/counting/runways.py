"""Count the ways to fill a runway.

Runways in which no set stands are counted by dynamic programming, one cell at a time (the
transfer-matrix method). A set of three stands exactly where a marble has two neighbours of its
own colour, and a joker has all four colours. So whether a partly filled runway can be continued
depends only on its *boundary*: the last line of cells that were filled, and for each of them the
colours in which it already has a neighbour. Runways with the same boundary are counted together.
"""

from collections import Counter
from decimal import Decimal
from functools import cache

from ...engine.checks import MAX_SIDE, flag, integer
from ...locales import say

_JOKER = 0b1111
_MARBLES = (0b0001, 0b0010, 0b0100, 0b1000, _JOKER)  # a bit for each colour that a marble has
# For resting runways: the longest long side that is within reach, for each short side.
_MAX_LONG_SIDE = {1: MAX_SIDE, 2: MAX_SIDE, 3: MAX_SIDE, 4: MAX_SIDE, 5: 20}
_ALWAYS_PRINTABLE = 10**640  # Python can be set to refuse to print an int with more digits

# A byte for each cell. Bits 0 to 3 are the colours of its marble, and bits 4 to 7 are the colours
# in which it already has a neighbour. A gap is 0.
Boundary = tuple[int, ...]


class LongCount(int):
    """An int that prints all of its digits. Printing a plain int with over 4,300 is an error."""

    def __repr__(self) -> str:
        return str(Decimal(self))

    def __format__(self, spec: str) -> str:
        if spec.endswith(("b", "o", "x", "X")):
            return super().__format__(spec)
        return format(Decimal(self), spec.removesuffix("d"))


def count_runways(width: int = 5, height: int = 4, resting: bool = False) -> int:
    """Count the ways to fill a runway with the five kinds of marble so that no marble floats.

    Args:
        width: The number of columns, at most 100.
        height: The number of rows, at most 100.
        resting: Count only the runways in which no set of three stands. This is within reach up
            to 100×4 and 20×5, either way round.

    Returns:
        The exact number of runways. The empty runway is one of them.

    Raises:
        ValueError: If the size is out of reach.

    Example:
        >>> count_runways(5, 4) == 781**5
        True
        >>> count_runways(3, 1), count_runways(3, 1, resting=True)
        (216, 187)
    """
    width, height = integer("width", width, 1, MAX_SIDE), integer("height", height, 1, MAX_SIDE)
    if not flag("resting", resting):
        count: int = sum(5**marbles for marbles in range(height + 1)) ** width
        return LongCount(count) if count >= _ALWAYS_PRINTABLE else count
    short, long = sorted((width, height))
    if long > _MAX_LONG_SIDE.get(short, 0):
        raise ValueError(say("counting.resting_out_of_reach", width=width, height=height))
    return _count_resting(short, long, by_columns=height <= width)


def _count_resting(short: int, long: int, by_columns: bool) -> int:
    """Fill `long` lines of `short` cells. The lines are columns or rows, filled from below."""
    counts: Counter[Boundary] = Counter({(0,) * short: 1})
    for line in range(long):
        for place in range(short):
            on_floor = (place if by_columns else line) == 0
            extended: Counter[Boundary] = Counter()
            for boundary, count in counts.items():
                # The new cell touches one cell in the previous line, and one in its own line.
                behind, beside = boundary[place], boundary[place - 1] if place else 0
                supported = on_floor or bool(beside if by_columns else behind)
                for new_beside, cell in _fillings(behind, beside, supported):
                    before = (*boundary[: place - 1], new_beside) if place else ()
                    extended[(*before, cell, *boundary[place + 1 :])] += count
            counts = extended
        counts = _merge_color_swaps(counts)
    return counts.total()


@cache
def _fillings(behind: int, beside: int, supported: bool) -> list[tuple[int, int]]:
    """Each way to fill a cell with these neighbours, as (the updated `beside`, the new cell)."""
    fillings = [(beside, 0)]
    for marble in _MARBLES if supported else ():
        like_behind, like_beside = marble & behind, marble & beside  # the colours in common
        joins_both = like_behind & like_beside
        joins_a_pair = like_behind & behind >> 4 or like_beside & beside >> 4
        if not (joins_both or joins_a_pair):
            fillings.append((beside | like_beside << 4, marble | (like_behind | like_beside) << 4))
    return fillings


def _merge_color_swaps(counts: Counter[Boundary]) -> Counter[Boundary]:
    """Merge boundaries that differ only by swapped colours, which does not change any count."""
    merged: Counter[Boundary] = Counter()
    for boundary, count in counts.items():
        # Take out the two bits of each colour in each cell, sort the colours, and put them back.
        colors = sorted([cell >> color & 0b0001_0001 for cell in boundary] for color in range(4))
        cells = zip(*colors, strict=True)
        merged[tuple(a | b << 1 | c << 2 | d << 3 for a, b, c, d in cells)] += count
    return merged
