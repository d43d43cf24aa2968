"""The mover: the player who is to move, with all else that a turn can change, as a few integers.

Small numbers share an integer as *fields* of 12 bits. `stacks` holds the point cards in drawing
order, a card for each column in turn, and -1 where a stack has run out. A bot, which must not know
that order, passes a guess.
"""

from collections.abc import Sequence
from typing import NamedTuple

from . import bitboard
from .bitboard import Grid, Marbles
from .compiler import Numbers, bit_count, jit_inline

BITS = 12  # of a field
FIELD = (1 << BITS) - 1
DRAWN = 4  # in a column of the point board, the field that counts the cards drawn from its stack


class BitRules(NamedTuple):
    """The part of `Rules` that a move needs."""

    grid: Grid
    awards: tuple[int, int, int]
    divisor: int
    star_points: int
    advanced: bool
    pop_together: bool
    face_up: int


class Mover(NamedTuple):
    marbles: Marbles
    points: int  # from point cards and stars
    tokens: int  # a field for each colour: how many are held
    new_tokens: int  # tokens just won, whose colours are not known yet
    tokens_left: int  # in the pile
    board: tuple[int, int, int]  # for each column: a field for each colour's value, then `DRAWN`
    solo_left: int  # a field for each solo card still to do: its colour plus 1
    links: int  # sets that this drop has popped
    extra_card: int  # the column from which an extra point card is due, or -1


def pack_fields(values: Sequence[int]) -> int:
    packed = 0
    for value in reversed(values):
        packed = packed << BITS | value
    return packed


@jit_inline
def field(fields: int, index: int) -> int:
    return fields >> BITS * index & FIELD


@jit_inline
def solo_color(mover: Mover, ahead: int) -> int:
    """The colour of the next solo card, or of the one `ahead` places later. -1 if there is none."""
    return field(mover.solo_left, ahead) - 1


@jit_inline
def solo_cards_left(mover: Mover) -> int:
    left = 0
    while mover.solo_left >> BITS * left:
        left += 1
    return left


@jit_inline
def material(mover: Mover) -> int:
    """How many marbles and tokens the player has. They score at the end of the game."""
    pairs = mover.tokens + (mover.tokens >> 2 * BITS)
    held = field(pairs, 0) + field(pairs, 1)
    return bit_count(bitboard.occupied(mover.marbles)) + held + mover.new_tokens


@jit_inline
def score(mover: Mover, rules: BitRules) -> int:
    return mover.points + material(mover) // rules.divisor


@jit_inline
def is_unsettled(mover: Mover, rules: BitRules) -> bool:
    """Whether the drop has not come to rest: a set stands, or an extra point card is due."""
    return mover.extra_card >= 0 or bitboard.has_set(mover.marbles, rules.grid)


@jit_inline
def with_marbles(mover: Mover, marbles: Marbles, tokens: int) -> Mover:
    """The mover just after a drop or a tip, before anything has popped."""
    _, points, _, new_tokens, left, board, solo_left, _, _ = mover
    return Mover(marbles, points, tokens, new_tokens, left, board, solo_left, 0, -1)


@jit_inline
def reveal(mover: Mover, tokens: Numbers) -> Mover:
    """Give the new tokens their colours. `tokens` is the pile, which is drawn from its end."""
    marbles, points, held, new_tokens, left, board, solo_left, links, extra_card = mover
    for index in range(left, left + new_tokens):
        held += 1 << BITS * tokens[index]
    return Mover(marbles, points, held, 0, left, board, solo_left, links, extra_card)


@jit_inline
def take(mover: Mover, color: int, column: int, stacks: Numbers) -> Mover:
    """Take a point card. Those above it slide down, and a new one comes in at the top."""
    marbles, points, tokens, new_tokens, left, (low, middle, high), solo_left, links, _ = mover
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
    return Mover(marbles, points + value, tokens, new_tokens, left, board, solo_left, links, -1)


@jit_inline
def score_set(mover: Mover, color: int, found: int, rules: BitRules, stacks: Numbers) -> Mover:
    """The set whose cells are `found` wins a point card, and maybe tokens and a star."""
    column, extra_card = min(bit_count(found) - rules.grid.min_size, 2), mover.extra_card
    marbles, points, tokens, new_tokens, left, board, solo_left, links, _ = take(
        mover, color, column, stacks
    )
    won = min(rules.awards[column], left)
    if column and color == solo_color(mover, 0):
        solo_left >>= BITS
    if rules.advanced and links == 1:
        points, extra_card = points + rules.star_points, column
    new_tokens, left = new_tokens + won, left - won
    return Mover(marbles, points, tokens, new_tokens, left, board, solo_left, links + 1, extra_card)


@jit_inline
def remove(mover: Mover, cells: int, grid: Grid) -> Mover:
    """The marbles in `cells` leave the runway, and those above them fall."""
    marbles, points, tokens, new_tokens, left, board, solo_left, links, extra_card = mover
    marbles = bitboard.pop(marbles, cells, grid)
    return Mover(marbles, points, tokens, new_tokens, left, board, solo_left, links, extra_card)


@jit_inline
def pop(mover: Mover, color: int, found: int, rules: BitRules, stacks: Numbers) -> Mover:
    return remove(score_set(mover, color, found, rules, stacks), found, rules.grid)
