"""All that a turn can change, seen from the seat of the player who moves, as a few integers.

`stacks` holds the point cards in drawing order, a card for each column in turn, and -1 where a
stack is empty. A caller that may not know the order passes a guess.
"""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from . import bitboard
from .bitboard import Grid, Marbles
from .compiler import Numbers, count, jit_inline, numbers

BITS = 12  # for each of the small numbers that share an integer
FIELD = (1 << BITS) - 1
DRAWN = 4  # the field of a column of the board that counts the cards its stack has given


class BitRules(NamedTuple):
    """Those of the rules that a move needs."""

    grid: Grid
    awards: tuple[int, ...]
    divisor: int
    star_points: int
    advanced: bool


class Mover(NamedTuple):
    marbles: Marbles
    points: int  # with those for stars
    tokens: int  # a field for each colour: how many are held
    fresh: int  # tokens won whose colour is not known yet
    pile: int  # tokens left to win
    board: tuple[int, int, int]  # for each column: a field for each colour's value, then `DRAWN`
    solo_left: int  # a field for each solo card still to do: its colour plus 1
    links: int  # sets that this drop has popped
    owed: int  # the column of an extra point card that is due, or -1


def packed(values: Sequence[int]) -> int:
    """Small numbers as the fields of one integer."""
    return sum(value << BITS * index for index, value in enumerate(values))


def stacks_of(values: Sequence[Sequence[int]]) -> Numbers:
    return numbers([*zip_longest(*values, fillvalue=-1), (-1, -1, -1)])


@jit_inline
def field(fields: int, index: int) -> int:
    return fields >> BITS * index & FIELD


@jit_inline
def solo_color(mover: Mover, ahead: int) -> int:
    """The colour of the next solo card, or of one up to 4 `ahead` of it. -1 if there is none."""
    return field(mover.solo_left, ahead) - 1


@jit_inline
def solo_cards_left(mover: Mover) -> int:
    left = 0
    while mover.solo_left >> BITS * left:
        left += 1
    return left


@jit_inline
def material(mover: Mover) -> int:
    """Marbles and tokens together."""
    pairs = mover.tokens + (mover.tokens >> 2 * BITS)
    held = field(pairs, 0) + field(pairs, 1)
    return count(bitboard.occupied(mover.marbles)) + held + mover.fresh


@jit_inline
def score(mover: Mover, rules: BitRules) -> int:
    return mover.points + material(mover) // rules.divisor


@jit_inline
def at_choice(mover: Mover, rules: BitRules) -> bool:
    """Whether the drop has not come to rest: a set stands, or an extra point card is due."""
    return mover.owed >= 0 or bitboard.has_set(mover.marbles, rules.grid)


@jit_inline
def with_marbles(mover: Mover, marbles: Marbles, tokens: int) -> Mover:
    """The start of a new drop, or a runway after tipping."""
    _, points, _, fresh, pile, board, solo_left, _, _ = mover
    return Mover(marbles, points, tokens, fresh, pile, board, solo_left, 0, -1)


@jit_inline
def reveal(mover: Mover, tokens: Numbers) -> Mover:
    """Turn the fresh tokens up. `tokens` is the pile, with the last one to be drawn first."""
    marbles, points, held, fresh, pile, board, solo_left, links, owed = mover
    for index in range(pile, pile + fresh):
        held += 1 << BITS * tokens[index]
    return Mover(marbles, points, held, 0, pile, board, solo_left, links, owed)


@jit_inline
def take(mover: Mover, color: int, column: int, stacks: Numbers) -> Mover:
    """Take a point card. Those above it slide down, and a new one comes in at the top."""
    marbles, points, tokens, fresh, pile, (low, middle, high), solo_left, links, _ = mover
    cards = low if column == 0 else middle if column == 1 else high
    value, above = field(cards, color), (1 << BITS * color) - 1
    new = stacks[3 * field(cards, DRAWN) + column]
    cards = cards & ~(above << BITS | FIELD) | (cards & above) << BITS
    cards += value if new < 0 else new + (1 << BITS * DRAWN)
    board = (
        cards if column == 0 else low,
        cards if column == 1 else middle,
        cards if column == 2 else high,
    )
    return Mover(marbles, points + value, tokens, fresh, pile, board, solo_left, links, -1)


@jit_inline
def pop(mover: Mover, color: int, found: int, rules: BitRules, stacks: Numbers) -> Mover:
    """Pop the set whose cells are `found`, and give all that it wins."""
    column = min(count(found) - rules.grid.min_size, 2)
    marbles, points, tokens, fresh, pile, board, solo_left, links, owed = take(
        mover, color, column, stacks
    )
    won = min(rules.awards[column], pile)
    if column and color == solo_color(mover, 0):
        solo_left >>= BITS
    if rules.advanced and links == 1:
        points, owed = points + rules.star_points, column
    marbles = bitboard.pop(marbles, found, rules.grid)
    return Mover(
        marbles, points, tokens, fresh + won, pile - won, board, solo_left, links + 1, owed
    )
