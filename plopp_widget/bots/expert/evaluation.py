"""What a position at rest is worth: its points, and learnt weights for those still to come.

The functions that add weights up also serve to learn: they first add `nudge` to each weight.
"""

from typing import Annotated, Any, NamedTuple

from ...fast.bitboard import Marbles, occupied
from ...fast.compiler import Numbers, bit_count, jit, jit_inline
from ...fast.mover import (
    DRAWN,
    BitRules,
    Mover,
    field,
    material,
    score,
    solo_cards_left,
    solo_color,
)
from .features import COLUMN_BITS, DEPTH, LAYOUT, PLACES, case
from .rule_of_thumb import SOLO_STAKE

POINT = 1 << 16  # values are integers, so that every machine adds them up alike
USUAL_PRICE = 1 << 8

_TRIPLES = LAYOUT["triples"]
_PAIRS_BY_CARDS = LAYOUT["pairs by cards"]
_PAIRS_BY_TIME = LAYOUT["pairs by time"]
_PRICES = LAYOUT["prices"]
_SUPPLY = LAYOUT["supply"]
_REFILLS = LAYOUT["refills"]
_BOARD = LAYOUT["board"]
_PILE = LAYOUT["pile"]
_MATERIAL = LAYOUT["material"]
_FRESH = LAYOUT["fresh"]
_CARDS = LAYOUT["cards"]
_SOLO_NEXT = LAYOUT["solo next"]
_SOLO_LATER = LAYOUT["solo later"]

_STAGES = (0, 0, 1, 2, 3, 3, 3, 4, 4, 4, 4, 4, 5)  # by turns left
_COLUMN = (1 << COLUMN_BITS) - 1
_TWO_COLUMNS = (1 << 2 * COLUMN_BITS) - 1

Starts = tuple[int, int, int]  # where one colour's cases begin in the three features of columns
ColorStarts = tuple[Starts, Starts, Starts, Starts]


class Judge(NamedTuple):
    """What the expert has learnt, as it applies to one kind of game."""

    weights: Annotated[
        Any, "int32", 1
    ]  # in standard points, which `price` turns into those of this game
    price: int  # of the average point card, which is `USUAL_PRICE` in the standard game
    horizon: int  # the most turns left that it has learnt about
    usual_pile: int  # the tokens that it learnt with, if this game has fewer a turn, or else 0
    players: int
    rules: BitRules


class Outlook(NamedTuple):
    """What a mover is judged by, besides itself."""

    turns: int  # that this player has left, at most the judge's horizon
    cards: int  # the sum of `pieces.marble_counts` for the cards that stay face up


@jit
def value_of(mover: Mover, outlook: Outlook, judge: Judge) -> int:
    """The final score to expect, less the risk of missing a solo card."""
    starts = starts_of(mover, outlook, judge)
    shapes = value_of_shapes(mover.marbles, starts, outlook, judge)
    return value_but_shapes(mover, outlook, judge) + shapes


@jit
def value_but_shapes(mover: Mover, outlook: Outlook, judge: Judge) -> int:
    """The part of `value_of` that does not depend on where the marbles lie."""
    risk = solo_risk(mover, outlook, judge, 0)
    if outlook.turns == 0:
        return score(mover, judge.rules) * POINT - risk
    to_come = weigh_amounts(mover, outlook, judge, 0) * judge.price // USUAL_PRICE
    return mover.points * POINT + to_come - risk


@jit_inline
def value_of_shapes(marbles: Marbles, starts: ColorStarts, outlook: Outlook, judge: Judge) -> int:
    if outlook.turns == 0:
        return 0
    return weigh_shapes(marbles, starts, judge, 0) * judge.price // USUAL_PRICE


@jit_inline
def starts_of(mover: Mover, outlook: Outlook, judge: Judge) -> ColorStarts:
    stage, plenty = _stage(outlook), _plenty(mover, judge)
    return (
        _starts(mover, 0, outlook, judge, stage, plenty),
        _starts(mover, 1, outlook, judge, stage, plenty),
        _starts(mover, 2, outlook, judge, stage, plenty),
        _starts(mover, 3, outlook, judge, stage, plenty),
    )


@jit_inline
def _starts(
    mover: Mover, color: int, outlook: Outlook, judge: Judge, stage: int, plenty: int
) -> Starts:
    held = field(mover.tokens, color)
    coming = min(_on_cards(outlook, color), 3) if judge.players == 1 else 4
    return (
        case(_TRIPLES, (held, 0)),
        case(_PAIRS_BY_CARDS, (held, coming, 0)),
        case(_PAIRS_BY_TIME, (held, stage, plenty, 0)),
    )


@jit_inline
def weigh_shapes(marbles: Marbles, starts: ColorStarts, judge: Judge, nudge: int) -> int:
    """The weights of all two and three adjacent columns, in each colour.

    It reads from both edges towards the middle, so that mirror images share their weights.
    """
    weights, (width, height, _, stride, floor, _) = judge.weights, judge.rules.grid
    taken, sunk, total = occupied(marbles), 0, 0
    while DEPTH + sunk < height and taken >> DEPTH + sunk & floor:
        sunk += 1
    seen, last = _COLUMN & (1 << stride - sunk) - 1, (width - 1) * stride
    for color in range(4):
        triples, by_cards, by_time = starts[color]
        code = (marbles[color] | taken + floor) >> sunk
        left, right = code & seen, code >> last & seen
        for inner in range(1, (width + 3) // 2 if width > 1 else 0):
            left = (left & _TWO_COLUMNS) << COLUMN_BITS | code >> inner * stride & seen
            right = (right & _TWO_COLUMNS) << COLUMN_BITS | code >> last - inner * stride & seen
            if 2 * inner <= width:
                place = (inner - 1 if inner < PLACES else PLACES - 1) << 2 * COLUMN_BITS
                one, other = place | left & _TWO_COLUMNS, place | right & _TWO_COLUMNS
                middle = 2 * inner == width
                total += _weigh_sides(weights, by_cards, one, other, middle, nudge)
                total += _weigh_sides(weights, by_time, one, other, middle, nudge)
            if inner >= 2:
                place = (inner - 2 if inner <= PLACES else PLACES - 1) << 3 * COLUMN_BITS
                middle = 2 * inner == width + 1
                total += _weigh_sides(weights, triples + place, left, right, middle, nudge)
    return total


@jit_inline
def _weigh_sides(
    weights: Numbers, start: int, left: int, right: int, middle: bool, nudge: int
) -> int:
    """In the middle, the two sides have read the same columns, which count once."""
    if middle:
        return _weigh(weights, start + min(left, right), nudge)
    if nudge:
        weights[start + left] += nudge
        weights[start + right] += nudge
    total: int = weights[start + left] + weights[start + right]
    return total


@jit_inline
def weigh_amounts(mover: Mover, outlook: Outlook, judge: Judge, nudge: int) -> int:
    """The weights of all that is counted: marbles, tokens, cards and turns."""
    weights, others, turns = judge.weights, judge.players - 1, outlook.turns
    stage, plenty, alone = _stage(outlook), _plenty(mover, judge), int(others == 0)
    cards = others, turns, _on_cards(outlook, 4), _on_cards(outlook, 5)
    total = _weigh(weights, case(_CARDS, cards), nudge)
    total += _weigh(weights, case(_PILE, (others, turns, mover.tokens_left)), nudge)
    total += _weigh(weights, case(_MATERIAL, (others, turns, material(mover), plenty)), nudge)
    total += _weigh(weights, case(_FRESH, (mover.tokens_left, mover.new_tokens, stage)), nudge)
    for color in range(4):
        tokens, marbles = field(mover.tokens, color), bit_count(mover.marbles[color])
        middle = max(_standard(field(mover.board[1], color), judge) - 3, 0)
        high = max(_standard(field(mover.board[2], color), judge) - 4, 0)
        prices = color, middle, high, marbles + tokens, stage, plenty
        supply = tokens, marbles, _on_cards(outlook, color), stage, plenty, alone
        total += _weigh(weights, case(_PRICES, prices), nudge)
        total += _weigh(weights, case(_SUPPLY, supply), nudge)
    for stack in range(3):
        laid = mover.board[stack]
        refills = field(laid, DRAWN) - 4
        points = _standard(field(laid, 0) + field(laid, 1) + field(laid, 2) + field(laid, 3), judge)
        total += _weigh(weights, case(_REFILLS, (others, turns, stack, refills)), nudge)
        total += _weigh(weights, case(_BOARD, (stack, refills, points, stage, plenty)), nudge)
    return total


@jit_inline
def solo_risk(mover: Mover, outlook: Outlook, judge: Judge, nudge: int) -> int:
    """SOLO_STAKE times the chance that a solo card stays undone."""
    if not mover.solo_left:
        return 0
    if outlook.turns == 0:
        return SOLO_STAKE * POINT
    done, risk = 4 - solo_cards_left(mover), 0
    for ahead in range(2):
        color = solo_color(mover, ahead if done < 3 else 0)
        answers = done, outlook.turns, bit_count(mover.marbles[color]), field(mover.tokens, color)
        risk += _weigh(judge.weights, case(_SOLO_LATER if ahead else _SOLO_NEXT, answers), nudge)
    return risk


@jit_inline
def _weigh(weights: Numbers, place: int, nudge: int) -> int:
    if nudge:
        weights[place] += nudge
    weight: int = weights[place]
    return weight


@jit_inline
def _stage(outlook: Outlook) -> int:
    return _STAGES[min(outlook.turns, len(_STAGES) - 1)]


@jit_inline
def _plenty(mover: Mover, judge: Judge) -> int:
    return int(mover.tokens_left > 0) + int(mover.tokens_left > 3 * judge.players)


@jit_inline
def _on_cards(outlook: Outlook, kind: int) -> int:
    """Kinds 0 to 3 are the colours, 4 is all marbles, and 5 the jokers."""
    return outlook.cards >> 8 * kind & 255


@jit_inline
def _standard(points: int, judge: Judge) -> int:
    """What point cards would be worth at the standard game's prices."""
    if judge.price == USUAL_PRICE:
        return points
    return (points * USUAL_PRICE + judge.price // 2) // judge.price
