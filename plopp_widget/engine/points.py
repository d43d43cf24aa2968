"""The point board: three columns of point cards, each refilled from a stack of its own."""

from collections.abc import Sequence
from typing import NamedTuple

ROWS = 4  # one for each colour
TIERS = ("teal", "orange")  # in each stack, all teal cards are drawn before the orange ones


class PointCard(NamedTuple):
    value: int
    tier: str  # "teal" or "orange"
    hidden: bool = False  # only in a preview: not drawn yet, and worth at least `value`


class PointColumn(NamedTuple):
    cards: tuple[PointCard, ...]  # top to bottom: blue, yellow, red, purple
    drawn: int  # how many cards have been drawn from this column's stack


def stack_of(teal: Sequence[int], orange: Sequence[int]) -> tuple[PointCard, ...]:
    """A stack with these values, the teal cards first."""
    return (
        *[PointCard(value, "teal") for value in teal],
        *[PointCard(value, "orange") for value in orange],
    )


def lay_out(stack: Sequence[PointCard]) -> PointColumn:
    """The column at the start of a game: the stack's first cards, laid from the bottom up."""
    return PointColumn(tuple(reversed(stack[:ROWS])), ROWS)


def take(column: PointColumn, row: int, stack: Sequence[PointCard]) -> PointColumn:
    """The column after the card in `row` is taken.

    The cards above it slide down, and the stack's next card comes in at the top. If the stack is
    empty, a copy of the card that was taken comes in.
    """
    cards, drawn = column
    rest = cards[:row] + cards[row + 1 :]
    if drawn < len(stack):
        return PointColumn((stack[drawn], *rest), drawn + 1)
    return PointColumn((cards[row], *rest), drawn)
