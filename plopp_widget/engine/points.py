"""The point board: three columns of cards that slide down."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

ROWS = 4
TIERS = ("teal", "orange")  # in the order in which they are drawn


class PointCard(NamedTuple):
    value: int
    tier: str  # "teal" or "orange"
    hidden: bool = False  # in a preview: not drawn yet, and worth at least `value`


class PointColumn(NamedTuple):
    cards: tuple[PointCard, ...]  # top to bottom: blue, yellow, red, purple
    drawn: int  # how many cards have left this column's stack


_card = cache(PointCard)  # every deal needs the same few


def stack_of(teal: Sequence[int], orange: Sequence[int]) -> tuple[PointCard, ...]:
    return (
        *[_card(value, "teal") for value in teal],
        *[_card(value, "orange") for value in orange],
    )


def lay_out(stack: Sequence[PointCard]) -> PointColumn:
    """A stack's first cards fill its column from the bottom up."""
    return PointColumn(tuple(reversed(stack[:ROWS])), ROWS)


def take(column: PointColumn, row: int, stack: Sequence[PointCard]) -> PointColumn:
    """The cards above `row` slide down. An empty stack supplies a copy of the card taken."""
    cards, drawn = column
    rest = cards[:row] + cards[row + 1 :]
    if drawn < len(stack):
        return PointColumn((stack[drawn], *rest), drawn + 1)
    return PointColumn((cards[row], *rest), drawn)
