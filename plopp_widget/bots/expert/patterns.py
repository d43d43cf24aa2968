"""The expert's judgement: the points still to come, as a sum of learnt weights.

Each weight belongs to one case of one small question, such as "where is red in these three
columns, and how many red tokens are held?". It knows the 5×4 runway with sets of 3 alone.
"""

from itertools import accumulate
from typing import NamedTuple

from ...fast import spots
from ...fast.bitboard import occupied
from ...fast.compiler import Numbers, count, jit_inline
from ...fast.spots import BITS, Laws, Spot, field
from .rule_of_thumb import SOLO_STAKE

POINT = 1 << 16  # values are integers, so that every machine adds them up alike
MAX_TURNS = 20

_SIZES = (
    2 * 4 << 15,
    2 * 4 * 5 << 10,
    2 * 4 * 3 * 3 << 10,
    4 * 4 * 4 * 10 * 3 * 3,
    6 * 8 * 6 * 6 * 3 * 2,
    4 * 21 * 29,
    4 * 21 * 24 * 3,
    29 * 5 * 6,
    4 * 3 * 11 * 21,
    3 * 11 * 29 * 6 * 3,
    4 * 7 * 3 * 21,
    4 * 21 * 8 * 4,
    4 * 21 * 8 * 4,
)
(
    _TRIPLES,
    _PAIRS_BY_CARDS,
    _PAIRS_BY_TIME,
    _PRICES,
    _SUPPLY,
    _PILE,
    _MATERIAL,
    _FRESH,
    _STACKS,
    _BOARD,
    _CARDS,
    _SOLO_NEXT,
    _SOLO_LATER,
    SIZE,
) = accumulate(_SIZES, initial=0)
_STAGES = (0, 0, 1, 2, 3, 3, 3, 4, 4, 4, 4, 4, 5, 5, 5, 5, 5, 5, 5, 5, 5)  # by turns left


class Outlook(NamedTuple):
    """What a spot is judged by, besides itself."""

    turns: int  # that this player has left, at most MAX_TURNS
    players: int
    cards: int  # the tally of the cards that stay face up


@jit_inline
def color_cases(spot: Spot, color: int, outlook: Outlook) -> tuple[int, ...]:
    mask = spot.marbles[color]
    # Five bits a column: its marbles of this colour, under a 1 that marks its height.
    code = mask | occupied(spot.marbles) + 0x108421
    a, b, c, d, e = code & 31, code >> 5 & 31, code >> 10 & 31, code >> 15 & 31, code >> 20
    left, right, inner_left, inner_right = a << 5 | b, e << 5 | d, b << 5 | c, d << 5 | c
    tokens, marbles = field(spot.tokens, color), count(mask)
    held, offered = min(tokens, 3), min(outlook.cards >> 8 * color & 255, 5)
    stage, pile = _STAGES[outlook.turns], (spot.pile > 0) + (spot.pile > 3 * outlook.players)
    alone, time = outlook.players == 1, min(stage, 2) * 3 + pile
    triples = _TRIPLES + (held << 16)
    by_cards = _PAIRS_BY_CARDS + (held * 5 + (min(offered, 3) if alone else 4) << 11)
    by_time = _PAIRS_BY_TIME + (held * 9 + time << 11)
    prices = (color * 4 + (field(spot.board[1], color) & 3)) * 4 + (field(spot.board[2], color) & 3)
    supply = (min(tokens, 5) * 8 + min(marbles, 7)) * 6 + offered
    return (
        triples + (left << 5 | c),
        triples + (right << 5 | c),
        triples + 32768 + min(inner_left << 5 | d, inner_right << 5 | b),
        by_cards + left,
        by_cards + right,
        by_cards + 1024 + inner_left,
        by_cards + 1024 + inner_right,
        by_time + left,
        by_time + right,
        by_time + 1024 + inner_left,
        by_time + 1024 + inner_right,
        _PRICES + (prices * 10 + min(marbles + tokens, 9)) * 9 + time,
        _SUPPLY + ((supply * 6 + stage) * 3 + pile) * 2 + alone,
    )


@jit_inline
def table_cases(spot: Spot, outlook: Outlook) -> tuple[int, ...]:
    clock, stage = (outlook.players - 1) * 21 + outlook.turns, _STAGES[outlook.turns]
    pile = (spot.pile > 0) + (spot.pile > 3 * outlook.players)
    time = stage * 3 + pile
    cards = min(outlook.cards >> 32 & 255, 6) * 3 + min(outlook.cards >> 40, 2)
    low, middle, high = spot.board
    return (
        _PILE + clock * 29 + spot.pile,
        _MATERIAL + (clock * 24 + min(spots.material(spot), 23)) * 3 + pile,
        _FRESH + (spot.pile * 5 + min(spot.fresh, 4)) * 6 + stage,
        _CARDS + clock * 21 + cards,
        _STACKS + clock * 33 + field(low, 4) - 4,
        _STACKS + clock * 33 + field(middle, 4) + 7,
        _STACKS + clock * 33 + field(high, 4) + 18,
        _BOARD + _column_case(low, 0) * 18 + time,
        _BOARD + _column_case(middle, 1) * 18 + time,
        _BOARD + _column_case(high, 2) * 18 + time,
    )


@jit_inline
def _column_case(cards: int, column: int) -> int:
    pairs = (cards & (1 << 2 * BITS) - 1) + (cards >> 2 * BITS)
    return (column * 11 + field(cards, 4) - 4) * 29 + field(pairs, 0) + field(pairs, 1)


@jit_inline
def solo_cases(spot: Spot, laws: Laws, outlook: Outlook) -> tuple[int, int]:
    clock = spot.solo_done * 21 + outlook.turns
    first, second = laws.solo_order[spot.solo_done], laws.solo_order[min(spot.solo_done + 1, 3)]
    return (
        _SOLO_NEXT + clock * 32 + _stock(spot, first),
        _SOLO_LATER + clock * 32 + _stock(spot, second),
    )


@jit_inline
def _stock(spot: Spot, color: int) -> int:
    return min(count(spot.marbles[color]), 7) * 4 + min(field(spot.tokens, color), 3)


@jit_inline
def final_score(spot: Spot, laws: Laws, outlook: Outlook, weights: Numbers) -> int:
    if outlook.turns == 0:
        return spots.score(spot, laws) * POINT
    total = spot.points * POINT
    for color in range(4):
        for case in color_cases(spot, color, outlook):
            total += weights[case]
    for case in table_cases(spot, outlook):
        total += weights[case]
    return total


@jit_inline
def solo_risk(spot: Spot, laws: Laws, outlook: Outlook, weights: Numbers) -> int:
    """SOLO_STAKE times the chance that a solo card stays undone."""
    if laws.solo_order[spot.solo_done] < 0:
        return 0
    if outlook.turns == 0:
        return SOLO_STAKE * POINT
    first, second = solo_cases(spot, laws, outlook)
    risk: int = weights[first] + weights[second]
    return risk
